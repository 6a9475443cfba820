//! `upstar help` and `upstar rulesets`.

use upstar_api::help;
use upstar_api::report::json_line;

use super::arguments::CommandLine;
use super::failure::Failure;
use super::shell::Shell;

/// The help on a command, on a built-in name, or on both if they share the name.
pub(super) fn topic(shell: &Shell, name: &str) -> Result<(), Failure> {
    let name = name.trim();
    let lowercase = name.to_lowercase();
    if ["", "functions", "rulesets"].contains(&lowercase.as_str()) {
        return shell.print(&help::overview());
    }
    let text = match (CommandLine::command_help(&lowercase), help::topic(name)) {
        (Some(command), Ok(function)) => format!("{command}\n\nThe function {function}"),
        (Some(command), Err(_)) => command,
        (None, builtin) => builtin?,
    };
    shell.print(&text)
}

pub(super) fn rulesets(shell: &Shell) -> Result<(), Failure> {
    let rulesets = help::rulesets();
    if shell.json {
        let lines: Vec<String> = rulesets.iter().map(json_line).collect();
        shell.print(&lines.join("\n"))
    } else {
        let entries: Vec<String> = rulesets.iter().map(ToString::to_string).collect();
        shell.print(&entries.join("\n\n"))
    }
}
