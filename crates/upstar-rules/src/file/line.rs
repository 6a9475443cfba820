//! One line of a rule file, as words, numbers, signs and quoted texts.

use crate::Refusal;

const SIGNS: [&str; 20] = [
    "->", "..", "==", "!=", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", "[", "]",
    ",", "^",
];

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// A word in lower case, or a sign.
    Word(String),
    Number(i64),
    Quoted(String),
}

pub(super) struct Line<'a> {
    pub(super) number: usize,
    text: &'a str,
    /// Each with its column, counted from 0.
    tokens: Vec<(Token, usize)>,
    /// The next token.
    pub(super) at: usize,
}

/// What word processors and other keyboards make of a character.
fn plain(character: char) -> &'static str {
    match character {
        '“' | '”' | '„' | '‘' | '’' | '\'' | '＂' => "\"",
        '−' | '–' | '—' | '‐' | '‑' => "-",
        '→' => "->",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '×' => "*",
        '…' => "...",
        '\u{feff}' | '\u{200b}' => " ",
        _ => "",
    }
}

impl<'a> Line<'a> {
    pub(super) fn new(number: usize, text: &'a str) -> Result<Line<'a>, Refusal> {
        let mut line = Line {
            number,
            text,
            tokens: Vec::new(),
            at: 0,
        };
        let spelled = |(column, c): (usize, char)| {
            plain(c)
                .chars()
                .chain(plain(c).is_empty().then_some(c))
                .map(move |c| (c, column))
        };
        let (characters, columns): (Vec<char>, Vec<usize>) =
            text.chars().enumerate().flat_map(spelled).unzip();
        let mut at = 0;
        while let Some(&first) = characters.get(at).filter(|&&first| first != '#') {
            let run = |from: usize, is_part: fn(char) -> bool| {
                characters[from..]
                    .iter()
                    .copied()
                    .take_while(|&c| is_part(c))
                    .collect::<String>()
            };
            let (token, length) = if first.is_whitespace() {
                at += 1;
                continue;
            } else if first == '"' {
                let inside = run(at + 1, |c| c != '"');
                let length = inside.chars().count() + 2;
                if at + length > characters.len() {
                    return Err(line.refuse_at(columns[at], "this quotation mark is not closed"));
                }
                (Token::Quoted(inside), length)
            } else if first.is_ascii_digit() {
                let digits = run(at, |c| c.is_ascii_digit());
                (
                    Token::Number(
                        digits.parse().map_err(|_| {
                            line.refuse_at(columns[at], "a number is less than 2^63")
                        })?,
                    ),
                    digits.len(),
                )
            } else if first.is_alphabetic() || first == '_' {
                let word = run(at, |c| c.is_alphanumeric() || c == '_');
                (
                    Token::Word(
                        word.to_lowercase()
                            .replace("color", "colour")
                            .replace("neighbor", "neighbour")
                            .replace('è', "e"),
                    ),
                    word.chars().count(),
                )
            } else {
                let sign = SIGNS.into_iter().find(|sign| {
                    sign.chars()
                        .eq(characters[at..].iter().copied().take(sign.len()))
                });
                let sign = sign.ok_or_else(|| {
                    line.refuse_at(columns[at], format!("{first:?} has no meaning here"))
                        .hint("a pattern goes in quotes, like \"xo\" -> \".x\"")
                })?;
                (Token::Word(sign.into()), sign.len())
            };
            line.tokens.push((token, columns[at]));
            at += length;
            // A name or a description is free text.
            if line.tokens.len() == 1 && (line.sees("name") || line.sees("about")) {
                let rest: String = text
                    .chars()
                    .skip(columns[at - 1] + 1)
                    .filter(|c| !c.is_control() || *c == '\t')
                    .collect();
                line.tokens.push((
                    Token::Quoted(rest.trim_start_matches(':').trim().into()),
                    columns[at - 1],
                ));
                break;
            }
        }
        Ok(line)
    }

    fn refuse_at(&self, column: usize, message: impl Into<String>) -> Refusal {
        let place = crate::Place {
            line: self.number,
            column,
            text: self.text.into(),
        };
        Refusal {
            place: Some(Box::new(place)),
            ..Refusal::new(message)
        }
    }

    /// An error at the next token.
    pub(super) fn refuse(&self, message: impl Into<String>) -> Refusal {
        self.refuse_at(
            self.tokens
                .get(self.at)
                .map_or(self.text.trim_end().chars().count(), |token| token.1),
            message,
        )
    }

    /// An error at the token just taken.
    pub(super) fn refuse_last(&self, message: impl Into<String>) -> Refusal {
        self.refuse_at(self.tokens[self.at - 1].1, message)
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at).map(|(token, _)| token)
    }

    pub(super) fn sees(&self, word: &str) -> bool {
        matches!(self.peek(), Some(Token::Word(next)) if next == word)
    }

    /// Takes these words if they come next.
    pub(super) fn takes(&mut self, words: &str) -> bool {
        let start = self.at;
        let is_there = words
            .split(' ')
            .all(|word| self.sees(word).then(|| self.at += 1).is_some());
        self.at = if is_there { self.at } else { start };
        is_there
    }

    /// Takes the first of these that comes next, and gives its index.
    pub(super) fn one_of(&mut self, choices: &[&str]) -> Result<usize, Refusal> {
        choices
            .iter()
            .position(|choice| self.takes(choice))
            .ok_or_else(|| {
                let quoted: Vec<String> =
                    choices.iter().map(|choice| format!("`{choice}`")).collect();
                let (last, others) = quoted.split_last().expect("a choice");
                self.refuse(if others.is_empty() {
                    format!("expected {last}")
                } else {
                    format!("expected {} or {last}", others.join(", "))
                })
            })
    }

    pub(super) fn expect(&mut self, words: &str) -> Result<(), Refusal> {
        self.one_of(&[words]).map(drop)
    }

    pub(super) fn name(&mut self) -> Result<String, Refusal> {
        match self.peek().cloned() {
            Some(Token::Word(word)) if !SIGNS.contains(&&*word) => {
                self.at += 1;
                Ok(word)
            }
            _ => Err(self.refuse("expected a name")),
        }
    }

    pub(super) fn quoted(&mut self, what: &str) -> Result<String, Refusal> {
        let Some(Token::Quoted(text)) = self.peek().cloned() else {
            return Err(self.refuse(format!("expected {what} in quotes")));
        };
        self.at += 1;
        Ok(text)
    }

    /// One or more items with commas between them.
    pub(super) fn several<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let mut items = vec![item(self)?];
        while self.takes(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The tokens with single spaces between them, up to the name of a move, and with `pattern` of each character in quotes.
    pub(super) fn respelled(&self, pattern: impl Fn(char) -> char) -> String {
        let tokens = self
            .tokens
            .iter()
            .map(|(token, _)| token)
            .take_while(|token| **token != Token::Word("called".into()));
        let words = tokens.map(|token| match token {
            Token::Word(word) => word.replace('%', "mod"),
            Token::Number(n) => n.to_string(),
            Token::Quoted(text) => format!(
                "\"{}\"",
                text.chars()
                    .filter(|c| !c.is_whitespace())
                    .map(&pattern)
                    .collect::<String>()
            ),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn end(&self) -> Result<(), Refusal> {
        self.peek()
            .map_or(Ok(()), |_| Err(self.refuse("expected the end of the line")))
    }
}
