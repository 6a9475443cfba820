//! What programs rely on: commands, flags, names and the keys of JSON. A line of these snapshots
//! may be added, but never changed or removed.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use crate::manual::root;
use crate::support::upstar;

fn output_of(arguments: &[&str]) -> String {
    let (_, output, _) = upstar(arguments);
    output
}

/// The words in the left column of some help, which names commands and flags.
fn left_column(help: &str) -> Vec<String> {
    // A description that runs on to another line is indented further.
    let is_entry = |line: &&str| line.starts_with("  ") && !line.starts_with("       ");
    let mut words = Vec::new();
    for entry in help.lines().filter(is_entry) {
        let names = entry.trim().split("  ").next().unwrap();
        words.extend(names.split([',', ' ']).map(String::from));
    }
    words.retain(|word| !word.is_empty());
    words
}

fn flags(help: &str) -> Vec<String> {
    let mut words = left_column(help);
    words.retain(|word| word.starts_with('-'));
    words
}

#[test]
fn commands_and_flags() {
    let help = output_of(&["--help"]);
    let (_, from_commands) = help.split_once("Commands:").unwrap();
    let (commands, _) = from_commands.split_once("\n\n").unwrap();
    let commands = left_column(commands);
    let common_flags = flags(&help);

    let mut listing = common_flags.join(" ") + "\n";
    for command in &commands {
        listing += command;
        for flag in flags(&output_of(&[command, "--help"])) {
            if !common_flags.contains(&flag) {
                listing += &format!(" {flag}");
            }
        }
        listing += "\n";
    }
    insta::assert_snapshot!(listing);

    let script = output_of(&["completions", "bash"]);
    assert!(commands.iter().all(|command| script.contains(command)));
    assert!(script.contains("--memory-limit"));
}

#[test]
fn functions_and_constants() {
    let mut lines = BTreeSet::new();
    for entry in upstar_api::help::catalogue().as_array().unwrap() {
        let name = entry["name"].as_str().unwrap();
        lines.insert(match entry.get("signatures") {
            Some(signatures) => format!("{name} {signatures}").replace('"', ""),
            None => name.to_owned(),
        });
    }
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
}

/// Collects the path to each leaf, like `solve.parts[].value`.
fn paths(json: &Json, path: &str, found: &mut BTreeSet<String>) {
    match json {
        Json::Object(fields) => {
            for (key, field) in fields {
                paths(field, &format!("{path}.{key}"), found);
            }
        }
        Json::Array(items) if !items.is_empty() => {
            for item in items {
                paths(item, &format!("{path}[]"), found);
            }
        }
        _ => {
            found.insert(path.into());
        }
    }
}

#[test]
fn the_keys_of_json() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        folder.path().join("census"),
        folder.path().join("proof"),
        root().join("examples/corridors.sgf"),
    ];
    let [census, proof, go] = files.each_ref().map(|file| file.to_str().unwrap());
    let mut found = BTreeSet::new();
    for command in [
        &["eval", "1"][..],
        &["solve", "domineering(2, 3) + {1|0}"],
        &["solve", "dots_and_boxes(1, 1)"],
        &["heap", "kayles", "--compare", "n"],
        &["heap", "partizan_kayles"],
        &["quotient", "0.75"],
        &["steps", "{0,1|3}"],
        &["explain", "nim(3, 5)"],
        &["strategy", "subtraction([1, 2])", "always take the most"],
        &["prove", "period(kayles)", "-o", proof],
        &["check", proof],
        &["census", "clobber", "--max-size", "3", "--db", census],
        &["query", census, "values"],
        &["go", go],
    ] {
        let report = output_of(&[command, &["--json"]].concat());
        paths(
            &serde_json::from_str(&report).unwrap(),
            command[0],
            &mut found,
        );
    }
    insta::assert_snapshot!(Vec::from_iter(found).join("\n"));
}
