//! A heap ruleset as the calculator holds it.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_solve::{Misere, Part, Position, Solver};
use upstar_value::{Lease, Limit, PlayConvention, Worker};

use crate::eval::Evaluator;
use crate::functions::Builtin;
use crate::object::{MAX_ITEMS, Object};
use crate::{Error, Result};

#[derive(Clone)]
pub struct HeapGame {
    /// An expression for the ruleset.
    label: String,
    source: Source,
    pub ending: PlayConvention,
    /// The ending that the label has by itself.
    own_ending: PlayConvention,
}

#[derive(Clone)]
enum Source {
    Rules(Arc<HeapRules>),
    /// A function that says whether a take is allowed.
    Test(Object),
    /// Any ruleset that makes an impartial position of one number.
    Positions(Object),
}

impl HeapGame {
    pub fn new(label: String, rules: HeapRules) -> HeapGame {
        HeapGame {
            label,
            source: Source::Rules(Arc::new(rules)),
            ending: PlayConvention::Normal,
            own_ending: PlayConvention::Normal,
        }
    }

    pub fn by_test(label: String, test: Object) -> HeapGame {
        HeapGame {
            label,
            source: Source::Test(test),
            ending: PlayConvention::Normal,
            own_ending: PlayConvention::Normal,
        }
    }

    /// The ruleset that an object is, or that a position of one heap is played by, if it has a code or a set.
    pub fn with_sequence(object: &Object) -> Option<HeapGame> {
        let of_position = |position: &Position, ending| match &position.parts[..] {
            [part] => part
                .heap_rules()
                .filter(|rules| !rules.is_partial)
                .zip(part.label.as_ref())
                .map(|(rules, label)| HeapGame {
                    label: label.to_string(),
                    source: Source::Rules(rules.clone()),
                    ending,
                    own_ending: PlayConvention::Normal,
                }),
            _ => None,
        };
        match object {
            Object::Ruleset(rules) => rules.as_heap_game(),
            Object::HeapGame(game) => Some(HeapGame::clone(game)),
            Object::Builtin(Builtin::HeapGame(named)) => {
                Some(HeapGame::new(named.name.into(), named.rules()))
            }
            Object::Game(game) => of_position(game.position()?, game.convention()),
            _ => None,
        }
    }

    /// The same, or else any ruleset that makes an impartial position of one number.
    pub fn of(evaluator: &mut Evaluator, object: &Object) -> Result<HeapGame> {
        if let Some(game) = HeapGame::with_sequence(object) {
            return Ok(game);
        }
        let ending = match object
            .is_callable()
            .then(|| evaluator.apply_to_numbers(object, &[1]))
        {
            Some(Ok(Object::Game(game))) if game.position().is_some() && game.is_impartial() => {
                game.convention()
            }
            Some(Err(error)) if error.kind() != crate::ErrorKind::Input => return Err(error),
            _ => {
                return Err(object.mismatch("an impartial heap ruleset").with_hint(
                    "give one like kayles, octal(\"0.137\") or subtraction([1, 3, 4])",
                ));
            }
        };
        let label = object.text(evaluator.solver, crate::Style::default())?;
        Ok(HeapGame {
            label,
            source: Source::Positions(object.clone()),
            ending,
            own_ending: ending,
        })
    }

    /// The last heap up to `most` that is reached within so many steps, for rules that are searched heap by
    /// heap. The nim values go into `values` as they are found.
    pub fn affordable(
        &self,
        evaluator: &mut Evaluator,
        most: u64,
        steps: u64,
        values: &mut Vec<u64>,
    ) -> Result<Option<u64>> {
        let Source::Positions(ruleset) = &self.source else {
            return Ok(None);
        };
        let end = evaluator.solver.steps() + steps;
        for heap in 0..most {
            values.push(searched_value(evaluator, ruleset, heap)?);
            if evaluator.solver.steps() > end {
                return Ok(Some(heap));
            }
        }
        Ok(Some(most))
    }

    /// Under misère play, which its label says already.
    pub fn always_misere(self) -> HeapGame {
        HeapGame {
            ending: PlayConvention::Misere,
            own_ending: PlayConvention::Misere,
            ..self
        }
    }

    pub fn under(self, ending: PlayConvention) -> HeapGame {
        HeapGame { ending, ..self }
    }

    /// Roughly the bytes that it takes.
    pub fn footprint(&self) -> usize {
        self.label.len()
            + if let Source::Rules(rules) = &self.source {
                rules.footprint()
            } else {
                0
            }
    }

    pub fn label(&self) -> String {
        if self.ending != self.own_ending {
            format!("misere({})", self.label)
        } else {
            self.label.clone()
        }
    }

    /// Rules that are right for the heaps up to `last`. A test is tried a little further, so that
    /// nearby heaps share one table.
    pub fn rules(&self, evaluator: &mut Evaluator, last: u64) -> Result<Arc<HeapRules>> {
        let test = match &self.source {
            Source::Rules(rules) => return Ok(rules.clone()),
            Source::Positions(_) => {
                return Ok(Arc::new(HeapRules {
                    is_partial: true,
                    ..HeapRules::default()
                }));
            }
            Source::Test(_) if last > HeapRules::MAX_TAKE => return Err(Limit::Heap.into()),
            Source::Test(test) => test,
        };
        let mut takes = Vec::new();
        for take in 1..=last.next_power_of_two() {
            let answer = evaluator.apply_to_numbers(test, &[take])?;
            if answer.to_truth().map_err(|error| {
                error.reworded(|cause| format!("the test of the take {take}: {cause}"))
            })? {
                takes.push(take);
            }
        }
        evaluator.solver.afford(2 * size_of_val(&takes[..]))?;
        Ok(Arc::new(HeapRules {
            is_partial: true,
            ..HeapRules::subtraction(takes).map_err(Error::from)?
        }))
    }

    /// The position with these heaps, each a part.
    pub fn position(&self, evaluator: &mut Evaluator, heaps: &[u64]) -> Result<Object> {
        let rules = self.rules(evaluator, heaps.iter().copied().max().unwrap_or(0))?;
        let part = |&heap: &u64| {
            Ok(Part::from_heap(
                &format!("{}({heap})", self.label),
                rules.clone(),
                heap,
            ))
        };
        let position = Arc::new(sum_of_heaps(
            evaluator.solver,
            &self.label,
            heaps.iter().map(part),
        )?);
        Ok(upstar_game::Game::under(self.ending, position).into())
    }

    /// Whether the values of single heaps follow from those of smaller ones. If not, each takes a search.
    pub fn has_sequence(&self, rules: &HeapRules) -> bool {
        !matches!(self.source, Source::Positions(_))
            && (self.ending == PlayConvention::Normal || rules.most_heaps() == 1)
    }

    /// Adds to the nim values of the first heaps those of the others up to `last`, each as it is found.
    pub fn extend_values(
        &self,
        evaluator: &mut Evaluator,
        values: &mut Vec<u64>,
        last: u64,
    ) -> Result<()> {
        let _room = room_for_values(evaluator.solver, last)?;
        let heaps = values.len() as u64..=last;
        if let Source::Positions(ruleset) = &self.source {
            for heap in heaps {
                values.push(searched_value(evaluator, ruleset, heap)?);
            }
            return Ok(());
        }
        let rules = self.rules(evaluator, last)?;
        if !self.has_sequence(&rules) {
            let mut search = Misere::new(evaluator.solver);
            for heap in heaps {
                let value = search.nim_value(&Part::from_heap("", rules.clone(), heap).into())?;
                values.push(value.expect("heap games are impartial"));
            }
            return Ok(());
        }
        evaluator
            .solver
            .with_sequence(&rules, self.ending, |solver, sequence| {
                sequence.reach(solver, last)?;
                for heap in heaps {
                    solver.spend(1)?;
                    values.push(sequence.value(heap)?);
                }
                Ok(())
            })
    }

    /// The nim values of the heaps from 0 to `last`.
    pub fn values(&self, evaluator: &mut Evaluator, last: u64) -> Result<Vec<u64>> {
        let mut values = Vec::new();
        self.extend_values(evaluator, &mut values, last)?;
        Ok(values)
    }
}

fn searched_value(evaluator: &mut Evaluator, ruleset: &Object, heap: u64) -> Result<u64> {
    let value = evaluator
        .apply_to_numbers(ruleset, &[heap])?
        .nim_value(evaluator.solver)?;
    value.ok_or_else(|| Error::input(format!("heap {heap} has no nim value")))
}

/// The memory for a list of the values of the heaps up to `last`.
pub fn room_for_values(solver: &Solver, last: u64) -> Result<Lease> {
    if last >= MAX_ITEMS as u64 {
        return Err(Error::too_large(format!(
            "at most {MAX_ITEMS} heaps are listed or drawn"
        )));
    }
    let lease = solver.store().meter().lease();
    lease.grow(16 * last as usize, solver.budget())?;
    Ok(lease)
}

/// The sum of many heaps. Each part has a copy of its ruleset's `label`, which may list a long set.
pub fn sum_of_heaps(
    worker: &mut Worker,
    label: &str,
    parts: impl ExactSizeIterator<Item = Result<Part>>,
) -> Result<Position> {
    const BYTES_PER_PART: usize = 384;
    let bytes = BYTES_PER_PART + label.len();
    worker.afford(bytes.saturating_mul(parts.len()))?;
    let parts = parts.map(|part| worker.handle(bytes).map_err(Error::from).and(part));
    Ok(Position {
        parts: parts.collect::<Result<_>>()?,
    })
}

impl From<HeapGame> for Object {
    fn from(game: HeapGame) -> Object {
        Object::HeapGame(Arc::new(game))
    }
}
