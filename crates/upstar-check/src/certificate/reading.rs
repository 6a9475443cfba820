//! Taking a certificate in, a piece at a time.

use super::checker::Checker;
use super::syntax::{Ending, Line};
use super::{Claim, HEADING, Rejection, Share, Verdict, Version};
use crate::fault::{Result, invalid, require};
use crate::{Fault, Meter, Stopped};

/// What a word takes while its line is read, as a slice and then as a type.
const BYTES_PER_WORD: usize = 96;

const UNENDED: &str = "the claim must be followed by `end`, and that by nothing";

/// What the next line must be.
enum Stage<'m> {
    Heading,
    Ending(Version),
    /// A line of the proof, or the claim.
    Proof(Box<Checker<'m>>),
    End(Claim),
    Nothing(Claim),
    /// A line was at fault, so no other matters.
    Rejected(Rejection),
}

/// Verifies its share of one certificate.
pub(super) struct Reader<'m> {
    meter: &'m Meter<'m>,
    share: Share,
    stage: Stage<'m>,
    lines_read: usize,
}

impl<'m> Reader<'m> {
    pub(super) fn new(meter: &'m Meter<'m>, share: Share) -> Self {
        Reader {
            meter,
            share,
            stage: Stage::Heading,
            lines_read: 0,
        }
    }

    pub(super) fn has_rejected(&self) -> bool {
        matches!(self.stage, Stage::Rejected(_))
    }

    /// Takes the next lines. The last must be whole.
    pub(super) fn read(&mut self, mut text: &str) -> std::result::Result<(), Stopped> {
        if self.lines_read == 0 {
            text = text.trim_start_matches('\u{feff}');
        }
        for line in text.lines().flat_map(|line| line.split('\r')) {
            if self.has_rejected() {
                break;
            }
            self.lines_read += 1;
            match self.read_line(line) {
                Ok(()) => {}
                Err(Fault::Stopped) => return Err(Stopped),
                Err(Fault::Invalid(cause) | Fault::TooLarge(cause)) => {
                    self.stage = Stage::Rejected(self.rejection(cause));
                }
            }
        }
        Ok(())
    }

    /// The verdict, if the text ends here.
    pub(super) fn finish(self) -> Verdict {
        match self.stage {
            Stage::Nothing(claim) => Ok(claim),
            Stage::Rejected(rejection) => Err(rejection),
            _ => Err(self.rejection("the certificate is cut off here".into())),
        }
    }

    fn rejection(&self, cause: String) -> Rejection {
        Rejection {
            line: self.lines_read.max(1),
            cause,
        }
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let meter = self.meter;
        let _scratch = meter.scratch();
        meter.spend(1 + line.len())?;
        let line = line.trim_start();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let mut words = Vec::new();
        for word in line.split_whitespace() {
            meter.borrow(BYTES_PER_WORD + word.len())?;
            words.push(word);
        }

        self.stage = match &mut self.stage {
            Stage::Heading => Stage::Ending(read_heading(&words)?),
            Stage::Ending(version) => {
                let ending = Ending::read(&words)?;
                version.require(ending.version())?;
                Stage::Proof(Box::new(Checker::new(*version, ending, self.share, meter)))
            }
            Stage::Proof(checker) => {
                let line = Line::read(&words)?;
                checker.version.require(line.version())?;
                let Some(claim) = checker.accept(line)? else {
                    return Ok(());
                };
                require(
                    checker.text.is_empty(),
                    "some lines of text belong to no rules",
                )?;
                require(
                    checker.promises.is_empty(),
                    "some promise has not been kept",
                )?;
                Stage::End(claim)
            }
            Stage::End(claim) if words == ["end"] => Stage::Nothing(claim.clone()),
            Stage::End(_) | Stage::Nothing(_) | Stage::Rejected(_) => return Err(invalid(UNENDED)),
        };
        Ok(())
    }
}

fn read_heading(words: &[&str]) -> Result<Version> {
    let line = words.join(" ");
    let version = line
        .strip_prefix(HEADING)
        .ok_or_else(|| invalid("this is not a certificate, which begins `upstar certificate 1`"))?;
    match version.trim() {
        "1" => Ok(Version::First),
        "2" => Ok(Version::Families),
        "3" => Ok(Version::Measures),
        "4" => Ok(Version::Searches),
        _ => Err(invalid(
            "this version of the format is not known here; it may need a newer upstar",
        )),
    }
}
