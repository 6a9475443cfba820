//! A solution in plain words.

use std::fmt::{self, Formatter};

use upstar_rules::{Change, Diagram, Mark};
use upstar_value::{Outcome, Player};

use crate::solution::{Ending, MoveReport, Solution};
use crate::solution_beyond::Score;
use upstar_draw::gallery::{self, Card};
use upstar_lang::beyond::Progress;

/// On a terminal, further moves are listed without their boards.
const TERMINAL_BOARDS: usize = 12;
/// On a terminal, further moves are only counted.
const TERMINAL_MOVES: usize = 200;

const NO_SIDES: &str = "left out, since no stoppers were found that equal its sides";

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.outcome {
            Some(outcome) => writeln!(f, "{}", headline(outcome))?,
            None => writeln!(
                f,
                "This sum is too large to solve exactly in a moment (--exact insists)."
            )?,
        }
        match self.ending {
            Ending::Normal if self.outcome.is_none() => {}
            Ending::Normal => writeln!(
                f,
                "Value: {}",
                self.value.clone().unwrap_or_else(|| self.left_out())
            )?,
            Ending::Loopy | Ending::Unusual => {
                writeln!(f, "Value: {}", self.value.as_deref().unwrap_or(NO_SIDES))?
            }
            Ending::Score => {
                return self
                    .score
                    .iter()
                    .try_for_each(|score| write_score(f, score));
            }
            Ending::Misere => {
                writeln!(f, "This is misère play: whoever makes the last move loses.")?
            }
            Ending::Goal => writeln!(
                f,
                "This game is won by reaching its goal, so it has no value."
            )?,
        }
        self.advice
            .iter()
            .try_for_each(|advice| advice.write_summary(f))?;
        self.write_parts(f)?;
        if self.winning.is_none() && matches!(self.ending, Ending::Loopy | Ending::Unusual) {
            return Ok(());
        }
        Player::BOTH
            .into_iter()
            .try_for_each(|player| self.write_moves(f, player))?;
        if self.ending == Ending::Loopy {
            writeln!(f, "\nEndless play is a draw.")?;
        }
        self.write_legend(f)
    }
}

fn write_score(
    f: &mut Formatter<'_>,
    Score {
        board,
        margin,
        best_moves,
    }: &Score,
) -> fmt::Result {
    writeln!(
        f,
        "Margin: {margin} for whoever starts, in the boxes that are still open.\n\n{board:#}"
    )?;
    if best_moves.is_empty() {
        Ok(())
    } else {
        writeln!(
            f,
            "\nThe best moves:\n{}",
            upstar_lang::help::wrap(
                &best_moves
                    .iter()
                    .map(|text| text.trim_start_matches("draw "))
                    .collect::<Vec<_>>()
                    .join(", "),
                "  ",
                79
            )
        )
    }
}

pub(crate) fn headline(outcome: Outcome) -> String {
    format!("{} (outcome {outcome}).", verdict(outcome))
}

pub(crate) fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "Whoever starts wins",
        Outcome::Previous => "Whoever starts loses",
        Outcome::LeftDraw => "Left wins by starting, and otherwise it is a draw",
        Outcome::RightDraw => "Left loses by starting, and otherwise it is a draw",
        Outcome::DrawLeft => "Right loses by starting, and otherwise it is a draw",
        Outcome::DrawRight => "Right wins by starting, and otherwise it is a draw",
        _ => "It is a draw, whoever starts",
    }
}

impl Solution {
    fn left_out(&self) -> String {
        match self.stopped_by {
            Some(halt) => format!("left out, since {halt}"),
            None => "left out, since it costs too much (--exact insists)".into(),
        }
    }

    fn write_parts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.parts.len() < 2 {
            return self
                .advice
                .iter()
                .try_for_each(|advice| advice.write_temperature(f));
        }
        writeln!(f)?;
        for (number, part) in (1..).zip(&self.parts) {
            let value = part
                .value
                .clone()
                .or_else(|| (self.ending == Ending::Normal).then(|| self.left_out()));
            writeln!(
                f,
                "Part {number}: {}",
                part.label
                    .iter()
                    .cloned()
                    .chain(value)
                    .collect::<Vec<_>>()
                    .join(" = ")
            )?;
        }
        self.advice
            .iter()
            .try_for_each(|advice| advice.write_ranking(f))
    }

    fn wins(&self, player: Player) -> Option<bool> {
        self.outcome
            .map(|outcome| outcome.wins_moving_first(player))
            .or_else(|| self.advice.as_ref()?.wins[player])
    }

    /// The one move that is shown where there is no list of winning ones, and what to say of it. A
    /// player who is lost may still care about the score.
    fn single_move(&self, player: Player) -> Option<(&MoveReport, String)> {
        if let Some(made) = &self.examples[player] {
            return Some((made, "This is one that wins:".into()));
        }
        let advice = self.advice.as_ref()?;
        let is_lost = self.wins(player) == Some(false);
        let is_wanted = if is_lost {
            advice.is_hot() && self.value.as_deref() != Some("0")
        } else {
            self.winning.is_none()
        };
        let method = if advice.is_hot() {
            "thermographic play"
        } else {
            "atomic weight"
        };
        let words = format!(
            "Recommended for {}{} by {method}, and not proved best:",
            player.name(),
            if is_lost { "'s score" } else { "" }
        );
        Some((
            advice.recommended[player].as_ref().filter(|_| is_wanted)?,
            words,
        ))
    }

    fn write_moves(&self, f: &mut Formatter<'_>, player: Player) -> fmt::Result {
        let name = player.name();
        write!(f, "\nIf {name} starts, ")?;
        match (self.wins(player), &self.winning) {
            _ if self
                .outcome
                .is_some_and(|outcome| outcome.winner(player).is_none()) =>
            {
                return self.write_list(f, "it is a draw", &self.drawing[player]);
            }
            (Some(true), Some(winning))
                if winning[player]
                    .iter()
                    .any(|made| made.progress != Progress::Nearer) =>
            {
                writeln!(f, "{name} wins.")?;
                return self.write_by_progress(f, &winning[player]);
            }
            (Some(true), Some(winning)) => {
                return self.write_list(f, &format!("{name} wins"), &winning[player]);
            }
            (Some(true), None) if self.stopped_by.is_some() => {
                writeln!(f, "{name} wins. The list of moves is {}.", self.left_out())?
            }
            (Some(true), None) => writeln!(
                f,
                "{name} wins. Listing all the winning moves would cost too much."
            )?,
            (Some(false), _) => writeln!(f, "{} wins.", player.opponent().name())?,
            (None, _) => writeln!(f, "the winner is not known.")?,
        }
        let Some((made, words)) = self.single_move(player) else {
            return Ok(());
        };
        writeln!(f, "{words}")?;
        gallery::write(f, &[self.card(made, true)])
    }

    fn write_list(&self, f: &mut Formatter<'_>, result: &str, moves: &[MoveReport]) -> fmt::Result {
        match moves.len() {
            0 if self.ending == Ending::Goal && self.winning.is_some() => {
                writeln!(f, "{result}, since the game is over.")?
            }
            0 if self.ending == Ending::Goal => writeln!(f, "{result}.")?,
            0 => writeln!(f, "{result}, having no move.")?,
            1 => writeln!(f, "{result}, with this move only:")?,
            count => writeln!(f, "{result}, with any of these {count} moves:")?,
        }
        self.write_cards(f, moves)
    }

    /// The winning moves of a loopy game, of which some may only keep the win.
    fn write_by_progress(&self, f: &mut Formatter<'_>, moves: &[MoveReport]) -> fmt::Result {
        for (index, alike) in moves.chunk_by(|a, b| a.progress == b.progress).enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            let subject = if alike.len() == 1 {
                "This move"
            } else {
                "Each of these moves"
            };
            let effect = match alike[0].progress {
                Progress::Nearer => "brings the win nearer",
                Progress::Unknown => {
                    "keeps the win, but the sum is too large to tell if it brings it nearer"
                }
                Progress::NoNearer => "keeps the win, but brings it no nearer",
            };
            writeln!(f, "{gap}{subject} {effect}:")?;
            self.write_cards(f, alike)?;
        }
        Ok(())
    }

    fn write_cards(&self, f: &mut Formatter<'_>, moves: &[MoveReport]) -> fmt::Result {
        let (boards, listed) = if self.style.shorten_at.is_some() {
            (TERMINAL_BOARDS, TERMINAL_MOVES)
        } else {
            (usize::MAX, usize::MAX)
        };
        let shown = &moves[..moves.len().min(listed)];
        let is_plain = |made: &MoveReport| !matches!(made.change, Change::Squares(_));
        for in_part in shown.chunk_by(|a, b| a.part == b.part || (is_plain(a) && is_plain(b))) {
            let card = |(index, made)| self.card(made, index < boards);
            gallery::write(f, &in_part.iter().enumerate().map(card).collect::<Vec<_>>())?;
        }
        match moves.len() - shown.len() {
            0 => Ok(()),
            more => writeln!(
                f,
                "  … and {more} more (redirect the output to get them all)"
            ),
        }
    }

    fn card(&self, made: &MoveReport, with_board: bool) -> Card {
        match (self.parts[made.part].diagram.as_deref(), &made.change) {
            (Some(Diagram::Board(board)), Change::Squares(marks)) if with_board => {
                Card::with_board(&made.text, board, marks)
            }
            (_, Change::Heap { from, to }) if to.len() < 2 && made.text.contains("take") => {
                Card::plain(format!(
                    "{} (from {from} to {})",
                    made.text,
                    to.first().unwrap_or(&0)
                ))
            }
            (_, Change::Whole(Diagram::Heaps(heaps))) if !made.text.contains("leave") => {
                Card::plain(format!(
                    "{} (leaving {})",
                    made.text,
                    heaps
                        .iter()
                        .map(u64::to_string)
                        .collect::<Vec<_>>()
                        .join(", ")
                ))
            }
            _ => Card::plain(made.text.clone()),
        }
    }

    fn write_legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let winning = || {
            self.winning
                .iter()
                .chain([&self.drawing])
                .flat_map(|moves| moves.0.iter().flatten())
        };
        let moves = || {
            winning().chain(
                Player::BOTH
                    .into_iter()
                    .filter_map(|player| Some(self.single_move(player)?.0)),
            )
        };
        let shows = |is_wanted: fn(Mark) -> bool| {
            moves().any(|made| matches!(&made.change, Change::Squares(marks) if marks.iter().any(|&(_, mark)| is_wanted(mark))))
        };
        let meanings = [
            (
                shows(|mark| matches!(mark, Mark::Cover(_) | Mark::To(_) | Mark::Put(_))),
                "capitals mark where a move lands",
            ),
            (
                shows(|mark| matches!(mark, Mark::From | Mark::Take)),
                "- marks a piece that has gone",
            ),
            (
                shows(|mark| mark == Mark::Block),
                "* marks a square that goes out of play",
            ),
        ];
        let legend: Vec<&str> = meanings
            .iter()
            .filter(|(shown, _)| *shown)
            .map(|(_, meaning)| *meaning)
            .collect();
        if !legend.is_empty() {
            writeln!(f, "\nOn the boards, {}.", legend.join(", "))?;
        }
        if moves().any(|made| self.parts[made.part].negated) {
            writeln!(
                f,
                "In a subtracted part, each player makes the other's moves."
            )?;
        }
        Ok(())
    }
}
