//! `upstar run`.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::failure::{Failure, file_error};
use super::lines::Lines;
use super::shell::Shell;

/// Runs a script. With `keep_going`, the status is that of the first line that failed.
pub(super) fn run(shell: &mut Shell, file: &Path, keep_going: bool) -> Result<u8, Failure> {
    let is_standard_input = file == Path::new("-");
    let name = if is_standard_input {
        "standard input".into()
    } else {
        file.display().to_string()
    };
    let unreadable = |error: io::Error| file_error("read", &name, &error);
    let input: Box<dyn BufRead> = match is_standard_input {
        true => Box::new(io::stdin().lock()),
        false => Box::new(BufReader::new(File::open(file).map_err(unreadable)?)),
    };
    shell.limits.script_folder = file.parent().map(Into::into);
    let mut status = 0;
    for (number, line) in (1..).zip(Lines::new(input, shell.limits.memory)) {
        let Err(failure) = shell.execute(line.map_err(unreadable)?.trim_end()) else {
            continue;
        };
        let failure = failure.on_line(&name, number);
        match failure.as_result(shell.json).filter(|_| keep_going) {
            Some(text) => shell.print(&text)?,
            None => return Err(failure),
        }
        status = if status == 0 {
            failure.status()
        } else {
            status
        };
    }
    Ok(status)
}
