#!/bin/sh
# The same study over fifteen rulesets. Size is cells, edges or vertices.
# Run it with: sh examples/fifteen_rulesets.sh study.db
set -e
db=${1:?name a census file}

for ruleset in hackenbush toppling push shove toads_frogs clobber konane nogo amazons col snort; do
    upstar census "$ruleset" --max-size 7 --db "$db"
done
upstar census hackenbush --max-size 7 --letters LRG --name 'three-colour hackenbush' --db "$db"
upstar census hackenbush --trees 7 --name 'green trees' --db "$db"
upstar census domineering --shapes 7 --db "$db"
upstar census cram --shapes 7 --db "$db"

upstar query "$db" summary --min-size 1
upstar query "$db" statistics
