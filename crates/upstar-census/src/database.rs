//! The census file. Counts and the record of which batches they cover change in one transaction, so
//! whenever a run is killed, nothing is lost but work and nothing is counted twice.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Transaction, TransactionBehavior, ffi,
    params,
};

use upstar_value::Halt;

use crate::Failure;

/// "upst", and the version of the schema.
const APPLICATION_ID: i64 = 0x7570_7374;
const VERSION: i64 = 1;

/// SQLite's largest integer.
pub(crate) const LARGEST_STORED: u64 = i64::MAX as u64;

/// How long to wait for another program's lock: where that is an error, and where there is a way on.
const LONG_WAIT: Duration = Duration::from_secs(10);
const SHORT_WAIT: Duration = Duration::from_millis(200);

/// Called again and again while another program keeps a census locked. An error ends the wait.
pub type Wait<'a> = &'a (dyn Fn() -> Result<(), Halt> + Sync);

/// Adds to the count of a value at a size, and keeps the example that is first as text.
pub(crate) const ON_CONFLICT_ADD: &str = "ON CONFLICT DO UPDATE SET positions = positions + excluded.positions, example = MIN(example, excluded.example)";

pub(crate) const RENAME: &str =
    "use another file, or give these rules another name (--name, or name= in Python)";

/// An open census.
pub struct Database {
    pub(crate) connection: Connection,
    pub(crate) path: PathBuf,
}

/// What tells one sweep from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    pub(crate) ruleset: String,
    pub(crate) expression: String,
    /// The rules themselves, since a rule file may change under its name.
    pub(crate) rules: String,
    pub(crate) family: String,
    pub(crate) keeps_positions: bool,
}

/// What went wrong with a file, in plain words.
pub(crate) fn failure(path: &Path, error: &rusqlite::Error) -> Failure {
    let name = path.display();
    match error.sqlite_error_code() {
        _ if is_about_locks(error) && !has_locks(path) => Failure::hinted(
            format!("cannot use {name}: its disk has no file locks, which a census needs"),
            "put it on a local disk, and copy it when it is done",
        ),
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Failure::Limit(format!(
            "cannot go on with {name}: the disk is full or failing; what was saved is whole, and the same command resumes"
        )),
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            Failure::Busy(format!("{name} is locked by another program"))
        }
        Some(ErrorCode::ConstraintViolation) => Failure::hinted(
            format!("{name} is in use by another run"),
            "give each shard its own file, and merge them",
        ),
        Some(ErrorCode::CannotOpen) => Failure::input(format!("cannot open {name}")),
        Some(ErrorCode::ReadOnly) => Failure::input(format!("cannot write {name}")),
        _ => Failure::hinted(
            format!("{name} is damaged: {error}"),
            "it was left as it is",
        ),
    }
}

/// Whether a lock could not be had. SQLite tells of some disks without locks as if the file were busy.
fn is_about_locks(error: &rusqlite::Error) -> bool {
    const LOCKING: [i32; 4] = [
        ffi::SQLITE_IOERR_LOCK,
        ffi::SQLITE_IOERR_RDLOCK,
        ffi::SQLITE_IOERR_UNLOCK,
        ffi::SQLITE_IOERR_CHECKRESERVEDLOCK,
    ];
    error.sqlite_error().is_some_and(|error| {
        matches!(
            error.code,
            ErrorCode::DatabaseBusy | ErrorCode::PermissionDenied
        ) || LOCKING.contains(&error.extended_code)
    })
}

/// Whether a new file beside this one, which nobody else knows of, can be locked.
fn has_locks(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or(path.into());
    let Some(Ok(trial)) = path.parent().map(tempfile::NamedTempFile::new_in) else {
        return true;
    };
    let locked = Connection::open(trial.path()).and_then(|connection| {
        connection.busy_timeout(Duration::ZERO)?;
        connection.execute_batch("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; ROLLBACK")
    });
    !locked.is_err_and(|error| is_about_locks(&error))
}

/// Whether a file that begins with these bytes is a census, by the application id in SQLite's header.
pub fn is_census(head: &[u8]) -> bool {
    head.starts_with(b"SQLite format 3\0") && head.get(68..72) == Some(b"upst")
}

fn not_a_census(path: &Path) -> Failure {
    Failure::hinted(
        format!("{} is not a census", path.display()),
        "it was left as it is; name another file",
    )
}

impl Database {
    /// Opens a census, or with `may_create`, makes one where there is no file or an empty one.
    pub fn open(path: &Path, may_create: bool) -> Result<Database, Failure> {
        let mut head = Vec::new();
        match path.metadata() {
            Ok(facts) if !facts.is_file() => return Err(not_a_census(path)),
            Err(_) if may_create => {}
            _ => drop(
                std::fs::File::open(path)
                    .and_then(|file| file.take(100).read_to_end(&mut head))
                    .map_err(|error| {
                        Failure::input(format!(
                            "cannot read {}: {}",
                            path.display(),
                            if error.kind() == std::io::ErrorKind::NotFound {
                                "there is no such file".into()
                            } else {
                                error.kind().to_string()
                            }
                        ))
                    })?,
            ),
        }
        // SQLite would tidy up after another program, so a stranger's file is not even opened.
        if if head.is_empty() {
            !may_create
        } else {
            !is_census(&head)
        } {
            return Err(not_a_census(path));
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | if may_create {
                OpenFlags::SQLITE_OPEN_CREATE
            } else {
                OpenFlags::empty()
            };
        let absolute = std::path::absolute(path).unwrap_or(path.into());
        let mut database = Database {
            connection: Connection::open_with_flags(absolute, flags)
                .map_err(|error| failure(path, &error))?,
            path: path.into(),
        };
        // A first look that does not wait finds a disk without locks at once.
        let is_free = database.read(|connection| {
            connection.busy_timeout(Duration::ZERO)?;
            connection.pragma_query_value(None, "user_version", |_| Ok(()))
        });
        if !matches!(is_free, Err(Failure::Busy(_))) {
            is_free?;
        }
        let version = database.read(|connection| {
            connection.busy_timeout(LONG_WAIT)?;
            connection.execute_batch(
                "PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = OFF",
            )?;
            connection.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))
        })?;
        match version {
            VERSION => {}
            0 if may_create => database.write(|transaction| {
                if transaction.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? == 0 {
                    transaction.execute_batch(&format!(
                        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {}",
                        include_str!("schema.sql")
                    ))?;
                }
                Ok(())
            })?,
            0 => return Err(not_a_census(path)),
            _ => {
                return Err(Failure::hinted(
                    format!(
                        "{} is a census of version {version}, which needs a newer upstar",
                        path.display()
                    ),
                    "it was left as it is",
                ));
            }
        }
        Ok(database)
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        work(&self.connection).map_err(|error| failure(&self.path, &error))
    }

    /// The rows of a query.
    pub(crate) fn rows<T>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
        row: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Failure> {
        self.read(|connection| {
            connection
                .prepare(query)?
                .query_map(parameters, row)?
                .collect()
        })
    }

    /// Makes all of some changes, unless another program is using the file just now.
    pub(crate) fn write_if_free<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Failure> {
        self.read(|connection| connection.busy_timeout(SHORT_WAIT))?;
        let result = self.write(work);
        self.read(|connection| connection.busy_timeout(LONG_WAIT))?;
        match result {
            Err(Failure::Busy(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Makes all of some changes, as soon as no other program is using the file.
    pub(crate) fn write_when_free<T>(
        &mut self,
        wait: Wait,
        work: impl Fn(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        loop {
            if let Some(result) = self.write_if_free(&work)? {
                return Ok(result);
            }
            wait().map_err(Failure::Halt)?;
            // Other readers get their turn.
            std::thread::sleep(SHORT_WAIT);
        }
    }

    /// Makes all of some changes, or none.
    fn write<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Failure> {
        let run = |connection: &mut Connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            work(&transaction).and_then(|result| transaction.commit().map(|()| result))
        };
        run(&mut self.connection).map_err(|error| failure(&self.path, &error))
    }

    /// Each sweep, with its number.
    pub(crate) fn sweeps(&self) -> Result<Vec<(i64, Heading)>, Failure> {
        self.rows(
            "SELECT id, ruleset, expression, rules, family, keeps_positions FROM sweeps ORDER BY id",
            [],
            |row| {
                Ok((
                    row.get(0)?,
                    Heading {
                        ruleset: row.get(1)?,
                        expression: row.get(2)?,
                        rules: row.get(3)?,
                        family: row.get(4)?,
                        keeps_positions: row.get(5)?,
                    },
                ))
            },
        )
    }

    /// Fails if the file has a sweep that would be mixed up with this one.
    pub(crate) fn admit(&self, heading: &Heading) -> Result<(), Failure> {
        for (_, known) in self
            .sweeps()?
            .iter()
            .filter(|(_, known)| known.ruleset == heading.ruleset)
        {
            let start = format!("{} has {} already", self.path.display(), known.ruleset);
            if known.rules != heading.rules {
                return Err(Failure::hinted(
                    format!("{start}, with other rules"),
                    RENAME,
                ));
            } else if known.family == heading.family
                && known.keeps_positions != heading.keeps_positions
            {
                return Err(Failure::hinted(
                    format!(
                        "{start}, {} each position",
                        if known.keeps_positions {
                            "with"
                        } else {
                            "without"
                        }
                    ),
                    "give --positions every time or never, or use another file",
                ));
            }
        }
        Ok(())
    }

    /// The numbers of the positions of a stratum that are done, as ranges in order.
    pub(crate) fn done(
        &self,
        sweep: i64,
        stratum: u64,
    ) -> Result<Vec<std::ops::Range<u64>>, Failure> {
        self.rows(
            "SELECT first, first + count FROM batches WHERE sweep = ? AND stratum = ? ORDER BY first",
            params![sweep, stratum],
            |row| Ok(row.get(0)?..row.get(1)?),
        )
    }
}

/// The number of a sweep, which is added if it is new.
pub(crate) fn sweep_number(transaction: &Transaction, heading: &Heading) -> rusqlite::Result<i64> {
    let Heading {
        ruleset,
        expression,
        rules,
        family,
        keeps_positions,
    } = heading;
    match transaction
        .query_row(
            "SELECT id FROM sweeps WHERE ruleset = ? AND family = ?",
            [ruleset, family],
            |row| row.get(0),
        )
        .optional()?
    {
        Some(number) => Ok(number),
        None => transaction
            .execute(
                "INSERT INTO sweeps VALUES (NULL, ?, ?, ?, ?, ?)",
                params![ruleset, expression, rules, family, keeps_positions],
            )
            .map(|_| transaction.last_insert_rowid()),
    }
}

/// Notes how far a shard has been asked to go, and whether it has got there. A smaller cap changes nothing.
pub(crate) fn note_run(
    transaction: &Transaction,
    sweep: i64,
    (shard, shards): (u64, u64),
    cap: Option<u64>,
    is_complete: bool,
) -> rusqlite::Result<()> {
    let update = "INSERT INTO runs VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET cap = excluded.cap, \
                  is_complete = excluded.is_complete OR (is_complete AND cap IS excluded.cap) WHERE cap IS NULL OR cap <= excluded.cap";
    transaction
        .execute(update, params![sweep, shard, shards, cap, is_complete])
        .map(drop)
}
