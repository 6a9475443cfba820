//! Games that are written out, like `{0,*2|{1|-1/2}}`.
//!
//! A form is held as its row of symbols and not as a tree, so that no depth of braces overflows the
//! stack.

use std::fmt;

use super::naming::Naming;
use super::ruleset::{Moves, Named, Ruleset, require_listable};
use crate::fault::{Quoted, Result, expected, number, require};
use crate::{Meter, Side};

pub(super) fn named(words: &[&str], _: &Meter) -> Named {
    Ok(match words {
        ["form"] => Some(Box::new(Braces)),
        _ => None,
    })
}

/// A game that is written by name. Its moves are those of its canonical form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Atom {
    Nimber(u64),
    /// `numerator / 2^exponent`, in lowest terms.
    Number {
        numerator: i128,
        exponent: u32,
    },
}

impl Atom {
    fn read(word: &str) -> Result<Atom> {
        let atom = match word.strip_prefix('*') {
            Some(size) => Atom::Nimber(number(size)?),
            None => {
                let (above, below) = word.split_once('/').unwrap_or((word, "1"));
                let numerator: i128 = match above.strip_prefix('-') {
                    Some(digits) => -number::<i128>(digits)?,
                    None => number(above)?,
                };
                let denominator: u128 = number(below)?;
                require(
                    denominator.is_power_of_two(),
                    "a denominator is a power of two",
                )?;
                require(numerator < i128::MAX, "a numerator is less than 2^127 − 1")?;
                Atom::fraction(numerator, denominator.ilog2())
            }
        };
        // Moves are sorted by their texts, so a second spelling would count them in another order.
        require(
            atom.to_string() == word,
            format_args!("{} is spelled `{atom}` in a form", Quoted(word)),
        )?;
        Ok(atom)
    }

    fn fraction(numerator: i128, exponent: u32) -> Atom {
        let common = numerator.trailing_zeros().min(exponent);
        Atom::Number {
            numerator: numerator >> common,
            exponent: exponent - common,
        }
    }

    fn moves(self, side: Side, moves: &mut Moves<Form>) -> Result<()> {
        let mut push = |atom| moves.push(Form(vec![Symbol::Atom(atom)]));
        match self {
            Atom::Nimber(size) => {
                require_listable(&[size])?;
                (0..size).map(Atom::Nimber).try_for_each(push)
            }
            Atom::Number {
                numerator,
                exponent,
            } => {
                let sign = side.pick(1, -1);
                let has_move = exponent > 0 || numerator.signum() == sign;
                if has_move {
                    push(Atom::fraction(numerator - sign, exponent))
                } else {
                    Ok(())
                }
            }
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Atom::Nimber(size) => write!(f, "*{size}"),
            Atom::Number {
                numerator,
                exponent: 0,
            } => write!(f, "{numerator}"),
            Atom::Number {
                numerator,
                exponent,
            } => write!(f, "{numerator}/{}", 1u128 << exponent),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Open,
    Comma,
    Bar,
    Close,
    Atom(Atom),
}

/// An atom, or `{`, forms with commas between, `|`, more such forms, and `}`.
struct Form(Vec<Symbol>);

fn symbols(mut text: &str) -> Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    while !text.is_empty() {
        let length = text.find(['{', ',', '|', '}']).unwrap_or(text.len()).max(1);
        let (word, rest) = text.split_at(length);
        symbols.push(match word {
            "{" => Symbol::Open,
            "," => Symbol::Comma,
            "|" => Symbol::Bar,
            "}" => Symbol::Close,
            _ => Symbol::Atom(Atom::read(word)?),
        });
        text = rest;
    }
    Ok(symbols)
}

fn is_well_formed(symbols: &[Symbol]) -> bool {
    // For each brace that is open, whether its bar has come.
    let mut has_bar: Vec<bool> = Vec::new();
    let mut previous = None;
    for &symbol in symbols {
        let follows_form = matches!(previous, Some(Symbol::Close | Symbol::Atom(_)));
        let follows_comma = previous == Some(Symbol::Comma);
        let fits = match symbol {
            Symbol::Atom(_) => !follows_form,
            Symbol::Open => {
                has_bar.push(false);
                !follows_form
            }
            Symbol::Comma => follows_form && !has_bar.is_empty(),
            Symbol::Bar => {
                let is_first = has_bar.pop() == Some(false);
                has_bar.push(true);
                is_first && !follows_comma
            }
            Symbol::Close => has_bar.pop() == Some(true) && !follows_comma,
        };
        if !fits {
            return false;
        }
        previous = Some(symbol);
    }
    previous.is_some() && has_bar.is_empty()
}

/// The pieces between those separators that are outside all braces.
fn outer_split(symbols: &[Symbol], separator: Symbol) -> impl Iterator<Item = &[Symbol]> {
    let mut depth = 0usize;
    symbols.split(move |&symbol| {
        depth += usize::from(symbol == Symbol::Open);
        depth -= usize::from(symbol == Symbol::Close);
        depth == 0 && symbol == separator
    })
}

/// A player's options in a form that has braces, with their commas.
fn options(form: &[Symbol], side: Side) -> &[Symbol] {
    outer_split(&form[1..form.len() - 1], Symbol::Bar)
        .nth(side as usize)
        .unwrap_or_default()
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|symbol| match symbol {
            Symbol::Open => f.write_str("{"),
            Symbol::Comma => f.write_str(","),
            Symbol::Bar => f.write_str("|"),
            Symbol::Close => f.write_str("}"),
            Symbol::Atom(atom) => atom.fmt(f),
        })
    }
}

/// The ruleset whose positions are forms.
struct Braces;

impl Ruleset for Braces {
    type Position = Form;

    const BYTES_PER_BYTE: usize = 4 * size_of::<Symbol>();

    fn read(&self, text: &str) -> Result<Form> {
        let symbols = symbols(text)?;
        if is_well_formed(&symbols) {
            Ok(Form(symbols))
        } else {
            Err(expected("a form like {0,*2|1/2}", text))
        }
    }

    fn moves(&self, Form(symbols): &Form, side: Side, moves: &mut Moves<Form>) -> Result<()> {
        if let [Symbol::Atom(atom)] = symbols[..] {
            return atom.moves(side, moves);
        }
        for option in outer_split(options(symbols, side), Symbol::Comma) {
            if !option.is_empty() {
                moves.push(Form(option.to_vec()))?;
            }
        }
        Ok(())
    }

    /// Both sides of every bar are written alike, and the only number is 0.
    fn is_impartial(&self, Form(symbols): &Form) -> bool {
        // Where each open brace is, and after it its bar if that has come.
        let mut marks = Vec::new();
        for (at, symbol) in symbols.iter().enumerate() {
            match symbol {
                Symbol::Open | Symbol::Bar => marks.push(at),
                Symbol::Close => {
                    let (Some(bar), Some(open)) = (marks.pop(), marks.pop()) else {
                        return false;
                    };
                    if symbols[open + 1..bar] != symbols[bar + 1..at] {
                        return false;
                    }
                }
                Symbol::Atom(Atom::Number { numerator: 0, .. } | Atom::Nimber(_))
                | Symbol::Comma => {}
                Symbol::Atom(Atom::Number { .. }) => return false,
            }
        }
        true
    }

    fn expression(&self, form: &Form, _: &mut Naming) -> Result<String> {
        Ok(format!("form(\"{form}\")"))
    }
}
