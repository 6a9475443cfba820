//! Finding the value of every position of a family, on all threads, and saving the counts as they come.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use upstar_rules::{Bitboard, Content};
use upstar_solve::{Part, Solver};
use upstar_value::{Lease, Value, lock};

use crate::database::{self, Database, Heading, Wait};
use crate::family::{Family, Kind, Medium, Stratum};
use crate::ledger::{Facts, Ledger, Tally, stored};
use crate::recheck::{Mutability, Recheck};
use crate::{Error, Failure, Ruleset, unless_fatal};

/// The longest that a thread gathers boards before it submits them.
const SUBMIT_EVERY: Duration = Duration::from_millis(250);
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
    /// Whether the moves could have changed since the file was written, while the text of the rules did not.
    pub mutability: Mutability,
    /// What to do while another program keeps the file locked.
    pub wait: Wait<'a>,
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
    /// Those that the ruleset forbids.
    pub illegal: u64,
    /// Distinct values.
    pub values: u64,
    /// The highest temperature.
    pub hottest: Option<String>,
}

struct Run<'a, E> {
    family: &'a Family,
    ruleset: Ruleset<'a, E>,
    keeps_positions: bool,
    wait: Wait<'a>,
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
    let (size, count, offset) = (
        batch_size(family, stratum),
        stratum.count,
        (shard - 1 + shards - stratum.number % shards) % shards,
    );
    (offset..count.div_ceil(size))
        .step_by(shards as usize)
        .filter_map(move |number| {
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
    fn template(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
    ) -> Result<Option<(Part, Vec<Content>)>, E> {
        let (family, length) = (self.family, self.family.length(stratum.number));
        let (Medium::Board(letters), Kind::Sizes(_) | Kind::Board(..), 2..=64, true) =
            (family.medium, &family.kind, length, family.is_plain)
        else {
            return Ok(None);
        };
        let contents: Vec<Content> = family
            .letters
            .iter()
            .filter_map(|&letter| letters.read(letter))
            .collect();
        for digit in 0..contents.len() as u8 {
            let text = family.spelled(&vec![digit; length]);
            if let Ok([part]) = unless_fatal(family.position(solver, self.ruleset, &text))?
                .as_ref()
                .map(|position| &position.parts[..])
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
                (board.empty | board.pieces.0[0] | board.pieces.0[1])
                    .count_ones()
                    .into()
            };
            tally.positions.extend(
                self.keeps_positions
                    .then(|| (size, family.text(stratum, index), g)),
            );
            let text = || family.text(stratum, index);
            match family.sample {
                Some(_) => tally.count((g, size), 1, text()),
                // A thread takes its batches in the order of their texts, so its first example is the least.
                None => {
                    tally
                        .counts
                        .entry((g, size))
                        .or_insert_with(|| (0, text()))
                        .0 += 1
                }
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
            stored(member.size, "size")?;
            let g = member.position.value(solver)?;
            tally.positions.extend(
                self.keeps_positions
                    .then(|| (member.size, member.text.clone(), g)),
            );
            tally.count((g, member.size), 1, member.text);
        }
        tally.batches.push((stratum.number, batch, illegal));
        Ok(())
    }

    /// Describes the values that are new, adds a tally to what is unsaved, and saves that if it is time.
    fn submit(&self, solver: &mut Solver, mut tally: Tally) -> Result<(), E> {
        let new: Vec<Value> = {
            let described = lock(&self.described);
            tally
                .counts
                .keys()
                .map(|&(g, _)| g)
                .filter(|g| !described.contains(g))
                .collect()
        };
        for g in new {
            if let Entry::Vacant(entry) = tally.facts.entry(g) {
                entry.insert(Facts::new::<E>(solver, g)?);
                self.lease.grow(64, solver.budget())?;
            }
        }
        let mut unsaved = lock(&self.unsaved);
        lock(&self.described).extend(tally.facts.keys());
        unsaved.absorb(tally);
        let is_large = unsaved.positions.len() > MOST_UNSAVED_POSITIONS;
        drop(unsaved);
        let take = || std::mem::take(&mut *lock(&self.unsaved));
        if is_large {
            let mut ledger = lock(&self.ledger);
            return self
                .keep_unless_saved(take(), |tally| ledger.save(tally, self.wait).map(|()| true));
        }
        match self.ledger.try_lock() {
            Ok(mut ledger) if Instant::now() >= ledger.next_save => {
                self.keep_unless_saved(take(), |tally| ledger.save_if_free(tally))
            }
            _ => Ok(()),
        }
    }

    /// A tally that is not saved goes back among the unsaved, since later ones rely on its facts.
    fn keep_unless_saved(
        &self,
        tally: Tally,
        save: impl FnOnce(&Tally) -> Result<bool, Failure>,
    ) -> Result<(), E> {
        let saved = save(&tally);
        if !matches!(saved, Ok(true)) {
            lock(&self.unsaved).absorb(tally);
        }
        saved?;
        Ok(())
    }

    fn stratum(
        &self,
        solver: &mut Solver,
        stratum: &Stratum,
        batches: impl Iterator<Item = Range<u64>> + Send,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<(), E> {
        let (template, batches, failure) = (
            self.template(solver, stratum)?,
            Mutex::new(batches),
            Mutex::new(None),
        );
        solver.on_each_thread(&|solver| {
            let next = || lock(&batches).next().filter(|_| lock(&failure).is_none());
            let mut work = || {
                let (start, mut tally, mut due) =
                    (Instant::now(), Tally::default(), Duration::ZERO);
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
            family.each(solver, ruleset, &mut |_, member| {
                stored(member.size, "size")?;
                Ok(true)
            })?;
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
        Recheck {
            database: &database,
            heading: &heading,
            family,
            ruleset,
        }
        .run(solver, &strata, self.mutability)?;
        let sweep = database.write_when_free(self.wait, |transaction| {
            database::sweep_number(transaction, &heading).and_then(|sweep| {
                database::note_run(transaction, sweep, self.shard, family.cap(), false)
                    .map(|()| sweep)
            })
        })?;
        let done = strata
            .iter()
            .map(|stratum| database.done(sweep, stratum.number))
            .collect::<Result<Vec<_>, _>>()?;
        let saved: u64 = done
            .iter()
            .flatten()
            .map(|range| range.end - range.start)
            .sum();
        let (total, count) = (
            strata
                .iter()
                .map(|stratum| stratum.count)
                .sum::<u64>()
                .div_ceil(self.shard.1)
                .max(saved),
            Mutex::new(saved),
        );
        let advance = |more: u64| {
            let mut count = lock(&count);
            *count += more;
            progress(total.min(*count), total);
        };
        advance(0);
        let run = Run {
            family,
            ruleset,
            keeps_positions: self.keeps_positions,
            wait: self.wait,
            ledger: Mutex::new(Ledger::new(database, sweep)),
            unsaved: Mutex::default(),
            described: Mutex::default(),
            lease: solver.store().meter().lease(),
        };
        let result = strata
            .iter()
            .zip(&done)
            .rev()
            .try_for_each(|(stratum, done)| {
                run.stratum(
                    solver,
                    stratum,
                    batches(family, stratum, self.shard, done),
                    &advance,
                )
            });
        let mut ledger = lock(&run.ledger);
        let saved = ledger.save(&lock(&run.unsaved), self.wait);
        result.and(saved.map_err(E::from))?;
        ledger.database.write_when_free(self.wait, |transaction| {
            database::note_run(transaction, sweep, self.shard, family.cap(), true)
        })?;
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
