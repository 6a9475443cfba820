//! The lesson record, which keeps what happened apart from what is proved. `docs/teaching.md` specifies it.

use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_value::Player;

use crate::words::row;
use crate::{Lesson, Report, explain, view};

/// The `format` of every record.
pub const FORMAT: &str = "upstar lesson record";
const VERSION: u64 = 1;

fn winner_name(winner: Option<Player>) -> String {
    winner.map_or("draw".into(), |winner| winner.to_string())
}

impl Lesson {
    /// The text of the record so far. `expression` made the start.
    pub fn record(&self, referee: &mut Referee, start: &Game, expression: &str) -> Result<String> {
        let games = self.positions(referee, start)?;
        let (winners, mut explanation) = (self.winners(referee, &games)?, Page::default());
        explain::explain_start(referee, start, self.first, &mut explanation)?;
        let mut moves = Vec::new();
        for (index, crate::play::Played { text, .. }) in self.moves.iter().enumerate() {
            moves.push(json!({"player": self.mover(index).to_string(), "move": text, "leaves": games[index + 1].state(referee.solver())?}));
        }
        let mut record = json!({
            "format": FORMAT,
            "version": VERSION,
            "rules": start.rules(),
            "start": {"expression": expression, "position": start.state(referee.solver())?, "first": self.first.to_string(), "pupil": self.human.to_string()},
            "happened": {
                "seed": self.seed.to_string(),
                "events": self.events,
                "moves": moves,
                "result": self.is_over().then(|| winner_name(games[self.moves.len()].final_winner(self.mover(self.moves.len())))),
            },
            "proved": {
                "winner_after_each_move": winners.iter().map(|&winner| winner_name(winner)).collect::<Vec<_>>(),
                "first_slip": (0..self.moves.len()).find(|&index| winners[index] != winners[index + 1]).map(|index| index + 1),
                "explanation": explanation.to_json(),
            },
        });
        if self.has_friend {
            record["start"]["opponent"] = "friend".into();
        }
        Ok(format!("{record:#}\n"))
    }
}

/// A saved record as a page, or why it cannot be read.
pub fn read_record(text: &str) -> std::result::Result<Report, String> {
    let record: Json = serde_json::from_str(text)
        .map_err(|error| format!("it is not a lesson record: {error}"))?;
    if record["format"] != FORMAT {
        return Err("it is not a lesson record".into());
    } else if record["version"] != VERSION {
        return Err(format!(
            "it is a lesson record of version {}, which needs a newer upstar",
            record["version"]
        ));
    }
    Ok(Report {
        page: page(&record).ok_or("a part of this lesson record is missing or damaged")?,
        facts: json!({"record": record}),
    })
}

fn page(record: &Json) -> Option<Page> {
    let (start, happened, proved) = (&record["start"], &record["happened"], &record["proved"]);
    let (pupil, mut page) = (
        start["pupil"].as_str()?,
        Page::new(format!("Lesson record: {}", start["expression"].as_str()?)),
    );
    let who = |player: &Json| {
        Some(match player.as_str()? {
            "draw" => "nobody",
            player if player == pupil => "the pupil",
            _ if start["opponent"] == "friend" => "the friend",
            _ => "the computer",
        })
    };
    page.heading("The rules");
    view::write_rules(
        &mut page,
        &record["rules"]
            .as_array()?
            .iter()
            .map(|line| line.as_str().map(String::from))
            .collect::<Option<Vec<_>>>()?,
    );
    page.say(format!(
        "The start is {}. The pupil plays {pupil}, and {} goes first.",
        start["position"].as_str()?,
        who(&start["first"])?
    ));
    page.heading("What happened");
    let event = |event: &Json| {
        Some(match event["kind"].as_str()? {
            "move" => format!(
                "Move {}, by {}: {}",
                event["after_moves"].as_u64()?.checked_add(1)?,
                who(&event["player"])?,
                event["move"].as_str()?
            ),
            "prediction" => format!("The pupil predicts: {}", event["text"].as_str()?),
            "undo" => "The pupil takes a move back.".into(),
            "hint" => "The pupil asks for a hint.".into(),
            "explanation" => "The pupil asks why.".into(),
            _ => return None,
        })
    };
    page.lines(
        happened["events"]
            .as_array()?
            .iter()
            .map(event)
            .collect::<Option<_>>()?,
    );
    page.say(
        who(&happened["result"]).map_or("The game was not finished.".into(), |winner| {
            format!("The game was won by {winner}. One game proves nothing about a strategy.")
        }),
    );
    page.heading("What is proved");
    let winners = proved["winner_after_each_move"].as_array()?;
    let mut rows = vec![row![
        "",
        "the start",
        start["position"].as_str()?,
        who(winners.first()?)?
    ]];
    for (index, made) in happened["moves"].as_array()?.iter().enumerate() {
        rows.push(row![
            index + 1,
            made["move"].as_str()?,
            made["leaves"].as_str()?,
            who(winners.get(index + 1)?)?
        ]);
    }
    page.table(&["", "Move", "Leaving", "Wins with best play"], rows);
    page.say(
        proved["first_slip"]
            .as_u64()
            .map_or("No move changed the result.".into(), |slip| {
                format!("The result was let go at move {slip}.")
            }),
    );
    page.say("In what follows, \"you\" is whoever can win from the start.");
    page.blocks
        .extend(Page::from_json(&proved["explanation"])?.blocks);
    Some(page)
}
