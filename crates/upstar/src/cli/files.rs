//! Reading and writing whole files, where `-` is standard input or output.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use upstar_draw::Page;

use super::failure::{Failure, file_error};
use super::shell::Shell;
use crate::{Error, ErrorKind};

pub(super) fn is_standard(file: &Path) -> bool {
    file == Path::new("-")
}

/// The bytes of a file that has at most `most`.
pub(super) fn read_bytes(file: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let (unreadable, mut bytes) = (|error| file_error("read", file.display(), &error), Vec::new());
    let input: Box<dyn Read> = if is_standard(file) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    let is_long = fs::metadata(file).is_ok_and(|facts| facts.len() > most as u64);
    if is_long || input.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > most {
        return Err(Error::new(
            ErrorKind::SizeLimit,
            format!("{} has more than {} MB, which is the limit", file.display(), most >> 20),
        ));
    }
    Ok(bytes)
}

/// The same as text, however an editor has saved it.
pub(super) fn read(file: &Path, most: usize) -> Result<String, Error> {
    read_bytes(file, most).map(crate::text_file::decode)
}

pub(super) fn write(shell: &Shell, file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if is_standard(file) {
        shell.write(bytes)
    } else {
        Ok(fs::write(file, bytes).map_err(|error| file_error("write", file.display(), &error))?)
    }
}

/// Fails if writing `output` would replace `input`.
pub(super) fn refuse_same(input: &Path, output: &Path) -> Result<(), Error> {
    match output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output)) {
        true => Err(Error::input(format!("the output would replace {} itself", input.display()))
            .with_hint("name another file")),
        false => Ok(()),
    }
}

/// Fails if the name of a file promises another format than the one, with these endings, that is written.
pub(super) fn expect_ending(file: &Path, endings: &[&str], hint: &str) -> Result<(), Error> {
    const FORMATS: [&str; 11] =
        ["csv", "doc", "docx", "htm", "html", "json", "md", "pdf", "png", "svg", "tex"];
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match FORMATS.contains(&&*ending) && !endings.contains(&&*ending) {
        true => Err(Error::input(format!("this cannot be written as .{ending}")).with_hint(hint)),
        false => Ok(()),
    }
}

pub(super) fn write_page(shell: &Shell, file: &Path, page: &Page) -> Result<(), Failure> {
    expect_ending(
        file,
        &["html", "htm"],
        "end the name in .html; a browser can print that, or save it as PDF",
    )?;
    write(shell, file, page.html().as_bytes())
}
