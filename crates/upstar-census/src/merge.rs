//! Putting the shards of a sweep together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rusqlite::params;

use crate::Failure;
use crate::database::{self, Database, Heading, ON_CONFLICT_ADD, Wait};

/// What a file holds of one sweep.
struct Share {
    number: i64,
    heading: Heading,
    shards: u64,
    cap: Option<u64>,
    done: Vec<u64>,
}

fn shares(path: &Path) -> Result<Vec<Share>, Failure> {
    let (database, mut shares) = (Database::open(path, false)?, Vec::new());
    for (number, heading) in database.sweeps()? {
        let runs: Vec<(u64, u64, Option<u64>, bool)> = database.rows(
            "SELECT shard, shards, cap, is_complete FROM runs WHERE sweep = ?",
            [number],
            |row| row.try_into(),
        )?;
        let &(_, shards, cap, _) = runs
            .first()
            .filter(|first| runs.iter().all(|run| (run.1, run.2) == (first.1, first.2)))
            .ok_or_else(|| {
                Failure::input(format!(
                    "{} mixes shards of different splits or caps",
                    path.display()
                ))
            })?;
        if let Some((shard, ..)) = runs.iter().find(|run| !run.3) {
            return Err(Failure::hinted(
                format!(
                    "{} has not finished shard {shard}/{shards} of {}",
                    path.display(),
                    heading.ruleset
                ),
                "run its census command again, which resumes",
            ));
        }
        shares.push(Share {
            number,
            heading,
            shards,
            cap,
            done: runs.iter().map(|run| run.0).collect(),
        });
    }
    shares.sort_by(|a, b| a.heading.cmp(&b.heading));
    Ok(shares)
}

fn describe(shares: &[Share]) -> String {
    let one = |Share {
                   heading,
                   shards,
                   cap,
                   ..
               }: &Share| {
        let cap = cap.map_or(String::new(), |cap| format!(" up to {cap}"));
        format!(
            "{} on {}{cap}, in {shards}{}",
            heading.ruleset,
            heading.family,
            if heading.keeps_positions {
                ", with positions"
            } else {
                ""
            }
        )
    };
    if shares.is_empty() {
        "nothing".into()
    } else {
        shares.iter().map(one).collect::<Vec<_>>().join("; ")
    }
}

/// Fails unless the files are shards of the same sweeps, each once.
fn check(files: &[PathBuf], all: &[Vec<Share>]) -> Result<(), Failure> {
    let (mut owners, key) = (BTreeMap::new(), |share: &Share| {
        (
            Heading {
                expression: String::new(),
                ..share.heading.clone()
            },
            share.shards,
            share.cap,
        )
    });
    for (file, shares) in files.iter().zip(all) {
        if shares.is_empty() || !shares.iter().map(key).eq(all[0].iter().map(key)) {
            let detail = if describe(shares) == describe(&all[0]) {
                "their rules differ".into()
            } else {
                format!(
                    "one has {}, and the other {}",
                    describe(&all[0]),
                    describe(shares)
                )
            };
            return Err(Failure::input(format!(
                "{} and {} do not belong together: {detail}",
                files[0].display(),
                file.display()
            )));
        }
        for (index, share) in shares.iter().enumerate() {
            if let Some((shard, other)) = share
                .done
                .iter()
                .find_map(|&shard| Some((shard, owners.insert((index, shard), file)?)))
            {
                return Err(Failure::input(format!(
                    "{} and {} both have shard {shard}/{}",
                    other.display(),
                    file.display(),
                    share.shards
                )));
            }
        }
    }
    Ok(())
}

impl Database {
    /// The shards of a sweep that are finished here.
    fn finished(&self, share: &Share) -> Result<Vec<u64>, Failure> {
        let query = "SELECT shard FROM runs JOIN sweeps ON id = sweep WHERE ruleset = ? AND family = ? AND shards = ? AND cap IS ? AND is_complete";
        self.rows(
            query,
            params![
                share.heading.ruleset,
                share.heading.family,
                share.shards,
                share.cap
            ],
            |row| row.get(0),
        )
    }

    /// Adds the shards in `files` to the census at `path`, and returns how many were new. Unless
    /// `is_partial`, they and those there already must be all. A merge that is cut short can be run again.
    pub fn merge(
        path: &Path,
        files: &[PathBuf],
        is_partial: bool,
        wait: Wait,
    ) -> Result<usize, Failure> {
        let all = files
            .iter()
            .map(|file| shares(file))
            .collect::<Result<Vec<_>, _>>()?;
        check(files, &all)?;
        if files
            .iter()
            .any(|file| same_file::is_same_file(file, path).unwrap_or(false))
        {
            return Err(Failure::hinted(
                format!("{} is both a shard and the result", path.display()),
                "name a new file with --db",
            ));
        }
        let existing = path
            .exists()
            .then(|| Database::open(path, true))
            .transpose()?;
        for (index, share) in all.first().into_iter().flatten().enumerate() {
            let mut present: BTreeSet<u64> = all
                .iter()
                .flat_map(|shares| &shares[index].done)
                .copied()
                .collect();
            if let Some(database) = &existing {
                database.admit(&share.heading)?;
                present.extend(database.finished(share)?);
            }
            let missing: Vec<String> = (1..=share.shards)
                .filter(|shard| !present.contains(shard))
                .map(|shard| format!("{shard}/{}", share.shards))
                .collect();
            if !missing.is_empty() && !is_partial {
                return Err(Failure::hinted(
                    format!("shards are missing: {}", missing.join(", ")),
                    "run them, or merge the others now with --partial",
                ));
            }
        }
        let (mut database, mut added) =
            (existing.map_or_else(|| Database::open(path, true), Ok)?, 0);
        for (file, shares) in files.iter().zip(&all) {
            let absolute = std::path::absolute(file).unwrap_or(file.clone());
            database.read(|connection| {
                connection.execute("ATTACH ? AS shard", [absolute.to_string_lossy()])
            })?;
            for share in shares {
                let finished = database.finished(share)?;
                if !share.done.iter().all(|shard| finished.contains(shard)) {
                    database.add(file, share, wait)?;
                    added += share.done.len();
                }
            }
            database.read(|connection| connection.execute("DETACH shard", []))?;
        }
        Ok(added)
    }

    /// Adds one sweep of the attached file.
    fn add(&mut self, file: &Path, share: &Share, wait: Wait) -> Result<(), Failure> {
        const GAMES: &str = "JOIN shard.games theirs ON theirs.id = game JOIN main.games ours ON ours.value = theirs.value WHERE sweep = ?2";
        let is_added = self.write_when_free(wait, |transaction| {
            let numbers = [database::sweep_number(transaction, &share.heading)?, share.number];
            let overlap = "SELECT EXISTS (SELECT * FROM shard.batches theirs JOIN main.batches ours USING (stratum, first) WHERE ours.sweep = ?1 AND theirs.sweep = ?2)";
            if transaction.query_row(overlap, numbers, |row| row.get(0))? {
                return Ok(false);
            }
            transaction.execute("INSERT OR IGNORE INTO main.games SELECT NULL, value, birthday, width, outcome, is_number, mean, temperature, mean_real, temperature_real FROM shard.games", [])?;
            transaction.execute("INSERT INTO main.batches SELECT ?1, stratum, first, count, illegal FROM shard.batches WHERE sweep = ?2", numbers)?;
            transaction.execute(&format!("INSERT INTO main.counts SELECT ?1, ours.id, size, positions, example FROM shard.counts {GAMES} {ON_CONFLICT_ADD}"), numbers)?;
            transaction.execute(&format!("INSERT INTO main.positions SELECT ?1, size, position, ours.id FROM shard.positions {GAMES}"), numbers)?;
            share.done.iter().try_for_each(|&shard| database::note_run(transaction, numbers[0], (shard, share.shards), share.cap, true)).map(|()| true)
        })?;
        if is_added {
            Ok(())
        } else {
            Err(Failure::hinted(
                format!(
                    "{} has some of the positions in {} already",
                    self.path.display(),
                    file.display()
                ),
                "merge into a new file",
            ))
        }
    }
}
