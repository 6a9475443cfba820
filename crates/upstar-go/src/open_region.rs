//! The figures of one region in which there is something to play for.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Notation, Num, Result, Value, Worker};

use crate::ko::KoThermograph;
use crate::points::Points;
use crate::region::Region;

/// A value with a longer text is left out.
const LONGEST_VALUE: usize = 2000;

pub(crate) struct OpenRegion {
    /// Its letter, which it gets once all regions are in order.
    pub(crate) label: String,
    pub(crate) points: Points,
    pub(crate) thermograph: KoThermograph,
    /// The difference between Black's playing first and White's, each followed to the end of its
    /// local sequence.
    pub(crate) swing: RBig,
    /// The count with each player as komaster, if there is a ko.
    pub(crate) count_if_komaster: ByPlayer<Option<RBig>>,
    pub(crate) has_ko: bool,
    /// Whether every move was followed, between stones that are not merely assumed to be safe.
    pub(crate) is_proved: bool,
    pub(crate) best_moves: ByPlayer<Points>,
    /// The canonical value, unless there is a ko.
    pub(crate) value: Option<String>,
    /// The same cooled by one point, after Berlekamp and Wolfe.
    pub(crate) chilled: Option<String>,
}

impl OpenRegion {
    /// The figures of a region by one of its thermographs.
    pub(crate) fn new(
        worker: &mut Worker,
        points: Points,
        region: &Region,
        thermograph: &KoThermograph,
    ) -> Result<OpenRegion> {
        let exact = region.bounds.exact();
        let mut value = None;
        let mut chilled = None;
        if let Some(exact) = exact {
            let cooled = worker.cool(exact, Num::small(1))?;
            value = text(worker, exact)?;
            chilled = text(worker, cooled)?;
        }
        let count_if_komaster = ByPlayer::from_fn(|komaster| {
            region.with_komaster[komaster]
                .as_ref()
                .map(KoThermograph::mean)
        });

        // A komaster may win a ko whoever starts. What is at stake in it then shows without one,
        // or between the two.
        let mut swings = vec![thermograph.swing()];
        if let Some(without_komaster) = &region.thermograph {
            swings.push(without_komaster.swing());
        }
        if let ByPlayer([Some(black), Some(white)]) = &count_if_komaster {
            swings.push(black - white);
        }
        let swing = swings.into_iter().find(|swing| *swing > RBig::ZERO);

        Ok(OpenRegion {
            label: String::new(),
            points,
            thermograph: thermograph.clone(),
            swing: swing.unwrap_or(RBig::ZERO),
            count_if_komaster,
            has_ko: exact.is_none(),
            is_proved: region.is_proved(),
            best_moves: ByPlayer::from_fn(|player| {
                region.local.on_board(thermograph.best_moves[player])
            }),
            value,
            chilled,
        })
    }

    pub(crate) fn count(&self) -> RBig {
        self.thermograph.mean()
    }

    pub(crate) fn miai(&self) -> RBig {
        self.thermograph.temperature()
    }

    pub(crate) fn kind(&self) -> &'static str {
        if self.miai() < RBig::ZERO {
            return "settled";
        }
        if self.miai() == RBig::ZERO {
            return "neutral";
        }
        match self.thermograph.tallies() {
            ByPlayer([1, 1]) => "gote",
            ByPlayer([0, 1]) => "Black's sente",
            ByPlayer([1, 0]) => "White's sente",
            _ => "ko",
        }
    }
}

fn text(worker: &mut Worker, value: Value) -> Result<Option<String>> {
    worker.text_within(value, Notation::Ascii, LONGEST_VALUE)
}
