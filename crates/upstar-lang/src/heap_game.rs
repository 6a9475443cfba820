//! A heap ruleset as the calculator holds it.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_solve::heap::Ending;
use upstar_solve::{Misere, Part, Position};
use upstar_value::Limit;

use crate::eval::Evaluator;
use crate::functions::{Builtin, refusal_error};
use crate::object::Object;
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) struct HeapGame {
    /// An expression for the ruleset under normal play.
    label: String,
    source: Source,
    pub(crate) ending: Ending,
}

#[derive(Clone)]
enum Source {
    Rules(Arc<HeapRules>),
    /// A function that says whether a take is allowed.
    Test(Object),
}

impl HeapGame {
    pub(crate) fn new(label: String, rules: HeapRules) -> HeapGame {
        HeapGame { label, source: Source::Rules(Arc::new(rules)), ending: Ending::Normal }
    }

    pub(crate) fn by_test(label: String, test: Object) -> HeapGame {
        HeapGame { label, source: Source::Test(test), ending: Ending::Normal }
    }

    /// The ruleset that an object is, or that a position of one heap is played by.
    pub(crate) fn of(object: &Object) -> Result<HeapGame> {
        let of_position = |position: &Position, ending| match &position.parts[..] {
            [part] => part.heap_rules().filter(|rules| !rules.is_partial).zip(part.label.as_ref()).map(
                |(rules, label)| HeapGame {
                    label: label.to_string(),
                    source: Source::Rules(rules.clone()),
                    ending,
                },
            ),
            _ => None,
        };
        let game = match object {
            Object::HeapGame(game) => Some(HeapGame::clone(game)),
            Object::Builtin(Builtin::HeapGame(named)) => {
                Some(HeapGame::new(named.name.into(), named.rules()))
            }
            Object::Position(position) => of_position(position, Ending::Normal),
            Object::Misere(position) => of_position(position, Ending::Misere),
            _ => None,
        };
        game.ok_or_else(|| {
            object
                .mismatch("a heap ruleset")
                .with_hint("give one like kayles, octal(\"0.137\") or subtraction([1, 3, 4])")
        })
    }

    pub(crate) fn under(self, ending: Ending) -> HeapGame {
        HeapGame { ending, ..self }
    }

    pub(crate) fn label(&self) -> String {
        if self.ending == Ending::Misere { format!("misere({})", self.label) } else { self.label.clone() }
    }

    /// Rules that are right for the heaps up to `last`. A test is tried a little further, so that
    /// nearby heaps share one table.
    pub(crate) fn rules(&self, evaluator: &mut Evaluator, last: u64) -> Result<Arc<HeapRules>> {
        let test = match &self.source {
            Source::Rules(rules) => return Ok(rules.clone()),
            Source::Test(_) if last > HeapRules::MAX_TAKE => return Err(Limit::Heap.into()),
            Source::Test(test) => test,
        };
        let mut takes = Vec::new();
        for take in 1..=last.next_power_of_two() {
            let answer = evaluator.apply_to_number(test, take)?;
            if answer
                .to_truth()
                .map_err(|error| error.reworded(|cause| format!("the test of the take {take}: {cause}")))?
            {
                takes.push(take);
            }
        }
        Ok(Arc::new(HeapRules { is_partial: true, ..HeapRules::subtraction(takes).map_err(refusal_error)? }))
    }

    /// The position with these heaps, each a part.
    pub(crate) fn position(&self, evaluator: &mut Evaluator, heaps: &[u64]) -> Result<Object> {
        let rules = self.rules(evaluator, heaps.iter().copied().max().unwrap_or(0))?;
        let part = |&heap: &u64| Part::from_heap(&format!("{}({heap})", self.label), rules.clone(), heap);
        let position = Arc::new(Position { parts: heaps.iter().map(part).collect() });
        Ok(if self.ending == Ending::Misere { Object::Misere(position) } else { Object::Position(position) })
    }

    /// Whether the values of single heaps follow from those of smaller ones. If not, each takes a search.
    pub(crate) fn has_sequence(&self, rules: &HeapRules) -> bool {
        self.ending == Ending::Normal || rules.most_heaps() == 1
    }

    /// Calls `visit` with the nim value of each heap from 0 to `last`.
    pub(crate) fn each_value(
        &self,
        evaluator: &mut Evaluator,
        last: u64,
        visit: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        let rules = self.rules(evaluator, last)?;
        if !self.has_sequence(&rules) {
            let mut search = Misere::new(evaluator.solver);
            let mut value = |heap| search.nim_value(&Part::from_heap("", rules.clone(), heap).into());
            return (0..=last).try_for_each(|heap| visit(value(heap)?.expect("heap games are impartial")));
        }
        evaluator.solver.with_sequence(&rules, self.ending, |solver, sequence| {
            sequence.reach(solver, last)?;
            (0..=last).try_for_each(|heap| visit(solver.spend(1).and_then(|()| sequence.value(heap))?))
        })
    }

    /// The nim values of the heaps from 0 to `last`.
    pub(crate) fn values(&self, evaluator: &mut Evaluator, last: u64) -> Result<Vec<u64>> {
        if last >= crate::object::MAX_ITEMS as u64 {
            return Err(Error::too_large(format!(
                "at most {} heaps are listed or drawn",
                crate::object::MAX_ITEMS
            )));
        }
        evaluator.solver.store().meter().lease().grow(16 * last as usize, evaluator.solver.budget())?;
        let mut values = Vec::new();
        self.each_value(evaluator, last, &mut |value| {
            values.push(value);
            Ok(())
        })?;
        Ok(values)
    }
}

impl From<HeapGame> for Object {
    fn from(game: HeapGame) -> Object {
        Object::HeapGame(Arc::new(game))
    }
}
