//! A review as a table, and as JSON.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use upstar_draw::Page;
use upstar_value::Player;

use crate::colour;
use crate::review::{Judged, Judgement, Review};

const MOST_BEST_MOVES: usize = 6;

impl Judged {
    fn row(&self) -> Vec<String> {
        let loss = match self.judgement {
            Judgement::Lost([least, most]) if least == most => least.to_string(),
            Judgement::Lost([least, most]) => format!("{least} to {most}"),
            Judgement::Unconfirmed(_) | Judgement::Unscored => "?".into(),
        };
        let best = self.best[..self.best.len().min(MOST_BEST_MOVES)].join(" ");
        vec![
            self.number.to_string(),
            colour(self.player).into(),
            self.played.clone(),
            loss,
            best,
        ]
    }

    fn firm_loss(&self) -> i64 {
        if let Judgement::Lost([least, _]) = self.judgement {
            least
        } else {
            0
        }
    }
}

impl Review {
    /// The table, and each player's total.
    pub fn page(&self) -> Page {
        let mut page = Page::new(format!("What each move lost, by {}", self.scoring));
        let Some(first) = self.moves.first() else {
            page.say(format!("No move is reviewed: {}.", self.reason));
            return page;
        };
        page.say(format!(
            "The review starts at move {}: {}.",
            first.number, self.reason
        ));
        page.table(
            &["Move", "Player", "Played", "Lost", "Best"],
            self.moves.iter().map(Judged::row).collect(),
        );
        let [black, white] = Player::BOTH.map(|player| {
            self.moves
                .iter()
                .filter(|judged| judged.player == player)
                .map(Judged::firm_loss)
                .sum::<i64>()
        });
        let is_plain = |judged: &Judged| matches!(judged.judgement, Judgement::Lost([least, most]) if least == most);
        if self.moves.iter().all(is_plain) {
            page.say(format!("Black lost {black} and White {white}."));
        } else {
            page.say(format!(
                "Black lost at least {black} and White at least {white}."
            ));
            page.say("A range depends on who wins a ko. ? means that the move is not judged, since a position has no score or the analyses disagree.");
        }
        page.say("Each position is judged under its own assumptions, which `--move N` shows.");
        page
    }

    /// The same as JSON.
    pub fn to_json(&self) -> Json {
        serde_json::to_value(self).expect("every key is a string")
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
    fn new(judged: &'a Judged) -> Option<Self> {
        let loss = match judged.judgement {
            Judgement::Lost(loss) => loss,
            Judgement::Unconfirmed(most) => [0, most],
            Judgement::Unscored => return None,
        };
        Some(MoveJson {
            number: judged.number,
            player: colour(judged.player).to_lowercase(),
            played: &judged.played,
            lost: loss.map(|points| points.to_string()),
            best_moves: &judged.best,
            doubtful: matches!(judged.judgement, Judgement::Unconfirmed(_)),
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
            scoring: self.scoring,
        };
        review.serialize(serializer)
    }
}
