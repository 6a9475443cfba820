//! Numerals, and the arrows and stars that join on to them.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use upstar_value::{Limit, Player, Power, UpStar};

use super::cursor::{Parser, is_name_start};
use super::{Node, NodeId};
use crate::{Error, Result};

/// Decimal digits that are certain to fit in [`Limit::MAX_BITS`], rounded up.
const MAX_DIGITS: usize = (Limit::MAX_BITS as u64 * 30_103 / 100_000 + 1) as usize;

/// Whether a word is `v`, `vv` and so on, or such with digits.
pub(super) fn is_down(word: &str) -> bool {
    word.starts_with('v')
        && word
            .trim_start_matches('v')
            .bytes()
            .all(|byte| byte.is_ascii_digit())
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the text begins with a numeral.
pub(super) fn is_numeral(text: &str) -> bool {
    starts_with_digit(text.strip_prefix('.').unwrap_or(text))
}

impl Parser<'_, '_> {
    pub(super) fn at_literal(&self) -> bool {
        is_numeral(self.ahead()) || self.ahead().starts_with(['^', '*']) || is_down(self.word())
    }

    /// A literal that began at `start`. A minus sign there belongs to the numeral alone: `-1^` is
    /// −1 + ↑. After a division sign no `/` joins on, so that `6/2/3` is 1.
    pub(super) fn literal(
        &mut self,
        start: usize,
        sign: Player,
        is_divisor: bool,
    ) -> Result<NodeId> {
        self.skip_spaces();
        let mut pieces = Vec::new();
        if is_numeral(self.rest()) {
            let number = sign.signed(self.numeral(is_divisor)?);
            pieces.push(self.push(Node::Number(Box::new(number)), start));
            pieces.extend(self.joined_tiny()?);
        }
        let before_arrows = self.position;
        pieces.extend(self.arrows()?);
        let has_arrows = self.position > before_arrows;
        pieces.extend(self.star(pieces.is_empty())?);
        if self.rest().starts_with(is_name_start) || (has_arrows && self.rest().starts_with('(')) {
            let hint = match self.plain.text[..self.position].ends_with('^') {
                true => "^ is always up; for a power, write pow(2, n)",
                false => "to multiply, write * between them, like 2*n",
            };
            return Err(self.unexpected("an operator").with_hint(hint));
        }
        Ok(match pieces[..] {
            [only] => only,
            _ => self.push(Node::Joined(pieces), start),
        })
    }

    fn digits(&mut self) -> Result<(UBig, usize)> {
        let start = self.position;
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.len() > MAX_DIGITS {
            return Err(Error::from(Limit::Bits).at(&self.span_from(start)));
        }
        self.worker.spend(digits.len() as u64 / 8)?;
        Ok((digits.parse().unwrap_or_default(), digits.len()))
    }

    /// Passes `sign` if a digit follows it.
    fn eat_before_digit(&mut self, sign: &str) -> bool {
        self.rest()
            .strip_prefix(sign)
            .is_some_and(starts_with_digit)
            && self.eat_joined(sign)
    }

    fn numeral(&mut self, is_divisor: bool) -> Result<RBig> {
        let start = self.position;
        let mut above = self.digits()?.0;
        let mut below = UBig::ONE;
        self.refuse_thousands(start)?;
        if !is_divisor && let Some(fraction) = self.mixed_fraction()? {
            return Ok(fraction + above);
        }
        let after_slash = self
            .rest()
            .strip_prefix('/')
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        // In `1/2.5` and `1/2e3` the slash is an ordinary division.
        let is_plain = |rest: &str| !rest.starts_with(['.', 'e', 'E']) || rest.starts_with("..");
        if !is_divisor && after_slash.is_some_and(is_plain) && self.eat_before_digit("/") {
            below = self.digits()?.0;
            if below.is_zero() {
                return Err(self.error_from(start, "division by zero"));
            }
        } else if self.eat_before_digit(".") {
            let (decimals, places) = self.digits()?;
            below = UBig::from(10u8).pow(places);
            above = above * &below + decimals;
        }
        if let Some(sign) = ["e", "E", "e+", "E+", "e-", "E-"]
            .into_iter()
            .find(|sign| self.eat_before_digit(sign))
        {
            let power = usize::try_from(self.digits()?.0)
                .ok()
                .filter(|&power| power < MAX_DIGITS);
            let power = power.ok_or_else(|| Error::from(Limit::Bits).at(&self.span_from(start)))?;
            *(if sign.ends_with('-') {
                &mut below
            } else {
                &mut above
            }) *= UBig::from(10u8).pow(power);
        }
        let number = self.worker.fraction(IBig::from(above), below);
        number.map_err(|halt| Error::from(halt).at(&self.span_from(start)))
    }

    /// In `1,001` the comma would part two numbers, but nobody writes 1 as `001`.
    fn refuse_thousands(&self, start: usize) -> Result<()> {
        let digits = &self.plain.text[start..self.position];
        let before = self.plain.text[..start]
            .strip_suffix(',')
            .unwrap_or_default();
        if digits.len() == 3
            && digits.starts_with('0')
            && before.ends_with(|c: char| c.is_ascii_digit())
        {
            let error =
                self.error_from(start, "these leading zeros look like a group of thousands");
            return Err(error.with_hint("a comma parts two numbers, so write 1000 for 1,000"));
        }
        Ok(())
    }

    /// The fraction of a mixed number, such as `1 1/2`, after its whole part.
    fn mixed_fraction(&mut self) -> Result<Option<RBig>> {
        let Some(after) = self
            .rest()
            .strip_prefix(' ')
            .filter(|after| starts_with_digit(after))
        else {
            return Ok(None);
        };
        let after_numerator = after.trim_start_matches(|c: char| c.is_ascii_digit());
        if !after_numerator
            .strip_prefix('/')
            .is_some_and(starts_with_digit)
        {
            return Ok(None);
        }
        let start = self.skip_spaces();
        let above = self.digits()?.0;
        self.eat_joined("/");
        let below = self.digits()?.0;
        if above >= below {
            let error = self.error_from(start, "the fraction of a mixed number is less than 1");
            return Err(error.with_hint("write + between two numbers"));
        }
        Ok(Some(RBig::from_parts(above.into(), below)))
    }

    fn joined_tiny(&mut self) -> Result<Option<NodeId>> {
        let start = self.position;
        let name = self.rest().get(..5).unwrap_or_default();
        let Some(player) = Player::BOTH
            .into_iter()
            .find(|p| name.eq_ignore_ascii_case(p.pick("tiny(", "miny(")))
        else {
            return Ok(None);
        };
        self.position += name.len();
        let size = self.expression()?;
        self.close(")", start + 4)?;
        Ok(Some(self.push(Node::Tiny(player, size), start)))
    }

    fn small_count(&mut self, what: &str) -> Result<u64> {
        let start = self.position;
        u64::try_from(self.digits()?.0).map_err(|_| {
            Error::too_large(format!("{what} must be less than 2^64")).at(&self.span_from(start))
        })
    }

    fn arrows(&mut self) -> Result<Option<NodeId>> {
        let start = self.position;
        let (mut ups, mut count) = (0, 0);
        while let Some(next @ ('^' | 'v')) = self.rest().chars().next() {
            let is_name = next == 'v' && (count == 0 || ups > 0) && !is_down(self.word());
            if is_name {
                break;
            }
            (ups, count) = (ups + if next == '^' { 1 } else { -1 }, count + 1);
            self.position += 1;
        }
        let player = if ups > 0 { Player::Left } else { Player::Right };
        let in_angles = self
            .rest()
            .strip_prefix('<')
            .map(|rest| (rest, rest.trim_start_matches(char::is_alphanumeric)));
        let node = match count {
            0 => return Ok(None),
            1 if self.eat_joined("[") => {
                let index = self.expression()?;
                self.close("]", start + 1)?;
                Node::Power(player, Power::Sum, index)
            }
            1 if in_angles
                .is_some_and(|(all, rest)| rest.len() < all.len() && rest.starts_with('>')) =>
            {
                self.position += 1;
                let index = self.operand(false)?;
                self.close(">", start + 1)?;
                Node::Power(player, Power::Single, index)
            }
            1 if starts_with_digit(self.rest()) => {
                let count = i64::try_from(self.small_count("a count of arrows")?);
                let count =
                    count.map_err(|_| Error::from(Limit::Ups).at(&self.span_from(start)))?;
                Node::UpStar(UpStar {
                    ups: player.signed(count),
                    star: 0,
                })
            }
            _ if starts_with_digit(self.rest()) => {
                return Err(self
                    .error_from(start, "a count follows one arrow only")
                    .with_hint("write ^3 or ^^^"));
            }
            _ => Node::UpStar(UpStar { ups, star: 0 }),
        };
        Ok(Some(self.push(node, start)))
    }

    /// A star, unless a name or a bracket makes it a multiplication. One that is `alone`, with
    /// nothing to multiply, takes those as its size.
    fn star(&mut self, alone: bool) -> Result<Option<NodeId>> {
        let start = self.position;
        let Some(after) = self.rest().strip_prefix('*') else {
            return Ok(None);
        };
        let before_operand = after.starts_with(|c| is_name_start(c) || "({[".contains(c));
        self.position += 1;
        if self.rest().starts_with('^') || (before_operand && is_down(self.word())) {
            let hint = "write 2 * ^ to multiply, or put the arrows first, like 2^*, to add a star";
            return Err(self
                .error_from(start, "this * could be a star or a multiplication")
                .with_hint(hint));
        }
        if self.eat_joined("*") {
            return Err(self
                .error_from(start, "there is no ** operator")
                .with_hint("for a power, write pow(2, 30)"));
        }
        let node = match (before_operand, alone) {
            (true, false) => {
                self.position = start;
                return Ok(None);
            }
            (true, true) => Node::Nimber(self.operand(false)?),
            _ if starts_with_digit(after) => Node::UpStar(UpStar {
                ups: 0,
                star: self.small_count("a nimber")?,
            }),
            _ => Node::UpStar(UpStar { ups: 0, star: 1 }),
        };
        Ok(Some(self.push(node, start)))
    }

    /// Refuses a product whose `*`, at `sign`, a reader could take for a star, or a star next to it
    /// for a product: `2 *3`, `{1|0}*2`, `2*3*n`.
    pub(super) fn check_product(&self, left: NodeId, sign: usize, right: NodeId) -> Result<()> {
        let (before, after) = (&self.plain.text[..sign], &self.plain.text[sign + 1..]);
        let is_literal = |id: NodeId| {
            matches!(
                self.nodes[id].0,
                Node::Number(_) | Node::UpStar(_) | Node::Joined(_) | Node::Braces(_)
            )
        };
        let has_star = |id: NodeId| match &self.nodes[id].0 {
            Node::Joined(pieces) => pieces
                .iter()
                .any(|&piece| matches!(self.nodes[piece].0, Node::UpStar(x) if x.star > 1)),
            _ => false,
        };
        let after_literal = is_literal(left) && !before.trim_end().ends_with(')');
        let tight_before = !before.ends_with([' ', ')']);
        if (starts_with_digit(after) && (after_literal || has_star(right)))
            || (tight_before && has_star(left))
        {
            let error = Error::input("this * could be a star or a multiplication")
                .at(&self.span(sign, sign + 1));
            return Err(
                error.with_hint("write 2 * 3 with spaces to multiply, or 2 + *3 to add a nimber")
            );
        }
        Ok(())
    }
}
