//! A diagram as a position of the calculator.

use std::sync::Arc;

use dashu_ratio::RBig;
use upstar_rules::{Board, Cell, Change, Content, Diagram, Mark, Move};
use upstar_solve::{Part, Presolved, PresolvedMove};
use upstar_value::{ByPlayer, Num, Player, Result, Worker};

use crate::Failure;
use crate::board::{Goban, Naming};
use crate::ko::Graph;
use crate::partition::sure_stones;
use crate::points::{Layout, Points, Set};
use crate::region::{Local, State, Values};

/// A region in which a ko matters. It has a thermograph, but no canonical form.
pub struct Ko {
    /// The temperature and the value at each corner of each wall.
    pub corners: ByPlayer<Vec<[RBig; 2]>>,
}

/// What a diagram is as a game.
pub enum Shape {
    /// A position like any other.
    Position(Part),
    /// One with a ko.
    Ko(Ko),
}

struct Played {
    board: Goban,
    local: Arc<Local>,
    state: State,
    /// Prisoners, and the territory that is out of play.
    score: i64,
}

impl Presolved for Played {
    /// Those that lose against a pass are left out, since they reverse, and could let play go round.
    fn moves(&self, worker: &mut Worker, player: Player) -> Result<Vec<PresolvedMove>> {
        let (store, local, mut values, mut moves) = (
            worker.store(),
            &*self.local,
            Values::new(worker, false),
            Vec::new(),
        );
        let own = values.settle(worker, local, &self.state)?.0[player];
        for made in self
            .state
            .empty()
            .each()
            .filter_map(|point| local.play(&self.state, player, point))
        {
            let (after, mut board, place) = (
                values.after(worker, local, &made)?,
                self.board.clone(),
                local.places[made.point],
            );
            let gain = store.num_sub(
                store.stop(after.0[player], player.opponent()),
                store.stop(own, player.opponent()),
            );
            if store
                .num_cmp(store.num_signed(player, gain), Num::ZERO)
                .is_lt()
            {
                continue;
            }
            let captured = local.on_board(made.captured);
            board.set(captured, None);
            board.set(Points::single(place), Some(player));
            let cell = |point: usize| Cell {
                row: board.place(point).0,
                column: board.place(point).1,
            };
            let marks = captured
                .each()
                .map(|point| (cell(point), Mark::Take))
                .chain([(cell(place), Mark::Put(Content::Piece(player)))])
                .collect();
            let named = Move {
                text: format!("play {}", board.name(place)),
                change: Change::Squares(marks),
            };
            let next = after.exact().map(|_| {
                Arc::new(Played {
                    board,
                    local: self.local.clone(),
                    state: made.next,
                    score: self.score + made.gain,
                }) as Arc<dyn Presolved>
            });
            moves.push((
                named,
                store.translate(after.0[player], store.integer(self.score)),
                next,
            ));
        }
        Ok(moves)
    }
}

fn goban(diagram: &Board) -> std::result::Result<Goban, Failure> {
    let too_large =
        || Failure::TooLarge("a Go diagram has at most 62 columns and about 480 points".into());
    let mut board = Goban::new(
        diagram.rows(),
        diagram.columns(),
        [true; 4],
        Naming::Calculator,
    )
    .ok_or_else(too_large)?;
    for cell in diagram.cells() {
        let point = Points::single(board.index(cell.row, cell.column));
        match diagram.at(cell) {
            Content::Blocked => {
                (board.points, board.border) = (board.points - point, board.border - point)
            }
            Content::Piece(player) => board.set(point, Some(player)),
            _ => {}
        }
    }
    board.check().map_err(Failure::Input)?;
    match (board.border & board.empty()).first() {
        Some(point) => Err(Failure::Input(format!(
            "the empty point {} lies open to the outside; close the region with stones, or with # for the board's edge",
            board.name(point)
        ))),
        None => Ok(board),
    }
}

/// The game of a diagram. Only chains that touch its border or pass Benson's test are safe.
pub fn shape(
    worker: &mut Worker,
    label: &str,
    diagram: Board,
    komaster: Option<Player>,
) -> std::result::Result<Shape, Failure> {
    let (board, store) = (goban(&diagram)?, worker.store());
    let (proved, given) = sure_stones(&board, Points::default(), Points::default());
    let (walls, mut open, mut score) = (
        ByPlayer(board.stones.0.map(|stones| stones & (proved | given))),
        Points::default(),
        0,
    );
    let too_large = || {
        Failure::TooLarge(format!(
            "at most {} points of a Go diagram can be in play",
            Local::MOST_POINTS
        ))
    };
    for area in board.pieces(board.points - proved - given) {
        let (local, state) = Local::new(&board, area, walls).ok_or_else(too_large)?;
        let split = local.split(&state);
        if split.parts.is_empty() {
            score += split.score;
        } else {
            open = open | area;
        }
    }
    let (local, state) = Local::new(&board, open, walls).ok_or_else(too_large)?;
    let mut values = Values::new(worker, false);
    if let Some(value) = values.settle(worker, &local, &state)?.exact() {
        let played = Played {
            board,
            local: Arc::new(local),
            state,
            score,
        };
        return Ok(Shape::Position(Part::from_presolved(
            label,
            Diagram::Board(diagram),
            store.translate(value, store.integer(score)),
            Arc::new(played),
        )));
    }
    let graph = Graph::new(worker, &local, &mut values, &state)?.ok_or_else(|| {
        Failure::TooLarge("the kos of this region have too many positions".into())
    })?;
    let heat = graph.heat(worker, komaster)?.ok_or_else(|| {
        Failure::Input(
            "play in this region can go round in a cycle that is more than a ko, so it has no count".into(),
        )
    })?;
    Ok(Shape::Ko(Ko {
        corners: heat.shifted(score).corners(),
    }))
}
