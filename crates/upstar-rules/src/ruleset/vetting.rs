//! Checks of rules that cannot be trusted to end, or to be quick.

use upstar_value::{Player, Poller, Result};

use super::definition::{Flow, Ruleset};
use crate::Refusal;

/// For rules under which play may not end or a move may fail, such as those of a rule file. The
/// defaults vouch that neither can happen.
pub trait Vetting: Ruleset {
    /// Whether naming one move can take long, so that the limits must be polled after each.
    const NAMES_MOVES_SLOWLY: bool = false;

    /// Whether play is known to end, with no [`Vetting::fault`] on the way. If not, every position
    /// that play can reach is examined before any search.
    fn is_known_loopfree(&self) -> bool {
        true
    }

    /// Why the moves of a position cannot be worked out, if they cannot.
    fn fault(&self, _poller: &Poller, _position: &Self::Position) -> Result<Option<Refusal>> {
        Ok(None)
    }

    /// What to say of these moves, which lead from a position back to it.
    fn describe_cycle(&self, _position: &Self::Position, _moves: &[Self::Move]) -> Refusal {
        Refusal::new("play can repeat a position, so it need not end")
    }

    /// [`Ruleset::moves`], as searches call it. A visitor can stop only at a move, so rules that
    /// may work long between moves must have their own version, which ticks the poller.
    #[inline(always)]
    fn moves_within_limits<B>(
        &self,
        _poller: &Poller,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> Flow<B>,
    ) -> Result<Flow<B>> {
        Ok(self.moves(position, player, visit))
    }
}
