//! How a form or a position comes to its value, step by step.

use std::fmt;

use serde_json::{Value as Json, json};
use upstar_solve::{Form, FormNode, Position, Simplification, Solver, Step};
use upstar_value::{ByPlayer, Notation, Player, Value};

use crate::show::value_text;
use crate::{Error, Result, Style};

/// The working, one line to a step.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    lines: Vec<Line>,
    value: String,
}

#[derive(Clone, Debug)]
struct Line {
    /// `move`, `form`, `dominated`, `reversed`, `simplicity` or `canonical`.
    rule: &'static str,
    text: String,
    /// The form or the value that stands after it.
    result: String,
}

struct Narrator<'a, 's> {
    solver: &'a mut Solver<'s>,
    style: Style,
    lines: Vec<Line>,
    bytes: u64,
}

impl Steps {
    pub fn new(solver: &mut Solver, position: &Position, style: Style) -> Result<Steps> {
        let mut narrator = Narrator {
            solver,
            style,
            lines: Vec::new(),
            bytes: 0,
        };
        let value = match position.as_form() {
            Some(form) if matches!(form.node(form.root()), FormNode::Braces(_)) => {
                narrator.form(form)?
            }
            _ if position.is_bare() && position.parts.len() == 1 => {
                let error = Error::input("this is a value, so it is already simplified");
                return Err(error
                    .with_hint("give a position, or a form as written, like form(\"{0,1|3}\")"));
            }
            _ => narrator.position(position)?,
        };
        Ok(Steps {
            value: narrator.text(value)?,
            lines: narrator.lines,
        })
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    /// Each step as a sentence.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    /// The working as one line of JSON.
    pub fn to_json(&self) -> String {
        let steps: Json = self
            .lines
            .iter()
            .map(|line| json!({"rule": line.rule, "text": line.text, "result": line.result}))
            .collect();
        json!({"value": self.value, "steps": steps}).to_string()
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.lines.iter().enumerate() {
            match line.rule {
                "form" => writeln!(f, "{}{}", if index > 0 { "\n" } else { "" }, line.text)?,
                "move" => writeln!(f, "{}", line.text)?,
                "dominated" | "reversed" => {
                    writeln!(f, "  {} This leaves {}.", line.text, line.result)?
                }
                _ => writeln!(f, "  {}", line.text)?,
            }
        }
        writeln!(f, "\nValue: {}", self.value)
    }
}

impl Narrator<'_, '_> {
    fn text(&mut self, g: Value) -> Result<String> {
        Ok(value_text(self.solver, g, self.style)?)
    }

    fn list(&mut self, values: &[Value], separator: &str) -> Result<String> {
        Ok(values
            .iter()
            .map(|&g| self.text(g))
            .collect::<Result<Vec<_>>>()?
            .join(separator))
    }

    fn braces(&mut self, ByPlayer([left, right]): &ByPlayer<Vec<Value>>) -> Result<String> {
        let ([open, close], bar) = (self.style.notation.braces(), self.style.notation.bars(1));
        Ok(format!(
            "{open}{}{bar}{}{close}",
            self.list(left, ",")?,
            self.list(right, ",")?
        ))
    }

    fn say(&mut self, rule: &'static str, text: String, result: String) -> Result<()> {
        self.bytes += (text.len() + result.len()) as u64;
        if self.bytes > upstar_value::Limit::MAX_TEXT.min(self.solver.budget().memory() as u64 / 4)
        {
            return Err(Error::too_large(
                "the steps of this game are too long to write out",
            ));
        }
        self.lines.push(Line { rule, text, result });
        Ok(())
    }

    /// Inner braces come first, each distinct one once, so that every option is a value when it is used.
    fn form(&mut self, form: &Form) -> Result<Value> {
        let mut done = rustc_hash::FxHashSet::default();
        for node in 0..=form.root() {
            let FormNode::Braces(options) = form.node(node) else {
                continue;
            };
            let options = ByPlayer::from_fn(|player| {
                options[player]
                    .iter()
                    .map(|&option| form.value(option))
                    .collect::<Vec<_>>()
            });
            if done.insert(options.clone()) || node == form.root() {
                self.simplify(options, node == form.root())?;
            }
        }
        Ok(form.value(form.root()))
    }

    fn position(&mut self, position: &Position) -> Result<Value> {
        let mut options: ByPlayer<Vec<Value>> = ByPlayer::default();
        for player in Player::BOTH {
            for play in position.moves(self.solver, player)? {
                let value = play.result(position).value(self.solver)?;
                let (words, text) = (
                    play.text(self.solver, position, self.style.notation)?,
                    self.text(value)?,
                );
                self.say(
                    "move",
                    format!("{}: {words} leaves {text}.", player.name()),
                    text,
                )?;
                if !options[player].contains(&value) {
                    options[player].push(value);
                }
            }
        }
        self.simplify(options, true)
    }

    fn simplify(&mut self, options: ByPlayer<Vec<Value>>, is_whole: bool) -> Result<Value> {
        let Simplification {
            start,
            steps,
            value,
        } = Simplification::new(self.solver, options)?;
        let (mut form, name) = (self.braces(&start)?, self.text(value)?);
        if steps.is_empty() && form == name && !is_whole {
            return Ok(value);
        }
        self.say(
            "form",
            format!(
                "{} {form}.",
                if is_whole {
                    "The game is"
                } else {
                    "Inside it is"
                }
            ),
            form.clone(),
        )?;
        for (step, options) in &steps {
            form = self.braces(options)?;
            match step {
                Step::Simplicity => {
                    self.say("simplicity", simplicity(options, &name), name.clone())?
                }
                Step::Dominated { player, option, by } => {
                    let text = self.dominated(*player, *option, *by)?;
                    self.say("dominated", text, form.clone())?;
                }
                Step::Reversed {
                    player,
                    option,
                    through,
                    replacements,
                } => {
                    let text = self.reversed(*player, *option, *through, replacements)?;
                    self.say("reversed", text, form.clone())?;
                }
            }
        }
        if !value.is_number() {
            let spelling = if form == name {
                String::new()
            } else {
                format!(", and is written {name}")
            };
            self.say(
                "canonical",
                format!("Nothing is dominated or reversible, so {form} is canonical{spelling}."),
                name,
            )?;
        }
        Ok(value)
    }

    fn relation(&self, player: Player) -> &'static str {
        match self.style.notation {
            Notation::Unicode => player.pick("≥", "≤"),
            Notation::Latex => player.pick("\\geq", "\\leq"),
            _ => player.pick(">=", "<="),
        }
    }

    fn dominated(&mut self, player: Player, option: Value, by: Value) -> Result<String> {
        let (name, worse, better) = (player.name(), self.text(option)?, self.text(by)?);
        Ok(match option == by {
            true => format!("{name}'s option {worse} is there twice."),
            false => format!(
                "{name}'s option {worse} is dominated by {better}, since {better} {} {worse}.",
                self.relation(player)
            ),
        })
    }

    fn reversed(
        &mut self,
        player: Player,
        option: Value,
        through: Value,
        replacements: &[Value],
    ) -> Result<String> {
        let (name, opponent, reply) = (player.name(), player.opponent(), self.text(through)?);
        let fate = match replacements {
            [] => format!("{name} has no move from {reply}, so the option goes"),
            _ => format!(
                "It is replaced by {name}'s moves from {reply}: {}",
                self.list(replacements, " and ")?
            ),
        };
        let reason = format!(
            "{} can answer with {reply}, and {reply} {} the game",
            opponent.name(),
            self.relation(opponent)
        );
        Ok(format!(
            "{name}'s option {} reverses through {reply}: {reason}. {fate}.",
            self.text(option)?
        ))
    }
}

fn simplicity(options: &ByPlayer<Vec<Value>>, number: &str) -> String {
    let condition = match options.0.each_ref().map(Vec::is_empty) {
        [true, true] => return "Neither player can move, so this is 0.".into(),
        [false, true] => "above or confused with Left's options",
        [true, false] => "below or confused with Right's options",
        [false, false] => {
            "above or confused with Left's options, and below or confused with Right's"
        }
    };
    format!("The simplicity rule: {number} is the simplest number that is {condition}.")
}
