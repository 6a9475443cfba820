//! The analysis of one position, as plain figures.

use dashu_ratio::RBig;
use serde::Serialize;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Player, Value};

use crate::failure::Failure;
use crate::open_region::OpenRegion;
use crate::options::Options;
use crate::outline::Outline;
use crate::partition::{Partition, Policy, Valued};
use crate::points::{PointSet, Points};
use crate::record::{Komi, Record, Situation};
use crate::rules::Scoring;
use crate::whole::{BestPlay, Verdict};

/// What the figures of the whole board rest on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Basis {
    /// Proofs, and what the user has given: marks, a diagram's border, and an outline's walls.
    Proved,
    /// Assumptions, which held at the end of the best line.
    Checked,
    /// Assumptions that failed that test, or could not be put to it.
    Unconfirmed,
}

/// An analysed position. It can be shown as a page, a picture or SGF, or be serialised.
pub struct Analysis {
    pub(crate) record: Record,
    pub(crate) options: Options,
    pub(crate) situation: Situation,
    pub(crate) partition: Partition,
    /// A point of the one region that is studied, if there is one.
    pub(crate) focus: Option<usize>,
    /// The part of the board that is counted by itself, if there is one.
    pub(crate) outline: Option<Outline>,
    /// Largest first.
    pub(crate) open: Vec<OpenRegion>,
    /// Black's lead in territory and dead stones, outside the open regions.
    pub(crate) settled: RBig,
    /// The stones in regions that die whoever starts.
    pub(crate) doomed: Points,
    /// The results under the game's own rules, and under the other way of scoring.
    own: ByPlayer<BestPlay>,
    other: ByPlayer<BestPlay>,
}

/// `a` to `z`, and then `aa`.
fn label(index: usize) -> String {
    upstar_rules::Cell::column_name(index)
}

impl Analysis {
    /// Analyses a position of a record.
    pub fn new(
        solver: &mut Solver,
        record: &Record,
        options: &Options,
    ) -> Result<Analysis, Failure> {
        let store = solver.store();
        let situation = options.situation(record)?;
        let board = &situation.board;
        let focus = options.focus(board)?;
        let corners = options.corners(board)?;
        let outline = corners
            .map(|corners| Outline::new(solver, &situation, corners, options.is_strict))
            .transpose()?;
        let problem = match &outline {
            Some(outline) => outline.local_problem(&situation),
            None => situation.clone(),
        };
        let policy = Policy {
            is_strict: options.is_strict,
            focus,
            outline: outline.as_ref().map(|outline| outline.points),
        };
        let Verdict {
            partition,
            own,
            other,
        } = Verdict::new(solver, &problem, policy)?;

        let mut settled = RBig::from(partition.territory_lead(board));
        let mut open = Vec::new();
        for Valued { points, region } in &partition.regions {
            let region = region.borrow();
            let with_komaster = options
                .komaster
                .and_then(|player| region.with_komaster[player].as_ref());
            if let Some(thermograph) = with_komaster.or(region.thermograph.as_ref()) {
                open.push(OpenRegion::new(solver, *points, &region, thermograph)?);
            } else if let Some(number) = region.bounds.exact().and_then(Value::as_number) {
                settled += store.dyadic(number).to_rational();
            }
        }
        open.sort_by_cached_key(|region| -region.miai());
        for (index, region) in open.iter_mut().enumerate() {
            region.label = label(index);
        }

        let mut doomed = Points::NONE;
        for Valued { region, .. } in &partition.regions {
            doomed |= board.chains_at(region.borrow().doomed_stones(solver)?);
        }
        Ok(Analysis {
            record: record.clone(),
            options: options.clone(),
            situation,
            partition,
            focus,
            outline,
            open,
            settled,
            doomed,
            own,
            other,
        })
    }

    /// The result under the game's own rules.
    pub(crate) fn best_play(&self, first: Player) -> &BestPlay {
        &self.own[first]
    }

    pub(crate) fn best_play_by(&self, scoring: Scoring, first: Player) -> &BestPlay {
        if scoring == self.situation.rules.scoring {
            &self.own[first]
        } else {
            &self.other[first]
        }
    }

    /// Whether the user or the file gives a komi.
    pub(crate) fn has_komi(&self) -> bool {
        self.options.komi.is_some() || !matches!(self.record.info.komi, Komi::Missing)
    }

    /// Whether every region of the board, or of the outline, is counted.
    pub(crate) fn is_complete(&self) -> bool {
        self.partition.unvalued.is_empty() && self.focus.is_none()
    }

    /// Whether some points go uncounted because they lie open to the rest of a partial board.
    pub(crate) fn has_open_points(&self) -> bool {
        let partition = &self.partition;
        let uncounted = partition.uncounted(&self.situation.board) & partition.extent;
        !(uncounted - partition.unvalued_points()).is_empty()
    }

    /// The one region that was asked about, if there is something to play for in it.
    pub(crate) fn studied_region(&self) -> Option<&OpenRegion> {
        self.focus.and(self.open.first())
    }

    pub(crate) fn basis(&self) -> Basis {
        if self.partition.is_proved() {
            Basis::Proved
        } else if self.best_play(self.situation.starter()).is_confirmed() {
            Basis::Checked
        } else {
            Basis::Unconfirmed
        }
    }

    /// Black's lead in the open regions, on average.
    pub(crate) fn open_count(&self) -> RBig {
        let counts = self.open.iter().map(OpenRegion::count);
        counts.fold(RBig::ZERO, |total, count| total + count)
    }

    /// The count by territory of all that has a value. An outline has no prisoners and no komi.
    pub(crate) fn count(&self) -> RBig {
        let on_board = &self.settled + self.open_count() + self.correction();
        if self.outline.is_some() {
            return on_board;
        }
        let ByPlayer([black, white]) = self.situation.prisoners;
        on_board + RBig::from(black - white) - &self.situation.komi
    }

    /// What the protective moves that were found only along the best line add to Black's
    /// territory.
    pub(crate) fn correction(&self) -> &RBig {
        let play = self.best_play_by(Scoring::Territory, self.situation.starter());
        &play.correction
    }

    /// The stones that are counted as dead without search.
    pub(crate) fn dead(&self) -> Points {
        self.partition.dead(&self.situation.board)
    }

    /// The label of a region that has no value.
    pub(crate) fn unvalued_label(&self, index: usize) -> String {
        label(self.open.len() + index)
    }
}
