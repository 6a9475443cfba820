//! A solution in plain words.

use std::fmt::{self, Formatter};

use upstar_rules::{Change, Diagram, Mark};
use upstar_value::{Outcome, Player};

use super::gallery::{self, Card};
use super::solution::{MoveReport, Solution};

/// On a terminal, further moves are listed without their boards.
const TERMINAL_BOARDS: usize = 12;
/// On a terminal, further moves are only counted.
const TERMINAL_MOVES: usize = 200;

const LEFT_OUT: &str = "left out, since it costs too much (--exact insists)";

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.outcome {
            Some(outcome) => writeln!(f, "{} (outcome {outcome}).", verdict(outcome))?,
            None => writeln!(
                f,
                "The winner is not known: this sum is too large to solve quickly (--exact insists)."
            )?,
        }
        if self.outcome.is_some() {
            writeln!(f, "Value: {}", self.value.as_deref().unwrap_or(LEFT_OUT))?;
        }
        self.write_parts(f)?;
        if let Some(outcome) = self.outcome {
            Player::BOTH.into_iter().try_for_each(|player| self.write_moves(f, player, outcome))?;
        }
        self.write_legend(f)
    }
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "Whoever starts wins",
        _ => "Whoever starts loses",
    }
}

impl Solution {
    fn write_parts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.parts.len() < 2 {
            return Ok(());
        }
        writeln!(f)?;
        for (number, part) in (1..).zip(&self.parts) {
            let label = part.label.as_ref().map(|label| format!("{label} = ")).unwrap_or_default();
            writeln!(f, "Part {number}: {label}{}", part.value.as_deref().unwrap_or(LEFT_OUT))?;
        }
        Ok(())
    }

    fn write_moves(&self, f: &mut Formatter<'_>, player: Player, outcome: Outcome) -> fmt::Result {
        let name = player.name();
        write!(f, "\nIf {name} starts, ")?;
        if !outcome.wins_moving_first(player) {
            return writeln!(f, "{} wins.", player.opponent().name());
        }
        let Some(moves) = self.winning.as_ref().map(|winning| &winning[player]) else {
            return writeln!(f, "{name} wins. The list of moves is {LEFT_OUT}.");
        };
        match moves.len() {
            1 => writeln!(f, "{name} wins, with this move only:")?,
            count => writeln!(f, "{name} wins, with any of these {count} moves:")?,
        }
        let (boards, listed) = if self.style.shorten_at.is_some() {
            (TERMINAL_BOARDS, TERMINAL_MOVES)
        } else {
            (usize::MAX, usize::MAX)
        };
        let shown = &moves[..moves.len().min(listed)];
        for in_part in shown.chunk_by(|a, b| a.part == b.part) {
            let card = |(index, made)| self.card(made, player, index < boards);
            gallery::write(f, &in_part.iter().enumerate().map(card).collect::<Vec<_>>())?;
        }
        match moves.len() - shown.len() {
            0 => Ok(()),
            more => writeln!(f, "  … and {more} more (redirect the output to get them all)"),
        }
    }

    fn card(&self, made: &MoveReport, player: Player, with_board: bool) -> Card {
        let part = &self.parts[made.part];
        let mover = if part.negated { player.opponent() } else { player };
        match (part.diagram.as_deref(), &made.change) {
            (Some(Diagram::Board(board)), Change::Squares(marks)) if with_board => {
                Card::with_board(&made.text, board, marks, mover)
            }
            (_, Change::Heap { from, to }) if to.len() < 2 => {
                Card::plain(format!("{} (from {from} to {})", made.text, to.first().unwrap_or(&0)))
            }
            _ => Card::plain(made.text.clone()),
        }
    }

    fn write_legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let moves = || self.winning.iter().flat_map(|winning| winning.0.iter().flatten());
        let shows = |wanted: Mark| {
            moves().any(|made| matches!(&made.change, Change::Squares(marks) if marks.iter().any(|&(_, mark)| mark == wanted)))
        };
        let meanings = [
            (shows(Mark::Cover) || shows(Mark::To), "capitals mark where a move lands"),
            (shows(Mark::From), "- where it came from"),
            (shows(Mark::Arrow), "* the arrow"),
        ];
        let legend: Vec<&str> =
            meanings.iter().filter(|(shown, _)| *shown).map(|(_, meaning)| *meaning).collect();
        if !legend.is_empty() {
            writeln!(f, "\nOn the boards, {}.", legend.join(", "))?;
        }
        if moves().any(|made| self.parts[made.part].negated) {
            writeln!(f, "In a subtracted part, each player makes the other's moves.")?;
        }
        Ok(())
    }
}
