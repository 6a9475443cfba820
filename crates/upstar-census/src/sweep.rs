//! Finding the value of every position of a family, on all threads, and saving the counts as they come.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rusqlite::{OptionalExtension, Transaction, params};
use rustc_hash::FxHashMap;
use upstar_rules::{Bitboard, Content};
use upstar_solve::{Part, Solver};
use upstar_value::{Halt, Lease, Player, Value, lock};

use crate::database::{self, Database, Heading, ON_CONFLICT_ADD};
use crate::family::{Family, Kind, Medium, Stratum};
use crate::{Error, Failure, Ruleset};

/// The least time between two saves. If saving is slow, it is done more rarely.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// The longest that a thread gathers boards before it submits them.
const SUBMIT_EVERY: Duration = Duration::from_millis(250);
/// Of the examples of rules that may drift, so many of the smallest are solved again, and as many of the rest.
const RECHECKED: usize = 200;
const MOST_UNSAVED_POSITIONS: usize = 1 << 19;

/// A request for a sweep.
pub struct Sweep<'a> {
    /// The census.
    pub file: &'a Path,
    /// What the ruleset is called in it.
    pub name: &'a str,
    /// The expression for the ruleset.
    pub expression: &'a str,
    /// A text that is the same exactly when the rules are.
    pub rules: &'a str,
    /// Which of how many shards to do, counted from 1.
    pub shard: (u64, u64),
    /// Whether to store each position too.
    pub keeps_positions: bool,
    /// Whether the moves could change while the text of the rules does not, as a program's can.
    pub may_drift: bool,
}

/// Told how many positions are done, and out of how many.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// What a census holds of one sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The family.
    pub family: String,
    /// Legal positions.
    pub positions: u64,
    /// Those that the ruleset refused.
    pub illegal: u64,
    /// Distinct values.
    pub values: u64,
    /// The highest temperature.
    pub hottest: Option<String>,
}

struct Facts {
    text: String,
    birthday: i64,
    width: u64,
    outcome: String,
    /// The mean and the temperature, exactly and roughly.
    heat: [(String, f64); 2],
}

impl Facts {
    fn new(solver: &mut Solver, g: Value) -> Result<Facts, Halt> {
        let store = solver.store();
        let width = match store.as_up_star(g) {
            Some((_, rest)) if rest.ups == 0 && rest.star > 0 => {
                rest.star.saturating_mul(2).min(i64::MAX as u64)
            }
            _ => (solver.options(g, Player::Left)?.len() + solver.options(g, Player::Right)?.len()) as u64,
        };
        let heat = [solver.mean(g)?, solver.temperature(g)?]
            .map(|x| (store.dyadic(x).to_string(), store.dyadic(x).to_rational().to_f64().value()));
        Ok(Facts {
            text: crate::value_text(solver, g)?,
            birthday: solver.birthday(g)?.try_into().unwrap_or(i64::MAX),
            width,
            outcome: store.outcome(g).to_string(),
            heat,
        })
    }

    fn save(&self, transaction: &Transaction, is_number: bool) -> rusqlite::Result<i64> {
        let Facts { text, birthday, width, outcome, heat: [mean, temperature] } = self;
        match transaction
            .prepare_cached("SELECT id FROM games WHERE value = ?")?
            .query_row([text], |row| row.get(0))
            .optional()?
        {
            Some(number) => Ok(number),
            None => transaction
                .prepare_cached("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
                .insert(params![
                    text,
                    birthday,
                    width,
                    outcome,
                    is_number,
                    mean.0,
                    temperature.0,
                    mean.1,
                    temperature.1
                ]),
        }
    }
}

/// The results of some batches.
#[derive(Default)]
struct Tally {
    /// The stratum, the numbers of the positions, and how many were illegal.
    batches: Vec<(u64, Range<u64>, u64)>,
    /// For each value and size, the count and the first example.
    counts: FxHashMap<(Value, u64), (u64, String)>,
    positions: Vec<(u64, String, Value)>,
    facts: FxHashMap<Value, Facts>,
}

impl Tally {
    fn count(&mut self, key: (Value, u64), count: u64, example: String) {
        match self.counts.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert((count, example))),
            Entry::Occupied(entry) => {
                let (total, first) = entry.into_mut();
                *total += count;
                if example < *first {
                    *first = example;
                }
            }
        }
    }
}

/// What the threads share.
struct Ledger {
    database: Database,
    sweep: i64,
    /// The row of each value that has been saved.
    rows: FxHashMap<Value, i64>,
    next_save: Instant,
}

impl Ledger {
    fn save(&mut self, tally: Tally) -> Result<(), Failure> {
        let (start, sweep, known) = (Instant::now(), self.sweep, &self.rows);
        let new_rows = self.database.write(|transaction| {
            for (stratum, range, illegal) in &tally.batches {
                transaction
                    .prepare_cached("INSERT INTO batches VALUES (?, ?, ?, ?, ?)")?
                    .execute(params![sweep, stratum, range.start, range.end - range.start, illegal])?;
            }
            let mut facts = Vec::from_iter(tally.facts.iter().filter(|(g, _)| !known.contains_key(g)));
            facts.sort_unstable_by_key(|(_, facts)| &facts.text);
            let new_rows = facts
                .into_iter()
                .map(|(&g, facts)| Ok((g, facts.save(transaction, g.is_number())?)))
                .collect::<rusqlite::Result<FxHashMap<_, _>>>()?;
            let row = |g: &Value| known.get(g).or(new_rows.get(g)).copied();
            let mut counts =
                Vec::from_iter(tally.counts.iter().map(|((g, size), entry)| ((row(g), size), entry)));
            counts.sort_unstable_by_key(|(key, _)| *key);
            let mut add = transaction
                .prepare_cached(&format!("INSERT INTO counts VALUES (?, ?, ?, ?, ?) {ON_CONFLICT_ADD}"))?;
            counts.into_iter().try_for_each(|((game, size), (count, example))| {
                add.execute(params![sweep, game, size, count, example]).map(drop)
            })?;
            let mut add = transaction.prepare_cached("INSERT INTO positions VALUES (?, ?, ?, ?)")?;
            tally
                .positions
                .iter()
                .try_for_each(|(size, text, g)| add.execute(params![sweep, size, text, row(g)]).map(drop))?;
            Ok(new_rows)
        })?;
        self.rows.extend(new_rows);
        self.next_save = Instant::now() + SAVE_EVERY.max(12 * start.elapsed());
        Ok(())
    }
}

struct Run<'a, E> {
    family: &'a Family,
    ruleset: Ruleset<'a, E>,
    keeps_positions: bool,
    ledger: Mutex<Ledger>,
    unsaved: Mutex<Tally>,
    /// The values whose facts have been put in a tally.
    described: Mutex<rustc_hash::FxHashSet<Value>>,
    lease: Lease,
}

/// Batches are small enough to share out evenly, and large enough to cost little each.
fn batch_size(family: &Family, stratum: &Stratum) -> u64 {
    match (&family.kind, family.medium) {
        (_, Medium::Numbers(1)) => 256,
        (Kind::List(_), _) => 4,
        _ if family.sample.is_some() => 4,
        _ => (stratum.count / 256).clamp(1, 1 << 15),
    }
}

/// The batches of a stratum that are this shard's, less what is done.
fn batches<'a>(
    family: &Family,
    stratum: &Stratum,
    (shard, shards): (u64, u64),
    done: &'a [Range<u64>],
) -> impl Iterator<Item = Range<u64>> + Send + use<'a> {
    let (size, count, offset) =
        (batch_size(family, stratum), stratum.count, (shard - 1 + shards - stratum.number % shards) % shards);
    (offset..count.div_ceil(size)).step_by(shards as usize).filter_map(move |number| {
        let mut batch = number * size..count.min((number + 1) * size);
        for range in done[done.partition_point(|range| range.start < batch.start)..]
            .iter()
            .take_while(|range| range.start < batch.end)
        {
            batch.start = range.end;
        }
        (!batch.is_empty()).then_some(batch)
    })
}

impl<E: Error> Run<'_, E> {
    /// A board of the stratum's size whose ruleset can take the others in bulk, and what each letter stands for.
    fn template(&self, solver: &mut Solver, stratum: &Stratum) -> Result<Option<(Part, Vec<Content>)>, E> {
        let (family, length) = (self.family, self.family.length(stratum.number));
        let (Medium::Board(letters), Kind::Sizes(_) | Kind::Board(..), 2..=64, true) =
            (family.medium, &family.kind, length, family.is_plain)
        else {
            return Ok(None);
        };
        let contents: Vec<Content> =
            family.letters.iter().filter_map(|&letter| letters.read(letter)).collect();
        for digit in 0..contents.len() as u8 {
            let text = family.spelled(&vec![digit; length]);
            if let Ok([part]) =
                family.position(solver, self.ruleset, &text)?.as_ref().map(|position| &position.parts[..])
                && part.board_values(solver, &[Bitboard::default()])?.is_some()
            {
                return Ok(Some((part.clone(), contents)));
            }
        }
        Ok(None)
    }

    fn in_bulk(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
        batch: Range<u64>,
        (part, contents): &(Part, Vec<Content>),
        tally: &mut Tally,
    ) -> Result<(), E> {
        let family = self.family;
        let boards = family.bitboards(stratum.number, batch.clone(), contents);
        let values = part.board_values(solver, &boards)?.unwrap_or_default();
        for ((index, board), g) in batch.clone().zip(boards).zip(values) {
            let size = if matches!(family.kind, Kind::Sizes(_)) {
                stratum.number
            } else {
                (board.empty | board.pieces.0[0] | board.pieces.0[1]).count_ones().into()
            };
            tally.positions.extend(self.keeps_positions.then(|| (size, family.text(stratum, index), g)));
            let text = || family.text(stratum, index);
            match family.sample {
                Some(_) => tally.count((g, size), 1, text()),
                // A thread takes its batches in the order of their texts, so its first example is the least.
                None => tally.counts.entry((g, size)).or_insert_with(|| (0, text())).0 += 1,
            }
        }
        tally.batches.push((stratum.number, batch, 0));
        Ok(())
    }

    fn one_by_one(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
        batch: Range<u64>,
        tally: &mut Tally,
    ) -> Result<(), E> {
        let mut illegal = 0;
        for index in batch.clone() {
            solver.spend(32)?;
            let Some(member) = self.family.numbered(solver, self.ruleset, stratum, index)? else {
                illegal += 1;
                continue;
            };
            let g = member.position.value(solver)?;
            tally.positions.extend(self.keeps_positions.then(|| (member.size, member.text.clone(), g)));
            tally.count((g, member.size), 1, member.text);
        }
        tally.batches.push((stratum.number, batch, illegal));
        Ok(())
    }

    /// Describes the values that are new, adds a tally to what is unsaved, and saves that if it is time.
    fn submit(&self, solver: &mut Solver, mut tally: Tally) -> Result<(), E> {
        let new: Vec<Value> = {
            let described = lock(&self.described);
            tally.counts.keys().map(|&(g, _)| g).filter(|g| !described.contains(g)).collect()
        };
        for g in new {
            if let Entry::Vacant(entry) = tally.facts.entry(g) {
                entry.insert(Facts::new(solver, g)?);
                self.lease.grow(64, solver.budget())?;
            }
        }
        let mut unsaved = lock(&self.unsaved);
        lock(&self.described).extend(tally.facts.keys());
        unsaved.facts.extend(tally.facts);
        tally.counts.into_iter().for_each(|(key, (count, example))| unsaved.count(key, count, example));
        unsaved.positions.append(&mut tally.positions);
        unsaved.batches.append(&mut tally.batches);
        let is_large = unsaved.positions.len() > MOST_UNSAVED_POSITIONS;
        drop(unsaved);
        match if is_large { Ok(lock(&self.ledger)) } else { self.ledger.try_lock() } {
            Ok(mut ledger) if is_large || Instant::now() >= ledger.next_save => {
                let tally = std::mem::take(&mut *lock(&self.unsaved));
                Ok(ledger.save(tally)?)
            }
            _ => Ok(()),
        }
    }

    fn stratum(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
        batches: impl Iterator<Item = Range<u64>> + Send,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<(), E> {
        let (template, batches, failure) =
            (self.template(solver, stratum)?, Mutex::new(batches), Mutex::new(None));
        solver.on_each_thread(&|solver| {
            let next = || lock(&batches).next().filter(|_| lock(&failure).is_none());
            let mut work = || {
                let (start, mut tally, mut due) = (Instant::now(), Tally::default(), Duration::ZERO);
                while let Some(batch) = next() {
                    match &template {
                        Some(template) => {
                            self.in_bulk(solver, stratum, batch.clone(), template, &mut tally)?
                        }
                        None => self.one_by_one(solver, stratum, batch.clone(), &mut tally)?,
                    }
                    advance(batch.end - batch.start);
                    // The wait starts short, so that even a brief run gets further.
                    let age = start.elapsed();
                    if template.is_none() || self.keeps_positions || age >= due {
                        self.submit(solver, std::mem::take(&mut tally))?;
                        due = start.elapsed() + SUBMIT_EVERY.min(4 * age);
                    }
                }
                self.submit(solver, tally)
            };
            if let Err(error) = work() {
                lock(&failure).get_or_insert(error);
            }
        });
        lock(&failure).take().map_or(Ok(()), Err)
    }
}

impl Sweep<'_> {
    /// Fails if some examples that are stored for this ruleset no longer have their values.
    fn recheck<E: Error>(
        &self,
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        family: &Family,
        database: &Database,
    ) -> Result<(), E> {
        let stored: Vec<(String, String)> = database.rows(
            "SELECT example, value FROM census_counts WHERE ruleset = ? ORDER BY size, example",
            [self.name],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )?;
        let (smallest, rest) = stored.split_at(stored.len().min(RECHECKED));
        for (text, value) in smallest.iter().chain(rest.iter().rev().step_by(rest.len() / RECHECKED + 1)) {
            let now = match family.position(solver, ruleset, text)? {
                Ok(position) => position.value(solver).and_then(|g| crate::value_text(solver, g))?,
                Err(_) => "illegal".into(),
            };
            if now != *value {
                let cause = format!(
                    "{} has {} already, with other rules: {text} was {value:.40}, and is now {now:.40}",
                    self.file.display(),
                    self.name
                );
                return Err(Failure::hinted(cause, database::RENAME).into());
            }
        }
        Ok(())
    }

    /// Does what the file lacks of this sweep. If it is stopped, the batches that were finished are saved.
    pub fn run<E: Error>(
        &self,
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        family: &Family,
        progress: Progress,
    ) -> Result<Summary, E> {
        let strata = family
            .strata()
            .rev()
            .map(|number| family.stratum(solver, number))
            .collect::<Result<Vec<_>, E>>()?;
        if let Kind::List(_) = family.kind {
            // A slip in the last line should not wait for the values of all the others.
            family.each(solver, ruleset, &mut |_, _| Ok(true))?;
        }
        let heading = Heading {
            ruleset: self.name.into(),
            expression: self.expression.into(),
            rules: self.rules.into(),
            family: family.description(),
            keeps_positions: self.keeps_positions,
        };
        let mut database = Database::open(self.file, true)?;
        database.admit(&heading)?;
        if self.may_drift {
            self.recheck(solver, ruleset, family, &database)?;
        }
        let sweep = database.write(|transaction| {
            database::sweep_number(transaction, &heading).and_then(|sweep| {
                database::note_run(transaction, sweep, self.shard, family.cap(), false).map(|()| sweep)
            })
        })?;
        let done = strata
            .iter()
            .map(|stratum| database.done(sweep, stratum.number))
            .collect::<Result<Vec<_>, _>>()?;
        let saved: u64 = done.iter().flatten().map(|range| range.end - range.start).sum();
        let (total, count) = (
            strata.iter().map(|stratum| stratum.count).sum::<u64>().div_ceil(self.shard.1).max(saved),
            Mutex::new(saved),
        );
        let advance = |more: u64| {
            let mut count = lock(&count);
            *count += more;
            progress(total.min(*count), total);
        };
        advance(0);
        let ledger = Mutex::new(Ledger {
            database,
            sweep,
            rows: FxHashMap::default(),
            next_save: Instant::now() + SAVE_EVERY,
        });
        let run = Run {
            family,
            ruleset,
            keeps_positions: self.keeps_positions,
            ledger,
            unsaved: Mutex::default(),
            described: Mutex::default(),
            lease: solver.store().meter().lease(),
        };
        let result = strata.iter().zip(&done).rev().try_for_each(|(stratum, done)| {
            run.stratum(solver, stratum, batches(family, stratum, self.shard, done), &advance)
        });
        let mut ledger = lock(&run.ledger);
        let saved = ledger.save(std::mem::take(&mut lock(&run.unsaved)));
        result.and(saved.map_err(E::from))?;
        ledger
            .database
            .write(|transaction| database::note_run(transaction, sweep, self.shard, family.cap(), true))?;
        Ok(ledger.database.summary(sweep)?)
    }
}

impl Database {
    pub(crate) fn summary(&self, sweep: i64) -> Result<Summary, Failure> {
        let query = "SELECT family, \
            (SELECT COALESCE(SUM(count - illegal), 0) FROM batches WHERE sweep = ?1), \
            (SELECT COALESCE(SUM(illegal), 0) FROM batches WHERE sweep = ?1), \
            (SELECT COUNT(DISTINCT game) FROM counts WHERE sweep = ?1), \
            (SELECT temperature FROM games WHERE id IN (SELECT game FROM counts WHERE sweep = ?1) ORDER BY temperature_real DESC LIMIT 1) \
            FROM sweeps WHERE id = ?1";
        self.read(|connection| {
            connection.query_row(query, [sweep], |row| {
                Ok(Summary {
                    family: row.get(0)?,
                    positions: row.get(1)?,
                    illegal: row.get(2)?,
                    values: row.get(3)?,
                    hottest: row.get(4)?,
                })
            })
        })
    }
}
