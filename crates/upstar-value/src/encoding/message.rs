//! What surrounds the body of every value: the version, the kind and the checksum.

use super::wire::{DecodeError, Decoded, Reader, Writer};
use crate::{Result, Worker};

/// The first byte of every value that is written.
pub const VERSION: u8 = 1;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Short = 0,
    Loopy = 1,
    Surreal = 2,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// The whole message for a body.
pub(super) fn seal(worker: &mut Worker, kind: Kind, body: &Writer) -> Result<Vec<u8>> {
    worker.afford(body.len())?;
    let mut message = [&[VERSION, kind as u8], body.as_bytes()].concat();
    message.extend(checksum(&message));
    Ok(message)
}

/// The kind and the body of a message that has arrived whole.
pub(super) fn open<'b>(worker: &mut Worker, message: &'b [u8]) -> Decoded<(Kind, Reader<'b>)> {
    // The version comes first, since another one may have another checksum.
    match message.first() {
        Some(&VERSION) => {}
        Some(&other) => return Err(DecodeError::Version(other)),
        None => return Err(DecodeError::Damaged),
    }
    worker.handle(message.len())?;
    let Some((covered @ [_version, kind, body @ ..], sum)) = message.split_last_chunk() else {
        return Err(DecodeError::Damaged);
    };
    if checksum(covered) != *sum {
        return Err(DecodeError::Damaged);
    }
    let kind = [Kind::Short, Kind::Loopy, Kind::Surreal]
        .into_iter()
        .find(|&known| known as u8 == *kind)
        .ok_or(DecodeError::Malformed)?;
    Ok((kind, Reader::new(body)))
}
