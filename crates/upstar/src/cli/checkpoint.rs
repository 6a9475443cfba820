//! The checkpoint file of a long run. `docs/heaps.md` specifies the format.
//!
//! Records are only ever appended, and each has a checksum. So whenever a run is killed, the file is
//! whole up to its last complete record.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use upstar_api::Checkpoint;
use upstar_solve::heap::Table;

use super::failure::file_error;
use crate::Error;

pub(super) const FAMILY: &str = "upstar heap checkpoint ";
const VERSION: &str = "1\n";
const MOST_VALUES_IN_RECORD: usize = 1 << 20;

pub(super) struct CheckpointFile<'a> {
    path: &'a Path,
    file: Option<File>,
    /// How many values the file holds.
    saved: usize,
}

impl<'a> CheckpointFile<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        CheckpointFile {
            path,
            file: None,
            saved: 0,
        }
    }

    fn refuse(&self, what: &str) -> Error {
        Error::input(format!("{} {what}", self.path.display()))
            .with_hint("it was left as it is; name another file")
    }

    fn open(&self) -> Result<File, Error> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.path);
        let file = file.map_err(|error| file_error("open", self.path.display(), &error))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(self.refuse("is in use by another run")),
            // Some file systems have no locks.
            _ => Ok(file),
        }
    }
}

/// The values of the next record and its length in bytes, unless it is cut off or damaged.
fn read_record(input: &mut impl Read, first_heap: usize) -> io::Result<Option<(Vec<u32>, u64)>> {
    let mut record = Vec::new();
    input.take(9).read_to_end(&mut record)?;
    let word = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |word, &byte| word << 8 | u32::from(byte))
    };
    let [.., width @ (1 | 2 | 4)] = record[..] else {
        return Ok(None);
    };
    if record.len() < 9
        || word(&record[..4]) as usize != first_heap
        || word(&record[4..8]) as usize > MOST_VALUES_IN_RECORD
    {
        return Ok(None);
    }
    let end = 9 + word(&record[4..8]) as usize * usize::from(width);
    input.take(end as u64 - 5).read_to_end(&mut record)?;
    let is_sound =
        record.len() == end + 4 && crc32fast::hash(&record[..end]) == word(&record[end..]);
    Ok(is_sound.then(|| {
        (
            record[9..end].chunks(width.into()).map(word).collect(),
            end as u64 + 4,
        )
    }))
}

fn record(first_heap: usize, values: &[u32]) -> Vec<u8> {
    let largest = values.iter().copied().max().unwrap_or(0);
    let width = [1, 2]
        .into_iter()
        .find(|width| largest >> (8 * width) == 0)
        .unwrap_or(4);
    let mut record = [
        (first_heap as u32).to_le_bytes(),
        (values.len() as u32).to_le_bytes(),
    ]
    .concat();
    record.push(width as u8);
    values
        .iter()
        .for_each(|value| record.extend_from_slice(&value.to_le_bytes()[..width]));
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record
}

impl Checkpoint for CheckpointFile<'_> {
    fn load(
        &mut self,
        rules: &str,
        restore: &mut dyn FnMut(u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        (self.file, self.saved) = (None, 0);
        let (mut file, path) = (self.open()?, self.path);
        let failed = |action| move |error| file_error(action, path.display(), &error);
        let (heading, mut found) = (format!("{FAMILY}{VERSION}{rules}\n"), Vec::new());
        let mut input = BufReader::new(&file);
        input
            .by_ref()
            .take(heading.len() as u64)
            .read_to_end(&mut found)
            .map_err(failed("read"))?;
        // A run that was killed at once may have left only the start of the heading.
        if !heading.as_bytes().starts_with(&found) {
            return Err(self.refuse(match found.strip_prefix(FAMILY.as_bytes()) {
                None => "is not a checkpoint",
                Some(rest) if rest.starts_with(VERSION.as_bytes()) => {
                    "is the checkpoint of other rules"
                }
                Some(_) => "is a checkpoint from a newer upstar, or was changed by an editor",
            }));
        }
        let mut sound = found.len() as u64;
        while let Some((values, length)) =
            read_record(&mut input, self.saved).map_err(failed("read"))?
        {
            values.iter().try_for_each(|&value| restore(value))?;
            (self.saved, sound) = (self.saved + values.len(), sound + length);
        }
        if self.saved > 0 {
            let _ = writeln!(
                io::stderr(),
                "resuming after heap {} from {}",
                self.saved - 1,
                path.display()
            );
        }
        file.set_len(sound)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .map_err(failed("write"))?;
        file.write_all(&heading.as_bytes()[found.len()..])
            .map_err(failed("write"))?;
        self.file = Some(file);
        Ok(())
    }

    fn save(&mut self, table: &Table) -> Result<(), Error> {
        let Some(file) = &mut self.file else {
            return Ok(());
        };
        while self.saved < table.count() {
            let heaps = (self.saved..table.count()).take(MOST_VALUES_IN_RECORD);
            let values: Vec<u32> = heaps.map(|heap| table.get(heap) as u32).collect();
            file.write_all(&record(self.saved, &values))
                .map_err(|error| file_error("write", self.path.display(), &error))?;
            self.saved += values.len();
        }
        Ok(())
    }
}
