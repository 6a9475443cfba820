//! Rewrites Unicode and LaTeX spellings in ASCII, keeping the place that each piece came from.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::{Error, Result};

/// A statement in the ASCII grammar, without its comment. Strings keep their contents.
#[derive(Default)]
pub(super) struct Plain {
    pub(super) text: String,
    /// For each byte, and for the end, its offset in the source.
    pub(super) origins: Vec<u32>,
}

/// What stands for the quotes of a string, so that it needs no escapes.
pub(super) const OPEN_QUOTE: char = '\x02';
pub(super) const CLOSE_QUOTE: char = '\x03';

const SYMBOLS: &[(&str, &str)] = &[
    ("↑", "^"),
    ("↓", "v"),
    ("⇑⇈", "^^"),
    ("⇓⇊", "vv"),
    ("⤊", "^^^"),
    ("⤋", "vvv"),
    ("∗⁎✱★☆⋆", "*"),
    ("±", "+-"),
    ("ω", "omega"),
    ("☾☽", "loony"),
    ("−–—‐‑", "-"),
    ("∣│¦", "|"),
    ("‖∥║", "||"),
    ("⦀⫴", "|||"),
    ("×·⋅", " * "),
    ("÷⁄∕", "/"),
    ("≤⩽", "<="),
    ("≥⩾", ">="),
    ("≠", "!="),
    ("≹≸", "<>"),
    ("…‥", ".."),
    ("$\u{feff}\u{200b}\u{2060}\u{fe0e}\u{fe0f}", ""),
];

const VULGAR: [(char, u8, u8); 9] = [
    ('½', 1, 2),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
];

const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Commands that join on to what stands before them, whatever spaces lie between.
const JOINING_COMMANDS: &[(&str, &str)] = &[
    ("uparrow", "^"),
    ("downarrow", "v"),
    ("Uparrow", "^^"),
    ("Downarrow", "vv"),
    ("ast", "*"),
    ("star", "*"),
];

const COMMANDS: &[(&[&str], &str)] = &[
    (&["{", "lbrace"], "{"),
    (&["}", "rbrace"], "}"),
    (&["mid", "vert"], "|"),
    (&["|", "Vert", "parallel"], "||"),
    (&["pm"], "+-"),
    (&["omega"], "omega"),
    (&["&"], "&"),
    (&["cdot", "times"], " * "),
    (&["le", "leq"], "<="),
    (&["ge", "geq"], ">="),
    (&["ne", "neq"], "!="),
    (
        &[
            "left", "right", "middle", "big", "Big", "bigl", "bigr", "bigm", "!", ",", "(", ")",
            "[", "]",
        ],
        "",
    ),
    (&["displaystyle", "textstyle", "scriptstyle"], ""),
    (&[" ", ";", ":", "quad"], " "),
];

/// What books put where a player has no options.
const EMPTY_SIGNS: &str = ".·⋅∙∅⌀Ø";
const EMPTY_COMMANDS: [&str; 3] = ["cdot", "emptyset", "varnothing"];

/// The most binary digits of a power in `\frac`, so that a short text cannot become a long one.
const MOST_POWER_BITS: usize = 1024;

/// Commands with one argument: what they become before it and after it.
const GROUPS: &[(&str, &str, &str)] = &[
    ("mathbf{+}_{", "Tiny(", ")"),
    ("mathbf{-}_{", "Miny(", ")"),
    ("omega^{", "pow(omega, ", ")"),
    ("mathrel{", "", ""),
    ("mathord{", "", ""),
    ("mathrm{", "", ""),
    ("text{", "", ""),
];

struct Rewriter<'a> {
    source: &'a str,
    position: usize,
    /// Where the piece being rewritten began.
    start: usize,
    plain: Plain,
    /// What to write for the `}` of each `{` that is open.
    closers: Vec<&'static str>,
}

pub(super) fn rewrite(source: &str) -> Result<Plain> {
    let mut rewriter = Rewriter {
        source,
        position: 0,
        start: 0,
        plain: Plain::default(),
        closers: Vec::new(),
    };
    while let Some(character) = rewriter.next() {
        let after_space = rewriter
            .plain
            .text
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace);
        if character == '#' && after_space {
            rewriter.position += rewriter.rest().find('\n').unwrap_or(rewriter.rest().len());
        } else {
            rewriter.piece(character)?;
        }
        rewriter.start = rewriter.position;
    }
    rewriter.plain.origins.push(source.len() as u32);
    Ok(rewriter.plain)
}

/// Whether a text begins with a subscript: `_2`, `_{…}` or `₂`.
fn is_subscript(text: &str) -> bool {
    match text.strip_prefix('_') {
        Some(rest) => rest.starts_with(|c: char| c == '{' || c.is_ascii_digit()),
        None => text.starts_with(|c| SUBSCRIPTS.contains(c)),
    }
}

/// Whether a text ends in digits that are a number of their own, and no part of a name, a fraction or a decimal.
fn ends_with_whole_numeral(text: &str) -> bool {
    let stem = text.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < text.len()
        && !stem.ends_with(|c: char| c.is_alphabetic() || c == '/' || c == '_')
        && (!stem.ends_with('.') || stem.ends_with(".."))
}

impl<'a> Rewriter<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    fn next(&mut self) -> Option<char> {
        self.rest()
            .chars()
            .next()
            .inspect(|character| self.position += character.len_utf8())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest()
            .starts_with(text)
            .then(|| self.position += text.len())
            .is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(wanted).len()];
        self.position += taken.len();
        taken
    }

    fn emit(&mut self, text: &str) {
        self.plain.text += text;
        self.plain
            .origins
            .resize(self.plain.text.len(), self.start as u32);
    }

    fn emit_character(&mut self, character: char) {
        self.emit(character.encode_utf8(&mut [0; 4]));
    }

    fn control_character(&self) -> Result<()> {
        self.fail("this is a control character", "remove it")
    }

    /// Takes back the characters at the end of the text that are `unwanted`.
    fn retract(&mut self, unwanted: impl Fn(char) -> bool) -> String {
        let kept = self.plain.text.trim_end_matches(unwanted).len();
        self.start = self
            .plain
            .origins
            .get(kept)
            .map_or(self.start, |&origin| origin as usize);
        self.plain.origins.truncate(kept);
        self.plain.text.split_off(kept)
    }

    fn fail<T>(&self, message: impl Into<String>, hint: &str) -> Result<T> {
        Err(Error::input(message)
            .at(&(self.start..self.position))
            .with_hint(hint))
    }

    fn piece(&mut self, character: char) -> Result<()> {
        let narrow = match character {
            '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
            _ if character.is_whitespace() => ' ',
            _ => character,
        };
        match narrow {
            '"' | '“' | '”' | '„' => return self.string("\"“”＂"),
            '\'' | '‘' | '’' => return self.string("'‘’＇"),
            '\\' => return self.command(),
            OPEN_QUOTE | CLOSE_QUOTE => return self.control_character(),
            _ if EMPTY_SIGNS.contains(narrow) && self.is_between_bars() => {}
            '.' if self.multiple_of_arrow() => {}
            '⧾' | '⧿' => self.tiny(narrow == '⧾'),
            '+' | '-' | '−' if is_subscript(self.rest()) => self.tiny(narrow == '+'),
            _ if self.plain.text.ends_with('*') && is_subscript(&self.source[self.start..]) => {
                self.position = self.start;
                self.nimber_size();
            }
            '{' if self.lone_symbol() => {}
            // Wikipedia wraps each formula in this group.
            '{' if self.rest().starts_with("\\displaystyle") => self.closers.push(""),
            '{' => {
                self.closers.push("}");
                self.emit("{");
            }
            '}' => {
                let closer = self.closers.pop().unwrap_or("}");
                self.emit(closer);
            }
            _ if narrow.is_ascii() && narrow != '$' => self.emit_character(narrow),
            _ => self.symbol(narrow),
        }
        Ok(())
    }

    fn symbol(&mut self, character: char) {
        if let Some((_, ascii)) = SYMBOLS
            .iter()
            .find(|(spellings, _)| spellings.contains(character))
        {
            self.emit(ascii);
        } else if let Some(&(_, above, below)) =
            VULGAR.iter().find(|(vulgar, ..)| *vulgar == character)
        {
            self.fraction(above.into(), below.into());
        } else if SUPERSCRIPTS.contains(character) && self.plain.text.ends_with(['^', 'v']) {
            self.position = self.start;
            let raised = self.take_while(|next| SUPERSCRIPTS.contains(next)).chars();
            let digits =
                raised.filter_map(|raised| SUPERSCRIPTS.chars().position(|digit| digit == raised));
            self.emit(&format!(
                "<{}>",
                digits.map(|digit| digit.to_string()).collect::<String>()
            ));
        } else {
            self.emit_character(character);
        }
    }

    fn is_between_bars(&self) -> bool {
        let is_edge = |c: char| "|｜‖∣│∥}｝\\".contains(c);
        self.plain.text.trim_end().ends_with(['{', '|'])
            && self.rest().trim_start().starts_with(is_edge)
    }

    /// The sign of tiny or miny, whose argument is in parentheses, in a subscript, or just digits.
    fn tiny(&mut self, is_tiny: bool) {
        self.emit(if is_tiny { "Tiny" } else { "Miny" });
        if self.eat("_{") {
            self.closers.push(")");
            return self.emit("(");
        }
        let digits = self.subscript_digits();
        if !digits.is_empty() {
            self.emit(&format!("({digits})"));
        }
    }

    /// The subscript of a star.
    fn nimber_size(&mut self) {
        if !self.eat("_{") {
            let digits = self.subscript_digits();
            return self.emit(&digits);
        }
        let digits = self.take_while(|c| c.is_ascii_digit());
        if !digits.is_empty() && self.eat("}") {
            self.emit(digits);
        } else {
            self.closers.push(")");
            self.emit(&format!("({digits}"));
        }
    }

    /// Digits that are lowered, or plain after any `_`.
    fn subscript_digits(&mut self) -> String {
        self.eat("_");
        let lowered = |c: char| {
            let digit = SUBSCRIPTS.chars().position(|digit| digit == c)?;
            char::from_digit(digit as u32, 10)
        };
        let digits = self.take_while(|c| c.is_ascii_digit() || lowered(c).is_some());
        digits.chars().map(|c| lowered(c).unwrap_or(c)).collect()
    }

    /// Reads the rest of `2.↑`, which is how *Winning Ways* writes ↑ + ↑.
    fn multiple_of_arrow(&mut self) -> bool {
        const ARROWS: [(&str, &str); 6] = [
            ("↑", "^"),
            ("^", "^"),
            ("\\uparrow", "^"),
            ("↓", "v"),
            ("v", "v"),
            ("\\downarrow", "v"),
        ];
        let Some((spelling, arrow)) = ARROWS
            .iter()
            .find(|(spelling, _)| self.rest().starts_with(spelling))
        else {
            return false;
        };
        let is_alone = !self.rest()[spelling.len()..].starts_with(char::is_alphanumeric);
        if !is_alone || !ends_with_whole_numeral(&self.plain.text) {
            return false;
        }
        self.position += spelling.len();
        if spelling.starts_with('\\') {
            self.take_while(|c| c == ' ');
        }
        let count = self.retract(|c| c.is_ascii_digit());
        self.emit(&format!("{arrow}{count}"));
        true
    }

    /// Digits just before a fraction make it a mixed number: `1½` and `1 ½` are 3/2.
    fn fraction(&mut self, above: UBig, below: UBig) {
        let before = self.plain.text.trim_end();
        let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
        let mut whole = UBig::ZERO;
        if ends_with_whole_numeral(before) {
            self.retract(|c| c == ' ');
            whole = self
                .retract(|c| c.is_ascii_digit())
                .parse()
                .unwrap_or_default();
        } else if follows_digit {
            self.emit(" ");
        }
        let numeral = format!("{}/{below}", whole * &below + above);
        // After a division sign, `a/b` would be read as two more divisions.
        let divides = ["/", "mod", "div", "%"]
            .iter()
            .any(|sign| self.plain.text.trim_end().ends_with(sign));
        self.emit(&if divides {
            format!("({numeral})")
        } else {
            numeral
        });
        if self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            self.emit(" ");
        }
    }

    /// Copies a string between [`OPEN_QUOTE`] and [`CLOSE_QUOTE`], with its escapes resolved.
    fn string(&mut self, closing_quotes: &str) -> Result<()> {
        let opening = self.start..self.position;
        self.emit_character(OPEN_QUOTE);
        loop {
            self.start = self.position;
            let character = match self.next() {
                None => return Err(Error::input("this quote is never closed").at(&opening)),
                Some(quote) if closing_quotes.contains(quote) => break,
                Some(OPEN_QUOTE | CLOSE_QUOTE) => return self.control_character(),
                Some('\\') => self.escape(),
                Some(other) => other,
            };
            self.emit_character(character);
        }
        self.emit_character(CLOSE_QUOTE);
        Ok(())
    }

    /// What a backslash in a string stands for. Before other characters it is itself, as in graph6.
    fn escape(&mut self) -> char {
        let meaning = match self.rest().chars().next() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(quoted) if "\\\"“”＂'".contains(quoted) => quoted,
            _ => return '\\',
        };
        self.next();
        meaning
    }

    /// Reads the rest of a group such as `{\ast}`, which LaTeX uses to set a symbol without spacing.
    fn lone_symbol(&mut self) -> bool {
        let closed = |name: &str| {
            self.rest()
                .strip_prefix('\\')?
                .strip_prefix(name)?
                .strip_prefix('}')
        };
        let Some((rest, ascii)) = JOINING_COMMANDS
            .iter()
            .find_map(|(name, ascii)| Some((closed(name)?, ascii)))
        else {
            return false;
        };
        self.position = self.source.len() - rest.len();
        self.joining(ascii);
        true
    }

    fn joining(&mut self, ascii: &str) {
        if self
            .plain
            .text
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit())
        {
            self.retract(|c| c == ' ');
        }
        self.emit(ascii);
        if ascii == "*" || !self.eat("^") {
            return;
        }
        let exponent = if self.eat("{") {
            let inside = self.take_while(|c| c != '}');
            self.eat("}");
            inside.trim().to_owned()
        } else {
            self.next().map(String::from).unwrap_or_default()
        };
        self.emit(&if exponent.starts_with('[') {
            exponent
        } else {
            format!("<{exponent}>")
        });
    }

    fn command(&mut self) -> Result<()> {
        if let Some((_, before, after)) = GROUPS.iter().find(|(opening, ..)| self.eat(opening)) {
            self.closers.push(after);
            self.emit(before);
            return Ok(());
        }
        let mut name = self.take_while(|c| c.is_ascii_alphabetic());
        if name.is_empty() {
            let rest = self.rest();
            name = &rest[..self.next().map_or(0, char::len_utf8)];
        } else {
            self.take_while(|c| c == ' ');
        }
        if EMPTY_COMMANDS.contains(&name) && self.is_between_bars() {
            return Ok(());
        }
        if let Some((_, ascii)) = JOINING_COMMANDS.iter().find(|(known, _)| *known == name) {
            self.joining(ascii);
        } else if let Some((_, ascii)) = COMMANDS.iter().find(|(names, _)| names.contains(&name)) {
            self.emit(ascii);
        } else if matches!(name, "frac" | "tfrac" | "dfrac") {
            let (above, below) = (self.fraction_part()?, self.fraction_part()?);
            self.fraction(above, below);
        } else {
            let hint = "the notation's commands include \\{ \\mid \\} \\uparrow \\downarrow \\ast \\pm \\frac";
            return self.fail(format!("unknown LaTeX command \\{name}"), hint);
        }
        Ok(())
    }

    fn fraction_part(&mut self) -> Result<UBig> {
        self.take_while(|c| c == ' ');
        let digits = if self.eat("{") {
            self.whole_or_power().filter(|_| self.eat("}"))
        } else {
            self.next()
                .and_then(|digit| digit.to_digit(10))
                .map(UBig::from)
        };
        digits.map_or_else(
            || {
                self.fail(
                    "\\frac takes two whole numbers",
                    "write it like -\\frac{3}{4}",
                )
            },
            Ok,
        )
    }

    /// A whole number like `8`, `2^3` or `2^{10}`.
    fn whole_or_power(&mut self) -> Option<UBig> {
        let is_part = |c: char| c.is_ascii_digit() || c == ' ';
        let base: UBig = self.take_while(is_part).trim().parse().ok()?;
        if !self.eat("^") {
            return Some(base);
        }
        let is_grouped = self.eat("{");
        let exponent: usize = self.take_while(is_part).trim().parse().ok()?;
        let is_closed = !is_grouped || self.eat("}");
        self.take_while(|c| c == ' ');
        let is_small = exponent.saturating_mul(base.bit_len()) <= MOST_POWER_BITS;
        (is_closed && is_small).then(|| base.pow(exponent))
    }
}
