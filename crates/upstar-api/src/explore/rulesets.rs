//! The list of rulesets from which the page lets a position be chosen.

use serde::Serialize;
use upstar_lang::functions::Builtin;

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

impl RulesetList {
    /// All that describe an editor, in alphabetical order.
    pub(crate) fn of_builtins() -> RulesetList {
        let listed = |builtin: Builtin| {
            Some(ListedRuleset {
                name: builtin.name(),
                usage: builtin.usage(),
                rules: builtin.help(),
                position: format!("{}({})", builtin.name(), builtin.editor()?.start),
            })
        };
        let mut rulesets = Vec::from_iter(Builtin::all().filter_map(listed));
        rulesets.sort_by_key(|ruleset| ruleset.name);
        RulesetList { rulesets }
    }
}
