//! Heap games.

use upstar_rules::heap::{Digit, ExtraSplits, HeapRules};
use upstar_solve::heap::Pattern;
use upstar_solve::{Origin, Part, Position};

use super::rulesets::place_refusal;
use super::{Builtin, Call, Function};
use crate::heap_game::HeapGame;
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, Result};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "subtraction",
        parameters: &["takes..."],
        help: "The ruleset in which a move takes a number of counters from a list, or one that passes a test such as is_square.",
        example: [
            "winning_moves(subtraction([1, 2, 3])(26), left)",
            "[take 2]",
        ],
        run: |call| match (&call.arguments[..], call.object(0)) {
            ([_], test @ (Object::Builtin(Builtin::Function(_)) | Object::Function(_))) => {
                let test = test.clone();
                let name = test.text(call.solver(), crate::Style::default())?;
                Ok(HeapGame::by_test(format!("subtraction({name})"), test).into())
            }
            ([_, _, ..], Object::List(_)) => Err(Error::input(
                "subtraction takes one list, and makes a ruleset",
            )
            .with_hint("the heaps come after it, like subtraction([1, 2, 3])(21)")),
            _ => from_set(call, "subtraction", HeapRules::subtraction),
        },
    },
    Function {
        name: "all_but",
        parameters: &["takes..."],
        help: "The ruleset in which a move takes any number of counters that is not in a list.",
        example: [
            "nim_values(all_but([1, 2]), 9)",
            "[0, 0, 0, 1, 1, 1, 2, 2, 2, 3]",
        ],
        run: |call| from_set(call, "all_but", HeapRules::all_but),
    },
    Function {
        name: "octal",
        parameters: &["code"],
        help: "The ruleset with an octal or hexadecimal code. The kth digit adds 1 if taking k may leave no heap, 2 for one \
               heap, 4 for two and 8 for three. ! after a digit forbids equal halves, and digits in brackets repeat.",
        example: ["nim_value(octal(\"0.137\")(10))", "3"],
        run: |call| {
            let code = call
                .text(0)
                .map_err(|error| error.with_hint("a code goes in quotes, like octal(\"0.77\")"))?;
            let rules = HeapRules::from_code(&code)
                .map_err(|refusal| place_refusal(call, Some(0), refusal))?;
            Ok(HeapGame::new(format!("octal({})", quoted(&code)), rules).into())
        },
    },
    Function {
        name: "lasker_variant",
        parameters: &["splits"],
        help: "Lasker's Nim in which a heap may be split only if either part is in a list, or, with \"halves\", only equally.",
        example: ["nim_value(lasker_variant(splits=[4])(5))", "6"],
        run: |call| {
            let (splits, text) = match call.object(0) {
                Object::Text(text) if text.trim().eq_ignore_ascii_case("halves") => {
                    (ExtraSplits::Halves, quoted("halves"))
                }
                Object::Text(_) => {
                    return Err(call.refuse(0, "expected a list of sizes, or \"halves\""));
                }
                _ => wholes(call, 0)
                    .map(|parts| (ExtraSplits::WithPart(parts.clone()), format!("{parts:?}")))?,
            };
            let rules = HeapRules::lasker_variant(splits)
                .map_err(|refusal| place_refusal(call, Some(0), refusal))?;
            Ok(HeapGame::new(format!("lasker_variant(splits={text})"), rules).into())
        },
    },
    Function {
        name: "target",
        parameters: &["goal", "steps", "total?", "at_least?"],
        help: "The position in which players add steps from a list to a total, which starts at 0. Whoever reaches the goal \
               exactly wins, and so does whoever moves last. With at_least=true the goal may be passed.",
        example: [
            "winning_moves(target(31, [1, 2, 3, 4], total=29), left)",
            "[add 2]",
        ],
        run: target,
    },
    Function {
        name: "nim_values",
        parameters: &["ruleset", "last"],
        help: "The nim values of the heaps from 0 to last.",
        example: ["nim_values(kayles, 6)", "[0, 1, 2, 3, 1, 4, 3]"],
        run: |call| {
            let values = values(call)?;
            Object::list(call.solver(), values.into_iter().map(Object::integer))
        },
    },
    Function {
        name: "losing_heaps",
        parameters: &["ruleset", "last"],
        help: "The heaps from 0 to last from which whoever starts loses.",
        example: [
            "losing_heaps(subtraction(is_square), 20)",
            "[0, 2, 5, 7, 10, 12, 15, 17, 20]",
        ],
        run: |call| {
            let losing = values(call)?
                .into_iter()
                .enumerate()
                .filter(|&(_, value)| value == 0);
            Object::list(call.solver(), losing.map(|(heap, _)| Object::integer(heap)))
        },
    },
    Function {
        name: "period",
        parameters: &["ruleset", "up_to?"],
        help: "The least period of the nim values, only if it is proved for every heap. The proof is looked for up to the \
               heap up_to, or else for about ten seconds.",
        example: ["period(subtraction([1, 3, 4]))", "7"],
        run: |call| Ok(Object::integer(proved(call, false)?.period)),
    },
    Function {
        name: "preperiod",
        parameters: &["ruleset", "up_to?"],
        help: "The first heap from which the proved period holds.",
        example: ["preperiod(kayles)", "71"],
        run: |call| Ok(Object::integer(proved(call, false)?.preperiod)),
    },
    Function {
        name: "saltus",
        parameters: &["ruleset", "up_to?"],
        help: "How much the nim values rise in each proved period.",
        example: ["saltus(lasker)", "4"],
        run: |call| Ok(Object::integer(proved(call, false)?.saltus)),
    },
    Function {
        name: "outcome_period",
        parameters: &["ruleset", "up_to?"],
        help: "The least period of winning and losing, only if it is proved for every heap.",
        example: ["outcome_period(misere(subtraction([1, 2, 3])))", "4"],
        run: |call| Ok(Object::integer(proved(call, true)?.period)),
    },
    Function {
        name: "outcome_preperiod",
        parameters: &["ruleset", "up_to?"],
        help: "The first heap from which the proved period of the outcomes holds.",
        example: ["outcome_preperiod(kayles)", "1"],
        run: |call| Ok(Object::integer(proved(call, true)?.preperiod)),
    },
];

/// Applies a ruleset to its heaps.
pub fn position(game: &HeapGame, call: &mut Call) -> Result<Object> {
    let heaps = call.each(|heap, solver| heap.to_whole(solver, 0))?;
    game.position(call.evaluator, &heaps)
}

pub(super) fn wholes(call: &mut Call, index: usize) -> Result<Vec<u64>> {
    call.convert(index, |list, solver| {
        list.to_list()?
            .items()
            .iter()
            .map(|item| item.to_whole(solver, 1))
            .collect()
    })
}

fn from_set(
    call: &mut Call,
    name: &str,
    make: fn(Vec<u64>) -> std::result::Result<HeapRules, upstar_rules::Refusal>,
) -> Result<Object> {
    let takes = call.each(|take, solver| take.to_whole(solver, 1))?;
    // The rules of `all_but` list every take that is allowed below the largest that is not.
    let largest = takes
        .iter()
        .copied()
        .max()
        .filter(|&take| take <= HeapRules::MAX_TAKE);
    let listed = if name == "all_but" {
        largest.unwrap_or(0) as usize
    } else {
        takes.len()
    };
    call.solver().afford(listed * size_of::<(u64, Digit)>())?;
    let label = format!("{name}({takes:?})");
    Ok(HeapGame::new(
        label,
        make(takes).map_err(|refusal| place_refusal(call, None, refusal))?,
    )
    .into())
}

fn target(call: &mut Call) -> Result<Object> {
    let (goal, steps, overshoots) = (call.whole(0)?, wholes(call, 1)?, call.flag(3)?);
    let total = if call.has(2) { call.whole(2)? } else { 0 };
    if total > goal && !overshoots {
        return Err(call.refuse(2, "the total is already past the goal"));
    }
    let extras = [
        (total > 0).then(|| format!(", total={total}")),
        overshoots.then(|| ", at_least=true".into()),
    ];
    let label = format!(
        "target({goal}, {steps:?}{})",
        extras.into_iter().flatten().collect::<String>()
    );
    let rules =
        HeapRules::subtraction(steps).map_err(|refusal| place_refusal(call, Some(1), refusal))?;
    let rules = HeapRules {
        overshoots,
        counts_up: true,
        ..rules
    };
    let origin = Origin {
        goal: Some(goal),
        ..Origin::default()
    }
    .into();
    Ok(Position::from(
        Part::from_heap(&label, rules.into(), goal.saturating_sub(total)).with_origin(&origin),
    )
    .into())
}

fn heap_game(call: &mut Call) -> Result<HeapGame> {
    let object = call.object(0).clone();
    HeapGame::of(call.evaluator, &object).map_err(|error| error.at(&call.given(0).span))
}

fn values(call: &mut Call) -> Result<Vec<u64>> {
    let (game, last) = (heap_game(call)?, call.whole(1)?);
    game.values(call.evaluator, last)
}

fn proved(call: &mut Call, of_outcomes: bool) -> Result<Pattern> {
    if let (Object::Ruleset(rules), true) = (call.object(0).clone(), of_outcomes)
        && let Some((rules, is_misere)) = rules.as_partizan()
        && let Some(cycle) = rules.outcome_cycle(call.solver(), is_misere)?
    {
        return Ok(Pattern {
            preperiod: cycle.preperiod() as u64,
            period: cycle.period() as u64,
            saltus: 0,
        });
    }
    let (game, last) = (
        heap_game(call)?,
        call.has(1).then(|| call.whole(1)).transpose()?,
    );
    let rules = game.rules(call.evaluator, 0)?;
    if rules.is_partial || !game.has_sequence(&rules) {
        let kind = if rules.is_partial {
            "rules that are given by a test or a formula"
        } else {
            "misère play with splits"
        };
        return Err(call
            .refuse(0, format!("no theorem here proves a period for {kind}"))
            .with_hint("`upstar heap` shows what is observed"));
    }
    call.solver()
        .with_sequence(&rules, game.ending, |solver, sequence| {
            let mut proof = sequence.prove(solver, last)?;
            if of_outcomes {
                proof = sequence.outcome_proof(solver)?;
            }
            proof.map(|proof| proof.pattern()).ok_or_else(|| {
                Error::too_large(format!(
                    "no period is proved by the heaps up to {}",
                    sequence.table().count() - 1
                ))
                .with_hint("look further with up_to=…, or see what is observed with `upstar heap`")
            })
        })
}
