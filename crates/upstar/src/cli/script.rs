//! `upstar run`: scripts as editors save them, read a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::WINDOWS_1252;
use upstar_value::Limit;

use super::failure::{Failure, file_error};
use super::shell::Shell;

/// One byte more than a statement may have, so that a longer line is seen to be too long.
const MOST_BYTES: u64 = Limit::MAX_TEXT + 1;

/// Runs a script. With `keep_going`, the status is that of the first line that failed.
pub(super) fn run(shell: &mut Shell, file: &Path, keep_going: bool) -> Result<u8, Failure> {
    let is_standard_input = file == Path::new("-");
    let name = if is_standard_input { "standard input".into() } else { file.display().to_string() };
    let unreadable = |error: io::Error| file_error("read", &name, &error);
    let input: Box<dyn BufRead> = match is_standard_input {
        true => Box::new(io::stdin().lock()),
        false => Box::new(BufReader::new(File::open(file).map_err(unreadable)?)),
    };
    shell.limits.script_folder = file.parent().map(Into::into);
    let mut status = 0;
    for (number, line) in (1..).zip(lines(input).map_err(unreadable)?) {
        let Err(failure) = shell.execute(line.map_err(unreadable)?.trim_end()) else { continue };
        let failure = failure.on_line(&name, number);
        match failure.as_result(shell.json).filter(|_| keep_going) {
            Some(text) => shell.print(&text)?,
            None => return Err(failure),
        }
        status = if status == 0 { failure.status() } else { status };
    }
    Ok(status)
}

/// The lines of a text in UTF-8, UTF-16 or Windows-1252, with any kind of line end. Except in
/// UTF-16, a line is given as soon as it has arrived.
pub(super) fn lines(mut input: Box<dyn BufRead>) -> io::Result<impl Iterator<Item = io::Result<String>>> {
    let wide = crate::text_file::wide_encoding(input.fill_buf()?);
    if let Some(encoding) = wide {
        let mut bytes = Vec::new();
        within_limit(input.take(MOST_BYTES).read_to_end(&mut bytes)?)?;
        input = Box::new(Cursor::new(encoding.decode(&bytes).0.into_owned()));
    }
    let mut after_return = false;
    Ok(std::iter::from_fn(move || read_line(&mut input, &mut after_return).transpose()))
}

fn within_limit(bytes: usize) -> io::Result<()> {
    match bytes as u64 {
        ..MOST_BYTES => Ok(()),
        _ => Err(io::Error::other(format!(
            "a line has more than {} MB, which is the limit",
            Limit::MAX_TEXT >> 20
        ))),
    }
}

fn read_line(input: &mut dyn BufRead, after_return: &mut bool) -> io::Result<Option<String>> {
    if std::mem::take(after_return) && input.fill_buf()?.starts_with(b"\n") {
        input.consume(1);
    }
    let mut line = Vec::new();
    loop {
        let arrived = input.fill_buf()?;
        let end = arrived.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
        line.extend_from_slice(&arrived[..end.unwrap_or(arrived.len())]);
        within_limit(line.len())?;
        let (terminator, length) = (end.map(|end| arrived[end]), end.map_or(arrived.len(), |end| end + 1));
        input.consume(length);
        match terminator {
            Some(0) => return Err(io::Error::other("it is not a text file")),
            None if length > 0 => continue,
            None if line.is_empty() => return Ok(None),
            _ => *after_return = terminator == Some(b'\r'),
        }
        let text = String::from_utf8(line)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
        return Ok(Some(text));
    }
}
