//! What went wrong with a file, in plain words.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, ffi};
use upstar_game::Error;

pub(crate) const RENAME_HINT: &str =
    "use another file, or give these rules another name (--name, or name= in Python)";

pub(super) fn explained(path: &Path, error: &rusqlite::Error) -> Error {
    let name = path.display();
    if is_about_locks(error) && !disk_has_locks(path) {
        let cause = format!("cannot use {name}: its disk has no file locks, which a census needs");
        return Error::input(cause)
            .with_hint("put it on a local disk, and copy it when it is done");
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Error::too_large(format!(
            "cannot go on with {name}: the disk is full or failing; what was saved is whole, and \
             the same command resumes"
        )),
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            Error::input(format!("{name} is locked by another program"))
                .with_hint("try again when it has finished")
        }
        Some(ErrorCode::ConstraintViolation) => {
            Error::input(format!("{name} is in use by another run"))
                .with_hint("give each shard its own file, and merge them")
        }
        Some(ErrorCode::CannotOpen) => Error::input(format!("cannot open {name}")),
        Some(ErrorCode::ReadOnly) => Error::input(format!("cannot write {name}")),
        _ => Error::input(format!("{name} is damaged: {error}")).with_hint("it was left as it is"),
    }
}

/// Whether another program holds a lock on the file, so that waiting may help.
pub(super) fn is_busy(path: &Path, error: &rusqlite::Error) -> bool {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => disk_has_locks(path),
        Some(ErrorCode::DatabaseLocked) => true,
        _ => false,
    }
}

/// Whether a lock could not be had. SQLite tells of some disks without locks as if the file were
/// busy.
fn is_about_locks(error: &rusqlite::Error) -> bool {
    const LOCKING: [i32; 4] = [
        ffi::SQLITE_IOERR_LOCK,
        ffi::SQLITE_IOERR_RDLOCK,
        ffi::SQLITE_IOERR_UNLOCK,
        ffi::SQLITE_IOERR_CHECKRESERVEDLOCK,
    ];
    error.sqlite_error().is_some_and(|error| {
        error.code == ErrorCode::DatabaseBusy
            || error.code == ErrorCode::PermissionDenied
            || LOCKING.contains(&error.extended_code)
    })
}

/// Whether a new file beside this one, which nobody else knows of, can be locked.
fn disk_has_locks(path: &Path) -> bool {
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

pub(super) fn not_a_census(path: &Path) -> Error {
    Error::input(format!("{} is not a census", path.display()))
        .with_hint("it was left as it is; name another file")
}

pub(super) fn too_new(path: &Path, version: i64) -> Error {
    let name = path.display();
    let cause = format!("{name} is a census of version {version}, which needs a newer upstar");
    Error::input(cause).with_hint("it was left as it is")
}

pub(super) fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    let cause = match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".into(),
        other => other.to_string(),
    };
    Error::input(format!("cannot read {}: {cause}", path.display()))
}
