//! Arithmetic and tests on whole numbers, in a rule file.

use std::cell::Cell;
use std::rc::Rc;

use super::line::{Line, Token};
use crate::Refusal;

/// The most signs, names and numbers in one formula, which bounds its depth.
const MOST_TERMS: usize = 200;
/// The most items of named lists in one file. Each use of a name makes a copy, and counts again.
const MOST_ITEMS: usize = 1 << 19;
const RESERVED: &str = "and called div for from if in mod not nothing or remember xor";

/// A test is worth 1 or 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Formula {
    Number(i64),
    Variable(usize),
    /// An entry of `OPERATIONS`. One that takes a single operand gets 0 as its second.
    Apply(usize, Box<[Formula; 2]>),
    Among(Box<Formula>, Vec<Formula>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Test,
}

/// Its name, how tightly it binds (0 for a function), how many operands it has, their kind, its
/// own kind, and what it does.
type Operation = (
    &'static str,
    u8,
    usize,
    Kind,
    Kind,
    fn(i64, i64) -> Option<i64>,
);

const COMPARES: u8 = 4;
const OPERATIONS: &[Operation] = {
    use Kind::{Number as N, Test as T};
    &[
        ("or", 1, 2, T, T, |a, b| Some(a | b)),
        ("and", 2, 2, T, T, |a, b| Some(a & b)),
        ("==", COMPARES, 2, N, T, |a, b| Some((a == b).into())),
        ("!=", COMPARES, 2, N, T, |a, b| Some((a != b).into())),
        ("<=", COMPARES, 2, N, T, |a, b| Some((a <= b).into())),
        (">=", COMPARES, 2, N, T, |a, b| Some((a >= b).into())),
        ("<", COMPARES, 2, N, T, |a, b| Some((a < b).into())),
        (">", COMPARES, 2, N, T, |a, b| Some((a > b).into())),
        ("xor", 5, 2, N, N, |a, b| Some(a ^ b)),
        ("+", 6, 2, N, N, i64::checked_add),
        ("-", 6, 2, N, N, i64::checked_sub),
        ("*", 7, 2, N, N, i64::checked_mul),
        ("div", 7, 2, N, N, floor_quotient),
        ("mod", 7, 2, N, N, remainder),
        ("%", 7, 2, N, N, remainder),
        ("not", 0, 1, T, T, |a, _| Some(1 - a)),
        ("min", 0, 2, N, N, |a, b| Some(a.min(b))),
        ("max", 0, 2, N, N, |a, b| Some(a.max(b))),
        ("gcd", 0, 2, N, N, gcd),
        ("pow", 0, 2, N, N, |a, b| a.checked_pow(b.try_into().ok()?)),
        ("abs", 0, 1, N, N, |a, _| a.checked_abs()),
        ("isqrt", 0, 1, N, N, |a, _| a.checked_isqrt()),
        ("is_even", 0, 1, N, T, |a, _| Some(!a & 1)),
        ("is_odd", 0, 1, N, T, |a, _| Some(a & 1)),
        ("is_prime", 0, 1, N, T, |a, _| {
            Some((a > 1 && primal_check::miller_rabin(a as u64)).into())
        }),
        ("is_square", 0, 1, N, T, |a, _| {
            Some((a >= 0 && a.isqrt().pow(2) == a).into())
        }),
    ]
};

fn floor_quotient(a: i64, b: i64) -> Option<i64> {
    Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

fn remainder(a: i64, b: i64) -> Option<i64> {
    a.checked_sub(floor_quotient(a, b)?.checked_mul(b)?)
}

fn gcd(a: i64, b: i64) -> Option<i64> {
    if b == 0 {
        a.checked_abs()
    } else {
        gcd(b, a.checked_rem(b)?)
    }
}

fn operation(name: &str) -> Option<usize> {
    OPERATIONS.iter().position(|operation| operation.0 == name)
}

impl Formula {
    /// The value, unless it divides by zero or overflows. `and` and `or` stop as soon as they know.
    pub(super) fn value(&self, variables: &[i64]) -> Option<i64> {
        match self {
            Formula::Number(n) => Some(*n),
            Formula::Variable(index) => Some(variables[*index]),
            Formula::Apply(index, operands) => match (*index, operands[0].value(variables)?) {
                (0, 1) => Some(1),
                (1, 0) => Some(0),
                (_, first) => OPERATIONS[*index].5(first, operands[1].value(variables)?),
            },
            Formula::Among(item, list) => {
                let item = item.value(variables)?;
                list.iter().try_fold(0, |found, member| {
                    Some(found | i64::from(member.value(variables)? == item))
                })
            }
        }
    }

    /// The most work that [`Formula::value`] takes, in a poller's ticks.
    pub(super) fn cost(&self) -> u64 {
        match self {
            Formula::Number(_) | Formula::Variable(_) => 1,
            Formula::Apply(index, operands) => {
                let own = match OPERATIONS[*index].0 {
                    "is_prime" | "gcd" => 64,
                    _ => 1,
                };
                own + operands[0].cost() + operands[1].cost()
            }
            Formula::Among(item, list) => item.cost() + list.iter().map(Formula::cost).sum::<u64>(),
        }
    }

    /// With each variable's index changed.
    pub(super) fn renamed(&self, rename: &impl Fn(usize) -> usize) -> Formula {
        match self {
            Formula::Number(n) => Formula::Number(*n),
            Formula::Variable(index) => Formula::Variable(rename(*index)),
            Formula::Apply(index, operands) => Formula::Apply(
                *index,
                Box::new(operands.each_ref().map(|operand| operand.renamed(rename))),
            ),
            Formula::Among(item, list) => Formula::Among(
                Box::new(item.renamed(rename)),
                list.iter().map(|member| member.renamed(rename)).collect(),
            ),
        }
    }

    pub(super) fn mentions(&self, variable: usize) -> bool {
        self.renamed(&|index| index + usize::from(index == variable)) != *self
    }

    fn apply(name: &str, first: Formula, second: Formula) -> Formula {
        Formula::Apply(
            operation(name).expect("a known operation"),
            Box::new([first, second]),
        )
    }

    pub(super) fn minus(self, other: Formula) -> Formula {
        Formula::apply("-", self, other)
    }
}

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Number(i64),
    List(Vec<i64>),
    Variable(usize, Kind),
}

/// The names that a formula may use.
#[derive(Clone, Default)]
pub(super) struct Scope {
    names: Vec<(String, Meaning)>,
    /// How many of them are variables.
    pub(super) variables: usize,
    /// The items of lists that the file has used so far, in this scope and in its copies.
    items: Rc<Cell<usize>>,
}

impl Scope {
    fn meaning(&self, name: &str) -> Option<&Meaning> {
        self.names
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, meaning)| meaning)
    }

    /// Takes a name that has no meaning yet.
    pub(super) fn new_name(&self, line: &mut Line) -> Result<String, Refusal> {
        let name = line.name()?;
        if self.meaning(&name).is_some()
            || operation(&name).is_some()
            || RESERVED.split(' ').any(|word| word == name)
        {
            return Err(line.refuse_last(format!("{name} has a meaning already")));
        }
        Ok(name)
    }

    /// Counts the items of a list whose name or value has just been taken.
    pub(super) fn count_items(&self, line: &Line, count: usize) -> Result<(), Refusal> {
        self.items.set(self.items.get() + count);
        if self.items.get() <= MOST_ITEMS {
            return Ok(());
        }
        let message = format!(
            "the lists of a rule file have at most {MOST_ITEMS} items, counted at each use"
        );
        Err(Refusal {
            is_limit: true,
            ..line.refuse_last(message)
        })
    }

    pub(super) fn define(&mut self, name: String, meaning: Meaning) {
        self.names.push((name, meaning));
    }

    pub(super) fn add_variable(&mut self, name: String, kind: Kind) {
        self.define(name, Meaning::Variable(self.variables, kind));
        self.variables += 1;
    }

    /// Takes the name of one of these variables, and gives its index.
    pub(super) fn variable_in(
        &self,
        line: &mut Line,
        range: std::ops::Range<usize>,
        what: &str,
    ) -> Result<usize, Refusal> {
        match self.meaning(&line.name()?) {
            Some(&Meaning::Variable(index, _)) if range.contains(&index) => Ok(index),
            _ => Err(line.refuse_last(format!("expected the name of {what}"))),
        }
    }

    pub(super) fn read(&self, line: &mut Line, kind: Kind) -> Result<Formula, Refusal> {
        self.operand(line, kind, 0, line.at + MOST_TERMS)
    }

    /// Takes a list in brackets, or the name of one, if that comes next.
    pub(super) fn list(&self, line: &mut Line) -> Result<Option<Vec<Formula>>, Refusal> {
        if let Some(Token::Word(name)) = line.peek()
            && let Some(Meaning::List(list)) = self.meaning(name)
        {
            line.at += 1;
            self.count_items(line, list.len())?;
            return Ok(Some(list.iter().copied().map(Formula::Number).collect()));
        }
        if !line.takes("[") {
            return Ok(None);
        }
        // Only an addition or tighter is read, so that lists cannot nest.
        let items = if line.sees("]") {
            Vec::new()
        } else {
            line.several(|line| self.operand(line, Kind::Number, COMPARES, line.at + 20))?
        };
        line.expect("]").map(|()| Some(items))
    }

    /// A formula of this kind, whose operators bind more tightly than `floor`.
    fn operand(
        &self,
        line: &mut Line,
        kind: Kind,
        floor: u8,
        end: usize,
    ) -> Result<Formula, Refusal> {
        let start = line.at;
        let found = self.climb(line, floor, end)?;
        of_kind(line, start, found, kind)
    }

    fn climb(&self, line: &mut Line, floor: u8, end: usize) -> Result<(Formula, Kind), Refusal> {
        let (start, mut left) = (line.at, self.term(line, end)?);
        while let Some(Token::Word(word)) = line.peek().cloned() {
            match (&*word, operation(&word).map(|index| OPERATIONS[index])) {
                ("/", _) => {
                    return Err(line
                        .refuse("a rule file has only whole numbers")
                        .hint("write div, which rounds down"));
                }
                ("^", _) => return Err(line.refuse("^ is not a power").hint("write pow(2, k)")),
                ("=", _) => return Err(line.refuse("= is not a comparison").hint("write ==")),
                ("in" | "not", _) if floor < COMPARES => {
                    let is_negated = line.one_of(&["in", "not in"])? == 1;
                    let list = self
                        .list(line)?
                        .ok_or_else(|| line.refuse("expected a list, like [1, 3, 4]"))?;
                    let among =
                        Formula::Among(Box::new(of_kind(line, start, left, Kind::Number)?), list);
                    left = (
                        if is_negated {
                            Formula::apply("not", among, Formula::Number(0))
                        } else {
                            among
                        },
                        Kind::Test,
                    );
                }
                (_, Some((_, power, _, takes, gives, _))) if power > floor => {
                    let first = of_kind(line, start, left, takes)?;
                    line.at += 1;
                    left = (
                        Formula::apply(&word, first, self.operand(line, takes, power, end)?),
                        gives,
                    );
                }
                _ => break,
            }
        }
        Ok(left)
    }

    fn term(&self, line: &mut Line, end: usize) -> Result<(Formula, Kind), Refusal> {
        if line.at >= end {
            return Err(line.refuse("this formula is too long"));
        }
        if let Some(&Token::Number(n)) = line.peek() {
            line.at += 1;
            return Ok((Formula::Number(n), Kind::Number));
        } else if line.takes("(") {
            let inner = self.climb(line, 0, end)?;
            return line.expect(")").map(|()| inner);
        } else if line.takes("-") {
            return Ok((
                Formula::Number(0).minus(self.operand(line, Kind::Number, 7, end)?),
                Kind::Number,
            ));
        } else if line.takes("not") {
            return Ok((
                Formula::apply(
                    "not",
                    self.operand(line, Kind::Test, 3, end)?,
                    Formula::Number(0),
                ),
                Kind::Test,
            ));
        }
        let name = line
            .name()
            .map_err(|_| line.refuse("expected a number or a name"))?;
        match (
            self.meaning(&name),
            operation(&name).map(|index| OPERATIONS[index]),
        ) {
            (Some(&Meaning::Number(n)), _) => Ok((Formula::Number(n), Kind::Number)),
            (Some(&Meaning::Variable(index, kind)), _) => Ok((Formula::Variable(index), kind)),
            (Some(Meaning::List(_)), _) => {
                Err(line.refuse_last(format!("{name} is a list, which can only follow `in`")))
            }
            (_, Some((_, 0, count, takes, gives, _))) => {
                line.expect("(")?;
                let first = self.operand(line, takes, 0, end)?;
                let second = if count == 1 {
                    Formula::Number(0)
                } else {
                    line.expect(",")
                        .and_then(|()| self.operand(line, takes, 0, end))?
                };
                line.expect(")")
                    .map(|()| (Formula::apply(&name, first, second), gives))
            }
            _ => {
                let known = self.names.iter().map(|(known, _)| &**known).chain(
                    OPERATIONS
                        .iter()
                        .filter(|entry| entry.1 == 0)
                        .map(|entry| entry.0),
                );
                let near = known
                    .filter(|known| 3 * strsim::osa_distance(known, &name) <= name.len())
                    .min_by_key(|known| strsim::osa_distance(known, &name));
                let names: Vec<&str> = self.names.iter().map(|(known, _)| &**known).collect();
                let functions: Vec<&str> = OPERATIONS
                    .iter()
                    .filter(|entry| entry.1 == 0 && entry.0 != "not")
                    .map(|entry| entry.0)
                    .collect();
                let hint = Some(match near {
                    Some(near) => format!("did you mean {near}?"),
                    None if names.is_empty() => {
                        format!("the functions are {}", functions.join(", "))
                    }
                    None => format!(
                        "the names here are {}; the functions are {}",
                        names.join(", "),
                        functions.join(", ")
                    ),
                });
                Err(Refusal {
                    hint,
                    ..line.refuse_last(format!("{name} has no meaning here"))
                })
            }
        }
    }
}

fn of_kind(
    line: &mut Line,
    start: usize,
    (formula, found): (Formula, Kind),
    wanted: Kind,
) -> Result<Formula, Refusal> {
    if found == wanted {
        return Ok(formula);
    }
    line.at = start;
    Err(line.refuse(if wanted == Kind::Test {
        "expected a test, but this is a number"
    } else {
        "expected a number, but this is a test"
    }))
}
