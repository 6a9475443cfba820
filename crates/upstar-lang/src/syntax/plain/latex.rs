//! The commands and groups of LaTeX.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::rewriter::Rewriter;
use crate::Result;
use crate::syntax::words::is_digit;

/// Commands that join on to what stands before them, whatever spaces lie between.
const JOINING_COMMANDS: &[(&str, &str)] = &[
    ("uparrow", "^"),
    ("downarrow", "v"),
    ("Uparrow", "^^"),
    ("Downarrow", "vv"),
    ("ast", "*"),
    ("star", "*"),
];

/// Commands that mean the same, and the ASCII for them.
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
const EMPTY_COMMANDS: [&str; 3] = ["cdot", "emptyset", "varnothing"];

/// The most binary digits of a power in `\frac`, so that a short text cannot become a long one.
const MOST_POWER_BITS: usize = 1024;

/// A command with one argument.
struct Group {
    /// Its spelling, from after the backslash to the brace.
    command: &'static str,
    /// The ASCII before the argument, and after it.
    around: [&'static str; 2],
}

const fn group(command: &'static str, before: &'static str, after: &'static str) -> Group {
    Group {
        command,
        around: [before, after],
    }
}

const GROUPS: &[Group] = &[
    group("mathbf{+}_{", "Tiny(", ")"),
    group("mathbf{-}_{", "Miny(", ")"),
    group("omega^{", "pow(omega, ", ")"),
    group("mathrel{", "", ""),
    group("mathord{", "", ""),
    group("mathrm{", "", ""),
    group("text{", "", ""),
];

impl<'a> Rewriter<'a> {
    /// Rewrites a `{`, which begins a game unless it is one of LaTeX's own.
    pub(super) fn open_brace(&mut self) {
        // A group such as `{\ast}` sets a symbol without spacing.
        if let Some(command) = self.rest().strip_prefix('\\') {
            for (name, ascii) in JOINING_COMMANDS {
                let after = command.strip_prefix(name);
                if after.is_some_and(|after| after.starts_with('}')) {
                    self.position += "\\}".len() + name.len();
                    self.joining_symbol(ascii);
                    return;
                }
            }
        }
        if self.rest().starts_with("\\displaystyle") {
            // Wikipedia wraps each formula in this group.
            self.open_group("", "");
        } else {
            self.open_group("{", "}");
        }
    }

    /// Rewrites what follows a backslash.
    pub(super) fn command(&mut self) -> Result<()> {
        if let Some(group) = GROUPS.iter().find(|group| self.eat(group.command)) {
            let [before, after] = group.around;
            self.open_group(before, after);
            return Ok(());
        }
        let name = self.command_name();
        if EMPTY_COMMANDS.contains(&name) && self.is_between_bars() {
            return Ok(());
        }
        if let Some((_, ascii)) = JOINING_COMMANDS.iter().find(|(known, _)| *known == name) {
            self.joining_symbol(ascii);
        } else if let Some((_, ascii)) = COMMANDS.iter().find(|(names, _)| names.contains(&name)) {
            self.emit(ascii);
        } else if matches!(name, "frac" | "tfrac" | "dfrac") {
            let numerator = self.fraction_part()?;
            let denominator = self.fraction_part()?;
            self.fraction(numerator, denominator);
        } else {
            let error = self.error(format!("unknown LaTeX command \\{name}"));
            return Err(error.with_hint(
                "the notation's commands include \\{ \\mid \\} \\uparrow \\downarrow \\ast \\pm \
                 \\frac",
            ));
        }
        Ok(())
    }

    /// As in TeX, a name is letters, which swallow the spaces after them, or one other character.
    fn command_name(&mut self) -> &'a str {
        let rest = self.rest();
        let letters = self.take_while(|c| c.is_ascii_alphabetic());
        if letters.is_empty() {
            return &rest[..self.next().map_or(0, char::len_utf8)];
        }
        self.skip_spaces();
        letters
    }

    /// Writes a star or arrows, joined to any numeral before, and reads the exponent of an arrow.
    fn joining_symbol(&mut self, ascii: &str) {
        if self.written().trim_end().ends_with(is_digit) {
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
        if exponent.starts_with('[') {
            self.emit(&exponent);
        } else {
            self.emit(&format!("<{exponent}>"));
        }
    }

    /// Reads one argument of `\frac`.
    fn fraction_part(&mut self) -> Result<UBig> {
        self.skip_spaces();
        let number = if self.eat("{") {
            self.whole_or_power().filter(|_| self.eat("}"))
        } else {
            let digit = self.next().and_then(|digit| digit.to_digit(10));
            digit.map(UBig::from)
        };
        number.ok_or_else(|| {
            self.error("\\frac takes two whole numbers")
                .with_hint("write it like -\\frac{3}{4}")
        })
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
        self.skip_spaces();
        let is_small = exponent.saturating_mul(base.bit_len()) <= MOST_POWER_BITS;
        (is_closed && is_small).then(|| base.pow(exponent))
    }
}
