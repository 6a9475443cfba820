//! The symbols of print: Unicode signs, subscripts, vulgar fractions and multiples of arrows.

use dashu_int::UBig;
use upstar_value::Player;

use super::rewriter::Rewriter;
use crate::syntax::words::is_digit;

/// Characters that mean the same, and the ASCII for them.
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

/// The ways to write an arrow after a full stop, and the ASCII for each.
const ARROWS: &[(&str, &str)] = &[
    ("↑", "^"),
    ("^", "^"),
    ("\\uparrow", "^"),
    ("↓", "v"),
    ("v", "v"),
    ("\\downarrow", "v"),
];

/// Each vulgar fraction, with its numerator and its denominator.
const VULGAR_FRACTIONS: [(char, u8, u8); 9] = [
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

/// What books put where a player has no options.
pub(super) const EMPTY_SIGNS: &str = ".·⋅∙∅⌀Ø";

/// The ASCII digit for one of the ten `digits`.
fn plain_digit(digits: &str, character: char) -> Option<char> {
    let value = digits.chars().position(|digit| digit == character)?;
    char::from_digit(value as u32, 10)
}

/// Whether a text begins with `_2`, `_{…}` or `₂`.
pub(super) fn starts_with_subscript(text: &str) -> bool {
    match text.strip_prefix('_') {
        Some(rest) => rest.starts_with(|c| c == '{' || is_digit(c)),
        None => text.starts_with(|c| SUBSCRIPTS.contains(c)),
    }
}

/// Whether a text ends in digits that are no part of a name, a fraction or a decimal.
fn ends_with_whole_numeral(text: &str) -> bool {
    let stem = text.trim_end_matches(is_digit);
    let has_digits = stem.len() < text.len();
    let is_joined = stem.ends_with(|c: char| c.is_alphabetic() || c == '/' || c == '_');
    let is_after_point = stem.ends_with('.') && !stem.ends_with("..");
    has_digits && !is_joined && !is_after_point
}

impl Rewriter<'_> {
    /// Rewrites a character that is not ASCII. One with no other meaning may be part of a name.
    pub(super) fn symbol(&mut self, character: char) {
        let sign = SYMBOLS.iter().find(|(signs, _)| signs.contains(character));
        let fraction = VULGAR_FRACTIONS
            .iter()
            .find(|(sign, ..)| *sign == character);
        if let Some((_, ascii)) = sign {
            self.emit(ascii);
        } else if let Some(&(_, numerator, denominator)) = fraction {
            self.fraction(numerator.into(), denominator.into());
        } else if SUPERSCRIPTS.contains(character) && self.written().ends_with(['^', 'v']) {
            self.power_of_arrow();
        } else {
            self.emit_character(character);
        }
    }

    /// Rewrites the raised digits of `↑²`.
    fn power_of_arrow(&mut self) {
        self.position = self.start;
        let raised = self.take_while(|c| SUPERSCRIPTS.contains(c)).chars();
        let digits: String = raised
            .filter_map(|c| plain_digit(SUPERSCRIPTS, c))
            .collect();
        self.emit(&format!("<{digits}>"));
    }

    /// Whether this piece stands alone where a player's options would.
    pub(super) fn is_between_bars(&self) -> bool {
        let is_edge = |c: char| "|｜‖∣│∥}｝\\".contains(c);
        self.written().trim_end().ends_with(['{', '|'])
            && self.rest().trim_start().starts_with(is_edge)
    }

    /// Rewrites the sign of tiny or miny. Its argument is in parentheses, a subscript, or digits.
    pub(super) fn tiny(&mut self, sign: Player) {
        self.emit(sign.pick("Tiny", "Miny"));
        if self.eat("_{") {
            self.open_group("(", ")");
            return;
        }
        let digits = self.subscript_digits();
        if !digits.is_empty() {
            self.emit(&format!("({digits})"));
        }
    }

    pub(super) fn is_at_subscript_of_star(&self) -> bool {
        self.written().ends_with('*') && starts_with_subscript(self.piece_and_rest())
    }

    /// Rewrites the subscript of a star.
    pub(super) fn nimber_size(&mut self) {
        self.position = self.start;
        if !self.eat("_{") {
            let digits = self.subscript_digits();
            self.emit(&digits);
            return;
        }
        let digits = self.take_while(is_digit);
        if !digits.is_empty() && self.eat("}") {
            self.emit(digits);
        } else {
            self.open_group(&format!("({digits}"), ")");
        }
    }

    /// Reads digits that are lowered, or plain after any `_`.
    fn subscript_digits(&mut self) -> String {
        self.eat("_");
        let digits = self.take_while(|c| is_digit(c) || SUBSCRIPTS.contains(c));
        let plain = |c| plain_digit(SUBSCRIPTS, c).unwrap_or(c);
        digits.chars().map(plain).collect()
    }

    /// Copies a full stop, unless it is that of `2.↑`, which is how *Winning Ways* writes ↑ + ↑.
    pub(super) fn full_stop(&mut self) {
        let is_next = |spelling: &str| {
            let after = self.rest().strip_prefix(spelling);
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        match ARROWS.iter().find(|(spelling, _)| is_next(spelling)) {
            Some((spelling, arrow)) if ends_with_whole_numeral(self.written()) => {
                self.position += spelling.len();
                if spelling.starts_with('\\') {
                    self.skip_spaces();
                }
                let count = self.retract(is_digit);
                self.emit(&format!("{arrow}{count}"));
            }
            _ => self.emit("."),
        }
    }

    /// Writes a fraction. Digits just before it make a mixed number: `1½` and `1 ½` are 3/2.
    pub(super) fn fraction(&mut self, mut numerator: UBig, denominator: UBig) {
        let before = self.written().trim_end();
        if ends_with_whole_numeral(before) {
            self.retract(|c| c == ' ');
            let whole: UBig = self.retract(is_digit).parse().unwrap_or_default();
            numerator += whole * &denominator;
        } else if before.ends_with(is_digit) {
            self.emit(" ");
        }
        // After a division sign, `a/b` would be read as two more divisions.
        let before = self.written().trim_end();
        let is_divisor = ["/", "mod", "div", "%"]
            .iter()
            .any(|sign| before.ends_with(sign));
        if is_divisor {
            self.emit(&format!("({numerator}/{denominator})"));
        } else {
            self.emit(&format!("{numerator}/{denominator}"));
        }
        if self.rest().starts_with(is_digit) {
            self.emit(" ");
        }
    }
}
