//! The marks that a user makes while stepping through a record.
//!
//! A mark holds from the move at which it was made, for as long as its stone stays on the board and
//! no later mark replaces it. A mark of dead also ends when its owner adds to the chain, since that
//! may be a rescue. A mark never holds for an earlier position.

use rustc_hash::FxHashMap;

use crate::points::{PointSet, Points};
use crate::record::{Record, Situation};

/// The marks that were made on one position. A stone stands for its chain, and a name that is no
/// stone of that position is passed over.
#[derive(Clone, Debug, Default)]
pub struct MoveMarks {
    /// The position is the one after so many moves, or else the last.
    pub moves: Option<usize>,
    /// The stones that were marked safe.
    pub safe: Vec<String>,
    /// The stones that were marked dead.
    pub dead: Vec<String>,
    /// The stones that lost a mark: an earlier one of the user's, or the file's for this position.
    pub unmarked: Vec<String>,
}

/// Lays the user's marks that hold in a position of a record over those of the file.
pub(crate) fn apply(history: &[MoveMarks], record: &Record, situation: &mut Situation) {
    if history.is_empty() {
        return;
    }
    let last_move = record.moves().len();
    let made_at = |marks: &MoveMarks| marks.moves.unwrap_or(last_move);
    let mut so_far: Vec<&MoveMarks> = history
        .iter()
        .filter(|marks| made_at(marks) <= situation.moves)
        .collect();
    so_far.sort_by_key(|marks| made_at(marks));

    let board = &situation.board;
    let placed_at = record.placements(situation.moves);
    let stones: FxHashMap<String, usize> = board
        .all_stones()
        .iter()
        .map(|point| (board.name(point), point))
        .collect();

    let mut safe = Points::NONE;
    let mut dead = Points::NONE;
    let mut unmarked_here = Points::NONE;
    for marks in so_far {
        // A stone that was placed later is another one, on the point of one that was captured.
        let chains = |names: &[String]| {
            let named = names.iter().filter_map(|name| stones.get(name)).copied();
            let survivors = named.filter(|&point| placed_at[point] <= made_at(marks));
            board.chains_at(survivors.collect())
        };
        let unmarked = chains(&marks.unmarked);
        let newly_safe = chains(&marks.safe);
        let later_stones = board
            .all_stones()
            .iter()
            .filter(|&point| placed_at[point] > made_at(marks));
        let grown = board.chains_at(later_stones.collect());
        let newly_dead = chains(&marks.dead) - newly_safe - grown;
        safe = (safe - unmarked - newly_dead) | newly_safe;
        dead = (dead - unmarked - newly_safe) | newly_dead;
        if made_at(marks) == situation.moves {
            unmarked_here |= unmarked;
        }
    }
    situation.safe = safe | (situation.safe - unmarked_here - dead);
    situation.dead = dead | (situation.dead - unmarked_here - safe);
}
