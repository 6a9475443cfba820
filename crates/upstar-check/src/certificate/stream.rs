//! Verifying a certificate as it is read, on several threads.
//!
//! Every thread reads every line and remembers what it states, but verifies the proofs of only its
//! [`Share`] of them. A line relies only on those above it. So if any statement is false, the first
//! such is rejected by the thread whose share it is.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use super::reading::Reader;
use super::{Share, Verdict};
use crate::{Meter, Stopped};

/// A block is so many bytes, and the rest of their last line.
const BLOCK_BYTES: u64 = 1 << 16;
/// No thread is more than so many blocks behind the reading.
const BLOCKS_IN_HAND: usize = 16;

/// A [`Budget`](crate::Budget) for all threads together.
pub type SharedBudget<'a> = dyn Fn(usize) -> Result<(), Stopped> + Sync + 'a;

/// Why there is no verdict.
#[derive(Debug)]
pub enum Interruption {
    /// The budget has ended.
    Stopped,
    /// The input failed, or is not UTF-8.
    Unreadable(io::Error),
}

impl From<Stopped> for Interruption {
    fn from(_: Stopped) -> Self {
        Interruption::Stopped
    }
}

/// The next whole lines, or none at the end of the input.
fn next_block(input: &mut dyn BufRead, budget: &SharedBudget) -> Result<String, Interruption> {
    let mut bytes = Vec::new();
    let read = input.take(BLOCK_BYTES).read_to_end(&mut bytes);
    let mut count = read.map_err(Interruption::Unreadable)?;
    while count > 0 && bytes.last() != Some(&b'\n') {
        // The list may be about to double.
        budget(3 * bytes.len())?;
        let read = input.take(BLOCK_BYTES).read_until(b'\n', &mut bytes);
        count = read.map_err(Interruption::Unreadable)?;
    }
    String::from_utf8(bytes).map_err(|error| Interruption::Unreadable(io::Error::other(error)))
}

/// Verifies a certificate of any length, unless the budget ends first. Each thread holds all the
/// statements that are in force, and no other part of the text.
pub fn check_stream(
    input: &mut dyn BufRead,
    threads: usize,
    budget: &SharedBudget,
) -> Result<Verdict, Interruption> {
    let mut block = next_block(input, budget)?;
    if threads > 1 && block.len() as u64 >= BLOCK_BYTES {
        return check_in_shares(block, input, threads, budget);
    }
    let meter = Meter::new(budget);
    let mut reader = Reader::new(&meter, Share::ALL);
    while !block.is_empty() {
        reader.read(&block)?;
        if reader.has_rejected() {
            break;
        }
        block = next_block(input, budget)?;
    }
    Ok(reader.finish())
}

/// What one thread has found.
struct Finding {
    verdict: Verdict,
    /// If so, any rejection only says that the text was cut off, as it is once another thread has
    /// found a fault.
    ran_out_of_text: bool,
}

fn check_share(
    blocks: Receiver<Arc<str>>,
    share: Share,
    budget: &SharedBudget,
) -> Result<Finding, Stopped> {
    let for_all_threads = |bytes: usize| budget(bytes.saturating_mul(share.count));
    let meter = Meter::new(&for_all_threads);
    let mut reader = Reader::new(&meter, share);
    for block in blocks {
        reader.read(&block)?;
        if reader.has_rejected() {
            break;
        }
    }
    Ok(Finding {
        ran_out_of_text: !reader.has_rejected(),
        verdict: reader.finish(),
    })
}

fn check_in_shares(
    mut block: String,
    input: &mut dyn BufRead,
    count: usize,
    budget: &SharedBudget,
) -> Result<Verdict, Interruption> {
    thread::scope(|scope| {
        let mut senders = Vec::new();
        let mut threads = Vec::new();
        for index in 0..count {
            let (sender, blocks) = sync_channel(BLOCKS_IN_HAND);
            senders.push(sender);
            threads.push(scope.spawn(move || check_share(blocks, Share { index, count }, budget)));
        }

        // Every thread gets the same blocks, so the first fault is found whichever has it.
        let mut is_any_done = false;
        while !block.is_empty() && !is_any_done {
            let shared = Arc::<str>::from(block);
            for sender in &senders {
                is_any_done |= sender.send(shared.clone()).is_err();
            }
            block = next_block(input, budget)?;
        }
        drop(senders);

        let mut findings = Vec::new();
        for thread in threads {
            findings.push(thread.join().expect("the checker does not panic")?);
        }
        let first_fault = |finding: &Finding| match &finding.verdict {
            Err(rejection) => (finding.ran_out_of_text, rejection.line),
            Ok(_) => (true, usize::MAX),
        };
        let worst = findings.into_iter().min_by_key(first_fault);
        Ok(worst.expect("there are several threads").verdict)
    })
}
