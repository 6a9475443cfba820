#!/bin/sh
# Which values does a ruleset reach, and how cheaply? Six rulesets of strips, up to length 8.
# Run it with: sh examples/cheap_values.sh strips.db
set -e
db=${1:?name a census file}

for ruleset in hackenbush toppling push shove toads_frogs clobber; do
    upstar census "$ruleset" --max-size 8 --db "$db"
done
upstar query "$db" growth --min-size 0

# Four of them, over lengths 1 to 6.
set -- --ruleset hackenbush --ruleset toppling --ruleset clobber --ruleset toads_frogs --min-size 1 --max-size 6
upstar query "$db" summary "$@"
upstar query "$db" statistics "$@"
