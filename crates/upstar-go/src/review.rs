//! What each move of a game's endgame lost against the best.

use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_solve::Solver;
use upstar_value::Player;

use crate::analysis::Options;
use crate::partition::Library;
use crate::points::Set;
use crate::record::Record;
use crate::whole::{Scoring, Table};
use crate::{Failure, colour};

/// The regions that are remembered from one position to the one before may hold this share of the memory.
const MEMORY_SHARE: usize = 4;

/// The review ends where more points than this have no value.
const MOST_UNVALUED: u32 = 40;

struct Judged {
    number: usize,
    player: Player,
    played: String,
    /// What it lost if one player wins every ko, and if the other does, the lesser first.
    loss: [i64; 2],
    best: Vec<String>,
    /// Whether some region had no value, or the move was made in what was assumed to be territory.
    is_doubtful: bool,
}

/// The last moves of a game, each against the best.
pub struct Review {
    moves: Vec<Judged>,
    /// Why the review goes no further back.
    reason: String,
}

impl Review {
    /// Steps back from the chosen position for as long as nearly all of the board can be valued.
    pub fn new(solver: &mut Solver, record: &Record, options: &Options) -> Result<Review, Failure> {
        let (last, played) = (options.scene(record, options.moves)?.moves, record.moves());
        let (mut library, mut moves, mut reason) =
            (Library::default(), Vec::new(), "the record begins there".to_owned());
        for (index, &(player, point)) in played[..last].iter().enumerate().rev() {
            if solver.store().meter().used() > solver.budget().memory() / MEMORY_SHARE {
                library = Library::default();
            }
            let scene = options.scene(record, Some(index))?;
            let cut = options.cut(solver, &scene, &mut library, None)?;
            let ([_, unvalued], regions) = (cut.unsettled(), cut.shared());
            let is_in = |points: crate::points::Points| point.is_some_and(|point| points.has(point));
            let table = Table::new(&regions, Scoring::Territory);
            // A stone in anybody's territory costs its owner a point.
            let (after, is_in_region) =
                table.score_after(solver, player, point, player.signed(-i64::from(point.is_some())))?;
            let (before, is_added) = table.scores(solver)?;
            let Some(after) = after.filter(|_| {
                is_added
                    && unvalued <= MOST_UNVALUED
                    && !cut.unvalued.iter().any(|(points, _)| is_in(*points))
            }) else {
                reason = format!(
                    "before move {} {}",
                    index + 1,
                    if unvalued > MOST_UNVALUED {
                        "too much of the board has no value"
                    } else if is_added && after.is_some() {
                        "the region that it was played in has no value"
                    } else {
                        "there are too many regions to add up"
                    }
                );
                break;
            };
            let (before, is_assumed) = (
                before[player],
                !is_in_region
                    && point.is_some()
                    && !is_in((cut.territory.0[0] | cut.territory.0[1]) - cut.assumed_territory),
            );
            let mut loss = [0, 1].map(|side| player.signed(before[side] - after[side]).max(0));
            loss.sort_unstable();
            let best = if loss[0] > 0 {
                table.best_moves(solver, player, before)?.unwrap_or_default()
            } else {
                Vec::new()
            };
            let best = if loss[0] > 0 && best.is_empty() {
                vec!["pass".into()]
            } else {
                best.into_iter().map(|point| scene.board.name(point)).collect()
            };
            let played = point.map_or("pass".into(), |point| scene.board.name(point));
            moves.push(Judged {
                number: index + 1,
                player,
                played,
                loss,
                best,
                is_doubtful: unvalued > 0 || is_assumed,
            });
        }
        moves.reverse();
        Ok(Review { moves, reason })
    }

    /// The table, and each player's total.
    pub fn page(&self) -> Page {
        let mut page = Page::new("What each move lost, by territory");
        page.say(match self.moves.first() {
            Some(first) => format!("The review starts at move {}: {}.", first.number, self.reason),
            None => format!("No move can be reviewed: {}.", self.reason),
        });
        let row = |judged: &Judged| {
            let loss = if judged.loss[0] == judged.loss[1] {
                judged.loss[0].to_string()
            } else {
                format!("{} to {}", judged.loss[0], judged.loss[1])
            };
            vec![
                judged.number.to_string(),
                colour(judged.player).into(),
                judged.played.clone(),
                loss + if judged.is_doubtful { " ?" } else { "" },
                judged.best.iter().take(6).cloned().collect::<Vec<_>>().join(" "),
            ]
        };
        page.table(&["Move", "Player", "Played", "Lost", "Best"], self.moves.iter().map(row).collect());
        if !self.moves.is_empty() {
            let [black, white] = Player::BOTH.map(|player| {
                self.moves
                    .iter()
                    .filter(|judged| judged.player == player && !judged.is_doubtful)
                    .map(|judged| judged.loss[0])
                    .sum::<i64>()
            });
            if self.moves.iter().all(|judged| !judged.is_doubtful && judged.loss[0] == judged.loss[1]) {
                page.say(format!("Black lost {black} and White {white}."));
            } else {
                page.say(format!("Without the moves marked ?, and taking the lesser figure of a range, Black lost {black} and White {white}."));
                page.say("A range is from one player winning every ko to the other. ? means that some region had no value, or that the move was made in assumed territory, where it may have been needed.");
            }
            page.say("Each position is judged under its own assumptions, which `--move N` shows.");
        }
        page
    }

    /// The same as JSON.
    pub fn to_json(&self) -> Json {
        let entry = |judged: &Judged| json!({"move": judged.number, "player": colour(judged.player).to_lowercase(), "played": judged.played, "lost": judged.loss.map(|points| points.to_string()), "best_moves": judged.best, "doubtful": judged.is_doubtful});
        json!({"first_move": self.moves.first().map(|judged| judged.number), "moves": self.moves.iter().map(entry).collect::<Json>()})
    }
}
