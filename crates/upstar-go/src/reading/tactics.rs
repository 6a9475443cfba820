//! Ladders, nets, cuts and short capturing races: whether a chain can be captured.
//!
//! The attacker tries more kinds of move than the defender does, so a mistake errs towards finding
//! an attack. That is the safe side, since a chain under attack is then searched with all its
//! surroundings. The search deepens iteratively in the attacker's moves that are not atari.

use upstar_value::{Player, Result, Worker};

use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points};

const STEPS_FOR_A_MOVE: u64 = 40;
/// The most moves that are read for one question. It stops readings that go round in kos.
const MOST_MOVES: u32 = 3000;
/// The attacker's moves in one line, which is enough for a ladder across the board.
const LONGEST_ATTACK: u32 = 40;
/// How many of them need not be atari.
const QUIET_MOVES: u32 = 2;
/// An attack counts only if the defender cannot even save the chain with a quiet move so early in
/// the line.
const QUIET_DEFENCE_DEPTH: u32 = 3;

/// What a successful attack involves.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attack {
    /// The points that are played, against every defence.
    pub(crate) moves: Points,
    /// The chains that come into atari.
    pub(crate) victims: Points,
}

/// How far a line has gone.
#[derive(Clone, Copy)]
struct Depth {
    moves: u32,
    quiet_moves_left: u32,
}

/// A chain of the defender.
struct Target {
    stones: Points,
    liberties: Points,
}

pub(crate) struct Tactics {
    attacker: Player,
    /// The attacker's stones that cannot be captured.
    immortal: Points,
    /// The defender's stones that matter.
    targets: Points,
    moves_read: u32,
}

impl Depth {
    fn start(quiet_moves_left: u32) -> Depth {
        Depth {
            moves: 0,
            quiet_moves_left,
        }
    }
}

impl Attack {
    fn union(self, other: Attack) -> Attack {
        Attack {
            moves: self.moves | other.moves,
            victims: self.victims | other.victims,
        }
    }
}

impl Tactics {
    pub(crate) fn new(attacker: Player, immortal: Points, targets: Points) -> Tactics {
        Tactics {
            attacker,
            immortal,
            targets,
            moves_read: 0,
        }
    }

    /// A way for the attacker, moving first, to capture one of these chains, or another that is
    /// drawn in.
    pub(crate) fn attack(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        chains: Points,
    ) -> Result<Option<Attack>> {
        for quiet_moves in 0..=QUIET_MOVES {
            self.moves_read = 0;
            let found = self.attack_within(worker, board, chains, Depth::start(quiet_moves))?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A move for the defender after which those chains cannot be attacked.
    pub(crate) fn defence(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        chains: Points,
    ) -> Result<Option<usize>> {
        for point in self.defences(board, chains, Depth::start(QUIET_MOVES)) {
            if let Some(next) = self.after(worker, board, self.attacker.opponent(), point)?
                && self.attack(worker, &next, chains)?.is_none()
            {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// The board after a move, unless that is illegal.
    pub(crate) fn after(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        player: Player,
        point: usize,
    ) -> Result<Option<Goban>> {
        worker.spend(STEPS_FOR_A_MOVE)?;
        self.moves_read += 1;
        // The attacker is taken to have the ko threats.
        let is_banned = player != self.attacker && board.ko == Some(point);
        if is_banned {
            return Ok(None);
        }
        Ok(board.with_move(player, point, self.immortal))
    }

    /// An attack on the chains in `focus`, with the attacker to move.
    fn attack_within(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        focus: Points,
        depth: Depth,
    ) -> Result<Option<Attack>> {
        let targets = self.weakest_first(board, focus);
        if let Some(weakest) = targets.first()
            && weakest.liberties.count() == 1
        {
            return Ok(Some(Attack {
                moves: weakest.liberties,
                victims: weakest.stones,
            }));
        }
        if depth.moves == LONGEST_ATTACK || self.moves_read > MOST_MOVES {
            return Ok(None);
        }

        let mut tried = Points::NONE;
        for target in targets {
            let liberties = target.liberties;
            // It takes so many quiet moves to bring the chain down to two liberties.
            let quiet_moves_needed = liberties.count().saturating_sub(2);
            let approaches = match depth.quiet_moves_left.checked_sub(quiet_moves_needed) {
                None => break,
                Some(0) => Points::NONE,
                Some(_) => self.approaches(board, &target),
            };
            for point in (liberties - tried)
                .iter()
                .chain((approaches - tried).iter())
            {
                let Some(next) = self.after(worker, board, self.attacker, point)? else {
                    continue;
                };
                let is_atari = liberties.count() == 2 && liberties.contains(point);
                let deeper = Depth {
                    moves: depth.moves + 1,
                    quiet_moves_left: depth.quiet_moves_left - u32::from(!is_atari),
                };
                // Other chains that the move touches are drawn in, as by a double atari.
                let stone = Points::single(point);
                let focus = target.stones | (board.neighbours(stone) & self.targets);
                if let Some(mut attack) = self.refute_defences(worker, &next, focus, deeper)? {
                    attack.moves |= stone;
                    attack.victims |= target.stones;
                    return Ok(Some(attack));
                }
            }
            tried |= liberties | approaches;
        }
        Ok(None)
    }

    /// The attack, if it succeeds whatever the defender does next.
    fn refute_defences(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        focus: Points,
        depth: Depth,
    ) -> Result<Option<Attack>> {
        let mut whole = Attack::default();
        let mut has_defence = false;
        for point in self.defences(board, focus, depth) {
            let Some(next) = self.after(worker, board, self.attacker.opponent(), point)? else {
                continue;
            };
            has_defence = true;
            let threatened = board.chains_at(focus & self.targets);
            let extends = board.liberties(threatened).contains(point);
            let captures = next.empty().count() >= board.empty().count();
            let Some(attack) = self.attack_within(worker, &next, focus, depth)? else {
                return Ok(None);
            };
            // A quiet defence that fails is left out of the record, which it would only spread.
            if extends || captures || whole.moves.is_empty() {
                whole = whole.union(attack);
                whole.moves.insert(point);
            }
        }
        if has_defence {
            Ok(Some(whole))
        } else {
            self.attack_within(worker, board, focus, depth)
        }
    }

    /// The defender's chains among some points that can be captured, those with the fewest
    /// liberties first.
    fn weakest_first(&self, board: &Goban, focus: Points) -> Vec<Target> {
        let own = board.stones[self.attacker.opponent()];
        let mut targets: Vec<Target> = board
            .components(board.flood(focus & own, own))
            .filter(|chain| !chain.intersects(board.border))
            .map(|stones| Target {
                stones,
                liberties: board.liberties(stones),
            })
            .collect();
        targets.sort_by_key(|target| target.liberties.count());
        targets
    }

    /// The liberties of the attacker's chains beside one of the defender's that have at most so
    /// many.
    fn counter_attacks(&self, board: &Goban, chain: Points, most_liberties: u32) -> Points {
        let stones = board.stones[self.attacker];
        board
            .components(board.flood(board.neighbours(chain) & stones, stones))
            .filter(|neighbour| !neighbour.intersects(self.immortal))
            .map(|neighbour| board.liberties(neighbour))
            .filter(|liberties| liberties.count() <= most_liberties)
            .collect()
    }

    /// The attacker's moves that take no liberty: nets, and preparations for a move that would be
    /// self-atari.
    fn approaches(&self, board: &Goban, target: &Target) -> Points {
        let mut points = self.counter_attacks(board, target.stones, 1);
        if target.liberties.count() == 2 {
            points |= board.liberties(target.liberties);
        }
        points - target.liberties
    }

    /// The defender's moves, the likeliest first: captures, extensions, ataris and quiet
    /// connections.
    fn defences(&self, board: &Goban, focus: Points, depth: Depth) -> Vec<usize> {
        let targets = self.weakest_first(board, focus);
        let Some(&Target {
            stones: weakest,
            liberties,
        }) = targets.first()
        else {
            return Vec::new();
        };
        let captures = self.counter_attacks(board, weakest, 1);
        let mut others = Points::NONE;
        if liberties.count() > 1 {
            others = self.counter_attacks(board, weakest, liberties.count());
            if depth.moves <= QUIET_DEFENCE_DEPTH {
                others |= board.liberties(liberties);
            }
        }
        let kinds = [
            captures,
            liberties - captures,
            others - liberties - captures,
        ];
        kinds.into_iter().flat_map(Points::iter).collect()
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Store};

    use super::*;
    use crate::samples::board;

    /// Whether Black, moving first, captures White's chain at a point.
    fn is_captured(rows: &str, point: &str) -> bool {
        let store = Store::default();
        let budget = Budget::unlimited();
        let board = board(rows);
        let chain = board.chains_at(Points::single(board.point_named(point).unwrap()));
        let mut tactics = Tactics::new(Player::Left, Points::NONE, chain);
        tactics
            .attack(&mut Worker::new(&store, &budget), &board, chain)
            .unwrap()
            .is_some()
    }

    #[test]
    fn a_ladder_works_unless_it_is_broken() {
        let empty = "|.........";
        let ladder = |breakers: &str| {
            format!(
                "{}{empty}{empty}|...xx....|..xo.....{empty}{empty}|{breakers}{empty}",
                &empty[1..]
            )
        };
        assert!(is_captured(&ladder("........."), "D5"));
        assert!(!is_captured(&ladder("ooooooooo"), "D5"));
        assert!(!is_captured(
            &ladder("ooooooooo").replace("...xx....|..xo.....", "...x.....|..xo....."),
            "D5"
        ));
    }

    #[test]
    fn a_capturing_race_goes_by_liberties() {
        assert!(is_captured("........|xxxxoooo|xoooxxxo|x..ox..o", "B2"));
        assert!(!is_captured(
            ".........|xxxxxxooo|xoooooxxo|x....ox.o",
            "B2"
        ));
    }
}
