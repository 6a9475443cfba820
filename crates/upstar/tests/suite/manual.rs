//! The manual says what the program does.

use std::fs;
use std::path::{Path, PathBuf};

use upstar_api::help;

use crate::support::{assert_prints, calculator, eval_in, upstar};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_example_of_every_function_is_true() {
    std::env::set_current_dir(root()).unwrap();
    help::examples().for_each(|[expression, printed]| assert_prints(&[(expression, printed)]));
}

/// With `UPDATE_DOCS=1`, this writes the file.
pub fn assert_current(file: &str, content: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some()
        && fs::read_to_string(root().join(file)).ok().as_deref() != Some(content)
    {
        fs::write(root().join(file), content).unwrap();
    }
    assert!(
        fs::read_to_string(root().join(file)).unwrap() == content,
        "{file} is stale: run with UPDATE_DOCS=1"
    );
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let files = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = files
        .chain([root().join("README.md")])
        .filter(|page| page.extension().is_some_and(|e| e == "md"));
    pages.map(|page| (page.clone(), fs::read_to_string(page).unwrap()))
}

#[test]
fn the_reference_page_is_current() {
    assert_current("docs/reference.md", &help::reference());
}

/// The words of a command line whose only quotes are single.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| {
            if index % 2 == 1 {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        })
        .collect()
}

/// In a `console` block, `$ upstar …` is followed by its output, and `> …` by the calculator's.
/// A last line `…` stands for the rest.
#[test]
fn every_transcript_is_true() {
    let mut checked = 0;
    std::env::set_current_dir(root()).unwrap();
    for (page, text) in pages() {
        let (mut calculator, mut updated) = (calculator(), text.clone());
        for block in text
            .split("```console\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
        {
            let lines: Vec<&str> = block.lines().collect();
            for entry in
                lines.chunk_by(|_, next| !next.starts_with("$ ") && !next.starts_with("> "))
            {
                let printed = match entry[0].strip_prefix("$ upstar ") {
                    Some(line) => {
                        let (_, output, errors) = upstar(&words(line));
                        output + &errors
                    }
                    None => eval_in(&mut calculator, &entry[0][2..]),
                };
                let (expected, printed) = (entry[1..].join("\n"), printed.trim_end());
                let agrees = expected
                    .strip_suffix('…')
                    .map_or(printed == expected, |start| printed.starts_with(start));
                if !agrees {
                    updated = updated.replacen(
                        &(entry.join("\n") + "\n"),
                        &format!("{}\n{printed}\n", entry[0]),
                        1,
                    );
                }
                checked += 1;
            }
        }
        assert_current(
            page.strip_prefix(root()).unwrap().to_str().unwrap(),
            &updated,
        );
    }
    assert!(checked > 10);
}

/// Each `upstar … -o NAME.svg` in the manual makes `docs/figures/NAME.svg`.
#[test]
fn the_figures_are_current() {
    let commands: Vec<String> = pages()
        .flat_map(|(_, text)| text.lines().map(String::from).collect::<Vec<_>>())
        .collect();
    let figures: Vec<_> = commands
        .iter()
        .filter_map(|line| line.strip_prefix("    upstar ")?.split_once(" -o "))
        .filter(|(_, name)| name.ends_with(".svg"))
        .collect();
    assert!(figures.len() >= 3);
    std::env::set_current_dir(root()).unwrap();
    for (command, name) in figures {
        let (_, picture, _) = upstar(&[words(command), vec!["-o", "-"]].concat());
        assert!(picture.starts_with("<svg"), "{command}");
        assert_current(&format!("docs/figures/{name}"), &picture);
    }
}
