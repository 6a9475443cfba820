//! The built-in games whose position is a few numbers.

use std::fmt;

use super::naming::Naming;
use super::ruleset::{Features, Moves, Named, Ruleset, require_listable};
use crate::fault::{Result, invalid, joined, number, within_limit};
use crate::{Meter, Side};

const MOST_MOORE_HEAPS: usize = 64;

pub(super) fn named(words: &[&str], _: &Meter) -> Named {
    Ok(Some(match words {
        ["cutcake"] => Box::new(Cake::Cutcake),
        ["maundy_cake"] => Box::new(Cake::Maundy),
        ["fibonacci_nim"] => Box::new(FibonacciNim),
        ["wythoff"] => Box::new(Wythoff),
        ["moore_nim", most] => Box::new(MooreNim {
            most: number(most)?,
        }),
        ["staircase_nim"] => Box::new(StaircaseNim),
        _ => return Ok(None),
    }))
}

/// Any count of numbers, with spaces between them.
struct Numbers(Vec<u64>);

impl Numbers {
    fn read(text: &str) -> Result<Numbers> {
        text.split_whitespace()
            .map(number)
            .collect::<Result<_>>()
            .map(Numbers)
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.0, " "))
    }
}

/// Exactly two numbers.
#[derive(Clone, Copy)]
struct Pair([u64; 2]);

impl Pair {
    fn read(text: &str, meaning: &str) -> Result<Pair> {
        let pair = Numbers::read(text)?.0.try_into();
        pair.map(Pair)
            .map_err(|_| invalid(format_args!("expected two numbers: {meaning}")))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0[0], self.0[1])
    }
}

/// Left cuts a cake between columns, and Right between rows.
#[derive(Clone, Copy)]
enum Cake {
    /// In two.
    Cutcake,
    /// Into any number of equal pieces.
    Maundy,
}

impl Ruleset for Cake {
    type Position = Pair;

    fn read(&self, text: &str) -> Result<Pair> {
        Pair::read(text, "the rows and the columns")
    }

    fn moves(
        &self,
        &Pair([rows, columns]): &Pair,
        side: Side,
        moves: &mut Moves<Pair>,
    ) -> Result<()> {
        require_listable(&[rows, columns])?;
        if rows == 0 || columns == 0 {
            return Ok(());
        }
        let length = side.pick(columns, rows);
        let piece = |cut| Pair(side.pick([rows, cut], [cut, columns]));
        moves.meter.spend(length as usize)?;
        match self {
            Cake::Cutcake => {
                for cut in 1..=length / 2 {
                    moves.push_sum([piece(cut), piece(length - cut)])?;
                }
            }
            Cake::Maundy => {
                for count in (2..=length).filter(|&count| length.is_multiple_of(count)) {
                    moves.push_sum((0..count).map(|_| piece(length / count)))?;
                }
            }
        }
        Ok(())
    }

    fn is_impartial(&self, _: &Pair) -> bool {
        false
    }

    fn expression(&self, Pair([rows, columns]): &Pair, _: &mut Naming) -> Result<String> {
        Ok(match self {
            Cake::Cutcake => format!("cutcake({rows}, {columns})"),
            Cake::Maundy => format!("maundy_cake({rows}, {columns})"),
        })
    }

    fn features(&self) -> Features {
        Features {
            leaves_sums: true,
            ..Features::default()
        }
    }
}

/// At most twice the last take is taken. The first move, with a last take of 0, may take all but
/// one.
struct FibonacciNim;

impl Ruleset for FibonacciNim {
    type Position = Pair;

    fn read(&self, text: &str) -> Result<Pair> {
        Pair::read(text, "the heap, and the last take or 0")
    }

    fn moves(&self, &Pair([heap, last]): &Pair, _: Side, moves: &mut Moves<Pair>) -> Result<()> {
        require_listable(&[heap, last])?;
        let most = if last == 0 {
            heap.saturating_sub(1)
        } else {
            heap.min(2 * last)
        };
        for take in 1..=most {
            moves.push(Pair([heap - take, take]))?;
        }
        Ok(())
    }

    fn is_impartial(&self, _: &Pair) -> bool {
        true
    }

    fn expression(&self, &Pair([heap, last]): &Pair, _: &mut Naming) -> Result<String> {
        Ok(match last {
            0 => format!("fibonacci_nim({heap})"),
            _ => format!("fibonacci_nim({heap}, last={last})"),
        })
    }
}

/// Any number is taken from one of two heaps, or the same from both.
struct Wythoff;

impl Ruleset for Wythoff {
    type Position = Pair;

    fn read(&self, text: &str) -> Result<Pair> {
        Pair::read(text, "the two heaps")
    }

    fn moves(&self, &Pair([a, b]): &Pair, _: Side, moves: &mut Moves<Pair>) -> Result<()> {
        require_listable(&[a, b])?;
        for take in 1..=a {
            moves.push(Pair([a - take, b]))?;
        }
        for take in 1..=b {
            moves.push(Pair([a, b - take]))?;
        }
        for take in 1..=a.min(b) {
            moves.push(Pair([a - take, b - take]))?;
        }
        Ok(())
    }

    fn is_impartial(&self, _: &Pair) -> bool {
        true
    }

    fn expression(&self, Pair([a, b]): &Pair, _: &mut Naming) -> Result<String> {
        Ok(format!("wythoff({a}, {b})"))
    }
}

/// Any numbers are taken from at least one heap and at most `most`.
struct MooreNim {
    most: u64,
}

/// Every way to take from at least one and at most `most` of the heaps from `first` on.
fn lower(heaps: &[u64], first: usize, most: u64, moves: &mut Moves<Numbers>) -> Result<()> {
    if most == 0 {
        return Ok(());
    }
    for index in first..heaps.len() {
        for left in 0..heaps[index] {
            let mut after = heaps.to_vec();
            after[index] = left;
            lower(&after, index + 1, most - 1, moves)?;
            moves.push(Numbers(after))?;
        }
    }
    Ok(())
}

impl Ruleset for MooreNim {
    type Position = Numbers;

    fn read(&self, text: &str) -> Result<Numbers> {
        let heaps = Numbers::read(text)?;
        within_limit(
            heaps.0.len() <= MOST_MOORE_HEAPS,
            "Moore's Nim has at most 64 heaps",
        )?;
        Ok(heaps)
    }

    fn moves(&self, Numbers(heaps): &Numbers, _: Side, moves: &mut Moves<Numbers>) -> Result<()> {
        require_listable(heaps)?;
        lower(heaps, 0, self.most, moves)
    }

    fn is_impartial(&self, _: &Numbers) -> bool {
        true
    }

    fn expression(&self, Numbers(heaps): &Numbers, _: &mut Naming) -> Result<String> {
        Ok(format!(
            "moore_nim([{}], {})",
            joined(heaps, ", "),
            self.most
        ))
    }
}

/// Coins go down one step, and from the first step out of play.
struct StaircaseNim;

impl Ruleset for StaircaseNim {
    type Position = Numbers;

    fn read(&self, text: &str) -> Result<Numbers> {
        Numbers::read(text)
    }

    fn moves(&self, Numbers(steps): &Numbers, _: Side, moves: &mut Moves<Numbers>) -> Result<()> {
        require_listable(steps)?;
        for (from, &held) in steps.iter().enumerate() {
            for coins in 1..=held {
                let mut after = steps.clone();
                after[from] -= coins;
                if from > 0 {
                    after[from - 1] += coins;
                }
                moves.push(Numbers(after))?;
            }
        }
        Ok(())
    }

    fn is_impartial(&self, _: &Numbers) -> bool {
        true
    }

    fn expression(&self, Numbers(steps): &Numbers, _: &mut Naming) -> Result<String> {
        let arguments = if steps.is_empty() {
            "[]".into()
        } else {
            joined(steps, ", ")
        };
        Ok(format!("staircase_nim({arguments})"))
    }
}
