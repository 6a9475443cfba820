//! Ladders, nets, cuts and short capturing races: whether a chain can be captured.
//!
//! The attacker tries more kinds of move than the defender does, so a mistake errs towards finding an attack.
//! That is the safe side, since a chain under attack is then searched with all its surroundings.

use upstar_value::{Player, Result, Worker};

use crate::board::Goban;
use crate::points::{Layout, Points, Set};

const STEPS_FOR_A_MOVE: u64 = 40;
/// The most moves that are read for one question. It stops readings that go round in kos.
const MOST_MOVES: u32 = 3000;
/// The attacker's moves in one line, which is enough for a ladder across the board.
const LONGEST_ATTACK: u32 = 40;
/// How many of them need not be atari.
const QUIET_MOVES: u32 = 2;
/// An attack counts only if the defender cannot even save the chain with a quiet move so early in the line.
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

pub(crate) struct Tactics {
    attacker: Player,
    /// The attacker's stones that cannot be captured.
    immortal: Points,
    /// The defender's stones that matter.
    targets: Points,
    moves_read: u32,
}

impl Attack {
    fn with(self, other: Attack) -> Attack {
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

    /// A way for the attacker, moving first, to capture one of these chains, or another that is drawn in.
    pub(crate) fn attack(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        chains: Points,
    ) -> Result<Option<Attack>> {
        for quiet_moves_left in 0..=QUIET_MOVES {
            self.moves_read = 0;
            let found = self.attack_within(
                worker,
                board,
                chains,
                Depth {
                    moves: 0,
                    quiet_moves_left,
                },
            )?;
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
        for point in self.defences(
            board,
            chains,
            Depth {
                moves: 0,
                quiet_moves_left: QUIET_MOVES,
            },
        ) {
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
        Ok(board
            .with_move(player, point, self.immortal)
            .filter(|_| !is_banned))
    }

    fn attack_within(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        focus: Points,
        depth: Depth,
    ) -> Result<Option<Attack>> {
        let chains = self.chains_by_liberties(board, focus);
        if let Some(&(chain, liberties)) = chains
            .first()
            .filter(|(_, liberties)| liberties.count() == 1)
        {
            return Ok(Some(Attack {
                moves: liberties,
                victims: chain,
            }));
        } else if depth.moves == LONGEST_ATTACK || self.moves_read > MOST_MOVES {
            return Ok(None);
        }
        let mut tried = Points::default();
        for (chain, liberties) in chains {
            // It takes so many quiet moves to bring the chain down to two liberties.
            let Some(spare) = depth
                .quiet_moves_left
                .checked_sub(liberties.count().saturating_sub(2))
            else {
                break;
            };
            let approaches = if spare > 0 {
                self.approaches(board, chain, liberties)
            } else {
                Points::default()
            };
            for point in (liberties - tried)
                .each()
                .chain((approaches - tried).each())
            {
                let Some(next) = self.after(worker, board, self.attacker, point)? else {
                    continue;
                };
                let is_atari = liberties.count() == 2 && liberties.has(point);
                let deeper = Depth {
                    moves: depth.moves + 1,
                    quiet_moves_left: depth.quiet_moves_left - u32::from(!is_atari),
                };
                let stone = Points::single(point);
                let focus = chain | board.around(stone) & self.targets;
                if let Some(attack) = self.refute_defences(worker, &next, focus, deeper)? {
                    return Ok(Some(attack.with(Attack {
                        moves: stone,
                        victims: chain,
                    })));
                }
            }
            tried = tried | liberties | approaches;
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
            let is_direct = board
                .liberties(board.chains_at(focus & self.targets))
                .has(point)
                || next.empty().count() >= board.empty().count();
            let Some(attack) = self.attack_within(worker, &next, focus, depth)? else {
                return Ok(None);
            };
            // A quiet defence that fails is left out of the record, which it would only spread.
            if is_direct || whole.moves.is_empty() {
                whole = whole.with(attack).with(Attack {
                    moves: Points::single(point),
                    ..Attack::default()
                });
            }
        }
        if has_defence {
            Ok(Some(whole))
        } else {
            self.attack_within(worker, board, focus, depth)
        }
    }

    /// The defender's chains among some points, each with its liberties, those with the fewest first.
    fn chains_by_liberties(&self, board: &Goban, focus: Points) -> Vec<(Points, Points)> {
        let stones = board.stones[self.attacker.opponent()];
        let chains = board.pieces(board.flood(focus & stones, stones));
        let mut chains: Vec<_> = chains
            .map(|chain| (chain, board.liberties(chain)))
            .collect();
        chains.retain(|(chain, _)| !chain.meets(board.border));
        chains.sort_by_key(|(_, liberties)| liberties.count());
        chains
    }

    /// The liberties of the attacker's chains beside one of the defender's that have at most so many.
    fn counter_attacks(&self, board: &Goban, chain: Points, most_liberties: u32) -> Points {
        let stones = board.stones[self.attacker];
        let neighbours = board.pieces(board.flood(board.around(chain) & stones, stones));
        let mortal = neighbours.filter(|neighbour| !neighbour.meets(self.immortal));
        mortal
            .map(|chain| board.liberties(chain))
            .filter(|points| points.count() <= most_liberties)
            .collect()
    }

    /// The attacker's moves that take no liberty: nets, and preparations for a move that would be self-atari.
    fn approaches(&self, board: &Goban, chain: Points, liberties: Points) -> Points {
        let nets = if liberties.count() == 2 {
            board.liberties(liberties)
        } else {
            Points::default()
        };
        (nets | self.counter_attacks(board, chain, 1)) - liberties
    }

    /// The defender's moves, the likeliest first: captures, extensions, ataris and quiet connections.
    fn defences(&self, board: &Goban, focus: Points, depth: Depth) -> Vec<usize> {
        let chains = self.chains_by_liberties(board, focus);
        let Some(&(weakest, liberties)) = chains.first() else {
            return Vec::new();
        };
        let captures = self.counter_attacks(board, weakest, 1);
        let mut others = Points::default();
        if liberties.count() > 1 {
            others = self.counter_attacks(board, weakest, liberties.count());
            if depth.moves <= QUIET_DEFENCE_DEPTH {
                others = others | board.liberties(liberties);
            }
        }
        let kinds = [
            captures,
            liberties - captures,
            others - liberties - captures,
        ];
        kinds.into_iter().flat_map(Points::each).collect()
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Store};

    use super::*;
    use crate::samples::board;

    /// Whether Black, moving first, captures White's chain at a point.
    fn is_captured(rows: &str, point: &str) -> bool {
        let (store, budget) = (Store::default(), Budget::unlimited());
        let board = board(rows);
        let chain = board.chains_at(Points::single(board.named(point).unwrap()));
        let mut tactics = Tactics::new(Player::Left, Points::default(), chain);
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
