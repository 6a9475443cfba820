//! Listing moves within the limits, for searches that keep them on stacks.

use upstar_rules::{Flow, Key, Searchable};
use upstar_value::{Halt, Lease, Limit, Player, Result, Worker};

/// The lease grows by at least this much, and the first such amount is free.
const STEP: usize = 128 << 10;

/// The memory of the lists along one line of play.
pub(crate) struct Listing {
    pub(crate) lease: Lease,
    /// The bytes in use. A search sets this back when it drops its lists.
    pub(crate) held: usize,
    /// The most that may be held without a larger lease. Stacks do not shrink, so neither does this.
    room: usize,
}

/// Why a list may have no more than `most` moves.
#[cold]
fn overflow(most: usize) -> Halt {
    if most as u64 == Limit::MAX_MOVES {
        Limit::Moves.into()
    } else {
        Halt::Memory
    }
}

impl Listing {
    pub(crate) fn new(worker: &Worker) -> Listing {
        Listing {
            lease: worker.store().meter().lease(),
            held: 0,
            room: STEP,
        }
    }

    /// Visits a player's sensible moves, and counts what they take on the stacks.
    #[inline(always)]
    pub(crate) fn moves<R: Searchable>(
        &mut self,
        worker: &mut Worker,
        rules: &R,
        (position, player): (&R::Position, Player),
        mut visit: impl FnMut(R::Position),
    ) -> Result<()> {
        let spilled = if R::Position::WORDS > 0 {
            0
        } else {
            24 * position.length()
        };
        let each = 4 * (24 + size_of::<R::Position>()) + spilled;
        let (most, mut count) = (
            (worker.budget().memory() / each).min(Limit::MAX_MOVES as usize),
            0,
        );
        let poller = worker.poller();
        let stopped = rules.polled_moves::<true, Halt>(&poller, position, player, |_, next| {
            if R::Position::WORDS == 0
                && let Err(halt) = poller.tick(next.length() as u64 / 4)
            {
                return Flow::Break(halt);
            }
            visit(next);
            count += 1;
            if count > most {
                Flow::Break(overflow(most))
            } else {
                Flow::Continue(())
            }
        })?;
        drop(poller);
        if let Flow::Break(halt) = stopped {
            return Err(halt);
        }
        self.held += each * count;
        if self.held > self.room {
            let more = STEP.max(self.held - self.room);
            worker.poll()?;
            self.lease.grow(more, worker.budget())?;
            self.room += more;
        }
        Ok(())
    }
}
