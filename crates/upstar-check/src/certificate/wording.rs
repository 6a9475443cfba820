//! A claim as the calculator would spell it. Nothing here takes part in a proof.

use std::collections::{BTreeSet, HashMap};

use super::heaps::Pattern;
use super::values::Value;
use super::{Checker, Claim, Ending, Result};
use crate::Game;
use crate::rules::heaps::Code;

/// A value with a longer text is named by its place in the table.
const LONGEST: usize = 4000;

const NAMED: [(&str, &str); 6] = [
    ("takes 1:[3]", "nim"),
    ("takes 1:7 2:7", "kayles"),
    ("takes 0:4 1:[3]", "lasker"),
    ("takes 0:4!", "grundy"),
    ("takes 2:7", "dawsons_kayles"),
    ("takes 1:1 2:3 3:7", "dawsons_chess"),
];

/// A value's text. A number is also known as a multiple of 2⁻⁶⁴, and a nimber by its size.
#[derive(Clone)]
struct Spelling {
    text: String,
    number: Option<i128>,
    nimber: Option<usize>,
}

pub(super) struct Wording<'a> {
    checker: &'a Checker,
    spellings: HashMap<Game, Option<Spelling>>,
    /// The rulesets that have no name in the calculator.
    unnamed: BTreeSet<usize>,
}

/// The calculator's name for a heap game, if it has one.
fn heap_game(name: &str) -> Option<String> {
    let code = Code::read(name).filter(|code| code.parts.is_empty() && !code.halves && !code.overshoots)?;
    if let Some((_, named)) = NAMED.iter().find(|(known, _)| *known == name) {
        return Some(named.to_string());
    } else if code.cycle.is_none() && code.digits.values().all(|&digit| digit == 3) {
        return Some(format!("subtraction({:?})", Vec::from_iter(code.digits.keys())));
    }
    octal(&code).map(|code| format!("octal({code})"))
}

fn octal(code: &Code) -> Option<String> {
    let digit = |digit: u32| format!("{:X}{}", digit & 15, if digit >= 16 { "!" } else { "" });
    let last = Some(code.cycle.as_ref().map_or(code.last_take(), |(start, _)| start - 1))
        .filter(|&last| last < 100)?;
    let digits: String = (1..=last).map(|take| digit(code.digit(take))).collect();
    let cycle = code
        .cycle
        .as_ref()
        .map(|(_, digits)| format!("[{}]", digits.iter().copied().map(digit).collect::<String>()));
    Some(format!("\"{}.{digits}{}\"", digit(code.digit(0)), cycle.unwrap_or_default()))
        .filter(|_| code.parts.is_empty() && !code.halves && !code.overshoots)
}

/// A position of named rules.
fn position(name: &str, text: &str) -> Option<String> {
    let (numbers, rows) = (text.replace(' ', ", "), text.split('|').collect::<Vec<_>>());
    let is_blank = !text.is_empty() && rows.iter().all(|row| *row == ".".repeat(rows[0].len()));
    let board = if is_blank { format!("{}, {}", rows.len(), rows[0].len()) } else { format!("\"{text}\"") };
    Some(match name.split_once(' ').unwrap_or((name, "")) {
        (change @ ("impartial" | "all_small"), inner) if !text.contains(" + ") => {
            format!("{change}({})", position(inner, text)?)
        }
        ("takes", _) => match name.split_once(" / ") {
            Some((left, right)) => format!(
                "partizan_octal({}, {})({text})",
                octal(&Code::read(left)?)?,
                octal(&Code::read(right)?)?
            ),
            None => format!("{}({text})", heap_game(name)?),
        },
        ("domineering" | "cram" | "nogo" | "chomp" | "hex", "") => format!("{name}({board})"),
        ("in_a_row", length) => format!("in_a_row({length}, {board})"),
        ("cutcake" | "maundy_cake" | "wythoff" | "staircase_nim", "") => format!("{name}({numbers})"),
        ("fibonacci_nim", "") => {
            format!("{name}({})", text.strip_suffix(" 0").map_or(text.replace(' ', ", last="), String::from))
        }
        ("moore_nim", most) => format!("moore_nim([{numbers}], {most})"),
        ("token", graph) => format!("token(\"{} {text}\", {text})", graph.replace('-', ">")),
        ("dawson_pawns", "compulsory") => format!("dawson_pawns(\"{text}\", compulsory=true)"),
        ("turning_turtles" | "mock_turtles" | "ruler", "") => {
            format!("{name}(\"{}\")", text.replace('e', "H").replace('.', "T"))
        }
        ("file" | "impartial" | "all_small", _) | ("konane", "opening") => return None,
        _ => format!("{name}(\"{text}\")"),
    })
}

impl<'a> Wording<'a> {
    pub(super) fn new(checker: &'a Checker) -> Self {
        Wording { checker, spellings: HashMap::new(), unnamed: BTreeSet::new() }
    }

    fn spelling(&mut self, g: Game) -> Option<Spelling> {
        if !self.spellings.contains_key(&g) {
            let spelling = self.spell(g).filter(|spelling| spelling.text.len() <= LONGEST);
            self.spellings.insert(g, spelling);
        }
        self.spellings[&g].clone()
    }

    fn spell(&mut self, g: Game) -> Option<Spelling> {
        const ONE: i128 = 1 << 64;
        let forms = &self.checker.values.forms;
        let [left, right] = [forms.left(g), forms.right(g)]
            .map(|side| side.into_iter().map(|option| self.spelling(option)).collect::<Option<Vec<_>>>());
        let (left, right) = (left?, right?);
        let numbers = |side: &[Spelling]| side.iter().map(|option| option.number).collect::<Vec<_>>();
        let number = match (&numbers(&left)[..], &numbers(&right)[..]) {
            ([], []) => Some(0),
            (&[Some(below)], []) if below >= 0 && below % ONE == 0 => Some(below + ONE),
            ([], &[Some(above)]) if above <= 0 && above % ONE == 0 => Some(above - ONE),
            (&[Some(below)], &[Some(above)])
                if (2..=ONE).contains(&(above - below))
                    && (above - below).count_ones() == 1
                    && below % (above - below) == 0 =>
            {
                Some((below + above) / 2)
            }
            _ => None,
        };
        let is_nimber = forms.left(g) == forms.right(g)
            && (0..left.len()).all(|size| left.iter().any(|option| option.nimber == Some(size)));
        let list = |side: &[Spelling]| side.iter().map(|option| &*option.text).collect::<Vec<_>>().join(",");
        let text = match number {
            Some(number) if number % ONE == 0 => (number / ONE).to_string(),
            Some(number) => {
                format!("{}/{}", number >> number.trailing_zeros(), ONE >> number.trailing_zeros())
            }
            None if is_nimber => nimber(left.len() as u64),
            None => match (&*list(&left), &*list(&right)) {
                ("0", "*") => "^".into(),
                ("*", "0") => "v".into(),
                (one, other) if one == other && numbers(&left).len() == 1 && left[0].number.is_some() => {
                    format!("{one}*")
                }
                (left, right) => format!("{{{left}|{right}}}"),
            },
        };
        Some(Spelling { text, number, nimber: is_nimber.then_some(left.len()) })
    }

    fn value_text(&mut self, word: &str) -> Result<String> {
        Ok(match self.checker.values.read(word)? {
            Value::Nimber(size) => nimber(size),
            Value::Form(g) => self.spelling(g).map_or(word.into(), |spelling| spelling.text),
        })
    }

    fn sum(&mut self, words: &[&str]) -> Result<String> {
        let mut sum = String::new();
        for word in words {
            let text = if word.starts_with(['*', 'g']) {
                self.value_text(word)?
            } else {
                let term = self.checker.term(word)?;
                position(&self.checker.rulesets[term.ruleset].name, &term.text)
                    .unwrap_or_else(|| format!("{}(\"{}\")", self.alias(term.ruleset), term.text))
            };
            let sign =
                [["", "-"], [" + ", " - "]][usize::from(!sum.is_empty())][usize::from(word.starts_with('-'))];
            sum = sum + sign + &text;
        }
        Ok(self.under_ending(sum))
    }

    fn alias(&mut self, ruleset: usize) -> String {
        self.unnamed.insert(ruleset);
        format!("rules{}", ruleset + 1)
    }

    fn under_ending(&self, game: String) -> String {
        if self.checker.ending == Ending::Misere { format!("misere({game})") } else { game }
    }

    fn claim(&self, statement: String, meaning: Option<String>) -> Claim {
        let mut notes = Vec::from_iter(meaning);
        for &index in &self.unnamed {
            let ruleset = &self.checker.rulesets[index];
            notes.push(format!(
                "rules{} is `{}`{}",
                index + 1,
                ruleset.name,
                if ruleset.lines.is_empty() { "." } else { ", with these lines:" }
            ));
            notes.extend(ruleset.lines.iter().map(|line| format!("  {line}")));
        }
        // A certificate may come from anywhere, and a terminal obeys control characters.
        let shown = |text: &String| text.replace(char::is_control, "?");
        Claim { statement: shown(&statement), notes: notes.iter().map(shown).collect() }
    }

    pub(super) fn period(mut self, ruleset: usize, Pattern { start, period, saltus }: Pattern) -> Claim {
        let game = heap_game(&self.checker.rulesets[ruleset].name).unwrap_or_else(|| self.alias(ruleset));
        let rise = if saltus == 0 {
            "the same nim value as".into()
        } else {
            format!("a nim value {saltus} more than")
        };
        let meaning = format!(
            "For every n from {start} on, heap n + {period} has {rise} heap n. No shorter period and no earlier start will do."
        );
        self.claim(format!("period({}) = {period}", self.under_ending(game)), Some(meaning))
    }

    pub(super) fn winners(mut self, terms: &[&str], left_first: &str, right_first: &str) -> Result<Claim> {
        let letter = |result: &str| result[..1].to_uppercase();
        let (first, outcome) = match (left_first, right_first) {
            ("?", "?") => return Err("nothing is claimed".into()),
            (result, "?") => (", left", letter(result)),
            ("?", result) => (", right", letter(result)),
            ("left", "right") => ("", "N".into()),
            ("right", "left") => ("", "P".into()),
            _ if left_first == right_first => ("", letter(left_first)),
            _ => ("", letter(left_first) + &letter(right_first)),
        };
        let sentence = |(first, result)| match result {
            "?" => None,
            "draw" => Some(format!("If {first} starts, it is a draw.")),
            _ => Some(format!("If {first} starts, {}{} wins.", letter(result), &result[1..])),
        };
        let meaning: Vec<String> =
            [("Left", left_first), ("Right", right_first)].into_iter().filter_map(sentence).collect();
        let statement = format!("outcome({}{first}) = {outcome}", self.sum(terms)?);
        Ok(self.claim(statement, Some(meaning.join(" "))))
    }

    pub(super) fn value(mut self, terms: &[&str], kind: &str, value: &str) -> Result<Claim> {
        let text = if kind == "value" { self.value_text(value)? } else { value[1..].into() };
        let statement = format!("{kind}({}) = {text}", self.sum(terms)?);
        Ok(self.claim(
            statement,
            text.starts_with('g')
                .then(|| format!("{text} is that game of the certificate's table; it is too long to print.")),
        ))
    }
}

fn nimber(size: u64) -> String {
    match size {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{size}"),
    }
}
