//! The blocks that are made before one move, in a game with blocking.

use upstar_game::{Error, Game, Result, Successor};
use upstar_value::{PlayConvention, Player};

/// The options of one player that the other has forbidden.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    /// Whose options they are.
    pub(super) against: Player,
    /// The words of each.
    forbidden: Vec<String>,
    /// How many more may be forbidden.
    pub(super) spare: u64,
}

impl Blocks {
    /// Those at the start of a turn. In a game without blocking, there are none to spare.
    pub(super) fn none_yet(game: &Game, against: Player) -> Blocks {
        Blocks {
            against,
            forbidden: Vec::new(),
            spare: game.amended().map_or(0, |(_, rules)| rules.blocks),
        }
    }

    pub(super) fn forbids(&self, made: &Successor) -> bool {
        self.forbidden.contains(&made.text)
    }

    pub(super) fn forbid(&mut self, made: &Successor) -> Result<()> {
        if self.spare == 0 {
            let blocker = self.against.opponent().name();
            return Err(Error::input(format!("{blocker} can block no more moves")));
        }
        self.spare -= 1;
        self.forbidden.push(made.text.clone());
        Ok(())
    }

    /// Whether the player wins with so many good moves, among all that are still open. Under
    /// misère play, to have them all blocked is to win too.
    pub(super) fn cannot_stop(&self, game: &Game, good_moves: usize, all_moves: usize) -> bool {
        let is_misere = game.convention() == PlayConvention::Misere;
        good_moves as u64 > self.spare || (is_misere && good_moves == all_moves)
    }
}
