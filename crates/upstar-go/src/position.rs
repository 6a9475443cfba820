//! A diagram as a position of the calculator.

use std::sync::Arc;

use dashu_ratio::RBig;
use upstar_rules::{Board, Change, Content, Diagram, Mark, Move};
use upstar_solve::{Part, Presolved, PresolvedMove};
use upstar_value::{ByPlayer, Halt, Player, Worker};

use crate::board::{Goban, Naming, OpenSides};
use crate::failure::Failure;
use crate::ko::KoGraph;
use crate::partition::SureStones;
use crate::points::{Adjacency, PointSet, Points};
use crate::region::{LocalBoard, LocalMove, State, ValueTable};
use crate::rules::Scoring;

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

/// A diagram, or a position that play from it has led to.
struct GoPosition {
    board: Goban,
    /// The points that are in play, and what stands on them.
    local: Arc<LocalBoard>,
    state: State,
    /// Black's lead in prisoners, and in the territory that is out of play.
    score: i64,
}

impl GoPosition {
    /// The position of a board on which only chains that touch the border or pass Benson's test
    /// are safe. Areas that are plainly territory are counted, and left out of play.
    fn new(board: Goban) -> Result<GoPosition, Failure> {
        let safe = SureStones::new(&board, Points::NONE, Points::NONE).all();
        let walls = board.stones_among(safe);
        let region_of = |points: Points| {
            LocalBoard::new(&board, points, walls).ok_or_else(|| {
                Failure::TooLarge(format!(
                    "at most {} points of a Go diagram can be in play",
                    LocalBoard::MOST_POINTS
                ))
            })
        };

        let mut in_play = Points::NONE;
        let mut score = 0;
        for area in board.components(board.points - safe) {
            let (local, state) = region_of(area)?;
            let split = local.split(&state);
            if split.parts.is_empty() {
                score += split.score;
            } else {
                in_play |= area;
            }
        }
        let (local, state) = region_of(in_play)?;
        Ok(GoPosition {
            board,
            local: Arc::new(local),
            state,
            score,
        })
    }

    fn after(&self, player: Player, made: &LocalMove) -> GoPosition {
        let mut board = self.board.clone();
        board.set(self.local.on_board(made.captured), None);
        board.set(Points::single(self.local.places[made.point]), Some(player));
        GoPosition {
            board,
            local: self.local.clone(),
            state: made.next,
            score: self.score + made.gain,
        }
    }

    /// A move's words, and its marks on the diagram.
    fn describe(&self, player: Player, made: &LocalMove) -> Move {
        let board = &self.board;
        let place = self.local.places[made.point];
        let mut marks = Vec::new();
        for captured in self.local.on_board(made.captured).iter() {
            marks.push((board.cell(captured), Mark::Take));
        }
        marks.push((board.cell(place), Mark::Put(Content::Piece(player))));
        Move::new(
            format!("play {}", board.name(place)),
            Change::Squares(marks),
        )
    }
}

impl Presolved for GoPosition {
    /// Those that lose against a pass are left out, since they reverse, and could let play go
    /// round.
    fn moves(&self, worker: &mut Worker, player: Player) -> Result<Vec<PresolvedMove>, Halt> {
        let store = worker.store();
        let local = &*self.local;
        let mut values = ValueTable::new(worker, Scoring::Territory);
        let before = values.settle(worker, local, &self.state)?;
        let after_pass = before.sure_stop(store, player);

        let mut moves = Vec::new();
        for made in local.moves(self.state, player, self.state.points) {
            let bounds = values.after(worker, local, &made)?;
            let comparison = store.num_cmp(bounds.sure_stop(store, player), after_pass);
            if player.pick(comparison.is_lt(), comparison.is_gt()) {
                continue;
            }
            let value = store.translate(bounds.sure_for(player), store.integer(self.score));
            // Play cannot go on from a position with a ko, which has no canonical form.
            let next: Option<Arc<dyn Presolved>> = match bounds.exact() {
                Some(_) => Some(Arc::new(self.after(player, &made))),
                None => None,
            };
            moves.push((self.describe(player, &made), value, next));
        }
        Ok(moves)
    }
}

/// The board of a diagram, which must be legal and closed all round.
fn read_diagram(diagram: &Board) -> Result<Goban, Failure> {
    let (rows, columns) = (diagram.rows(), diagram.columns());
    let Some(mut board) = Goban::new(rows, columns, OpenSides::ALL, Naming::Calculator) else {
        return Err(Failure::TooLarge(
            "a Go diagram has at most 62 columns and about 480 points".into(),
        ));
    };
    for cell in diagram.cells() {
        let point = board.point(cell.row, cell.column);
        match diagram.at(cell) {
            Content::Blocked => {
                board.points.remove(point);
                board.border.remove(point);
            }
            Content::Piece(player) => board.stones[player].insert(point),
            _ => {}
        }
    }
    board.check_legal().map_err(Failure::Forbidden)?;
    if let Some(point) = (board.border & board.empty()).first() {
        return Err(Failure::Forbidden(format!(
            "the empty point {} lies open to the outside; close the region with stones, or with # \
             for the board's edge",
            board.name(point)
        )));
    }
    Ok(board)
}

/// The game of a diagram. Only chains that touch its border or pass Benson's test are safe.
pub fn shape(
    worker: &mut Worker,
    label: &str,
    diagram: Board,
    komaster: Option<Player>,
) -> Result<Shape, Failure> {
    let store = worker.store();
    let position = GoPosition::new(read_diagram(&diagram)?)?;
    let GoPosition { local, state, .. } = &position;
    let mut values = ValueTable::new(worker, Scoring::Territory);
    if let Some(value) = values.settle(worker, local, state)?.exact() {
        let value = store.translate(value, store.integer(position.score));
        let part = Part::from_presolved(label, Diagram::Board(diagram), value, Arc::new(position));
        return Ok(Shape::Position(part));
    }

    let Some(graph) = KoGraph::new(worker, local, &mut values, state)? else {
        return Err(Failure::TooLarge(
            "the kos of this region have too many positions".into(),
        ));
    };
    let Some(thermograph) = graph.thermograph(worker, komaster)? else {
        return Err(Failure::Input(
            "play in this region can go round in a cycle that is more than a ko, so it has no \
             count"
                .into(),
        ));
    };
    let corners = thermograph.shifted(position.score).corners();
    Ok(Shape::Ko(Ko { corners }))
}
