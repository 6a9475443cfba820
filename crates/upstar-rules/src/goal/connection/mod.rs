//! Games of joining sides on hexagons: what is known of a position without search.
//!
//! A position is first simplified by filling dead and captured cells (`inferior_cells.rs`). Virtual
//! connections then decide it, or confine the moves to the *mustplay* region, where all the
//! opponent's threats meet (`virtual_connections.rs`, `wins.rs`). Those moves are ranked by the
//! current that flows through them (`circuit.rs`).
//!
//! Every result comes with a *carrier*: a set of empty cells within which the winner can win. The
//! loser might as well be given all the others.

mod circuit;
pub mod derivation;
mod inferior_cells;
mod links;
mod virtual_connections;
mod wins;

use upstar_value::{ByPlayer, Player};

use super::hexagons::Hexagons;
use super::rules::{Set, Stones};
use crate::grid::Bits;
use circuit::Circuit;
use inferior_cells::InferiorCells;
use virtual_connections::{Connections, Wanted};

/// A move's score is about the logarithm of the odds that it wins. It counts so much of the
/// logarithm of its share of each player's current, so much of the root of the number of cells that
/// it captures, and so much if the mover could kill its cell anyway. The weights were fitted by
/// logistic regression to the moves that won in searches of 7×7 Hex, and then rounded.
const OWN_CURRENT: f32 = 2.2;
const OTHER_CURRENT: f32 = 1.8;
const CAPTURES: f32 = 0.5;
const KILLABLE: f32 = -2.3;
/// Added to a share, so that a cell without current is not ruled out.
const LEAST_CURRENT: f32 = 0.02;

/// A position with the same winner as another, whoever moves.
#[derive(Clone, Copy)]
pub struct FillIn {
    /// With the dead and captured cells filled.
    pub stones: Stones,
    /// The cells that each player has captured. They belong in any carrier of that player's.
    pub captured: Stones,
}

/// Who wins a position.
#[derive(Clone, Copy)]
pub struct Solved {
    /// Whether it is the player to move.
    pub mover_wins: bool,
    /// The winner's.
    pub carrier: Set,
}

/// A move that is worth trying.
#[derive(Clone, Copy)]
pub struct RankedMove {
    /// Its cell.
    pub cell: u32,
    /// The higher, the likelier it is to win.
    pub score: f32,
    /// Whether a move that is ranked higher captures its cell, and so is at least as good. If that
    /// move loses, this one is outside the carrier of its refutation.
    pub is_dominated: bool,
}

/// A move that the opponent can answer by killing its stone, and so need not be tried.
#[derive(Clone, Copy)]
pub struct VulnerableMove {
    /// Its cell.
    pub cell: u32,
    /// The cells of those answers.
    pub killers: Set,
}

/// What is left to be searched in a position.
pub struct Mustplay {
    /// Any move outside this loses.
    pub region: Set,
    /// The opponent's carrier against those moves.
    pub threats: Set,
    /// The moves in the region, best first, but for those that are vulnerable.
    pub moves: Vec<RankedMove>,
    /// The rest of the region.
    pub vulnerable: Vec<VulnerableMove>,
}

impl Mustplay {
    /// Takes in a move that loses to this carrier of the opponent's. So do all moves outside it.
    pub fn refute(&mut self, carrier: Set) {
        self.region &= carrier;
        self.threats |= carrier;
    }

    /// The result, once none of `moves` is in the region. The opponent also needs an answer to each
    /// vulnerable move that is.
    pub fn loss(&self) -> Solved {
        let mut carrier = self.threats;
        for &VulnerableMove { cell, killers } in &self.vulnerable {
            if self.region.meets(Set::single(cell)) {
                carrier |= Set::single(cell);
                if !carrier.meets(killers) {
                    carrier |= killers.lowest();
                }
            }
        }
        Solved {
            mover_wins: false,
            carrier,
        }
    }
}

/// What the rules tell of a position.
pub enum Analysis {
    /// Who wins.
    Decided(Solved),
    /// It takes a search, and has at least one move.
    Open(Mustplay),
}

/// One thread's means of analysing the positions of one board.
pub trait Analyst {
    /// Fills dead and captured cells until there are none. It takes some microseconds.
    fn fill_in(&mut self, stones: Stones) -> FillIn;

    /// Analyses the position that was last filled in. Its cost grows with about the square of the
    /// number of empty cells.
    fn analyse(&mut self, mover: Player) -> Analysis;
}

impl Hexagons {
    /// An analyst, whose sets are of one word if the board allows.
    pub fn analyst(&self) -> Box<dyn Analyst> {
        if u64::try_from(self.all).is_ok() {
            Box::new(AnalystWith::<u64>::new(self))
        } else {
            Box::new(AnalystWith::<u128>::new(self))
        }
    }
}

struct AnalystWith<S> {
    board: Hexagons<S>,
    cells: InferiorCells<S>,
    connections: Connections<S>,
    circuit: Circuit,
    /// For each cell, its share of each player's current.
    currents: ByPlayer<Vec<f32>>,
}

fn narrow<S: Bits>(set: Set) -> S {
    S::from_words(&[set.word(0), set.word(1)])
}

impl<S: Bits + Into<Set>> AnalystWith<S> {
    fn new(board: &Hexagons) -> Self {
        let count = board.around.len();
        AnalystWith {
            board: board.with_sets(narrow),
            cells: InferiorCells::new(count),
            connections: Connections::new(),
            circuit: Circuit::default(),
            currents: ByPlayer::from_fn(|_| vec![0.0; count]),
        }
    }

    /// Finds a player's virtual connections, and gives the carriers of that player's wins.
    fn wins(&mut self, player: Player, wanted: Wanted) -> Vec<wins::Win<S>> {
        let stones = self.cells.stones[player];
        let connections = &mut self.connections;
        connections.find(&self.board, player, stones, self.cells.empty, wanted);
        wins::of(connections)
    }

    fn measure_currents(&mut self, player: Player) {
        self.circuit
            .currents(&self.connections, &mut self.currents[player]);
    }

    fn score(&self, mover: Player, cell: usize, captures: S) -> f32 {
        let current = |player| libm::logf(self.currents[player][cell] + LEAST_CURRENT);
        let is_killable = !self.cells.killers[mover][cell].is_empty();
        OWN_CURRENT * current(mover)
            + OTHER_CURRENT * current(mover.opponent())
            + CAPTURES * (captures.count() as f32).sqrt()
            + KILLABLE * f32::from(is_killable)
    }

    /// Fills in the moves of a region.
    fn rank_moves(&self, mover: Player, mustplay: &mut Mustplay) {
        let region: S = narrow(mustplay.region);
        let killers = &self.cells.killers[mover.opponent()];
        // To answer every move shows a win only if a pass is known to lose.
        let may_prune =
            mustplay.threats != 0 || region.indices().any(|cell| killers[cell].is_empty());
        let mut scored = Vec::new();
        for cell in region.indices() {
            if may_prune && !killers[cell].is_empty() {
                mustplay.vulnerable.push(VulnerableMove {
                    cell: cell as u32,
                    killers: killers[cell].into(),
                });
            } else {
                let captures = self.cells.captures(mover, cell);
                scored.push((self.score(mover, cell, captures), cell as u32, captures));
            }
        }
        scored.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));

        let mut dominated = S::EMPTY;
        for (score, cell, captures) in scored {
            let is_dominated = dominated.meets(S::single(cell));
            if !is_dominated {
                dominated = dominated | captures;
            }
            mustplay.moves.push(RankedMove {
                cell,
                score,
                is_dominated,
            });
        }
        mustplay.moves.sort_by_key(|ranked| ranked.is_dominated);
    }
}

impl<S: Bits + Into<Set>> Analyst for AnalystWith<S> {
    fn fill_in(&mut self, stones: Stones) -> FillIn {
        let captured = self.cells.fill(&self.board, ByPlayer(stones.0.map(narrow)));
        FillIn {
            stones: ByPlayer(self.cells.stones.0.map(S::into)),
            captured: ByPlayer(captured.0.map(S::into)),
        }
    }

    fn analyse(&mut self, mover: Player) -> Analysis {
        let decided = |mover_wins, carrier: S| {
            Analysis::Decided(Solved {
                mover_wins,
                carrier: carrier.into(),
            })
        };
        if let Some(winner) = self.cells.winner() {
            return decided(winner == mover, S::EMPTY);
        }

        let own_wins = self.wins(mover, Wanted::Semi);
        if let Some(win) = own_wins.iter().min_by_key(|win| win.carrier.count()) {
            return decided(true, win.carrier);
        }
        self.measure_currents(mover);

        let mut mustplay = Mustplay {
            region: self.cells.empty.into(),
            threats: 0,
            moves: Vec::new(),
            vulnerable: Vec::new(),
        };
        for threat in self.wins(mover.opponent(), Wanted::Full) {
            if threat.is_full() {
                return decided(false, threat.carrier);
            }
            let carrier: Set = threat.carrier.into();
            if mustplay.threats == 0 || mustplay.region & !carrier != 0 {
                mustplay.refute(carrier);
            }
        }
        if mustplay.region != 0 {
            self.measure_currents(mover.opponent());
            self.rank_moves(mover, &mut mustplay);
        }
        if mustplay.moves.is_empty() {
            Analysis::Decided(mustplay.loss())
        } else {
            Analysis::Open(mustplay)
        }
    }
}
