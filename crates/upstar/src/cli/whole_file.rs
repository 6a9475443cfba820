//! The one way in which a file is written: beside its place, and then renamed into it. So a full
//! disk, a limit or a kill leaves the earlier file whole. A census and a checkpoint grow in place,
//! by their own transactions.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::failure::file_error;
use super::stored_work;
use crate::Error;

/// A longer chain of symbolic links is a loop.
const MOST_LINKS: usize = 40;

/// What a new file may take the place of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replacing {
    Nothing,
    /// Anything but a user's work: see [`stored_work`].
    Output,
    /// A file that the caller knows to be its own.
    Own,
}

/// A file that is being written. If it is dropped unfinished, nothing has changed.
pub(super) struct Draft {
    name: PathBuf,
    file: BufWriter<File>,
    /// None for a device or a pipe, which holds nothing to lose and is written directly.
    temporary: Option<TempPath>,
}

/// Writes a whole file, unless that would replace a user's work.
pub fn write(name: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_replacing(name, bytes, Replacing::Output)
}

pub(super) fn write_replacing(
    name: &Path,
    bytes: &[u8],
    replacing: Replacing,
) -> Result<(), Error> {
    let mut draft = Draft::new(name)?;
    draft.append(bytes)?;
    draft.finish(replacing)
}

impl Draft {
    pub(super) fn new(name: &Path) -> Result<Draft, Error> {
        Draft::open(name).map_err(|error| unwritable(name, &error))
    }

    fn open(name: &Path) -> io::Result<Draft> {
        // Opening the earlier file changes nothing, and fails if it is protected against writing.
        let permissions = match File::options().write(true).open(name) {
            Ok(file) if !file.metadata()?.is_file() => {
                return Ok(Draft {
                    name: name.into(),
                    file: BufWriter::new(file),
                    temporary: None,
                });
            }
            Ok(file) => Some(file.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let place = final_place(name)?;
        let folder = place.parent().unwrap_or(&place);
        // Unlike the library's own, a file made in this way has the usual permissions.
        let made = tempfile::Builder::new()
            .prefix(".upstar-")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = made.into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Draft {
            name: name.into(),
            file: BufWriter::new(file),
            temporary: Some(temporary),
        })
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file
            .write_all(bytes)
            .map_err(|error| unwritable(&self.name, &error))
    }

    /// Puts the file in its place.
    pub(super) fn finish(mut self, replacing: Replacing) -> Result<(), Error> {
        let failed = |error| unwritable(&self.name, &error);
        self.file.flush().map_err(failed)?;
        let Some(temporary) = self.temporary else {
            return Ok(());
        };
        // Some file systems tell of a full disk only now.
        self.file.get_ref().sync_all().map_err(failed)?;
        drop(self.file);
        if replacing == Replacing::Output {
            stored_work::refuse_to_replace(&self.name)?;
        }
        let place = final_place(&self.name).map_err(failed)?;
        let renamed = match replacing {
            Replacing::Nothing => temporary.persist_noclobber(place),
            Replacing::Output | Replacing::Own => temporary.persist(place),
        };
        renamed.map_err(|refusal| failed(refusal.error))
    }

    /// Puts the file in its place if that is free, and else beside it under a free name like
    /// `NAME.partial.ENDING`, since a part must not replace a whole. Returns the name that it has.
    pub(super) fn finish_as_partial(mut self) -> Result<PathBuf, Error> {
        if self.name.is_file() {
            // The draft lies in the folder of a link's target, and a rename cannot leave its disk.
            if self.name.is_symlink() {
                let place = final_place(&self.name);
                self.name = place.map_err(|error| unwritable(&self.name, &error))?;
            }
            self.name = free_partial_name(&self.name);
        }
        let name = self.name.clone();
        self.finish(Replacing::Nothing)?;
        Ok(name)
    }
}

/// The first of `NAME.partial.ENDING`, `NAME.partial-2.ENDING` and so on that nothing has.
fn free_partial_name(whole: &Path) -> PathBuf {
    let ending = match whole.extension() {
        Some(ending) => format!(".{}", ending.display()),
        None => String::new(),
    };
    let mut name = whole.with_extension(format!("partial{ending}"));
    let mut number = 1u64;
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = whole.with_extension(format!("partial-{number}{ending}"));
    }
    name
}

fn unwritable(name: &Path, error: &io::Error) -> Error {
    file_error("write", name.display(), error)
}

/// Where a name leads, whether or not there is a file yet. A symbolic link stays, and its target
/// is written.
pub(super) fn final_place(name: &Path) -> io::Result<PathBuf> {
    if name.is_dir() || name.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("that is the name of a folder"));
    }
    let mut place = std::path::absolute(name)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&place) else {
            break;
        };
        place.pop();
        place.push(target);
    }
    match (place.parent(), place.file_name()) {
        (Some(folder), Some(file)) => Ok(folder.canonicalize()?.join(file)),
        _ => Ok(place),
    }
}
