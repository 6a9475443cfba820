//! The manual says what the program does.

use std::fs;
use std::path::{Path, PathBuf};

use upstar_lang::help;

use crate::support::{assert_prints, calculator, eval_in, upstar};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_example_of_every_function_is_true() {
    help::examples().for_each(|[expression, printed]| assert_prints(&[(expression, printed)]));
}

/// With `UPDATE_DOCS=1`, this writes the page.
#[test]
fn the_reference_page_is_current() {
    let page = root().join("docs/reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&page, help::reference()).unwrap();
    }
    assert!(fs::read_to_string(page).unwrap() == help::reference(), "run this test with UPDATE_DOCS=1");
}

/// The words of a command line whose only quotes are single.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(
            |(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() },
        )
        .collect()
}

/// In a `console` block, `$ upstar …` is followed by its output, and `> …` by the calculator's.
/// A last line `…` stands for the rest.
#[test]
fn every_transcript_is_true() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in
        pages.chain([root().join("README.md")]).filter(|page| page.extension().is_some_and(|e| e == "md"))
    {
        let (text, mut calculator) = (fs::read_to_string(&page).unwrap(), calculator());
        for block in text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let lines: Vec<&str> = block.lines().collect();
            for entry in lines.chunk_by(|_, next| !next.starts_with("$ ") && !next.starts_with("> ")) {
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
                assert!(agrees, "{}: {} printed\n{printed}", page.display(), entry[0]);
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}
