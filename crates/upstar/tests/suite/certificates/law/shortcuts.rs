//! Claims that lean on a rule of version 4, whether or not it applies.
//!
//! The lines above each claim are true. The claim itself is a guess, so only the checker's strictness
//! keeps the false ones out.

use upstar_check::Side;
use upstar_check::rules::Board;

use super::choices::Choices;
use super::forger::{Abandoned, Aim, Forger, Result, Sum, Term};

/// `left ?`, `? right` and the like.
pub fn any_winner(choices: &mut Choices) -> &'static str {
    choices.pick(&["left ?", "right ?", "? left", "? right"])
}

fn rows(text: &str) -> Vec<Vec<char>> {
    text.split('|').map(|row| row.chars().collect()).collect()
}

fn text(rows: &[Vec<char>]) -> String {
    Vec::from_iter(rows.iter().map(String::from_iter)).join("|")
}

fn transposed(rows: &[Vec<char>]) -> Vec<Vec<char>> {
    let column = |index| Vec::from_iter(rows.iter().filter_map(|row| row.get(index).copied()));
    (0..rows[0].len().max(1)).map(column).collect()
}

/// A board that is turned, reflected or recoloured, whatever its rules make of that.
fn any_image(board: &str, choices: &mut Choices) -> String {
    let mut image = rows(board);
    if choices.one_in(2) {
        image = transposed(&image);
    }
    if choices.one_in(2) {
        image.reverse();
    }
    if choices.one_in(2) {
        for letter in image.iter_mut().flatten() {
            let sides = Side::BOTH.map(Board::pieces);
            *letter = sides
                .iter()
                .find(|(own, _)| own == letter)
                .map_or(*letter, |&(_, other)| other);
        }
    }
    text(&image)
}

impl Forger<'_> {
    pub fn shortcut(&mut self, term: &Term, choices: &mut Choices) -> Result<String> {
        match choices.below(6) {
            0 => self.by_an_image(term, choices),
            1 => self.by_pairing(term, choices),
            2 => self.by_a_half_turn(term),
            3 => self.by_cuts(term, choices),
            _ => self.by_a_lemma(term, choices),
        }
    }

    fn with_text(&self, term: &Term, text: &str) -> Result<Term> {
        let position = self.rulesets[term.ruleset].position(text, self.meter)?;
        Ok(Term { position, ..*term })
    }

    fn prove_values(&mut self, term: &Term) -> Result<String> {
        let parts = self.parts(term, std::slice::from_ref(&term.position))?;
        let zero = self.forms.zero();
        let value = self.total(zero, &parts, 0)?;
        Ok(self.value_name(value))
    }

    fn by_an_image(&mut self, term: &Term, choices: &mut Choices) -> Result<String> {
        let value = self.prove_values(term)?;
        let mut image = self.with_text(term, &any_image(term.position.text(), choices))?;
        image.negated = choices.one_in(2);
        Ok(format!(
            "claim value {value} of {} by . .",
            self.term_name(&image)
        ))
    }

    fn by_pairing(&mut self, term: &Term, choices: &mut Choices) -> Result<String> {
        let mut image = self.with_text(term, &any_image(term.position.text(), choices))?;
        image.negated = choices.one_in(2);
        let names = [term, &image].map(|term| self.term_name(term)).join(" ");
        Ok(format!("claim winners right left of {names} by . ."))
    }

    fn by_a_half_turn(&mut self, term: &Term) -> Result<String> {
        let mut letters = Vec::from_iter(term.position.text().chars());
        for index in 0..letters.len() / 2 {
            letters[index] = letters[letters.len() - 1 - index];
        }
        let symmetric = self.with_text(term, &String::from_iter(letters))?;
        Ok(format!(
            "claim value *0 of {} by . .",
            self.term_name(&symmetric)
        ))
    }

    /// Every band of rows and of columns gets its value, so that any cut might do.
    pub fn by_cuts(&mut self, term: &Term, choices: &mut Choices) -> Result<String> {
        let whole = std::slice::from_ref(&term.position);
        let [part] = &self.parts(term, whole)?[..] else {
            return Err(Abandoned);
        };
        let line = 1 + choices.below(2);
        let board = rows(part.position.text());
        for is_across in [true, false] {
            let lines = if is_across {
                board.clone()
            } else {
                transposed(&board)
            };
            let (first, rest) = lines.split_at(line.min(lines.len()));
            for band in [first, rest].into_iter().filter(|band| !band.is_empty()) {
                let band = if is_across {
                    band.into()
                } else {
                    transposed(band)
                };
                let band = self.with_text(part, &text(&band))?;
                self.prove_values(&band)?;
            }
        }
        let value = self.random_value(choices);
        let names = format!("{} {}", self.term_name(part), self.value_name(value));
        Ok(format!(
            "claim winners {} of {names} by /1.{line}",
            any_winner(choices)
        ))
    }

    /// A true lemma is used swapped, with no move before it, with another value, or for a value.
    fn by_a_lemma(&mut self, term: &Term, choices: &mut Choices) -> Result<String> {
        let terms = self.parts(term, std::slice::from_ref(&term.position))?;
        let value = self.random_value(choices);
        let sum = Sum { terms, value };
        let mut reasons = Vec::new();
        for side in Side::BOTH {
            if let Some(label) = self.hold(&sum, Aim::win(side), 0)? {
                reasons.extend([format!("{label}"), format!("-{label}")]);
            }
        }
        if reasons.is_empty() {
            return Err(Abandoned);
        }
        let other = [value, self.forms.neg(value), self.random_value(choices)];
        let other = self.value_name(choices.pick(&other));
        let name = self.term_name(&Term {
            negated: choices.one_in(2),
            ..term.clone()
        });
        let [first, second] = [(); 2].map(|()| choices.pick(&reasons));
        if choices.one_in(3) {
            let position = name.trim_start_matches('-');
            let line = format!("value {position} = {other} by {first} {second}");
            self.script.lines.push(line);
            return Ok(format!("claim value {other} of {position} by . ."));
        }
        let winner = any_winner(choices);
        Ok(format!(
            "claim winners {winner} of {name} {other} by {first}"
        ))
    }
}
