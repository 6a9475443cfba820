//! Graphs as they are typed in the calculator, whose quotes have escapes.

use crate::support::{assert_prints, eval, refusal};

#[test]
fn pairs_are_edges() {
    for text in [
        "0 1, 1 2, 2 3",
        "0,1 1,2 2,3",
        "0 1; 1 2; 2 3",
        "0 1\\n1 2\\n2 3\\n",
        "0 1 {}\\n1 2 {}\\n2 3 {}",
        "[(0, 1), (1, 2), (2, 3)]",
        "{{1,2},{2,3},{3,4}}",
    ] {
        assert_eq!(eval(&format!("snort(\"{text}\")")), "+-{2|1}", "{text}");
    }
    assert_eq!(
        eval("[node_kayles(\"(0, 1)\"), node_kayles(\"0 1\"), node_kayles(\"0 1, 0-1\")]"),
        "[*, 0, *]"
    );
}

#[test]
fn a_refusal_of_the_text_reaches_the_user() {
    let error = refusal("snort(\"4 2\\n0 1\\n2 3\")");
    assert!(error.message().contains("could be"), "{error}");
}

#[test]
fn a_backslash_in_graph6_need_not_be_doubled() {
    for (typed, escaped) in [(r"F?z\w", r"F?z\\w"), (r"F?\nw", r"F?\\nw")] {
        assert_eq!(
            eval(&format!("snort(\"{typed}\")")),
            eval(&format!("snort(\"{escaped}\")"))
        );
    }
}

#[test]
fn graphs_are_read_as_edges_names_and_graph6() {
    let paths = [
        "0-1 1-2 2-3",
        "Ch",
        ">>graph6<<Ch",
        "path 4",
        "P4",
        "Path(4)",
        "7 - 8, 8–9; 9--30 8-7",
        "0-1-2-3",
        "grid 1x4",
    ];
    let petersens = ["petersen", "IheA@GUAo"];
    let squares = ["K2,2", "cycle 4", "cube 2", "Cl"];
    let snort = |text: &str| eval(&format!("snort(\"{text}\")"));
    for spellings in [&paths[..], &petersens, &squares] {
        for text in spellings {
            assert_eq!(snort(text), snort(spellings[0]), "{text}");
        }
    }
    assert_prints(&[(
        "[snort(\"\"), snort(\"?\"), hackenbush(\"\"), hackenbush(\"b r|GG\")]",
        "[0, 0, 0, 1/2*2]",
    )]);
}
