//! A winning strategy in Hex, as one link of the two sides.
//!
//! The engine chooses the holder's moves. An opponent's move needs an answer only if it lies in the
//! *mustplay* region, where it spoils every way to win that is known so far. Each answer is one
//! more such way, and the OR rule joins them.

use upstar_rules::goal::connection::derivation::{Derivation, without_a_common_cell};
use upstar_rules::goal::connection::{Analysis, Analyst};
use upstar_rules::goal::{Hexagons, PositionalGame, Set, Stones};
use upstar_solve::Solver;
use upstar_value::{Player, Working};

use super::links::{KnownWin, LinkId, Links, SIDES, Way, cells};
use crate::failure::{Failure, Result};

/// An H-search takes about so many steps, times the square of the number of empty cells.
const STEPS_PER_PAIR_OF_CELLS: u64 = 3;
/// On the hardest openings of 6×6, to compare three moves makes the proof a tenth of the size. To
/// compare more costs more time than it saves.
const MOVES_COMPARED: usize = 3;
/// So many links are looked through in one step.
const WINS_PER_STEP: usize = 16;

pub(super) struct Strategist<'a> {
    /// Its stones are those of the last question to the engine.
    game: PositionalGame,
    board: &'a Hexagons,
    holder: Player,
    pub(super) links: Links<'a>,
    search: Derivation<'a>,
    analyst: Box<dyn Analyst>,
}

fn with_stone(mut stones: Stones, player: Player, cell: u32) -> Stones {
    stones[player] |= 1 << cell;
    stones
}

impl<'a> Strategist<'a> {
    pub(super) fn new(
        solver: &Solver,
        game: &PositionalGame,
        board: &'a Hexagons,
        holder: Player,
    ) -> Self {
        Strategist {
            game: game.clone(),
            board,
            holder,
            links: Links::new(solver, board, holder),
            search: Derivation::new(board),
            analyst: board.analyst(),
        }
    }

    fn empty(&self, stones: Stones) -> Set {
        let all = Set::MAX >> (Set::BITS - self.board.cell_count());
        all & !(stones[Player::Left] | stones[Player::Right])
    }

    /// A link that holds in a position which the holder wins if the opponent starts.
    pub(super) fn hold(&mut self, solver: &mut Solver, stones: Stones) -> Result<LinkId> {
        let opponent = self.holder.opponent();
        let own = stones[self.holder];
        let mut ways = match self.ways_in_sight(solver, stones, opponent)? {
            Sight::Link(link) => return Ok(link),
            Sight::Ways(ways) => ways,
        };
        let empty = self.empty(stones);
        let mut mustplay = self.mustplay(stones, &ways);

        // The answer to a strong move tends to serve against weaker ones too.
        for cell in self.likeliest_first(stones, opponent) {
            if mustplay >> cell & 1 == 1 {
                let next = with_stone(stones, opponent, cell);
                let way = solver.deeper(|solver| self.attack(solver, next))?;
                mustplay &= self.links.carrier(&way);
                ways.push(way);
            }
        }
        let needed = without_a_common_cell(ways, |way| self.links.carrier(way) & empty);
        self.links
            .add(solver, SIDES, needed.ok_or(Failure::Refuted)?, own)
    }

    /// A way with a key, in a position which the holder wins by starting and has not yet won.
    pub(super) fn attack(&mut self, solver: &mut Solver, stones: Stones) -> Result<Way> {
        let empty = self.empty(stones);
        match self.ways_in_sight(solver, stones, self.holder)? {
            Sight::Link(link) => {
                // Any move will do, and one inside the carrier does not make that larger.
                let inside = self.links.carrier_of(link) & empty;
                let key = cells(inside).chain(cells(empty)).next();
                return Ok(Way::through(key.ok_or(Failure::Refuted)?, link));
            }
            Sight::Ways(ways) => {
                let size = |way: &Way| (self.links.carrier(way) & empty).count_ones();
                if let Some(smallest) = ways.into_iter().min_by_key(size) {
                    return Ok(smallest);
                }
            }
        }
        let cell = self.winning_move(solver, stones)?;
        let next = with_stone(stones, self.holder, cell);
        Ok(Way::through(cell, self.hold(solver, next)?))
    }

    /// Of the likeliest moves that win, the one that leaves the smallest mustplay region.
    fn winning_move(&mut self, solver: &mut Solver, stones: Stones) -> Result<u32> {
        let opponent = self.holder.opponent();
        let mut best = None;
        let mut least = u32::MAX;
        for (rank, cell) in self
            .likeliest_first(stones, self.holder)
            .into_iter()
            .enumerate()
        {
            if least == 0 || (best.is_some() && rank >= MOVES_COMPARED) {
                break;
            }
            let next = with_stone(stones, self.holder, cell);
            self.game.stones = next;
            if solver.connection_winner(&self.game, self.board, opponent)? != self.holder {
                continue;
            }
            let size = match self.ways_in_sight(solver, next, opponent)? {
                Sight::Link(_) => 0,
                Sight::Ways(ways) => self.mustplay(next, &ways).count_ones(),
            };
            if size < least {
                least = size;
                best = Some(cell);
            }
        }
        best.ok_or(Failure::Refuted)
    }

    fn mustplay(&self, stones: Stones, ways: &[Way]) -> Set {
        let carriers = ways.iter().map(|way| self.links.carrier(way));
        carriers.fold(self.empty(stones), |common, carrier| common & carrier)
    }

    /// What earlier links and H-search show of the holder's chances when `mover` starts.
    fn ways_in_sight(
        &mut self,
        solver: &mut Solver,
        stones: Stones,
        mover: Player,
    ) -> Result<Sight> {
        let own = stones[self.holder];
        solver.spend((self.links.win_count() / WINS_PER_STEP) as u64)?;
        let mut ways = Vec::new();
        for known in self.links.known_wins(own, stones[self.holder.opponent()]) {
            match known {
                KnownWin::Holds(link) => return Ok(Sight::Link(link)),
                KnownWin::LacksOneStone(way) => ways.push(way),
            }
        }
        if mover == self.holder && !ways.is_empty() {
            return Ok(Sight::Ways(ways));
        }
        if self.game.goal.is_reached(self.holder, own) {
            let way = self.links.joined(SIDES, None, Vec::new(), own);
            return self
                .links
                .add(solver, SIDES, vec![way], own)
                .map(Sight::Link);
        }

        solver.counters.positions += 1;
        let empty_count = u64::from(self.empty(stones).count_ones());
        solver.spend(STEPS_PER_PAIR_OF_CELLS * empty_count.pow(2))?;
        self.search.search(stones, self.holder, mover);
        let search = &self.search;
        if let Some(full) = search.full_win() {
            return self
                .links
                .derive(solver, search, full, own)
                .map(Sight::Link);
        }
        for semi in search.semi_wins() {
            let chain = search.of_semi(semi);
            ways.push(self.links.derive_way(solver, search, SIDES, chain, own)?);
        }
        Ok(Sight::Ways(ways))
    }

    /// Every empty cell, in the order in which the engine would try them for `mover`.
    fn likeliest_first(&mut self, stones: Stones, mover: Player) -> Vec<u32> {
        let filled = self.analyst.fill_in(stones);
        let mut order = match self.analyst.analyse(mover) {
            Analysis::Open(mustplay) => mustplay.moves.iter().map(|ranked| ranked.cell).collect(),
            Analysis::Decided(solved) => Vec::from_iter(cells(solved.carrier)),
        };
        let mut rest = self.empty(stones);
        for cell in &order {
            rest &= !(1 << cell);
        }
        let captured = filled.captured[self.holder];
        order.extend(cells(rest & captured).chain(cells(rest & !captured)));
        order
    }
}

enum Sight {
    /// One that holds already.
    Link(LinkId),
    /// Each has a key.
    Ways(Vec<Way>),
}
