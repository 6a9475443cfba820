//! A review as a table, and as JSON.

use serde::{Serialize, Serializer};
use upstar_draw::Page;
use upstar_value::Player;

use crate::advice::Advice;
use crate::board::colour_name;
use crate::interval::Interval;
use crate::review::{JudgedMove, Judgement, Limit, Review};

const MOST_BEST_MOVES: usize = 6;

impl Limit {
    fn words(self) -> &'static str {
        match self {
            Limit::StartOfRecord => "the record begins there",
            Limit::AsAsked => "no more were asked for",
            Limit::NoEarlierScore => "the positions before it have no score",
            Limit::NoScoreAtAll => "the last positions have no score",
        }
    }
}

impl JudgedMove {
    fn row(&self) -> Vec<String> {
        let loss = match self.judgement {
            Judgement::Lost(loss) if loss.is_exact() => loss.least.to_string(),
            Judgement::Lost(loss) => format!("{} to {}", loss.least, loss.most),
            Judgement::Unconfirmed { .. } | Judgement::Unscored => "?".into(),
        };
        let shown = self.better_moves.len().min(MOST_BEST_MOVES);
        vec![
            self.number.to_string(),
            colour_name(self.player).into(),
            self.played.clone(),
            loss,
            self.better_moves[..shown].join(" "),
        ]
    }

    fn firm_loss(&self) -> i64 {
        match self.judgement {
            Judgement::Lost(loss) => loss.least,
            Judgement::Unconfirmed { .. } | Judgement::Unscored => 0,
        }
    }

    fn has_exact_loss(&self) -> bool {
        matches!(self.judgement, Judgement::Lost(loss) if loss.is_exact())
    }
}

impl Review {
    /// The table, and each player's total.
    pub fn page(&self) -> Page {
        let mut page = Page::new(format!("What each move lost, by {}", self.scoring.name()));
        let reason = self.limit.words();
        let Some(first) = self.moves.first() else {
            page.say(format!("No move is reviewed: {reason}."));
            return page;
        };
        page.say(format!(
            "The review starts at move {}: {reason}.",
            first.number
        ));
        page.table(
            &["Move", "Player", "Played", "Lost", "Best"],
            self.moves.iter().map(JudgedMove::row).collect(),
        );

        let [black, white] = Player::each(|player| {
            let own = self.moves.iter().filter(|judged| judged.player == player);
            own.map(JudgedMove::firm_loss).sum::<i64>()
        });
        if self.moves.iter().all(JudgedMove::has_exact_loss) {
            page.say(format!("Black lost {black} and White {white}."));
        } else {
            page.say(format!(
                "Black lost at least {black} and White at least {white}."
            ));
            page.say(
                "A range depends on who wins a ko. ? means that the move is not judged, since a \
                 position has no score or the analyses disagree.",
            );
        }
        page.say(format!(
            "Each position is judged under its own assumptions, which {}.",
            Advice::SeeAssumptionsAtMove.words(self.face)
        ));
        page
    }
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    first_move: Option<usize>,
    moves: Vec<MoveJson<'a>>,
    /// The numbers of the moves before or after which there is no score.
    unjudged: Vec<usize>,
    scoring: &'static str,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    #[serde(rename = "move")]
    number: usize,
    player: String,
    played: &'a str,
    /// The least and the most.
    lost: [String; 2],
    best_moves: &'a [String],
    doubtful: bool,
}

impl<'a> MoveJson<'a> {
    /// `None` for a move that is not judged.
    fn new(judged: &'a JudgedMove) -> Option<Self> {
        let loss = match judged.judgement {
            Judgement::Lost(loss) => loss,
            Judgement::Unconfirmed { most } => Interval::new(0, most),
            Judgement::Unscored => return None,
        };
        Some(MoveJson {
            number: judged.number,
            player: colour_name(judged.player).to_lowercase(),
            played: &judged.played,
            lost: [loss.least, loss.most].map(|points| points.to_string()),
            best_moves: &judged.better_moves,
            doubtful: matches!(judged.judgement, Judgement::Unconfirmed { .. }),
        })
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unjudged = self
            .moves
            .iter()
            .filter(|judged| matches!(judged.judgement, Judgement::Unscored));
        let review = ReviewJson {
            first_move: self.moves.first().map(|judged| judged.number),
            moves: self.moves.iter().filter_map(MoveJson::new).collect(),
            unjudged: unjudged.map(|judged| judged.number).collect(),
            scoring: self.scoring.name(),
        };
        review.serialize(serializer)
    }
}
