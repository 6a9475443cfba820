//! A position with all that scoring needs.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player};

use super::{Move, Step};
use crate::board::Goban;
use crate::points::{Points, Set};
use crate::rules::{Rules, Scoring};

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) board: Goban,
    /// The stones that each player has taken.
    pub(crate) prisoners: ByPlayer<i64>,
    pub(crate) rules: Rules,
    pub(crate) komi: RBig,
    pub(crate) handicap: u32,
    pub(crate) moves: usize,
    pub(crate) turn: Option<Player>,
    /// Where the last move was made.
    pub(crate) last_point: Option<usize>,
    /// The stones that the user has marked.
    pub(crate) safe: Points,
    pub(crate) dead: Points,
}

impl Scene {
    pub(super) fn new(board: Goban, rules: Rules, handicap: u32) -> Scene {
        Scene {
            board,
            prisoners: ByPlayer::default(),
            rules,
            komi: RBig::ZERO,
            handicap,
            moves: 0,
            turn: None,
            last_point: None,
            safe: Points::default(),
            dead: Points::default(),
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
        if !(self.safe | self.dead).is_empty() {
            self.safe = self.board.chains_at(self.safe);
            self.dead = self.board.chains_at(self.dead) - self.safe;
        }
        Ok(())
    }

    /// Takes the marks of a node, and its word on whose turn it is.
    pub(super) fn mark(&mut self, step: &Step) {
        let invaders = Player::BOTH
            .map(|player| step.territory[player] & self.board.stones[player.opponent()]);
        self.turn = step.turn.or(self.turn);
        self.safe = self.board.chains_at(self.safe | step.safe);
        self.dead = self
            .board
            .chains_at(invaders.into_iter().chain([self.dead, step.dead]).collect());
    }

    /// The position after each move of a line, as far as it is legal.
    pub(crate) fn along<'a>(
        &self,
        first: Player,
        line: &'a [Option<usize>],
    ) -> impl Iterator<Item = Scene> + 'a {
        let mut scene = self.clone();
        let players = [first, first.opponent()].into_iter().cycle();
        players.zip(line).map_while(move |(player, &point)| {
            scene.play(Move { player, point }).ok()?;
            Some(scene.clone())
        })
    }

    /// The position at the end of a line, if it is legal and takes no ko back at once.
    pub(crate) fn after(&self, first: Player, line: &[Option<usize>]) -> Option<Scene> {
        let mut scene = self.clone();
        for (player, &point) in [first, first.opponent()].into_iter().cycle().zip(line) {
            let is_banned =
                point.is_some() && point == scene.board.ko && scene.turn == Some(player);
            scene
                .play(Move { player, point })
                .ok()
                .filter(|()| !is_banned)?;
        }
        Some(scene)
    }

    /// The komi, and under area scoring the compensation for a handicap.
    pub(crate) fn points_for_white(&self, scoring: Scoring) -> RBig {
        match scoring {
            Scoring::Territory => self.komi.clone(),
            Scoring::Area => &self.komi + RBig::from(self.rules.compensation(self.handicap)),
        }
    }
}
