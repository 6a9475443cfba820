//! How a form or a position comes to its value, step by step.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;
use upstar_solve::{Form, FormNode, Position, Simplification, Solver, Step};
use upstar_value::{ByPlayer, Limit, Notation, Player, Value};

use crate::{Error, Result, Style};

/// The text may take at most this fraction of the memory limit, since it is copied on its way out.
const MEMORY_DIVISOR: u64 = 4;

/// The working, one line to a step.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Steps {
    value: String,
    #[serde(rename = "steps")]
    lines: Vec<Line>,
}

#[derive(Clone, Debug, Serialize)]
struct Line {
    rule: Rule,
    text: String,
    /// The form or the value that stands after it.
    result: String,
}

/// What a line of the working does.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Rule {
    /// It gives the value that a move of the position leaves.
    Move,
    /// It states a form that is about to be simplified.
    Form,
    /// It drops a dominated option.
    Dominated,
    /// It bypasses a reversible option.
    Reversed,
    /// It finds a number by the simplicity rule.
    Simplicity,
    /// It says that nothing more can be done.
    Canonical,
}

/// Where a pair of braces stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Outermost,
    Inner,
}

/// Puts the steps into words.
struct Narrator<'a, 's> {
    solver: &'a mut Solver<'s>,
    style: Style,
    lines: Vec<Line>,
    /// The length of all their texts.
    bytes: u64,
}

impl Steps {
    /// The steps of a form as it is written, or of a position from the values of its options.
    pub fn new(solver: &mut Solver, position: &Position, style: Style) -> Result<Steps> {
        let mut narrator = Narrator {
            solver,
            style,
            lines: Vec::new(),
            bytes: 0,
        };
        let value = match position.as_form() {
            Some(form) if matches!(form.node(form.root()), FormNode::Braces(_)) => {
                narrator.tell_form(form)?
            }
            _ if position.is_bare() && position.parts.len() == 1 => {
                let hint = "give a position, or a form as written, like form(\"{0,1|3}\")";
                let error = Error::input("this is a value, so it is already simplified");
                return Err(error.with_hint(hint));
            }
            _ => narrator.tell_position(position)?,
        };
        Ok(Steps {
            value: narrator.text(value)?,
            lines: narrator.lines,
        })
    }

    /// The text of the canonical value.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Each step as a sentence.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Line { rule, text, result }) in self.lines.iter().enumerate() {
            match rule {
                Rule::Form if index > 0 => writeln!(f, "\n{text}")?,
                Rule::Form | Rule::Move => writeln!(f, "{text}")?,
                Rule::Dominated | Rule::Reversed => writeln!(f, "  {text} This leaves {result}.")?,
                Rule::Simplicity | Rule::Canonical => writeln!(f, "  {text}")?,
            }
        }
        writeln!(f, "\nValue: {}", self.value)
    }
}

impl Narrator<'_, '_> {
    /// Inner braces come first, each distinct one once, so that every option is a value when it
    /// is used.
    fn tell_form(&mut self, form: &Form) -> Result<Value> {
        let mut told = FxHashSet::default();
        for node in 0..=form.root() {
            let FormNode::Braces(options) = form.node(node) else {
                continue;
            };
            let options: ByPlayer<Vec<Value>> = ByPlayer::from_fn(|player| {
                let nodes = options[player].iter();
                nodes.map(|&option| form.value(option)).collect()
            });
            if node == form.root() {
                self.tell_simplification(options, Nesting::Outermost)?;
            } else if told.insert(options.clone()) {
                self.tell_simplification(options, Nesting::Inner)?;
            }
        }
        Ok(form.value(form.root()))
    }

    fn tell_position(&mut self, position: &Position) -> Result<Value> {
        let mut options: ByPlayer<Vec<Value>> = ByPlayer::default();
        for player in Player::BOTH {
            for play in position.moves(self.solver, player)? {
                let value = play.result(position).value(self.solver)?;
                let words = play.text(self.solver, position, self.style.notation)?;
                let result = self.text(value)?;
                let sentence = format!("{}: {words} leaves {result}.", player.name());
                self.say(Rule::Move, sentence, result)?;
                if !options[player].contains(&value) {
                    options[player].push(value);
                }
            }
        }
        self.tell_simplification(options, Nesting::Outermost)
    }

    fn tell_simplification(
        &mut self,
        options: ByPlayer<Vec<Value>>,
        nesting: Nesting,
    ) -> Result<Value> {
        let Simplification {
            start,
            steps,
            value,
        } = Simplification::new(self.solver, options)?;
        let mut form = self.braces(&start)?;
        let name = self.text(value)?;
        let opening = match nesting {
            Nesting::Outermost => format!("The game is {form}."),
            // It is already written as its value is, so there is nothing to tell.
            Nesting::Inner if steps.is_empty() && form == name => return Ok(value),
            Nesting::Inner => format!("Inside it is {form}."),
        };
        self.say(Rule::Form, opening, form.clone())?;

        for (step, options) in &steps {
            form = self.braces(options)?;
            match step {
                Step::Simplicity => {
                    self.say(Rule::Simplicity, simplicity(options, &name), name.clone())?;
                }
                Step::Dominated { player, option, by } => {
                    let sentence = self.dominated(*player, *option, *by)?;
                    self.say(Rule::Dominated, sentence, form.clone())?;
                }
                Step::Reversed {
                    player,
                    option,
                    through,
                    replacements,
                } => {
                    let sentence = self.reversed(*player, *option, *through, replacements)?;
                    self.say(Rule::Reversed, sentence, form.clone())?;
                }
            }
        }

        if !value.is_number() {
            self.say(Rule::Canonical, canonical(&form, &name), name)?;
        }
        Ok(value)
    }

    fn say(&mut self, rule: Rule, text: String, result: String) -> Result<()> {
        self.bytes += (text.len() + result.len()) as u64;
        let affordable = self.solver.budget().memory() as u64 / MEMORY_DIVISOR;
        if self.bytes > Limit::MAX_TEXT.min(affordable) {
            return Err(Error::too_large(
                "the steps of this game are too long to write out",
            ));
        }
        self.lines.push(Line { rule, text, result });
        Ok(())
    }

    fn dominated(&mut self, player: Player, option: Value, by: Value) -> Result<String> {
        let name = player.name();
        let worse = self.text(option)?;
        if option == by {
            return Ok(format!("{name}'s option {worse} is there twice."));
        }
        let better = self.text(by)?;
        let relation = self.at_least_as_good(player);
        Ok(format!(
            "{name}'s option {worse} is dominated by {better}, since {better} {relation} {worse}."
        ))
    }

    fn reversed(
        &mut self,
        player: Player,
        option: Value,
        through: Value,
        replacements: &[Value],
    ) -> Result<String> {
        let name = player.name();
        let option = self.text(option)?;
        let reply = self.text(through)?;
        let opponent = player.opponent().name();
        let relation = self.at_least_as_good(player.opponent());
        let reason = format!("{opponent} can answer with {reply}, and {reply} {relation} the game");
        let fate = if replacements.is_empty() {
            format!("{name} has no move from {reply}, so the option goes")
        } else {
            let replacements = self.list(replacements, " and ")?;
            format!("It is replaced by {name}'s moves from {reply}: {replacements}")
        };
        Ok(format!(
            "{name}'s option {option} reverses through {reply}: {reason}. {fate}."
        ))
    }

    /// The sign that says "at least as good for this player as".
    fn at_least_as_good(&self, player: Player) -> &'static str {
        match self.style.notation {
            Notation::Unicode => player.pick("≥", "≤"),
            Notation::Latex => player.pick("\\geq", "\\leq"),
            _ => player.pick(">=", "<="),
        }
    }

    fn text(&mut self, value: Value) -> Result<String> {
        Ok(self.style.value_text(self.solver, value)?)
    }

    fn list(&mut self, values: &[Value], separator: &str) -> Result<String> {
        let texts = values.iter().map(|&value| self.text(value));
        Ok(texts.collect::<Result<Vec<_>>>()?.join(separator))
    }

    fn braces(&mut self, options: &ByPlayer<Vec<Value>>) -> Result<String> {
        let [open, close] = self.style.notation.braces();
        let bar = self.style.notation.bars(1);
        let left = self.list(&options[Player::Left], ",")?;
        let right = self.list(&options[Player::Right], ",")?;
        Ok(format!("{open}{left}{bar}{right}{close}"))
    }
}

fn simplicity(options: &ByPlayer<Vec<Value>>, number: &str) -> String {
    let condition = match (&options[Player::Left][..], &options[Player::Right][..]) {
        ([], []) => return "Neither player can move, so this is 0.".into(),
        (_, []) => "above or confused with Left's options",
        ([], _) => "below or confused with Right's options",
        _ => "above or confused with Left's options, and below or confused with Right's",
    };
    format!("The simplicity rule: {number} is the simplest number that is {condition}.")
}

fn canonical(form: &str, name: &str) -> String {
    let verdict = format!("Nothing is dominated or reversible, so {form} is canonical");
    if form == name {
        format!("{verdict}.")
    } else {
        format!("{verdict}, and is written {name}.")
    }
}
