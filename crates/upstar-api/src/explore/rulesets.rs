//! The list of rulesets from which the page lets a position be chosen.

use serde::Serialize;
use upstar_game::Result;
use upstar_lang::eval::Evaluator;
use upstar_lang::functions::Builtin;
use upstar_value::Budget;

use crate::session::Session;

/// Games that the table of functions lists among the functions, since their positions are no sums.
const OTHER_GAMES: [&str; 3] = ["dots_and_boxes", "nimstring", "top_entails"];
/// The size of a start, for a ruleset whose example has no fixed one.
const USUAL_SIZE: u64 = 7;

/// Every ruleset, with a position to start from.
#[derive(Clone, Debug, Serialize)]
pub struct RulesetList {
    rulesets: Vec<ListedRuleset>,
}

#[derive(Clone, Debug, Serialize)]
struct ListedRuleset {
    name: &'static str,
    usage: Vec<String>,
    rules: String,
    position: String,
}

impl Session {
    /// Every ruleset in alphabetical order, with a position to start from.
    pub fn rulesets(&mut self, budget: &Budget) -> Result<RulesetList> {
        let other_games = Builtin::all().filter(|builtin| OTHER_GAMES.contains(&builtin.name()));
        let mut all = Vec::from_iter(Builtin::rulesets().chain(other_games));
        all.sort_by_key(|builtin| builtin.name());
        self.request(budget, |evaluator| {
            let listed = all.iter().map(|&builtin| ListedRuleset {
                name: builtin.name(),
                usage: builtin.usage(),
                rules: builtin.help(),
                position: start(evaluator, builtin),
            });
            Ok(RulesetList {
                rulesets: listed.collect(),
            })
        })
    }
}

/// The position in a ruleset's example, if it can stand alone.
fn start(evaluator: &mut Evaluator, ruleset: Builtin) -> String {
    let [example, _] = ruleset.example();
    match first_call(example, ruleset.name()) {
        Some(call) if evaluator.constant(call).is_ok() => call.into(),
        _ => format!("{}({USUAL_SIZE})", ruleset.name()),
    }
}

/// The first call of `name` in an expression.
fn first_call<'e>(expression: &'e str, name: &str) -> Option<&'e str> {
    let call = &expression[expression.find(&format!("{name}("))?..];
    let mut depth = 0;
    for (offset, character) in call.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth == 1 => return Some(&call[..=offset]),
            ')' => depth -= 1,
            _ => {}
        }
    }
    None
}
