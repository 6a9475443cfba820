//! What each move of a game's endgame lost against the best.
//!
//! A loss is firm only if three analyses agree on it, each with its own assumptions: of the position before the
//! move, after it, and after the better move. Where those are rough, it must also be too large to be their error.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{Player, Result};

use crate::partition::{Library, Partition, Policy};
use crate::points::{Layout, Points, Set};
use crate::record::{Move, Record, Scene};
use crate::whole::{Detail, Endgame, Ending, Question};
use crate::{Failure, Options};

/// The review ends after so many positions in a row that have no score.
const MOST_UNSCORED: usize = 4;
/// An analysis that takes suspect chains for walls, or counts ko threats, is often out by so much.
const USUAL_ERROR: i64 = 1;
/// It is seldom out by so much.
const RARE_ERROR: i64 = 5;
const WEAK_LIBERTIES: u32 = 2;
const LARGE_CHAIN: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Judgement {
    /// The least and the most that it lost, which differ if that depends on a ko.
    Lost([i64; 2]),
    /// It seems to have lost so much, but that was not confirmed.
    Unconfirmed(i64),
    /// The position before it or after it has no score.
    Unscored,
}

pub(crate) struct Judged {
    pub(crate) number: usize,
    pub(crate) player: Player,
    pub(crate) played: String,
    pub(crate) judgement: Judgement,
    /// Better moves, if there is a firm loss.
    pub(crate) best: Vec<String>,
}

/// The last moves of a game, each against the best.
pub struct Review {
    pub(crate) moves: Vec<Judged>,
    pub(crate) scoring: &'static str,
    /// Why the review goes no further back.
    pub(crate) reason: &'static str,
}

/// A position with one player to move, and its first analysis.
struct Study {
    scene: Scene,
    question: Question,
    cut: Partition,
    ending: Ending,
}

struct Reviewer<'a, 's> {
    solver: &'a mut Solver<'s>,
    library: Library,
    policy: Policy,
}

/// The least and the most by which `player` does better in one ending than in another, whoever has the threats.
fn advantage(player: Player, better: &Ending, worse: &Ending) -> [i64; 2] {
    let whole = |points: RBig| i64::try_from(player.signed(points).floor()).unwrap_or(0);
    let mut differences = [0, 1].map(|side| whole(&better.range[side] - &worse.range[side]));
    differences.sort_unstable();
    differences
}

impl Judged {
    /// Takes back a firm loss.
    fn withdraw(&mut self) {
        if let Judgement::Lost([least, most]) = self.judgement
            && least > 0
        {
            self.judgement = Judgement::Unconfirmed(most);
            self.best.clear();
        }
    }
}

impl Study {
    fn has_score(&self) -> bool {
        self.cut.unvalued.is_empty() && self.ending.is_confirmed()
    }

    /// Whether no chain is suspect, and the score does not turn on a ko that was only read.
    fn is_firm(&self) -> bool {
        let [least, most] = &self.ending.bounds;
        self.cut.is_proved() || self.cut.suspect.is_empty() && least == most
    }

    /// Whether a move is made in a region, where it has been read, or is a pass.
    fn has_read(&self, point: Option<usize>) -> bool {
        point.is_none_or(|point| self.cut.searched().has(point))
    }

    /// Whether a move is made where nothing was going on, so that the analysis cannot have missed its purpose.
    /// It is no ko threat and no answer, helps no large dead chain, and touches neither a weak chain in play
    /// nor living stones of both colours.
    fn is_idle(&self, point: Option<usize>) -> bool {
        let board = &self.scene.board;
        let near = board.around(point.map(Points::single).unwrap_or_default());
        let is_answer = self
            .scene
            .last_point
            .is_some_and(|last| (near | board.around(near)).has(last));
        let is_contact = board
            .stones
            .0
            .into_iter()
            .all(|stones| (stones - self.cut.seem_dead).meets(near));
        let is_sensitive = |chain: Points| match chain.meets(self.cut.seem_dead) {
            true => chain.count() >= LARGE_CHAIN,
            false => {
                !chain.meets(self.cut.safe() - self.cut.suspect)
                    && board.liberties(chain).count() <= WEAK_LIBERTIES
            }
        };
        board.ko.is_none()
            && !is_answer
            && !is_contact
            && !board.chains_among(board.chains_at(near)).any(is_sensitive)
    }
}

impl Reviewer<'_, '_> {
    fn study(&mut self, scene: Scene, first: Player) -> Result<Study> {
        let question = Question {
            scoring: scene.rules.scoring,
            first,
        };
        let cut = Partition::new(self.solver, &scene, &mut self.library, self.policy)?;
        let ending = Endgame::new(&scene, &cut).ending(self.solver, question, Detail::SCORE)?;
        Ok(Study {
            scene,
            question,
            cut,
            ending,
        })
    }

    /// Judges a move, and gives the better ones if it surely lost.
    fn judge(
        &mut self,
        before: &Study,
        made: Move,
        after: &Study,
        is_given_back: bool,
    ) -> Result<(Judgement, Vec<Option<usize>>)> {
        // Stones that are added after the move are not its doing.
        let reached = before.scene.after(made.player, &[made.point]);
        let is_edited =
            reached.is_none_or(|reached| reached.board.stones != after.scene.board.stones);
        if !before.has_score() || !after.has_score() || is_edited {
            return Ok((Judgement::Unscored, Vec::new()));
        }
        let [least, most] = advantage(made.player, &before.ending, &after.ending);
        let unconfirmed = Ok((Judgement::Unconfirmed(most.max(0)), Vec::new()));
        if most < 0 {
            // The move was better than the best, so one of the analyses is wrong.
            return unconfirmed;
        } else if least <= 0 {
            return Ok((Judgement::Lost([0, most]), Vec::new()));
        }

        let ending = Endgame::new(&before.scene, &before.cut).ending(
            self.solver,
            before.question,
            Detail::BEST_MOVES,
        )?;
        let Some(best) = ending.best else {
            return unconfirmed;
        };
        let best: Vec<Option<usize>> = if best.is_empty() {
            vec![None]
        } else {
            best.into_iter().map(Some).collect()
        };
        let Some(scene) = before.scene.after(made.player, &best[..1]) else {
            return unconfirmed;
        };
        let instead = self.study(scene, made.player.opponent())?;
        let [confirmed, at_most] = advantage(made.player, &instead.ending, &after.ending);
        let loss = least.min(confirmed);
        let studies = [before, after, &instead];
        let do_agree = (least - confirmed).abs() <= loss / 4;
        let least_sure_loss =
            if studies.into_iter().all(Study::is_firm) && before.has_read(made.point) {
                1
            } else if before.is_idle(made.point) {
                USUAL_ERROR + 1
            } else {
                RARE_ERROR
            };
        let is_sure = studies.into_iter().all(|study| study.cut.is_proved())
            || loss >= least_sure_loss && do_agree && !is_given_back;
        if loss > 0
            && instead.has_score()
            && is_sure
            && self.is_independent_of_marks(before, after)?
        {
            Ok((Judgement::Lost([loss, most.max(at_most)]), best))
        } else {
            unconfirmed
        }
    }

    /// Whether the result after a move is the same without the marks that were not there before it.
    fn is_independent_of_marks(&mut self, before: &Study, after: &Study) -> Result<bool> {
        let marks = |scene: &Scene| scene.safe | scene.dead;
        if (marks(&after.scene) - marks(&before.scene)).is_empty() {
            return Ok(true);
        }
        let scene = Scene {
            safe: Points::default(),
            dead: Points::default(),
            ..after.scene.clone()
        };
        let unmarked = self.study(scene, after.question.first)?;
        Ok(unmarked.has_score() && unmarked.ending.range == after.ending.range)
    }
}

impl Review {
    /// Steps back from the chosen position for as long as positions have a score.
    pub fn new(
        solver: &mut Solver,
        record: &Record,
        options: &Options,
    ) -> std::result::Result<Review, Failure> {
        let end = options.scene(record)?;
        let played = &record.moves()[..end.moves];
        let policy = Policy {
            is_strict: options.is_strict,
            focus: None,
        };
        let mut reviewer = Reviewer {
            solver,
            library: Library::default(),
            policy,
        };
        let mut review = Review {
            moves: Vec::new(),
            scoring: end.rules.scoring.name(),
            reason: "the record begins there",
        };
        let mut later: Option<Study> = None;
        let mut next: Option<Ending> = None;
        let mut unscored = 0;
        for (index, &made) in played.iter().enumerate().rev() {
            if options.last == Some(review.moves.len()) {
                review.reason = "no more were asked for";
                break;
            } else if unscored == MOST_UNSCORED && options.last.is_none() {
                review.reason = "the positions before it have no score";
                break;
            }
            let mut scene = options.unmarked_scene(record, Some(index))?;
            // A mark holds for the position on which it was made, which passes do not change.
            if played[index..].iter().all(|made| made.point.is_none()) {
                scene = Scene {
                    safe: end.safe,
                    dead: end.dead,
                    ..scene
                };
            }
            let after = match later.take() {
                Some(study) if study.question.first != made.player => study,
                study => reviewer.study(
                    study.map_or(end.clone(), |study| study.scene),
                    made.player.opponent(),
                )?,
            };
            let before = reviewer.study(scene, made.player)?;
            // If the reply seems to give a loss straight back, the analysis between the two may be at fault.
            let is_given_back =
                next.is_some_and(|next| advantage(made.player, &before.ending, &next)[0] <= 0);
            let (judgement, best) = reviewer.judge(&before, made, &after, is_given_back)?;
            if let (true, Judgement::Unconfirmed(1..), Some(reply)) =
                (is_given_back, judgement, review.moves.last_mut())
            {
                reply.withdraw();
            }
            let name = |point| before.scene.board.move_name(point);
            review.moves.push(Judged {
                number: index + 1,
                player: made.player,
                played: name(made.point),
                judgement,
                best: best.into_iter().map(name).collect(),
            });
            unscored = if before.has_score() { 0 } else { unscored + 1 };
            next = after.has_score().then_some(after.ending);
            later = Some(before);
        }
        if options.last.is_none() {
            while review
                .moves
                .pop_if(|judged| matches!(judged.judgement, Judgement::Unscored))
                .is_some()
            {}
        }
        if review.moves.is_empty() && unscored > 0 {
            review.reason = "the last positions have no score";
        }
        review.moves.reverse();
        Ok(review)
    }
}
