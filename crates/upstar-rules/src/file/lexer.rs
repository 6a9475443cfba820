//! The words, numbers, signs and quoted texts of one line of a rule file.

use crate::{Place, Refusal};

/// One that begins another comes after it.
pub(super) const SIGNS: [&str; 20] = [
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

impl Token {
    pub(super) fn is(&self, wanted: &str) -> bool {
        matches!(self, Token::Word(word) if word == wanted)
    }
}

/// A token, and the column at which it starts, counted from 0.
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) column: usize,
}

/// A line as it was written.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// Counted from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Source<'_> {
    pub(super) fn refuse_at(self, column: usize, message: impl Into<String>) -> Refusal {
        let place = Place {
            line: self.number,
            column,
            text: self.text.into(),
        };
        Refusal {
            place: Some(Box::new(place)),
            ..Refusal::new(message)
        }
    }

    /// The tokens before any comment.
    pub(super) fn lex(self) -> Result<Vec<Lexeme>, Refusal> {
        let mut characters = Vec::new();
        let mut columns = Vec::new();
        for (column, character) in self.text.chars().enumerate() {
            match plain_spelling(character) {
                Some(plain) => characters.extend(plain.chars()),
                None => characters.push(character),
            }
            columns.resize(characters.len(), column);
        }
        let mut lexemes = Vec::new();
        let mut at = 0;
        while let Some(&first) = characters.get(at)
            && first != '#'
        {
            if first.is_whitespace() {
                at += 1;
                continue;
            }
            let column = columns[at];
            let (token, length) = self.token(&characters[at..], column)?;
            at += length;
            let has_free_text = lexemes.is_empty() && (token.is("name") || token.is("about"));
            lexemes.push(Lexeme { token, column });
            if has_free_text {
                lexemes.push(self.free_text(columns[at - 1]));
                break;
            }
        }
        Ok(lexemes)
    }

    /// The token with which these characters begin, and how many of them it takes.
    fn token(self, characters: &[char], column: usize) -> Result<(Token, usize), Refusal> {
        let first = characters[0];
        if first == '"' {
            let Some(length) = characters[1..].iter().position(|&next| next == '"') else {
                return Err(self.refuse_at(column, "this quotation mark is not closed"));
            };
            let inside = characters[1..=length].iter().collect();
            return Ok((Token::Quoted(inside), length + 2));
        }
        if first.is_ascii_digit() {
            let digits: String = characters
                .iter()
                .take_while(|next| next.is_ascii_digit())
                .collect();
            let Ok(number) = digits.parse() else {
                return Err(self.refuse_at(column, "a number is less than 2^63"));
            };
            return Ok((Token::Number(number), digits.len()));
        }
        if first.is_alphabetic() || first == '_' {
            let is_in_word = |next: &&char| next.is_alphanumeric() || **next == '_';
            let word: String = characters.iter().take_while(is_in_word).collect();
            return Ok((Token::Word(standard_word(&word)), word.chars().count()));
        }
        let is_next = |sign: &&str| sign.chars().eq(characters.iter().copied().take(sign.len()));
        match SIGNS.into_iter().find(is_next) {
            Some(sign) => Ok((Token::Word(sign.into()), sign.len())),
            None => Err(self
                .refuse_at(column, format!("{first:?} has no meaning here"))
                .hint("a pattern goes in quotes, like \"xo\" -> \".x\"")),
        }
    }

    /// All that follows a column, as if it were in quotes.
    fn free_text(self, column: usize) -> Lexeme {
        let rest = self.text.chars().skip(column + 1);
        let rest: String = rest
            .filter(|&next| !next.is_control() || next == '\t')
            .collect();
        let token = Token::Quoted(rest.trim_start_matches(':').trim().into());
        Lexeme { token, column }
    }
}

/// What a character was before a word processor or another keyboard changed it.
fn plain_spelling(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '‘' | '’' | '\'' | '＂' => "\"",
        '−' | '–' | '—' | '‐' | '‑' => "-",
        '→' => "->",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        '×' => "*",
        '…' => "...",
        '\u{feff}' | '\u{200b}' => " ",
        _ => return None,
    })
}

/// In lower case and British spelling, and without the accent of misère.
fn standard_word(word: &str) -> String {
    word.to_lowercase()
        .replace("color", "colour")
        .replace("neighbor", "neighbour")
        .replace('è', "e")
}
