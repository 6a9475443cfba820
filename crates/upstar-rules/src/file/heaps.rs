//! Rule files for heaps. A heap is a tuple of numbers, and a position is the memory and then its heaps.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Halt, Player, Poller};

use super::choices::{BAD_ARITHMETIC, Chooser, Clause, Stop, Variables, unless_halted};
use super::formula::{Formula, Kind, Scope};
use super::line::Line;
use super::{Rule, Rules, are_alike, cycle_refusal, has_compulsion};
use crate::heap::HeapRules;
use crate::{Arguments, Change, Diagram, Flow, Host, Move, Refusal, Ruleset, Setup, Turn, Words};

const MOST_CLAUSES: usize = 16;
const MOST_HEAPS: usize = 1000;
/// A take as it is gathered, and again as a digit of the rules.
const BYTES_PER_TAKE: usize = 24;

/// The variables are the heap's numbers, the memory, and one for each `for`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct HeapMove {
    clauses: Vec<Clause>,
    /// The numbers of the heaps that are left.
    left: Vec<Formula>,
    /// If it was written as one take from a heap of one number, that take.
    take: Option<Formula>,
    /// The new memory.
    memory: Vec<Formula>,
    /// The most work that one choice takes, in a poller's ticks.
    cost: u64,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Program {
    pub(super) width: usize,
    /// The memory at the start.
    pub(super) memory: Vec<i64>,
    pub(super) rules: Rules<HeapMove>,
}

impl Rule<HeapMove> {
    fn chooser<'a>(&self, poller: &'a Poller<'a>, tried: &'a mut u64) -> Chooser<'a> {
        Chooser {
            poller,
            line: self.line,
            cost: self.body.cost,
            tried,
        }
    }
}

impl Program {
    /// The clauses come last and name the variables, so they are read first.
    pub(super) fn read_move(&self, line: &mut Line, scope: &Scope) -> Result<HeapMove, Refusal> {
        let is_take = line.one_of(&["take", "leave"])? == 0;
        let (mut scope, mut clauses, start) = (scope.clone(), Vec::new(), line.at);
        while line.peek().is_some()
            && !["for", "if", "remember", "called"]
                .iter()
                .any(|word| line.sees(word))
        {
            line.at += 1;
        }
        let (middle, stored) = (line.at, self.width..self.width + self.memory.len());
        while line.sees("for") || line.sees("if") {
            if clauses.len() == MOST_CLAUSES {
                return Err(line.refuse(format!("a move has at most {MOST_CLAUSES} clauses")));
            } else if line.one_of(&["for", "if"])? == 1 {
                clauses.push(Clause::If(scope.read(line, Kind::Test)?));
                continue;
            }
            let name = scope.new_name(line)?;
            line.expect("in")?;
            clauses.push(match scope.list(line)? {
                Some(list) => Clause::List(list),
                None => Clause::Range(
                    scope.read(line, Kind::Number)?,
                    line.expect("..")
                        .and_then(|()| scope.read(line, Kind::Number))?,
                ),
            });
            scope.add_variable(name, Kind::Number);
        }
        let mut memory: Vec<Formula> = stored.clone().map(Formula::Variable).collect();
        if line.takes("remember") {
            line.several(|line| {
                let index = scope.variable_in(line, stored.clone(), "a memory")?;
                line.expect("=")
                    .and_then(|()| scope.read(line, Kind::Number))
                    .map(|formula| memory[index - self.width] = formula)
            })?;
        }
        let end = std::mem::replace(&mut line.at, start);
        let (left, take) = if is_take {
            self.read_takes(line, &scope)?
        } else {
            (self.read_heaps(line, &scope)?, None)
        };
        if line.at != middle {
            return Err(
                line.refuse("expected `for`, `if`, `remember`, `called` or the end of the line")
            );
        }
        line.at = end;
        let cost = clauses
            .iter()
            .map(Clause::cost)
            .chain(left.iter().chain(&memory).map(Formula::cost))
            .sum();
        Ok(HeapMove {
            clauses,
            left,
            take,
            memory,
            cost,
        })
    }

    fn read_takes(
        &self,
        line: &mut Line,
        scope: &Scope,
    ) -> Result<(Vec<Formula>, Option<Formula>), Refusal> {
        let mut left: Vec<Formula> = (0..self.width).map(Formula::Variable).collect();
        let takes = line.several(|line| {
            let take = scope.read(line, Kind::Number)?;
            let is_named = self.width > 1 || line.sees("from");
            let index = if is_named {
                line.expect("from")
                    .and_then(|()| scope.variable_in(line, 0..self.width, "a heap"))?
            } else {
                0
            };
            if left[index] != Formula::Variable(index) {
                return Err(line
                    .refuse_last("this heap is taken from twice")
                    .hint("for a choice, write `take t for t in [1, 2]`"));
            }
            left[index] = Formula::Variable(index).minus(take.clone());
            Ok(take)
        })?;
        Ok((left, takes.into_iter().next().filter(|_| self.width == 1)))
    }

    fn read_heaps(&self, line: &mut Line, scope: &Scope) -> Result<Vec<Formula>, Refusal> {
        if line.takes("nothing") {
            return Ok(Vec::new());
        }
        let heaps = line.several(|line| {
            if self.width == 1 {
                return Ok(vec![scope.read(line, Kind::Number)?]);
            }
            let numbers = line
                .expect("(")
                .and_then(|()| line.several(|line| scope.read(line, Kind::Number)))?;
            if numbers.len() != self.width {
                return Err(line.refuse(format!("a heap of this game has {} numbers", self.width)));
            }
            line.expect(")").map(|()| numbers)
        })?;
        Ok(heaps.concat())
    }

    /// Shared memory and compulsory moves both let one heap affect the moves in another.
    pub(super) fn is_divisible(&self) -> bool {
        self.memory.is_empty() && !has_compulsion(&self.rules)
    }

    pub(super) fn subtraction_sets(
        &self,
        poller: &Poller,
    ) -> Result<Option<ByPlayer<HeapRules>>, Halt> {
        let Some(left) = self.subtraction_set(poller, Player::Left)? else {
            return Ok(None);
        };
        Ok(self
            .subtraction_set(poller, Player::Right)?
            .map(|right| ByPlayer::new(left, right)))
    }

    fn subtraction_set(&self, poller: &Poller, player: Player) -> Result<Option<HeapRules>, Halt> {
        /// The variable that is the size of the heap.
        const HEAP: usize = 0;
        let mut takes = Vec::new();
        let mut tried = 0;
        for rule in &self.rules[player] {
            let HeapMove {
                clauses,
                take: Some(take),
                ..
            } = &rule.body
            else {
                return Ok(None);
            };
            let depends_on_heap =
                take.mentions(HEAP) || clauses.iter().any(|clause| clause.mentions(HEAP));
            if depends_on_heap || !self.is_divisible() {
                return Ok(None);
            }
            let mut note = |variables: &[i64]| match take.value(variables).map(u64::try_from) {
                Some(Ok(take)) => {
                    takes.push(take);
                    unless_halted(poller.hold(BYTES_PER_TAKE))
                }
                _ => Flow::Break(Stop::Asked(())),
            };
            let mut variables = Variables::from_slice(&[0]);
            match rule
                .chooser(poller, &mut tried)
                .choose(clauses, &mut variables, &mut note)
            {
                Flow::Continue(()) => {}
                Flow::Break(Stop::Halted(halt)) => return Err(halt),
                Flow::Break(Stop::Asked(()) | Stop::Fault(..)) => return Ok(None),
            }
        }
        Ok(HeapRules::subtraction(takes).ok())
    }

    /// A move that would leave a negative number is no move.
    fn each<B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        mut visit: impl FnMut(Made, Words) -> Flow<B>,
    ) -> Flow<Stop<B>> {
        let (memory, heaps) = position.split_at(self.memory.len());
        let mut tried = 0;
        let mut seen = rustc_hash::FxHashSet::default();
        for is_compulsory in [true, false] {
            for (number, heap) in heaps.chunks(self.width).enumerate() {
                let before = &heaps[..number * self.width];
                unless_halted(poller.tick(number as u64))?;
                if before.chunks(self.width).any(|other| other == heap) {
                    continue;
                }
                let rules = self.rules[player].iter().enumerate();
                for (index, rule) in rules.filter(|(_, rule)| rule.is_compulsory == is_compulsory) {
                    let mut variables =
                        heap.iter().chain(memory).map(|&word| word as i64).collect();
                    let mut make = |variables: &[i64]| {
                        let Some(next) = self.after(position, number, rule, variables)? else {
                            return Flow::Continue(());
                        };
                        unless_halted(poller.tick(next.len() as u64))?;
                        if !seen.insert(self.sorted(&next)) {
                            return Flow::Continue(());
                        }
                        unless_halted(
                            poller.hold(2 * size_of::<Words>() + size_of_val(&next[..])),
                        )?;
                        visit(
                            Made {
                                player,
                                rule: index,
                                heap: number,
                            },
                            next,
                        )
                        .map_break(Stop::Asked)
                    };
                    rule.chooser(poller, &mut tried).choose(
                        &rule.body.clauses,
                        &mut variables,
                        &mut make,
                    )?;
                }
            }
            if !seen.is_empty() {
                break;
            }
        }
        Flow::Continue(())
    }

    /// What a rule leaves of a position by one choice in one heap, unless that has a negative number.
    fn after<B>(
        &self,
        position: &Words,
        heap: usize,
        Rule { line, body, .. }: &Rule<HeapMove>,
        variables: &[i64],
    ) -> ControlFlow<Stop<B>, Option<Words>> {
        let values = |formulas: &[Formula]| {
            let values: Option<Variables> = formulas
                .iter()
                .map(|formula| formula.value(variables))
                .collect();
            values.map_or(
                ControlFlow::Break(Stop::Fault(*line, BAD_ARITHMETIC)),
                ControlFlow::Continue,
            )
        };
        let left = values(&body.left)?;
        if left.iter().any(|&number| number < 0) {
            return ControlFlow::Continue(None);
        }
        let heaps = &position[self.memory.len()..];
        let words = |values: Variables| values.into_iter().map(|value| value as u64);
        let next: Words = words(values(&body.memory)?)
            .chain(heaps[..heap * self.width].iter().copied())
            .chain(words(left))
            .chain(heaps[(heap + 1) * self.width..].iter().copied())
            .collect();
        if next.len() > MOST_HEAPS * self.width + self.memory.len() {
            return ControlFlow::Break(Stop::Fault(
                *line,
                "makes more than 1,000 heaps, which is the limit",
            ));
        }
        ControlFlow::Continue(Some(next))
    }

    fn sorted(&self, position: &Words) -> Words {
        let (memory, heaps) = position.split_at(self.memory.len());
        let mut heaps: SmallVec<[&[u64]; 4]> = heaps.chunks(self.width).collect();
        heaps.sort_unstable();
        memory
            .iter()
            .chain(heaps.into_iter().flatten())
            .copied()
            .collect()
    }

    /// Whether two moves could leave the same heaps. One rule that takes just its one choice cannot.
    fn may_have_twins(&self, player: Player) -> bool {
        let [Rule { body, .. }] = &self.rules[player][..] else {
            return true;
        };
        body.take != Some(Formula::Variable(1 + self.memory.len()))
            || body
                .clauses
                .iter()
                .filter(|clause| !matches!(clause, Clause::If(_)))
                .count()
                > 1
    }

    fn show(&self, heaps: &[u64]) -> String {
        let show = |heap: &[u64]| {
            let numbers = heap
                .iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(", ");
            if self.width > 1 {
                format!("({numbers})")
            } else {
                numbers
            }
        };
        if heaps.is_empty() {
            "nothing".into()
        } else {
            heaps
                .chunks(self.width)
                .map(show)
                .collect::<Vec<_>>()
                .join(" + ")
        }
    }

    fn describe(&self, turn: Turn<Arc<Program>>) -> Move {
        let ((_, before), (memory, after)) = (
            turn.before.split_at(self.memory.len()),
            turn.after.split_at(self.memory.len()),
        );
        let (rule, start) = (
            &self.rules[turn.player][turn.made.rule],
            turn.made.heap * self.width,
        );
        let (heap, left) = (
            &before[start..][..self.width],
            &after[start..][..rule.body.left.len()],
        );
        let source = |word| {
            if before.len() > self.width {
                format!(" {word} {}", self.show(heap))
            } else {
                String::new()
            }
        };
        let mut text = match (&rule.body.take, heap, left) {
            (Some(_), [from], [to]) if to <= from => {
                format!("take {}{}", from - to, source("from"))
            }
            _ => format!("leave {}{}", self.show(left), source("for")),
        };
        // Moves that differ only in what is remembered need different words.
        let has_twin = |_, other: Words| {
            if other[memory.len()..] == *after && other != *turn.after {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        };
        if !memory.is_empty()
            && self.may_have_twins(turn.player)
            && Poller::without_limits(|poller| {
                Ok(self.each(poller, turn.before, turn.player, has_twin))
            })
            .is_break()
        {
            text += &format!(
                ", remembering {}",
                memory
                    .iter()
                    .map(|&word| (word as i64).to_string())
                    .collect::<Vec<_>>()
                    .join(", ")
            );
        }
        let text = rule
            .label
            .as_ref()
            .map_or(text.clone(), |label| format!("{label}: {text}"));
        let is_simple = before.len() == 1
            && left
                .iter()
                .try_fold(heap[0], |rest, part| rest.checked_sub(*part))
                .is_some();
        Move {
            text,
            change: if is_simple {
                Change::Heap {
                    from: heap[0],
                    to: left.into(),
                }
            } else {
                Change::Whole(Diagram::Heaps(after.into()))
            },
        }
    }
}

pub(super) struct Made {
    player: Player,
    rule: usize,
    heap: usize,
}

impl Ruleset for Arc<Program> {
    type Position = Words;
    type Move = Made;

    const NEEDS_VETTING: bool = true;

    fn moves<B>(
        &self,
        position: &Words,
        player: Player,
        visit: impl FnMut(Made, Words) -> Flow<B>,
    ) -> Flow<B> {
        Poller::without_limits(|poller| {
            self.polled_moves::<false, B>(poller, position, player, visit)
        })
    }

    fn polled_moves<const SENSIBLE: bool, B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        visit: impl FnMut(Made, Words) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        match self.each(poller, position, player, visit) {
            Flow::Break(Stop::Asked(reason)) => Ok(Flow::Break(reason)),
            Flow::Break(Stop::Halted(halt)) => Err(halt),
            // No search meets a fault, since every position is examined first.
            Flow::Break(Stop::Fault(..)) | Flow::Continue(()) => Ok(Flow::Continue(())),
        }
    }

    fn split(&self, position: &Words, mut visit: impl FnMut(Words)) {
        if self.is_divisible() {
            position.chunks(self.width).map(Words::from).for_each(visit)
        } else {
            visit(position.clone())
        }
    }

    fn normalize(&self, position: Words) -> (Words, bool) {
        (self.sorted(&position), false)
    }

    fn is_impartial(&self) -> bool {
        are_alike(&self.rules)
    }

    fn is_known_loopfree(&self) -> bool {
        false
    }

    fn fault(&self, poller: &Poller, position: &Words) -> Result<Option<Refusal>, Halt> {
        for &player in &Player::BOTH[..if self.is_impartial() { 1 } else { 2 }] {
            match self.each::<()>(poller, position, player, |_, _| Flow::Continue(())) {
                Flow::Break(Stop::Fault(line, what)) => {
                    let message = format!(
                        "at {:.200}, line {line} of the rules {what}",
                        self.show(&position[self.memory.len()..])
                    );
                    return Ok(Some(Refusal {
                        is_limit: what != BAD_ARITHMETIC,
                        ..Refusal::new(message)
                    }));
                }
                Flow::Break(Stop::Halted(halt)) => return Err(halt),
                Flow::Break(Stop::Asked(())) | Flow::Continue(()) => {}
            }
        }
        Ok(None)
    }

    fn describe_cycle(&self, position: &Words, moves: &[Made]) -> Refusal {
        let lines = moves
            .iter()
            .map(|made| self.rules[made.player][made.rule].line)
            .collect();
        cycle_refusal(
            lines,
            &format!(
                "from {:.200} back to it",
                self.show(&position[self.memory.len()..])
            ),
        )
        .hint("add a guard, like `if n > 0`")
    }
}

pub(super) fn setup<H: Host>(
    program: &Arc<Program>,
    arguments: Arguments,
) -> Result<Setup<H>, Refusal> {
    let heaps = arguments.wholes(0, "a heap")?;
    if !heaps.len().is_multiple_of(program.width) {
        return Err(Refusal::new(format!(
            "a heap of this game has {} numbers",
            program.width
        )));
    } else if heaps.iter().any(|&number| i64::try_from(number).is_err())
        || heaps.len() > MOST_HEAPS * program.width
    {
        return Err(Refusal::limit(format!(
            "a position of a rule file has at most {MOST_HEAPS} heaps, each less than 2^63"
        )));
    }
    let (position, rules) = (
        program
            .memory
            .iter()
            .map(|&word| word as u64)
            .chain(heaps.iter().copied())
            .collect(),
        program.clone(),
    );
    Ok(Setup::whole(
        Diagram::Heaps(heaps),
        program.clone(),
        position,
        move |turn| rules.describe(turn),
    ))
}
