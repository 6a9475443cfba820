//! Opening a census, and sharing it with other programs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Params, Row, Transaction, TransactionBehavior};
use upstar_game::{Error, Result};
use upstar_value::Halt;

use super::{errors, schema};

/// How long to wait for another program's lock where giving up is an error.
const LONG_WAIT: Duration = Duration::from_secs(10);
/// The same where there is a way on.
const SHORT_WAIT: Duration = Duration::from_millis(200);

/// A cache of 64 MB, and no files beside the census for sorting.
const SETTINGS: &str =
    "PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = OFF";

/// Called again and again while another program keeps a census locked. An error ends the wait.
pub type Wait<'a> = &'a (dyn Fn() -> std::result::Result<(), Halt> + Sync);

/// An open census.
pub struct Database {
    connection: Connection,
    pub(crate) path: PathBuf,
}

/// Fails unless the file is a census, or with `may_create`, is missing or empty. SQLite would tidy
/// up after another program, so a stranger's file is not even opened.
fn check_header(path: &Path, may_create: bool) -> Result<()> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => return Err(errors::not_a_census(path)),
        Err(_) if may_create => return Ok(()),
        _ => {}
    }
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(schema::HEADER_BYTES).read_to_end(&mut head))
        .map_err(|error| errors::unreadable(path, &error))?;
    if schema::is_census(&head) || (head.is_empty() && may_create) {
        Ok(())
    } else {
        Err(errors::not_a_census(path))
    }
}

impl Database {
    /// Opens a census.
    pub fn open(path: &Path) -> Result<Database> {
        Database::connect(path, false)
    }

    /// Opens a census, or makes one where there is no file or an empty one.
    pub(crate) fn open_or_create(path: &Path) -> Result<Database> {
        Database::connect(path, true)
    }

    fn connect(path: &Path, may_create: bool) -> Result<Database> {
        check_header(path, may_create)?;
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
        // SQLite gives some relative names, such as `:memory:`, a meaning of its own.
        let absolute = std::path::absolute(path).unwrap_or(path.into());
        let mut database = Database {
            connection: Connection::open_with_flags(absolute, flags)
                .map_err(|error| errors::explained(path, &error))?,
            path: path.into(),
        };

        // A first look that does not wait finds a disk without locks at once.
        database.wait_at_most(Duration::ZERO)?;
        database.unless_busy(schema::version(&database.connection))?;
        database.wait_at_most(LONG_WAIT)?;

        database.read(|connection| connection.execute_batch(SETTINGS))?;
        match database.read(schema::version)? {
            schema::SHORT_VALUES | schema::ANY_RESULTS => {}
            schema::BLANK if may_create => {
                let created = database.transact(|transaction| schema::create(transaction));
                created.map_err(|error| database.explained(&error))?;
            }
            schema::BLANK => return Err(errors::not_a_census(path)),
            version => return Err(errors::too_new(path, version)),
        }
        Ok(database)
    }

    fn explained(&self, error: &rusqlite::Error) -> Error {
        errors::explained(&self.path, error)
    }

    fn wait_at_most(&self, time: Duration) -> Result<()> {
        self.read(|connection| connection.busy_timeout(time))
    }

    /// The result, or none if another program's lock stood in its way.
    fn unless_busy<T>(&self, result: rusqlite::Result<T>) -> Result<Option<T>> {
        match result {
            Ok(found) => Ok(Some(found)),
            Err(error) if errors::is_busy(&self.path, &error) => Ok(None),
            Err(error) => Err(self.explained(&error)),
        }
    }

    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        work(&self.connection).map_err(|error| self.explained(&error))
    }

    /// The rows of a query.
    pub(crate) fn rows<T>(
        &self,
        query: &str,
        parameters: impl Params,
        convert: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.read(|connection| {
            let mut statement = connection.prepare(query)?;
            statement.query_map(parameters, convert)?.collect()
        })
    }

    /// Makes all of some changes, unless another program is using the file just now.
    pub(crate) fn write_if_free<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.wait_at_most(SHORT_WAIT)?;
        let result = self.transact(work);
        self.wait_at_most(LONG_WAIT)?;
        self.unless_busy(result)
    }

    /// Makes all of some changes, as soon as no other program is using the file.
    pub(crate) fn write_when_free<T>(
        &mut self,
        wait: Wait,
        work: impl Fn(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T> {
        loop {
            if let Some(result) = self.write_if_free(&work)? {
                return Ok(result);
            }
            wait()?;
            // Other readers get their turn.
            std::thread::sleep(SHORT_WAIT);
        }
    }

    /// Makes all of some changes, or none.
    fn transact<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let transaction = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}
