//! The symbols of each notation.

use std::fmt::Display;

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::{Player, Power};

/// The longest bar that is written.
pub(crate) const MAX_BARS: u8 = 4;

/// A way to write values. Each reads back as the value that it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `{2|1||^*}`
    #[default]
    Ascii,
    /// `{2|1‖↑∗}`
    Unicode,
    /// LaTeX for mathematics mode, with no package needed.
    Latex,
    /// ASCII in which a repeated subterm is named once: `let g1 = … in {g1|g1-2}`.
    Compact,
}

impl Notation {
    /// The one of three spellings that this notation uses.
    pub(crate) fn choose<T>(self, ascii: T, unicode: T, latex: T) -> T {
        match self {
            Notation::Ascii | Notation::Compact => ascii,
            Notation::Unicode => unicode,
            Notation::Latex => latex,
        }
    }

    /// A fraction in this notation.
    #[doc(hidden)]
    pub fn rational(self, x: &RBig) -> String {
        self.fraction(x.numerator(), x.denominator())
    }

    pub(super) fn fraction(self, numerator: &IBig, denominator: &UBig) -> String {
        let sign = if numerator.sign() == Sign::Negative {
            self.choose("-", "−", "-")
        } else {
            ""
        };
        let size = numerator.unsigned_abs();
        match self {
            _ if denominator.is_one() => format!("{sign}{size}"),
            Notation::Latex => format!("{sign}\\frac{{{size}}}{{{denominator}}}"),
            _ => format!("{sign}{size}/{denominator}"),
        }
    }

    fn arrow(self, player: Player) -> &'static str {
        player.pick(
            self.choose("^", "↑", "{\\uparrow}"),
            self.choose("v", "↓", "{\\downarrow}"),
        )
    }

    pub(super) fn arrows(self, ups: i64) -> String {
        let player = Player::left_if(ups > 0);
        match ups.unsigned_abs() {
            0 => String::new(),
            1 => self.arrow(player).into(),
            2 => player
                .pick(
                    self.choose("^^", "⇑", "{\\Uparrow}"),
                    self.choose("vv", "⇓", "{\\Downarrow}"),
                )
                .into(),
            count => format!("{}{count}", self.arrow(player)),
        }
    }

    pub(super) fn star(self, n: u64) -> String {
        let symbol = self.choose("*", "∗", "{\\ast}");
        match n {
            0 => String::new(),
            1 => symbol.into(),
            _ => format!("{symbol}{n}"),
        }
    }

    pub(super) fn power(self, player: Player, family: Power, index: u32) -> String {
        let arrow = self.arrow(player);
        match (family, self) {
            (Power::Single, Notation::Unicode) => format!("{arrow}{}", superscript(index)),
            (Power::Single, Notation::Latex) => format!("{arrow}^{{{index}}}"),
            (Power::Single, _) => format!("{arrow}<{index}>"),
            (Power::Sum, Notation::Latex) => format!("{arrow}^{{[{index}]}}"),
            (Power::Sum, _) => format!("{arrow}[{index}]"),
        }
    }

    /// What goes before and after the argument of tiny or miny.
    pub(super) fn tiny(self, player: Player) -> [&'static str; 2] {
        let open = player.pick(
            self.choose("Tiny(", "⧾(", "\\mathbf{+}_{"),
            self.choose("Miny(", "⧿(", "\\mathbf{-}_{"),
        );
        [open, self.choose(")", ")", "}")]
    }

    pub(super) fn plus_minus(self) -> &'static str {
        self.choose("+-", "±", "\\pm ")
    }

    /// The opening and the closing brace.
    #[doc(hidden)]
    pub fn braces(self) -> [&'static str; 2] {
        self.choose(["{", "}"], ["{", "}"], ["\\{", "\\}"])
    }

    /// From one to four bars.
    #[doc(hidden)]
    pub fn bars(self, count: u8) -> &'static str {
        match count {
            1 => self.choose("|", "|", " \\mid "),
            2 => self.choose("||", "‖", " \\parallel "),
            3 => self.choose("|||", "⦀", " \\mathrel{|||} "),
            MAX_BARS => self.choose("||||", "‖‖", " \\mathrel{||||} "),
            _ => panic!("a bar has from one to four strokes, not {count}"),
        }
    }
}

fn superscript(n: impl Display) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    n.to_string()
        .bytes()
        .map(|digit| DIGITS[usize::from(digit - b'0')])
        .collect()
}
