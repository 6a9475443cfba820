//! A position with all that scoring needs.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player};

use super::step::{Move, Setup, Step};
use crate::board::Goban;
use crate::points::{PointSet, Points};
use crate::rules::{Rules, Scoring};

/// A board, whose turn it is, and what is counted besides the board.
#[derive(Clone)]
pub(crate) struct Situation {
    pub(crate) board: Goban,
    /// The stones that each player has taken.
    pub(crate) prisoners: ByPlayer<i64>,
    pub(crate) rules: Rules,
    pub(crate) komi: RBig,
    pub(crate) handicap: u32,
    /// How many moves have been made, passes included.
    pub(crate) moves: usize,
    pub(crate) turn: Option<Player>,
    /// Where the last move was made.
    pub(crate) last_point: Option<usize>,
    /// The stones that the user has marked.
    pub(crate) safe: Points,
    pub(crate) dead: Points,
}

impl Situation {
    pub(super) fn new(board: Goban, rules: Rules, handicap: u32) -> Situation {
        Situation {
            board,
            prisoners: ByPlayer::default(),
            rules,
            komi: RBig::ZERO,
            handicap,
            moves: 0,
            turn: None,
            last_point: None,
            safe: Points::NONE,
            dead: Points::NONE,
        }
    }

    /// Makes a move. The marks stay on the chains that are left.
    pub(crate) fn play(&mut self, Move { player, point }: Move) -> Result<(), String> {
        self.moves += 1;
        self.turn = Some(player.opponent());
        self.last_point = point;
        self.board.ko = None;
        if let Some(point) = point {
            self.prisoners[player] += i64::from(self.board.play(player, point)?.count());
        }
        if !self.marks().is_empty() {
            self.safe = self.board.chains_at(self.safe);
            self.dead = self.board.chains_at(self.dead) - self.safe;
        }
        Ok(())
    }

    /// Clears some points and adds some stones, which must leave a legal position.
    pub(super) fn set_up(&mut self, setup: Setup) -> Result<(), String> {
        self.board.set(setup.cleared, None);
        for player in Player::BOTH {
            self.board.set(setup.added[player], Some(player));
        }
        self.board.ko = None;
        self.board.check_legal()
    }

    /// Takes the marks of a node, and its word on whose turn it is.
    pub(super) fn take_marks(&mut self, step: &Step) {
        let mut dead = self.dead | step.dead;
        for owner in Player::BOTH {
            dead |= step.territory[owner] & self.board.stones[owner.opponent()];
        }
        self.dead = self.board.chains_at(dead);
        self.safe = self.board.chains_at(self.safe | step.safe);
        self.turn = step.turn.or(self.turn);
    }

    pub(crate) fn marks(&self) -> Points {
        self.safe | self.dead
    }

    pub(crate) fn clear_marks(&mut self) {
        self.safe = Points::NONE;
        self.dead = Points::NONE;
    }

    /// Who is to play, or Black if that is not known.
    pub(crate) fn starter(&self) -> Player {
        self.turn.unwrap_or(Player::Left)
    }

    /// The point at which a player may not take a ko back, if that player moves now.
    pub(crate) fn ko_ban(&self, player: Player) -> Option<usize> {
        self.board.ko.filter(|_| self.turn == Some(player))
    }

    /// The position after each move of a line, as far as it is legal.
    pub(crate) fn along(&self, first: Player, line: &[Option<usize>]) -> Vec<Situation> {
        let mut situation = self.clone();
        let mut situations = Vec::new();
        for made in Move::alternating(first, line) {
            if situation.play(made).is_err() {
                break;
            }
            situations.push(situation.clone());
        }
        situations
    }

    /// The position at the end of a line, if it is legal and takes no ko back at once.
    pub(crate) fn after(&self, first: Player, line: &[Option<usize>]) -> Option<Situation> {
        let mut situation = self.clone();
        for made in Move::alternating(first, line) {
            if made.point.is_some() && made.point == situation.ko_ban(made.player) {
                return None;
            }
            situation.play(made).ok()?;
        }
        Some(situation)
    }

    /// The komi, and under area scoring the compensation for a handicap.
    pub(crate) fn points_for_white(&self, scoring: Scoring) -> RBig {
        match scoring {
            Scoring::Territory => self.komi.clone(),
            Scoring::Area => &self.komi + RBig::from(self.rules.compensation(self.handicap)),
        }
    }
}
