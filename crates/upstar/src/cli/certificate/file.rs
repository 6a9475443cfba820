//! A certificate on disk. A large one is compressed with gzip, and is never held whole.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use upstar_api::CertificateOutput;
use upstar_api::report::CheckReport;
use upstar_value::{Budget, Halt};

use crate::cli::failure::{Failure, file_error};
use crate::cli::files::is_standard;
use crate::cli::output::{Output, Stream};
use crate::{Error, text_file};

/// A certificate of more bytes is large.
const LARGE: usize = 4 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A certificate that is being written. If it is dropped unfinished, no file has changed.
pub(super) struct CertificateFile<'a> {
    output: &'a Output,
    /// Its start, until it is known to be large.
    held: String,
    /// There is one once it is.
    stream: Option<Stream>,
    /// Standard output is never compressed.
    compressor: Option<GzEncoder<Vec<u8>>>,
    /// Why standard output could not be written. A reader that has gone is no error of the request.
    pub(super) output_error: Option<io::Error>,
}

impl<'a> CertificateFile<'a> {
    pub(super) fn new(output: &'a Output) -> Self {
        CertificateFile {
            output,
            held: String::new(),
            stream: None,
            compressor: None,
            output_error: None,
        }
    }

    fn write(&mut self, lines: &str) -> Result<(), Failure> {
        let Some(stream) = &mut self.stream else {
            self.held += lines;
            if self.held.len() <= LARGE {
                return Ok(());
            }
            self.stream = Some(self.output.stream()?);
            if !self.output.is_standard() {
                self.compressor = Some(GzEncoder::new(Vec::new(), Compression::fast()));
            }
            let held = std::mem::take(&mut self.held);
            return self.write(&held);
        };
        let Some(compressor) = &mut self.compressor else {
            return stream.append(lines.as_bytes());
        };
        compressor
            .write_all(lines.as_bytes())
            .expect("a vector takes any bytes");
        stream.append(&std::mem::take(compressor.get_mut()))
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        let Some(mut stream) = self.stream else {
            return self.output.write(self.held.as_bytes());
        };
        if let Some(compressor) = self.compressor {
            stream.append(&compressor.finish().expect("a vector takes any bytes"))?;
        }
        stream.finish()
    }
}

impl CertificateOutput for CertificateFile<'_> {
    fn begin(&mut self) -> Result<(), Error> {
        // What is printed cannot be taken back, so there is no second try.
        if self.stream.is_some() && self.output.is_standard() {
            return Err(Halt::Memory.into());
        }
        *self = CertificateFile::new(self.output);
        Ok(())
    }

    fn append(&mut self, lines: &str) -> Result<(), Error> {
        self.write(lines).map_err(|failure| match failure {
            Failure::Request { error, .. } => error,
            Failure::Output(error) => {
                let stop = file_error("write", "the certificate", &error);
                self.output_error = Some(error);
                stop
            }
        })
    }
}

/// Writes the certificate that `fill` gives to a file, as `upstar prove` does.
pub fn write_certificate<T>(
    name: &Path,
    fill: impl FnOnce(&mut dyn CertificateOutput) -> Result<T, Error>,
) -> Result<T, Error> {
    let output = Output::new(name, &[])?;
    let mut file = CertificateFile::new(&output);
    let answer = fill(&mut file)?;
    match file.finish() {
        Ok(()) => Ok(answer),
        Err(Failure::Request { error, .. }) => Err(error),
        Err(Failure::Output(error)) => Err(file_error("write", name.display(), &error)),
    }
}

/// The text of a certificate, as it is read.
pub(super) fn open(name: &Path) -> io::Result<Box<dyn Read>> {
    let mut input: Box<dyn Read> = if is_standard(name) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(name)?)
    };
    let mut start = Vec::new();
    input.by_ref().take(LARGE as u64).read_to_end(&mut start)?;
    let is_compressed = start.starts_with(&GZIP_MAGIC);
    if start.len() < LARGE && !is_compressed {
        return Ok(Box::new(Cursor::new(text_file::decode(&start)?)));
    }
    let mut bytes: Box<dyn Read> = Box::new(Cursor::new(start).chain(input));
    if is_compressed {
        bytes = Box::new(MultiGzDecoder::new(bytes));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().build(bytes)))
}

/// Verifies what [`open`] has given.
pub(super) fn check_opened(
    input: Box<dyn Read>,
    name: &Path,
    budget: &Budget,
) -> Result<CheckReport, Error> {
    let verdict = upstar_api::check_stream(&mut BufReader::new(input), budget)?;
    let verdict = verdict.map_err(|error| unreadable(name, &error))?;
    Ok(verdict.into())
}

pub(super) fn unreadable(name: &Path, error: &io::Error) -> Error {
    file_error("read", name.display(), error)
}

/// Verifies the certificate in a file, as `upstar check` does.
pub fn check_file(name: &Path, budget: &Budget) -> Result<CheckReport, Error> {
    let input = open(name).map_err(|error| unreadable(name, &error))?;
    check_opened(input, name, budget)
}
