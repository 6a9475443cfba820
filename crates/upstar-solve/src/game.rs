//! A game under any of the three endings, for whoever follows it move by move.

use std::sync::Arc;

use upstar_rules::goal::{PositionalGame, Stones};
use upstar_rules::{Change, Diagram, Move};
use upstar_value::{Halt, Limit, Notation, Player, Poller, Result, Worker, Working};

use crate::graph::Sum;
use crate::{Misere, Play, Position, Solver};

/// A position, and how it is won.
#[derive(Clone)]
pub enum Game {
    /// The last player to move wins.
    Normal(Arc<Position>),
    /// The last player to move loses.
    Misere(Arc<Position>),
    /// It is won by reaching a goal. The text is the expression that made it.
    Goal(Arc<(String, PositionalGame)>),
}

/// A move, and the game that it leaves.
#[derive(Clone)]
pub struct Successor {
    /// The move in its ruleset's words.
    pub text: String,
    /// The part that it is made in, counted from 0.
    pub part: usize,
    /// What it does to that part's picture.
    pub change: Change,
    /// The game afterwards.
    pub next: Game,
}

/// Equal for two positions of one game that look the same and play the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity(Sum, Vec<Option<Arc<Diagram>>>, Option<Stones>);

impl Game {
    /// The sum, unless the game is won by reaching a goal.
    pub fn position(&self) -> Option<&Arc<Position>> {
        match self {
            Game::Normal(position) | Game::Misere(position) => Some(position),
            Game::Goal(_) => None,
        }
    }

    /// Another position under the same ending.
    #[must_use]
    pub fn with_position(&self, position: Position) -> Game {
        if self.is_misere() {
            Game::Misere(Arc::new(position))
        } else {
            Game::Normal(Arc::new(position))
        }
    }

    /// What decides the winner.
    pub fn convention(&self) -> upstar_value::PlayConvention {
        match self {
            Game::Normal(_) => upstar_value::PlayConvention::Normal,
            Game::Misere(_) => upstar_value::PlayConvention::Misere,
            Game::Goal(_) => upstar_value::PlayConvention::Goal,
        }
    }

    /// Whether the last player to move loses.
    pub fn is_misere(&self) -> bool {
        matches!(self, Game::Misere(_))
    }

    /// Whether its rules give both players the same moves.
    pub fn is_impartial(&self) -> bool {
        self.position()
            .is_some_and(|position| position.is_impartial())
    }

    /// The picture of each part that has one.
    pub fn diagrams(&self) -> Vec<Option<Arc<Diagram>>> {
        match self {
            Game::Normal(position) | Game::Misere(position) => position
                .parts
                .iter()
                .map(|part| part.diagram.clone())
                .collect(),
            Game::Goal(contest) => vec![Some(Arc::new(Diagram::Board(contest.1.board.clone())))],
        }
    }

    /// Who has won, if it is `stuck`'s turn and there is no move. Nobody, if it is a draw.
    pub fn final_winner(&self, stuck: Player) -> Option<Player> {
        match self {
            Game::Normal(_) => Some(stuck.opponent()),
            Game::Misere(_) => Some(stuck),
            Game::Goal(contest) => contest.1.winner(),
        }
    }
}

/// Answers questions about the positions of a game. What one question finds serves the next.
pub struct Referee<'a, 's>(Misere<'a, 's>);

impl<'s> Working<'s> for Referee<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.0.worker()
    }
}

impl<'a, 's> Referee<'a, 's> {
    /// A referee who knows only what the solver does.
    pub fn new(solver: &'a mut Solver<'s>) -> Self {
        Referee(Misere::new(solver))
    }

    /// The solver.
    pub fn solver(&mut self) -> &mut Solver<'s> {
        self.0.solver
    }

    /// Who wins when `first` starts, unless it is a draw.
    pub fn winner(&mut self, game: &Game, first: Player) -> Result<Option<Player>> {
        let wins = match game {
            Game::Normal(position) => position.wins(self.solver(), first)?,
            Game::Misere(position) => self.0.wins(position, first)?,
            Game::Goal(contest) => return self.solver().positional_winner(&contest.1, first),
        };
        Ok(Some(if wins { first } else { first.opponent() }))
    }

    /// Whether `player` wins by moving first.
    pub fn wins(&mut self, game: &Game, player: Player) -> Result<bool> {
        Ok(self.winner(game, player)? == Some(player))
    }

    /// The nim value under the game's own ending, if it has one.
    pub fn nim_value(&mut self, game: &Game) -> Result<Option<u64>> {
        match game {
            Game::Normal(position) => position
                .value(self.solver())
                .map(|g| self.solver().store().as_nimber(g)),
            Game::Misere(position) => self.0.nim_value(position),
            Game::Goal(_) => Ok(None),
        }
    }

    /// Every move of `player`.
    pub fn moves(&mut self, game: &Game, player: Player) -> Result<Vec<Successor>> {
        match game {
            Game::Normal(position) | Game::Misere(position) => {
                let plays = position.moves(self.solver(), player)?;
                self.successors(game, position, &plays)
            }
            Game::Goal(contest) => {
                let successor = |(Move { text, change }, next)| Successor {
                    text,
                    part: 0,
                    change,
                    next: Game::Goal(Arc::new((contest.0.clone(), next))),
                };
                self.solver().spend(256)?;
                Ok(contest
                    .1
                    .moves()
                    .into_iter()
                    .map(|cell| successor(contest.1.play(player, cell)))
                    .collect())
            }
        }
    }

    /// The moves with which `player` wins. Heaps may be of any size.
    pub fn winning_moves(&mut self, game: &Game, player: Player) -> Result<Vec<Successor>> {
        let (position, plays) = match game {
            Game::Normal(position) => (position, position.winning_moves(self.solver(), player)?),
            Game::Misere(position) => (position, self.0.winning_moves(position, player)?),
            Game::Goal(_) => return self.moves_with_result(game, player, Some(player)),
        };
        self.successors(game, position, &plays)
    }

    /// The same, or just one of them if there are too many moves to try.
    pub fn some_winning_moves(&mut self, game: &Game, player: Player) -> Result<Vec<Successor>> {
        let (position, play) = match (self.winning_moves(game, player), game) {
            (Err(Halt::Limit(Limit::Moves)), Game::Normal(position)) => {
                (position, position.some_winning_move(self.solver(), player)?)
            }
            (Err(Halt::Limit(Limit::Moves)), Game::Misere(position)) => {
                (position, self.0.some_winning_move(position, player)?)
            }
            (all, _) => return all,
        };
        self.successors(game, position, &[play.ok_or(Limit::Moves)?])
    }

    /// See [`Misere::quotient_rules`].
    pub fn quotient_rules(
        &mut self,
        position: &Position,
    ) -> Result<Option<Arc<upstar_rules::heap::HeapRules>>> {
        self.0.quotient_rules(position)
    }

    /// The moves of `player` after which `winner` wins, or with none, after which it is a draw.
    pub fn moves_with_result(
        &mut self,
        game: &Game,
        player: Player,
        winner: Option<Player>,
    ) -> Result<Vec<Successor>> {
        let mut found = Vec::new();
        for made in self.moves(game, player)? {
            found.extend((self.winner(&made.next, player.opponent())? == winner).then_some(made));
        }
        Ok(found)
    }

    fn successors(
        &mut self,
        game: &Game,
        position: &Position,
        plays: &[Play],
    ) -> Result<Vec<Successor>> {
        let (solver, bytes) = (self.solver(), position.footprint());
        solver
            .store()
            .meter()
            .lease()
            .grow(bytes.saturating_mul(plays.len()), solver.budget())?;
        let successor = |play: &Play| {
            solver.spend(bytes as u64 / 64)?;
            Ok(Successor {
                text: play.text(solver, position, Notation::Ascii)?,
                part: play.part,
                change: play.change().clone(),
                next: game.with_position(play.result(position)),
            })
        };
        plays.iter().map(successor).collect()
    }

    /// What tells this position from the others of its game.
    pub fn identity(&mut self, game: &Game) -> Identity {
        match game {
            Game::Normal(position) | Game::Misere(position) => {
                let sum = Poller::without_limits(|poller| self.0.graph.sum(poller, position));
                Identity(sum, game.diagrams(), None)
            }
            Game::Goal(contest) => Identity(Sum::new(), Vec::new(), Some(contest.1.stones)),
        }
    }

    /// The same for all positions that play the same, however they look.
    pub fn shape(&mut self, game: &Game) -> Result<Identity> {
        let Some(position) = game.position() else {
            return Ok(self.identity(game));
        };
        let poller = self.solver().poller();
        Ok(Identity(
            self.0.graph.sum(&poller, position)?,
            Vec::new(),
            None,
        ))
    }

    /// If the independent components pair off, so that each move in one has a twin for the opponent in
    /// the other, the number of pairs.
    pub fn pairs(&mut self, position: &Position) -> Option<usize> {
        // How many of each term are still without a twin.
        let mut waiting = rustc_hash::FxHashMap::<_, usize>::default();
        let mut pairs = 0;
        for (part, component) in position.parts.iter().flat_map(|part| {
            part.components
                .iter()
                .map(move |component| (part, component))
        }) {
            for term in component.enter(&mut self.0.graph, part.negated) {
                let (term, twin) = if component.is_impartial() {
                    (term.with_sign(false), term.with_sign(false))
                } else {
                    (term, term.negative())
                };
                match waiting.get_mut(&twin).filter(|count| **count > 0) {
                    Some(count) => {
                        *count -= 1;
                        pairs += 1;
                    }
                    None => *waiting.entry(term).or_default() += 1,
                }
            }
        }
        waiting.values().all(|&count| count == 0).then_some(pairs)
    }
}
