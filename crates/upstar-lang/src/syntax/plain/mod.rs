//! Rewrites Unicode and LaTeX spellings in ASCII, keeping the place that each piece came from.

mod latex;
mod rewriter;
mod strings;
mod symbols;

use upstar_value::Player;

pub(super) use rewriter::Plain;
use rewriter::Rewriter;
pub use strings::quoted;
pub(super) use strings::{CLOSE_QUOTE, OPEN_QUOTE};
use symbols::{EMPTY_SIGNS, starts_with_subscript};

use crate::Result;

pub(super) fn rewrite(source: &str) -> Result<Plain> {
    let mut rewriter = Rewriter::new(source);
    while let Some(character) = rewriter.next() {
        if character == '#' && rewriter.is_after_space() {
            // A comment runs to the end of its line.
            rewriter.take_while(|c| c != '\n');
        } else {
            piece(&mut rewriter, narrowed(character))?;
        }
        rewriter.start = rewriter.position;
    }
    Ok(rewriter.finish())
}

/// The ASCII character for a full-width one, and a plain space for any space.
fn narrowed(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Rewrites the piece of the source that begins with `first`, which has been passed.
fn piece(rewriter: &mut Rewriter, first: char) -> Result<()> {
    let is_before_subscript = starts_with_subscript(rewriter.rest());
    match first {
        '"' | '“' | '”' | '„' => rewriter.string("\"“”＂")?,
        '\'' | '‘' | '’' => rewriter.string("'‘’＇")?,
        '\\' => rewriter.command()?,
        OPEN_QUOTE | CLOSE_QUOTE => return Err(rewriter.control_character()),
        _ if EMPTY_SIGNS.contains(first) && rewriter.is_between_bars() => {}
        '.' => rewriter.full_stop(),
        '⧾' => rewriter.tiny(Player::Left),
        '⧿' => rewriter.tiny(Player::Right),
        '+' if is_before_subscript => rewriter.tiny(Player::Left),
        '-' | '−' if is_before_subscript => rewriter.tiny(Player::Right),
        _ if rewriter.is_at_subscript_of_star() => rewriter.nimber_size(),
        '{' => rewriter.open_brace(),
        '}' => rewriter.close_group(),
        _ if first.is_ascii() && first != '$' => rewriter.emit_character(first),
        _ => rewriter.symbol(first),
    }
    Ok(())
}
