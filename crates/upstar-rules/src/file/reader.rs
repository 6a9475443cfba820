//! The lines of a rule file, in their order.

use std::sync::Arc;

use upstar_value::{ByPlayer, Player};

use super::formula::{Kind, Meaning, Scope};
use super::line::{Line, Token};
use super::{Game, Rule, RuleFile, Rules, graph, grid, heaps, pattern};
use crate::grid::Image;
use crate::{Argument, Letters, Refusal};

const VERSION: i64 = 1;
const MOST_RULES: usize = 200;

enum Draft {
    Heaps(heaps::Program),
    /// Whether it is a strip, its letters, and its rules.
    Grid(bool, Letters, Rules<pattern::Phases>),
    Graph(Rules<graph::Action>),
}

struct Reader<'a> {
    given: &'a [(String, Argument)],
    settings: Vec<(String, Argument)>,
    scope: Scope,
    draft: Option<Draft>,
    rules: usize,
    /// How Right's rules follow from Left's.
    mirror: Option<Image>,
    has_right_rules: bool,
}

/// The lines that hold more than a comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Result<Line<'_>, Refusal>> {
    let all = (1..)
        .zip(text.split(['\n', '\r']))
        .map(|(number, text)| Line::new(number, text));
    all.filter(|line| line.as_ref().map_or(true, |line| line.peek().is_some()))
}

pub(super) fn read(text: &str, given: &[(String, Argument)]) -> Result<RuleFile, Refusal> {
    if text.len() > RuleFile::MAX_BYTES {
        return Err(Refusal::limit(format!(
            "a rule file has at most {} bytes",
            RuleFile::MAX_BYTES
        )));
    }
    let text = text.replace("\r\n", "\n");
    let mut lines = lines(&text);
    version(lines.next())?;
    let mut reader = Reader {
        given,
        settings: Vec::new(),
        scope: Scope::default(),
        draft: None,
        rules: 0,
        mirror: None,
        has_right_rules: false,
    };
    let (mut name, mut about, mut ending) = (None, None::<String>, None);
    let mut plain_text = Vec::new();
    for line in lines {
        let line = &mut line?;
        if line.takes("name") {
            name = Some(line.quoted("a name")?);
        } else if line.takes("about") {
            let more = line.quoted("words")?;
            about = Some(about.map_or(more.clone(), |about| format!("{about} {more}")));
        } else if line.takes("ending") {
            if ending
                .replace(line.one_of(&["normal", "misere"])?)
                .is_some()
            {
                return Err(line.refuse_last("the ending is given twice"));
            }
        } else {
            reader.statement(line)?;
            plain_text.extend(reader.respelled(line));
        }
        line.end()?;
    }
    if let Some((unknown, _)) = given.iter().find(|(name, _)| {
        reader
            .settings
            .iter()
            .all(|(known, _)| !known.eq_ignore_ascii_case(name))
    }) {
        let known: Vec<&str> = reader.settings.iter().map(|(name, _)| &**name).collect();
        let hint = (!known.is_empty()).then(|| format!("it has {}", known.join(", ")));
        return Err(Refusal {
            hint,
            ..Refusal::new(format!("this rule file has no parameter named {unknown}"))
        });
    }
    let kind = plain_text
        .iter()
        .find_map(|line: &String| line.strip_prefix("game "))
        .unwrap_or_default();
    let dimensions = match kind.split_once(' ').unwrap_or((kind, "n")) {
        ("heaps", names) => names.split(" , ").map(String::from).collect(),
        ("grid", _) => vec!["rows".into(), "columns".into()],
        _ => Vec::new(),
    };
    let game = match (reader.draft, reader.mirror) {
        (Some(Draft::Heaps(mut program)), mirror) if reader.rules > 0 => {
            mirrored(&mut program.rules, mirror, |body, _| body.clone());
            Game::Heaps(Arc::new(program))
        }
        (Some(Draft::Grid(_, letters, mut rules)), mirror) if reader.rules > 0 => {
            mirrored(&mut rules, mirror, pattern::turned);
            Game::Grid(Arc::new(grid::Program::new(letters, rules)))
        }
        (Some(Draft::Graph(mut rules)), mirror) if reader.rules > 0 => {
            mirrored(&mut rules, mirror, |action, image| {
                if image.swapped {
                    action.swapped()
                } else {
                    action.clone()
                }
            });
            Game::Graph(Arc::new(graph::Program::new(rules)))
        }
        _ => {
            return Err(Refusal::new("this rule file has no moves")
                .hint("add lines like `game heaps` and `move take t for t in 1..3`"));
        }
    };
    Ok(RuleFile {
        name,
        about,
        is_misere: ending == Some(1),
        settings: reader.settings,
        dimensions,
        plain_text,
        game,
    })
}

fn version(first: Option<Result<Line, Refusal>>) -> Result<(), Refusal> {
    let message = format!("a rule file begins with the line `upstar rules {VERSION}`");
    let mut line = match first {
        Some(Ok(line)) => line,
        Some(Err(refusal)) => {
            return Err(Refusal {
                message,
                hint: None,
                ..refusal
            });
        }
        None => return Err(Refusal::new(message)),
    };
    match (line.takes("upstar rules"), line.peek()) {
        (true, Some(Token::Number(VERSION))) => line.at += 1,
        (true, Some(Token::Number(2..))) => {
            return Err(line.refuse("this rule file is for a newer upstar"));
        }
        _ => return Err(line.refuse(message)),
    }
    line.end()
}

/// Gives Right the image of each rule that is Left's alone.
fn mirrored<T>(rules: &mut Rules<T>, mirror: Option<Image>, turn: impl Fn(&T, Image) -> T) {
    let (ByPlayer([left, right]), Some(image)) = (rules, mirror) else {
        return;
    };
    let own: Vec<&Rule<T>> = left
        .iter()
        .filter(|rule| right.iter().all(|shared| shared.line != rule.line))
        .collect();
    right.extend(own.into_iter().map(|rule| Rule {
        line: rule.line,
        is_compulsory: rule.is_compulsory,
        label: rule.label.clone(),
        body: turn(&rule.body, image),
    }));
    right.sort_by_key(|rule| rule.line);
}

impl Reader<'_> {
    fn statement(&mut self, line: &mut Line) -> Result<(), Refusal> {
        let words = [
            "game",
            "parameter",
            "memory",
            "pieces",
            "right is left",
            "move",
            "left",
            "right",
            "compulsory",
            "name",
            "about",
            "ending",
        ];
        let word = words[line.one_of(&words)?];
        match (word, &mut self.draft) {
            ("parameter", _) => self
                .setting(line)
                .map(|(name, meaning)| self.scope.define(name, meaning)),
            ("game", None) => self.game(line),
            ("game", _) => Err(line.refuse_last("the kind of game is given twice")),
            (_, None) => Err(line
                .refuse_last("the kind of game must come first")
                .hint("add `game heaps`, `game strip`, `game grid` or `game graph`")),
            ("memory" | "pieces", _) if self.rules > 0 => {
                Err(line.refuse_last("this must come before the moves"))
            }
            ("memory", Some(Draft::Heaps(_))) => {
                let ((name, Meaning::Number(start)), Some(Draft::Heaps(program))) =
                    (self.setting(line)?, &mut self.draft)
                else {
                    return Err(line.refuse_last("a memory holds one number"));
                };
                program.memory.push(start);
                self.scope.add_variable(name, Kind::Number);
                Ok(())
            }
            ("pieces", Some(Draft::Grid(_, letters, _))) => {
                pieces(line).map(|pieces| *letters = pieces)
            }
            ("memory", _) => Err(line.refuse_last("only a game of heaps has memory")),
            ("pieces", _) => Err(line.refuse_last("only a strip or a grid has pieces")),
            ("right is left", _) => self.mirror(line),
            _ => {
                line.at = 0;
                self.rule(line)
            }
        }
    }

    /// The line just read, for [`RuleFile::plain_text`].
    fn respelled(&self, line: &Line) -> Option<String> {
        let letters = if let Some(Draft::Grid(_, letters, _)) = self.draft {
            letters
        } else {
            Letters::STONES
        };
        let text = line.respelled(|character| {
            letters
                .content_of(character)
                .map_or(character, |content| Letters::STONES.symbol(content))
        });
        match (text.split(' ').next()?, self.settings.last()) {
            ("pieces", _) => None,
            (word @ ("parameter" | "memory"), Some((name, Argument::Whole(n)))) => {
                Some(format!("{word} {name} = {n}"))
            }
            ("parameter", Some((name, Argument::List(items)))) => Some(format!(
                "parameter {name} = [ {} ]",
                items
                    .iter()
                    .map(u64::to_string)
                    .collect::<Vec<_>>()
                    .join(" , ")
            )),
            _ => Some(text),
        }
    }

    fn game(&mut self, line: &mut Line) -> Result<(), Refusal> {
        self.draft = Some(match line.one_of(&["heaps", "strip", "grid", "graph"])? {
            0 => {
                if line.peek().is_none() {
                    self.scope.add_variable("n".into(), Kind::Number);
                } else {
                    line.several(|line| {
                        self.scope
                            .new_name(line)
                            .map(|name| self.scope.add_variable(name, Kind::Number))
                    })?;
                }
                Draft::Heaps(heaps::Program {
                    width: self.scope.variables,
                    memory: Vec::new(),
                    rules: Rules::default(),
                })
            }
            3 => {
                graph::declare(&mut self.scope);
                Draft::Graph(Rules::default())
            }
            kind => Draft::Grid(kind == 1, Letters::STONES, Rules::default()),
        });
        Ok(())
    }

    /// `name = value`, unless the caller has given another value.
    fn setting(&mut self, line: &mut Line) -> Result<(String, Meaning), Refusal> {
        let name = self.scope.new_name(line)?;
        line.expect("=")?;
        let list = self.scope.list(line)?;
        let formulas = list.clone().map_or_else(
            || {
                self.scope
                    .read(line, Kind::Number)
                    .map(|formula| vec![formula])
            },
            Ok,
        )?;
        let is_fixed = formulas
            .iter()
            .all(|formula| (0..self.scope.variables).all(|variable| !formula.mentions(variable)));
        let values = formulas
            .iter()
            .map(|formula| u64::try_from(formula.value(&[])?).ok())
            .take(if is_fixed { usize::MAX } else { 0 });
        let values: Vec<u64> = values
            .collect::<Option<_>>()
            .filter(|_| is_fixed)
            .ok_or_else(|| line.refuse_last("expected a fixed whole number from 0 up"))?;
        let written = if list.is_some() {
            Argument::List(values)
        } else {
            Argument::Whole(values[0])
        };
        let value = self
            .given
            .iter()
            .rfind(|(given, _)| given.eq_ignore_ascii_case(&name))
            .map_or(written, |(_, value)| value.clone());
        let meaning = match (&value, list) {
            (&Argument::Whole(n), None) => i64::try_from(n).ok().map(Meaning::Number),
            (Argument::List(items), Some(_)) => {
                self.scope.count_items(line, items.len())?;
                items
                    .iter()
                    .map(|&n| i64::try_from(n).ok())
                    .collect::<Option<_>>()
                    .map(Meaning::List)
            }
            (_, list) => {
                return Err(Refusal::new(format!(
                    "{name} must be {}",
                    if list.is_some() {
                        "a list of whole numbers"
                    } else {
                        "a whole number from 0 up"
                    }
                )));
            }
        };
        self.settings.push((name.clone(), value));
        Ok((
            name,
            meaning.ok_or_else(|| Refusal::limit("a number in a rule file is less than 2^63"))?,
        ))
    }

    fn mirror(&mut self, line: &mut Line) -> Result<(), Refusal> {
        if self.has_right_rules || self.mirror.is_some() {
            return Err(line.refuse_last("Right's moves are given already"));
        }
        let all = [
            "with colours swapped",
            "mirrored",
            "upside down",
            "transposed",
        ];
        let allowed = match self.draft {
            Some(Draft::Grid(is_strip, ..)) => {
                if is_strip {
                    2
                } else {
                    4
                }
            }
            Some(Draft::Graph(_)) => 1,
            _ => {
                return Err(line
                    .refuse_last("heaps have no mirror image")
                    .hint("a `move` with no player is for both"));
            }
        };
        let mut chosen = [false; 4];
        while !chosen.contains(&true) || line.peek().is_some() {
            let _ = (line.takes(","), line.takes("and"));
            chosen[line.one_of(&all[..allowed])?] = true;
        }
        let [swapped, mirrored, upside_down, transposed] = chosen;
        self.mirror = Some(Image {
            upside_down,
            mirrored,
            transposed,
            swapped,
        });
        Ok(())
    }

    fn rule(&mut self, line: &mut Line) -> Result<(), Refusal> {
        let mut is_compulsory = line.takes("compulsory");
        let owner = Player::BOTH
            .into_iter()
            .find(|player| line.takes(&player.to_string()));
        is_compulsory |= line.takes("compulsory");
        line.expect("move")?;
        self.rules += 1;
        self.has_right_rules |= owner == Some(Player::Right);
        if self.has_right_rules && self.mirror.is_some() {
            return Err(line.refuse_last("Right's moves are given already, by `right is left`"));
        } else if self.rules > MOST_RULES {
            return Err(Refusal {
                is_limit: true,
                ..line.refuse_last(format!("a rule file has at most {MOST_RULES} moves"))
            });
        }
        fn add<T: Clone>(
            rules: &mut Rules<T>,
            line: &mut Line,
            (owner, is_compulsory): (Option<Player>, bool),
            body: T,
        ) -> Result<(), Refusal> {
            let label = line
                .takes("called")
                .then(|| line.quoted("the name of the move"))
                .transpose()?;
            let rule = Rule {
                line: line.number,
                is_compulsory,
                label: label.map(|label| label.replace(char::is_control, " ")),
                body,
            };
            Player::BOTH
                .into_iter()
                .filter(|player| owner != Some(player.opponent()))
                .for_each(|player| rules[player].push(rule.clone()));
            Ok(())
        }
        let whose = (owner, is_compulsory);
        match self.draft.as_mut().expect("a kind of game") {
            Draft::Heaps(program) => program
                .read_move(line, &self.scope)
                .and_then(|body| add(&mut program.rules, line, whose, body)),
            Draft::Grid(is_strip, letters, rules) => pattern::read(line, *is_strip, *letters)
                .and_then(|body| add(rules, line, whose, body)),
            Draft::Graph(rules) => graph::Action::read(line, &self.scope)
                .and_then(|body| add(rules, line, whose, body)),
        }
    }
}

fn pieces(line: &mut Line) -> Result<Letters, Refusal> {
    let letters = ByPlayer::try_from_fn(|_| {
        line.takes(",");
        match line.name()?.as_bytes() {
            &[letter @ b'a'..=b'z'] => Ok(char::from(letter)),
            _ => Err(line.refuse_last("a piece is one letter from a to z")),
        }
    })?;
    match letters.0 {
        [left, right] if left == right => {
            Err(line.refuse_last("the players' pieces need different letters"))
        }
        [left, right] => Ok(Letters::of(left, right)),
    }
}
