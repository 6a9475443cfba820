//! A saved lesson record, read back as a page.

use serde::Deserialize;
use upstar_draw::Page;
use upstar_value::Player;

use super::history::{Action, Event};
use super::record::{Opponent, RECORD_FORMAT, Record, Start, VERSION, Winner};
use crate::facts::Facts;
use crate::report::Report;
use crate::view;
use crate::words::row;

const NOT_A_RECORD: &str = "it is not a lesson record";
const DAMAGED: &str = "a part of this lesson record is missing or damaged";

/// The key that tells a record from other JSON.
#[derive(Deserialize)]
struct Signature {
    format: String,
}

/// The key that says how to read the rest.
#[derive(Deserialize)]
struct Edition {
    version: u64,
}

/// A saved record as a page, or why it cannot be read.
pub fn read_record(text: &str) -> Result<Report, String> {
    let file: serde_json::Value =
        serde_json::from_str(text).map_err(|error| format!("{NOT_A_RECORD}: {error}"))?;
    if !Signature::deserialize(&file).is_ok_and(|signature| signature.format == RECORD_FORMAT) {
        return Err(NOT_A_RECORD.into());
    }
    let Edition { version } = Edition::deserialize(&file).map_err(|_| DAMAGED)?;
    if version != VERSION {
        return Err(format!(
            "it is a lesson record of version {version}, which needs a newer upstar"
        ));
    }
    let record = Record::deserialize(&file).map_err(|_| DAMAGED)?;
    Ok(Report {
        page: page(record).ok_or(DAMAGED)?,
        facts: Facts::Lesson { record: file },
    })
}

fn player_name(start: &Start, player: Player) -> &'static str {
    match start.opponent {
        _ if player == Player::from(start.pupil) => "the pupil",
        Some(Opponent::Friend) => "the friend",
        None => "the computer",
    }
}

fn winner_name(start: &Start, winner: Winner) -> &'static str {
    match winner {
        Winner::Left => player_name(start, Player::Left),
        Winner::Right => player_name(start, Player::Right),
        Winner::Draw => "nobody",
    }
}

fn event_line(start: &Start, event: Event) -> Option<String> {
    Some(match event.action {
        Action::Move { player, text } => {
            let number = event.after_moves.checked_add(1)?;
            format!("Move {number}, by {}: {text}", player_name(start, player))
        }
        Action::Prediction(text) => format!("The pupil predicts: {text}"),
        Action::Undo => "The pupil takes a move back.".into(),
        Action::Hint => "The pupil asks for a hint.".into(),
        Action::Explanation => "The pupil asks why.".into(),
    })
}

/// Nothing, if the parts of the record do not fit together.
fn page(record: Record) -> Option<Page> {
    let start = &record.start;
    let mut page = Page::new(format!("Lesson record: {}", start.expression));
    page.heading("The rules");
    view::write_rules(&mut page, &record.rules);
    page.say(format!(
        "The start is {}. The pupil plays {}, and {} goes first.",
        start.position,
        Player::from(start.pupil),
        player_name(start, start.first.into())
    ));

    page.heading("What happened");
    let events = record.happened.events.iter();
    let lines = events.map(|stored| event_line(start, stored.event()?));
    page.lines(lines.collect::<Option<_>>()?);
    page.say(match record.happened.result {
        Some(winner) => format!(
            "The game was won by {}. One game proves nothing about a strategy.",
            winner_name(start, winner)
        ),
        None => "The game was not finished.".into(),
    });

    page.heading("What is proved");
    let winners = record.proved.winner_after_each_move.iter();
    let mut winners = winners.map(|&winner| winner_name(start, winner));
    let mut rows = vec![row!["", "the start", start.position, winners.next()?]];
    for (number, made) in (1..).zip(&record.happened.moves) {
        rows.push(row![number, made.text, made.leaves, winners.next()?]);
    }
    page.table(&["", "Move", "Leaving", "Wins with best play"], rows);
    page.say(match record.proved.first_slip {
        Some(slip) => format!("The result was let go at move {slip}."),
        None => "No move changed the result.".into(),
    });
    page.say("In what follows, \"you\" is whoever can win from the start.");
    page.blocks.extend(record.proved.explanation.blocks);
    Some(page)
}
