//! Following a rule against every reply.

use rustc_hash::FxHashMap;
use upstar_game::{Game, Identity, Referee, Result, Successor};
use upstar_value::{Lease, Player, Working};

use crate::rule::{Choose, Turn, amount};

/// A rule, a player who follows it, and what is known of where that leads.
pub(crate) struct Trial<'a> {
    choose: Choose<'a>,
    pub(crate) player: Player,
    /// Whether a draw will do.
    pub(crate) accepts_draw: bool,
    /// See [`crate::Rule::answers`].
    pub(crate) answers: bool,
    known: FxHashMap<(Identity, Turn, bool), bool>,
    lease: Lease,
}

/// How a rule comes to grief.
pub(crate) struct Line {
    /// Each move, with who makes it.
    pub(crate) moves: Vec<(Player, Successor)>,
    /// Whether at the end there are legal moves, but the rule allows none.
    pub(crate) is_silent: bool,
    /// Where in `moves` the follower lets the result go, unless it is by having no move to make.
    pub(crate) slip: Option<usize>,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(referee: &mut Referee, choose: Choose<'a>, player: Player) -> Self {
        Trial {
            choose,
            player,
            accepts_draw: false,
            answers: false,
            known: FxHashMap::default(),
            lease: referee.solver().store().meter().lease(),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.known.clear();
    }

    fn accepts(&self, winner: Option<Player>) -> bool {
        winner.map_or(self.accepts_draw, |winner| winner == self.player)
    }

    /// The moves that may be made, or nothing if there are legal ones and the rule allows none.
    fn moves(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        turn: Turn,
    ) -> Result<Option<Vec<Successor>>> {
        let moves = referee.moves(game, turn.player)?;
        if turn.player != self.player || moves.is_empty() {
            return Ok(Some(moves));
        }
        let allowed = (self.choose)(referee, game, turn, &moves)?;
        Ok(Some(
            moves
                .into_iter()
                .zip(allowed)
                .filter_map(|(made, is_allowed)| is_allowed.then_some(made))
                .collect::<Vec<_>>(),
        )
        .filter(|moves| !moves.is_empty()))
    }

    /// Whether the rule succeeds against every reply, whichever of its moves is chosen.
    pub(crate) fn succeeds(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        first: Player,
    ) -> Result<bool> {
        if game.may_be_endless() {
            return Err(game
                .mismatch("a game whose play must end")
                .with_hint("a strategy is tested by following every line of play to its end"));
        }
        self.holds(
            referee,
            game,
            Turn {
                player: first,
                taken: None,
            },
        )
    }

    fn after(&self, game: &Game, turn: Turn, made: &Successor) -> Turn {
        let is_seen = self.answers && turn.player != self.player;
        Turn {
            player: made.to_move,
            taken: is_seen.then(|| amount(game, made)).flatten(),
        }
    }

    fn holds(&mut self, referee: &mut Referee, game: &Game, turn: Turn) -> Result<bool> {
        let key = (game.identity(referee)?, turn, self.accepts_draw);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let mut succeeds = false;
        if let Some(moves) = self.moves(referee, game, turn)? {
            succeeds = !moves.is_empty() || self.accepts(game.final_winner(turn.player));
            for made in &moves {
                succeeds = succeeds
                    && referee.deeper(|referee| {
                        self.holds(referee, &made.next, self.after(game, turn, made))
                    })?;
            }
        }
        self.lease.grow(
            256 + game
                .position()
                .map_or(0, |position| position.footprint() / 4),
            referee.solver().budget(),
        )?;
        self.known.insert(key, succeeds);
        Ok(succeeds)
    }

    /// A line of play on which the rule fails, from a position where it does. The opponent plays
    /// perfectly as soon as that wins.
    pub(crate) fn refutation(
        &mut self,
        referee: &mut Referee,
        start: &Game,
        first: Player,
    ) -> Result<Line> {
        let (mut line, mut game, mut turn) = (
            Line {
                moves: Vec::new(),
                is_silent: true,
                slip: None,
            },
            start.clone(),
            Turn {
                player: first,
                taken: None,
            },
        );
        while let Some(moves) = self.moves(referee, &game, turn)? {
            let (mover, mut chosen) = (turn.player, None);
            for made in moves {
                if !self.holds(referee, &made.next, self.after(&game, turn, &made))? {
                    let is_lost = !referee
                        .winner(&made.next, made.to_move)
                        .map(|winner| self.accepts(winner))?;
                    chosen = if is_lost {
                        Some((made, true))
                    } else {
                        chosen.or(Some((made, false)))
                    };
                    if is_lost {
                        break;
                    }
                }
            }
            let Some((made, is_lost)) = chosen else {
                return Ok(Line {
                    is_silent: false,
                    ..line
                });
            };
            line.slip = line.slip.or(is_lost.then_some(line.moves.len()));
            line.moves.push((mover, made.clone()));
            turn = self.after(&game, turn, &made);
            game = made.next;
        }
        Ok(line)
    }
}
