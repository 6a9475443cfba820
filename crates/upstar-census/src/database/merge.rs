//! Putting the shards of a sweep together.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use rusqlite::{Transaction, params};
use upstar_game::{Error, Result};

use super::connection::{Database, Wait};
use super::schema::{self, ON_CONFLICT_ADD};
use super::sweeps::{Heading, Run, Shard, StoredSweep};

/// The finished shards that a file holds of one sweep.
struct Share {
    /// The sweep's id in that file.
    id: i64,
    heading: Heading,
    shard_count: u64,
    cap: Option<u64>,
    shards: Vec<u64>,
}

impl Share {
    fn read(database: &Database, StoredSweep { id, heading }: StoredSweep) -> Result<Share> {
        let file = database.path.display();
        let runs = database.runs(id)?;
        let is_like_all = |first: &&Run| {
            let is_like = |run: &Run| run.shard.count == first.shard.count && run.cap == first.cap;
            runs.iter().all(is_like)
        };
        let Some(first) = runs.first().filter(is_like_all) else {
            let cause = format!("{file} mixes shards of different splits or caps");
            return Err(Error::input(cause));
        };
        if let Some(unfinished) = runs.iter().find(|run| !run.is_complete) {
            let Shard { number, count } = unfinished.shard;
            let ruleset = heading.ruleset;
            let cause = format!("{file} has not finished shard {number}/{count} of {ruleset}");
            let hint = "run its census command again, which resumes";
            return Err(Error::input(cause).with_hint(hint));
        }
        Ok(Share {
            id,
            heading,
            shard_count: first.shard.count,
            cap: first.cap,
            shards: runs.iter().map(|run| run.shard.number).collect(),
        })
    }

    /// Whether the two are of one family, shared out in one way, whatever their rules.
    fn is_split_like(&self, other: &Share) -> bool {
        self.heading.ruleset == other.heading.ruleset
            && self.heading.family == other.heading.family
            && self.heading.keeps_positions == other.heading.keeps_positions
            && self.shard_count == other.shard_count
            && self.cap == other.cap
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.heading.ruleset, self.heading.family)?;
        if let Some(cap) = self.cap {
            write!(f, " up to {cap}")?;
        }
        write!(f, ", in {}", self.shard_count)?;
        if self.heading.keeps_positions {
            write!(f, ", with positions")?;
        }
        Ok(())
    }
}

/// A file that is to be merged.
struct ShardFile<'a> {
    path: &'a Path,
    /// In the order of their headings, so that files which belong together have them alike.
    shares: Vec<Share>,
}

impl ShardFile<'_> {
    fn read(path: &Path) -> Result<ShardFile<'_>> {
        let database = Database::open(path)?;
        let mut shares = Vec::new();
        for sweep in database.sweeps()? {
            shares.push(Share::read(&database, sweep)?);
        }
        shares.sort_by(|a, b| a.heading.cmp(&b.heading));
        Ok(ShardFile { path, shares })
    }

    fn contents(&self) -> String {
        if self.shares.is_empty() {
            return "nothing".into();
        }
        Vec::from_iter(self.shares.iter().map(Share::to_string)).join("; ")
    }

    /// Fails unless the two hold shards of the same sweeps.
    fn check_like(&self, other: &ShardFile) -> Result<()> {
        let pairs = || self.shares.iter().zip(&other.shares);
        let is_split_alike = !self.shares.is_empty()
            && self.shares.len() == other.shares.len()
            && pairs().all(|(ours, theirs)| ours.is_split_like(theirs));
        let difference = if !is_split_alike {
            let (ours, theirs) = (self.contents(), other.contents());
            format!("one has {ours}, and the other {theirs}")
        } else if pairs().any(|(ours, theirs)| ours.heading.rules != theirs.heading.rules) {
            "their rules differ".into()
        } else {
            return Ok(());
        };
        Err(Error::input(format!(
            "{} and {} do not belong together: {difference}",
            self.path.display(),
            other.path.display()
        )))
    }
}

/// Fails unless the files are shards of the same sweeps, each once.
fn check_together(files: &[ShardFile]) -> Result<()> {
    let mut owners = BTreeMap::new();
    for file in files {
        files[0].check_like(file)?;
        for (index, share) in file.shares.iter().enumerate() {
            for &shard in &share.shards {
                if let Some(other) = owners.insert((index, shard), file.path) {
                    return Err(Error::input(format!(
                        "{} and {} both have shard {shard}/{}",
                        other.display(),
                        file.path.display(),
                        share.shard_count
                    )));
                }
            }
        }
    }
    Ok(())
}

/// Fails unless every shard of a sweep is present.
fn check_complete(share: &Share, present: &BTreeSet<u64>) -> Result<()> {
    let missing: Vec<String> = (1..=share.shard_count)
        .filter(|shard| !present.contains(shard))
        .map(|shard| format!("{shard}/{}", share.shard_count))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let cause = format!("shards are missing: {}", missing.join(", "));
    Err(Error::input(cause).with_hint("run them, or merge the others now with --partial"))
}

impl Database {
    /// Adds the shards in `files` to the census at `path`, and returns how many were new. Unless
    /// `is_partial`, they and those there already must be all. A merge that is cut short can be run
    /// again.
    pub fn merge(path: &Path, files: &[PathBuf], is_partial: bool, wait: Wait) -> Result<usize> {
        let files = files.iter().map(|file| ShardFile::read(file));
        let files = files.collect::<Result<Vec<_>>>()?;
        check_together(&files)?;
        let is_result = |file: &ShardFile| same_file::is_same_file(file.path, path);
        if files.iter().any(|file| is_result(file).unwrap_or(false)) {
            let cause = format!("{} is both a shard and the result", path.display());
            return Err(Error::input(cause).with_hint("name a new file with --db"));
        }

        // A merge that is refused leaves no new file behind.
        let existing = if path.exists() {
            Some(Database::open_or_create(path)?)
        } else {
            None
        };
        let sweeps = files.first().map_or(&[][..], |file| &file.shares);
        for (index, share) in sweeps.iter().enumerate() {
            let given = files.iter().flat_map(|file| &file.shares[index].shards);
            let mut present: BTreeSet<u64> = given.copied().collect();
            if let Some(database) = &existing {
                database.admit(&share.heading)?;
                present.extend(database.finished_shards(share)?);
            }
            if !is_partial {
                check_complete(share, &present)?;
            }
        }

        let mut database = match existing {
            Some(database) => database,
            None => Database::open_or_create(path)?,
        };
        files.iter().map(|file| database.add_file(file, wait)).sum()
    }

    /// The shards of a sweep that are finished here.
    fn finished_shards(&self, share: &Share) -> Result<Vec<u64>> {
        let Heading {
            ruleset, family, ..
        } = &share.heading;
        self.rows(
            "SELECT shard FROM runs JOIN sweeps ON id = sweep
             WHERE ruleset = ? AND family = ? AND shards = ? AND cap IS ? AND is_complete",
            params![ruleset, family, share.shard_count, share.cap],
            |row| row.get(0),
        )
    }

    /// Returns how many shards were new.
    fn add_file(&mut self, file: &ShardFile, wait: Wait) -> Result<usize> {
        let absolute = std::path::absolute(file.path).unwrap_or(file.path.into());
        let name = absolute.to_string_lossy();
        self.read(|connection| connection.execute("ATTACH ? AS shard", [&name]))?;
        let mut added = 0;
        for share in &file.shares {
            let finished = self.finished_shards(share)?;
            if share.shards.iter().all(|shard| finished.contains(shard)) {
                continue;
            }
            if !self.write_when_free(wait, |transaction| copy_if_new(transaction, share))? {
                let cause = format!(
                    "{} has some of the positions in {} already",
                    self.path.display(),
                    file.path.display()
                );
                return Err(Error::input(cause).with_hint("merge into a new file"));
            }
            added += share.shards.len();
        }
        self.read(|connection| connection.execute("DETACH shard", []))?;
        Ok(added)
    }
}

/// Copies one sweep from the attached file, unless some of its batches are here. Says whether it
/// did.
fn copy_if_new(transaction: &Transaction, share: &Share) -> rusqlite::Result<bool> {
    const OVERLAPS: &str = "
        SELECT EXISTS (
            SELECT * FROM shard.batches theirs JOIN main.batches ours USING (stratum, first)
            WHERE ours.sweep = ?1 AND theirs.sweep = ?2
        )";
    // Each file numbers its games in its own way.
    const WITH_OUR_GAMES: &str = "
        CROSS JOIN shard.games theirs ON theirs.id = game
        CROSS JOIN main.games ours ON ours.value IS theirs.value AND ours.outcome = theirs.outcome
        WHERE sweep = ?2";

    let sweep = share.heading.register(transaction)?;
    let ids = [sweep, share.id];
    if transaction.query_row(OVERLAPS, ids, |row| row.get(0))? {
        return Ok(false);
    }
    copy_games(transaction)?;
    let batches = "
        INSERT INTO main.batches
        SELECT ?1, stratum, first, count, illegal FROM shard.batches WHERE sweep = ?2";
    let counts = format!(
        "INSERT INTO main.counts SELECT ?1, ours.id, size, positions, example
         FROM shard.counts {WITH_OUR_GAMES} {ON_CONFLICT_ADD}"
    );
    let positions = format!(
        "INSERT INTO main.positions SELECT ?1, size, position, ours.id
         FROM shard.positions {WITH_OUR_GAMES}"
    );
    for statement in [batches, &counts, &positions] {
        transaction.execute(statement, ids)?;
    }
    for &number in &share.shards {
        let count = share.shard_count;
        let run = Run {
            shard: Shard { number, count },
            cap: share.cap,
            is_complete: true,
        };
        run.record(transaction, sweep)?;
    }
    Ok(true)
}

fn copy_games(transaction: &Transaction) -> rusqlite::Result<()> {
    let has_others = "SELECT EXISTS (SELECT * FROM shard.games WHERE birthday IS NULL)";
    if transaction.query_row(has_others, [], |row| row.get(0))? {
        schema::allow_any_results(transaction)?;
    }
    transaction.execute_batch(
        "INSERT OR IGNORE INTO main.games
         SELECT NULL, value, birthday, width, outcome, is_number,
             mean, temperature, mean_real, temperature_real
         FROM shard.games",
    )
}
