//! The checker of certificates. `docs/certificates.md` specifies the format and lists what is
//! trusted.
//!
//! It reads one line at a time, and each line may rely only on those above it. So no argument can
//! be circular, and every strategy that it accepts comes to an end.
//!
//! Its law is that whatever it accepts, the printed claim parses and the engine agrees with it. To
//! that end everything is read whole into a type or rejected, and the claim is printed from those
//! types alone.
//!
//! `reading` takes the lines in, and `stream` shares them among threads. `syntax` reads one. `lines`
//! verifies it against what `checker` holds, with `values` for the arithmetic, `heaps` and `families`
//! for tables and periods, `strategy` and `parts` for lemmas, `links` for Hex, and `bounds` and `clock` for scores
//! and lengths. `claim`, `measures`, `outcomes` or `universes` verifies the last line, and `wording` and
//! `spelling` print it. `vetting` can only reject.

mod bounds;
mod checker;
mod claim;
mod clock;
mod families;
mod heaps;
mod lines;
mod links;
mod measures;
mod outcomes;
mod parts;
mod reading;
mod spelling;
mod strategy;
mod stream;
mod syntax;
mod universes;
mod values;
mod vetting;
mod wording;

use crate::fault::{Result, require};
use crate::{Budget, Meter, Stopped};
pub use clock::{Clock, Count};
use reading::Reader;
pub use stream::{Interruption, SharedBudget, check_stream};
pub use wording::Claim;

/// The first line of a certificate, before its version.
pub const HEADING: &str = "upstar certificate";

/// A version of the format. Each has all the lines of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Strategies, values and the periods of heap codes.
    First = 1,
    /// The periods of families.
    Families = 2,
    /// Scores, lengths, the numbers of a graph, and comparison in a misère universe.
    Measures = 3,
    /// What a long search needs: symmetry, cuts, finer parts, links, and labels that are used again.
    /// Draws in loopy games, the periods of outcomes, and Dots-and-Boxes.
    Searches = 4,
}

impl Version {
    fn require(self, needed: Version) -> Result<()> {
        require(
            needed <= self,
            "this line needs a later version of the format than the first line names",
        )
    }
}

/// The proofs that one thread verifies: one in every `count`.
#[derive(Clone, Copy)]
struct Share {
    index: usize,
    count: usize,
}

impl Share {
    const ALL: Share = Share { index: 0, count: 1 };
}

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The cause, which holds no control characters.
    pub cause: String,
}

/// What a certificate proves, or why it proves nothing.
pub type Verdict = std::result::Result<Claim, Rejection>;

/// Verifies a certificate, unless the budget ends first. No input makes it need a deep stack.
///
/// ```
/// let text = "upstar certificate 1
///     ending normal
///     rules 1 = takes 1:[3]
///     heaps 1 = 0 1 2
///     position 1 = 1 2
///     claim nim_value *2 of 1 by . .
///     end";
/// let verdict = upstar_check::certificate::check(text, &|_bytes| Ok(())).unwrap();
/// assert_eq!(verdict.unwrap().statement(), "nim_value(nim(2)) = 2");
/// ```
pub fn check(text: &str, budget: &Budget) -> std::result::Result<Verdict, Stopped> {
    let meter = Meter::new(budget);
    let mut reader = Reader::new(&meter, Share::ALL);
    reader.read(text)?;
    Ok(reader.finish())
}
