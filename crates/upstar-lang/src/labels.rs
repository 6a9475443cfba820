//! The calls of rulesets as they would be typed, which label their positions.

use upstar_rules::Argument;

use crate::parameters::{bare_name, is_optional};
use crate::syntax::quoted;

pub(crate) fn argument_text(argument: &Argument) -> String {
    match argument {
        Argument::Whole(n) => n.to_string(),
        Argument::Text(text) => quoted(text),
        Argument::List(list) => format!("{list:?}"),
        Argument::Truth(truth) => truth.to_string(),
        Argument::Absent => String::new(),
        Argument::Other { description, .. } => description.clone(),
    }
}

/// A call, with its optional arguments given by name.
pub(crate) fn call_text(name: &str, parameters: &[&str], arguments: &[Argument]) -> String {
    let mut texts = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        if *argument == Argument::Absent {
            continue;
        }
        let text = argument_text(argument);
        texts.push(match parameters.get(index) {
            Some(parameter) if is_optional(parameter) => format!("{}={text}", bare_name(parameter)),
            _ => text,
        });
    }
    format!("{name}({})", texts.join(", "))
}
