//! Rules and positions in forms that are the same in every process.

use std::fmt::{self, Write};

/// What tells some rules from all others, in any process and on any machine.
///
/// It is a name and its parameters in brackets, such as `(moore_nim 2)`. It is the whole
/// description and not a digest, so two are equal only if the rules are. It also says what a
/// position's bytes mean, so a ruleset that changes how it writes them must change its identity.
///
/// ```
/// use upstar_rules::RulesId;
///
/// let inner = RulesId::new("moore_nim").number(2);
/// let outer = RulesId::new("variant").text("all small").rules(&inner);
/// assert_eq!(outer.as_str(), "(variant 9:all small (moore_nim 2))");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RulesId(String);

impl RulesId {
    /// Rules with no parameters yet. The name is one word, which no other rules have.
    pub fn new(name: &'static str) -> RulesId {
        RulesId(format!("({name})"))
    }

    /// With a number as one more parameter.
    #[must_use]
    pub fn number(self, number: u64) -> RulesId {
        self.with(&number)
    }

    /// With a truth value as one more parameter.
    #[must_use]
    pub fn flag(self, flag: bool) -> RulesId {
        self.with(&flag)
    }

    /// With any text as one more parameter. It follows its length in bytes, and has no escapes.
    #[must_use]
    pub fn text(self, text: &str) -> RulesId {
        self.with(&format_args!("{}:{text}", text.len()))
    }

    /// With other rules, or a part of these, as one more parameter.
    #[must_use]
    pub fn rules(self, rules: &RulesId) -> RulesId {
        self.with(rules)
    }

    /// The whole of it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn with(mut self, parameter: &dyn fmt::Display) -> RulesId {
        self.0.pop();
        write!(self.0, " {parameter})").expect("a string takes any text");
        self
    }
}

impl fmt::Display for RulesId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A position as a key for a table that is saved, or shared between processes.
///
/// Two that are equal have the same game tree. The converse fails: symmetric positions differ until
/// they are [normalised](crate::Decomposition::normalize), and one shape differs between grids.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PortablePosition {
    /// Its rules.
    pub rules: RulesId,
    /// See [`Key::to_bytes`](crate::Key::to_bytes).
    pub bytes: Vec<u8>,
}
