//! A value as the calculator reads it. Nothing here takes part in a proof.

use std::collections::{BTreeSet, HashMap};

use super::values::Value;
use crate::budget::{LOOKUP, entry_bytes};
use crate::fault::{Result, joined};
use crate::{Forms, Game, Meter, Side};

/// A form with a longer text gets a name, so that one which is an option many times is written
/// once.
const LONGEST: usize = 4000;
/// Numbers are held as multiples of 2⁻⁶⁴.
const ONE: i128 = 1 << 64;

struct Spelling {
    text: String,
    /// Its value, if it is the canonical form of a number.
    number: Option<i128>,
    /// The same, if it is that of a number plus a nimber, which may be 0.
    starred: Option<Starred>,
}

/// x + ∗n.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Starred {
    number: i128,
    star: usize,
}

impl Spelling {
    fn is_nimber(&self, star: usize) -> bool {
        self.starred == Some(Starred { number: 0, star })
    }
}

fn nimber_text(size: u64) -> String {
    match size {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{size}"),
    }
}

fn number_text(number: i128) -> String {
    if number % ONE == 0 {
        return (number / ONE).to_string();
    }
    format!(
        "{}/{}",
        number >> number.trailing_zeros(),
        ONE >> number.trailing_zeros()
    )
}

/// The number whose canonical form has these options.
fn number(left: &[&Spelling], right: &[&Spelling]) -> Option<i128> {
    match (left, right) {
        ([], []) => Some(0),
        ([below], []) => below
            .number
            .filter(|&below| below >= 0 && below % ONE == 0)
            .map(|below| below + ONE),
        ([], [above]) => above
            .number
            .filter(|&above| above <= 0 && above % ONE == 0)
            .map(|above| above - ONE),
        ([below], [above]) => {
            let below = below.number?;
            let gap = above.number? - below;
            let are_neighbours =
                (2..=ONE).contains(&gap) && gap.count_ones() == 1 && below % gap == 0;
            are_neighbours.then_some(below + gap / 2)
        }
        _ => None,
    }
}

/// The x + ∗n in which a player has these options. They differ from each other, so n of the form x
/// + ∗k with k below n are all of them.
fn starred(options: &[&Spelling]) -> Option<Starred> {
    let number = options.first()?.starred?.number;
    let is_below = |option: Starred| option.number == number && option.star < options.len();
    let are_all_below = options
        .iter()
        .all(|option| option.starred.is_some_and(is_below));
    are_all_below.then_some(Starred {
        number,
        star: options.len(),
    })
}

fn spell(left: &[&Spelling], right: &[&Spelling]) -> Spelling {
    let number = number(left, right);
    let starred = match number {
        Some(number) => Some(Starred { number, star: 0 }),
        None => starred(left).filter(|&found| starred(right) == Some(found)),
    };
    let list = |side: &[&Spelling]| joined(side.iter().map(|option| &option.text), ",");
    let text = match (starred, left, right) {
        (Some(Starred { number, star: 0 }), ..) => number_text(number),
        (Some(Starred { number: 0, star }), ..) => nimber_text(star as u64),
        (Some(Starred { number, star }), ..) => number_text(number) + &nimber_text(star as u64),
        (_, [one], [other]) if one.is_nimber(0) && other.is_nimber(1) => "^".into(),
        (_, [one], [other]) if one.is_nimber(1) && other.is_nimber(0) => "v".into(),
        _ => format!("{{{}|{}}}", list(left), list(right)),
    };
    Spelling {
        text,
        number,
        starred,
    }
}

/// A form and all that play reaches from it. In order, each comes after its options.
fn followers(forms: &Forms, root: Game, meter: &Meter) -> Result<BTreeSet<Game>> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![root];
    while let Some(g) = waiting.pop() {
        meter.spend(LOOKUP)?;
        if found.insert(g) {
            waiting.extend(Side::BOTH.iter().flat_map(|&side| forms.side(g, side)));
        }
    }
    Ok(found)
}

pub(super) fn value_text(forms: &Forms, value: Value, meter: &Meter) -> Result<String> {
    let root = match value {
        Value::Nimber(size) => return Ok(nimber_text(size)),
        Value::Form(root) => root,
    };
    let _scratch = meter.scratch();
    let mut spellings: HashMap<Game, Spelling> = HashMap::new();
    let mut definitions = Vec::new();
    for g in followers(forms, root, meter)? {
        let [left, right] = Side::BOTH.map(|side| {
            Vec::from_iter(forms.side(g, side).iter().map(|option| &spellings[option]))
        });
        let length: usize = left
            .iter()
            .chain(&right)
            .map(|option| option.text.len() + 1)
            .sum();
        meter.borrow(entry_bytes::<Spelling>() + 4 * length)?;
        let mut spelling = spell(&left, &right);
        if spelling.text.len() > LONGEST {
            let name = format!("g{}", definitions.len() + 1);
            definitions.push(format!("{name}={}", spelling.text));
            spelling.text = name;
        }
        spellings.insert(g, spelling);
    }
    let text = &spellings[&root].text;
    Ok(if definitions.is_empty() {
        text.clone()
    } else {
        format!("(let {} in {text})", definitions.join(", "))
    })
}
