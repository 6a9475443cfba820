//! What programs rely on: commands, flags, names and the keys of JSON. A line of these snapshots may be added, but
//! never changed or removed.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use crate::manual::root;
use crate::support::upstar;

/// The first words of the lines under a heading of the help.
fn listed(help: &str, is_wanted: fn(&str) -> bool) -> Vec<String> {
    let entries = help
        .lines()
        .filter(|line| line.starts_with("  ") && !line.starts_with("       "));
    entries
        .flat_map(|line| line.trim().split("  ").next().unwrap().split([',', ' ']))
        .filter(|word| is_wanted(word))
        .map(String::from)
        .collect()
}

#[test]
fn commands_and_flags() {
    let help = upstar(&["--help"]).1;
    let commands = listed(
        help.split("Commands:")
            .nth(1)
            .unwrap()
            .split("\n\n")
            .next()
            .unwrap(),
        |word| !word.is_empty(),
    );
    let flags = |help: &str| listed(help, |word| word.starts_with('-'));
    let line = |command: &String| {
        let own = flags(&upstar(&[command, "--help"]).1)
            .into_iter()
            .filter(|flag| !flags(&help).contains(flag));
        own.fold(command.clone(), |line, flag| format!("{line} {flag}")) + "\n"
    };
    insta::assert_snapshot!(
        flags(&help).join(" ") + "\n" + &commands.iter().map(line).collect::<String>()
    );
    let script = upstar(&["completions", "bash"]).1;
    assert!(
        commands.iter().all(|command| script.contains(command))
            && script.contains("--memory-limit")
    );
}

#[test]
fn functions_and_constants() {
    let line = |entry: &Json| {
        format!(
            "{} {}",
            entry["name"].as_str().unwrap(),
            entry["signatures"]
                .to_string()
                .replace("null", "")
                .replace('"', "")
        )
        .trim()
        .to_owned()
    };
    let lines: BTreeSet<String> = upstar_api::help::catalogue()
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect();
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
}

fn paths(json: &Json, path: &str, found: &mut BTreeSet<String>) {
    match json {
        Json::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| paths(field, &format!("{path}.{key}"), found)),
        Json::Array(items) if !items.is_empty() => items
            .iter()
            .for_each(|item| paths(item, &format!("{path}[]"), found)),
        _ => drop(found.insert(path.into())),
    }
}

#[test]
fn the_keys_of_json() {
    let (folder, mut found) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    let files = [
        folder.path().join("census"),
        folder.path().join("proof"),
        root().join("examples/corridors.sgf"),
    ];
    let [census, proof, go] = files.each_ref().map(|file| file.to_str().unwrap());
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
        paths(
            &serde_json::from_str(&upstar(&[command, &["--json"]].concat()).1).unwrap(),
            command[0],
            &mut found,
        );
    }
    insta::assert_snapshot!(Vec::from_iter(found).join("\n"));
}
