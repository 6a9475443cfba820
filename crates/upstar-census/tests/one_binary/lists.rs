//! Lists of positions: each is read as it was meant, or refused with the cause.

use upstar_census::{FamilyKind, List, ListOptions};
use upstar_game::{ErrorKind, Result};

use crate::support::{Census, whole};

/// A ruleset, a file's name and flags, its text, and its positions.
const CLEAR: &[(&str, &str, &str, &[&str])] = &[
    ("snort", "a.edgelist", "0 1\n1 2\n2 3\n", &["0-1 1-2 2-3"]),
    (
        "snort",
        "a.txt",
        "# Nodes: 3\n0\t1 {}\n1\t2 {}\n",
        &["0-1 1-2"],
    ),
    ("snort", "a.txt", "(0, 1)\n(1, 2)\n", &["0-1 1-2"]),
    (
        "snort",
        "a.csv --column source,target",
        "source,target\n0,1\n1,2\n",
        &["0-1 1-2"],
    ),
    (
        "clobber",
        "a.csv",
        "note,position\n# 1,xo\n# none\n\"a\nb\",xxo\n",
        &["xo", "xxo"],
    ),
    (
        "clobber",
        "a.csv --column 1",
        "xo,strip\nxxo,board\n",
        &["xo", "xxo"],
    ),
    ("snort", "a.txt", "4 7\n", &["4-7"]),
    (
        "snort",
        "a.txt",
        "0 1, 1 2\n0 1, 2 3\n",
        &["0 1, 1 2", "0 1, 2 3"],
    ),
    (
        "snort",
        "a.txt",
        "Graphs\n0-1, 1-2, 2-3\nK3,3\n",
        &["0-1, 1-2, 2-3", "K3,3"],
    ),
    (
        "snort",
        "a.txt",
        "# trees, graphs\n0-1,1-2,2-3\n",
        &["0-1,1-2,2-3"],
    ),
    (
        "snort",
        "a.s6",
        ">>sparse6<<:DaXb\n:DaWn\n",
        &[":DaXb", ":DaWn"],
    ),
    ("snort", "a.csv --column 2", "1,CF\n2,CU\n", &["CF", "CU"]),
    ("snort", "a.csv --column Code", "id;code\n1;CF\n", &["CF"]),
    ("token", "a.d6", "&DI?AO?\n", &["&DI?AO?"]),
    (
        "kayles",
        "a.txt",
        "Heaps\n3,5,7\n1,2,3\n",
        &["3,5,7", "1,2,3"],
    ),
    ("kayles", "a.csv", "heap\n12.0\n", &["12"]),
    ("kayles", "a.txt", "3,5\n100,200\n", &["3,5", "100,200"]),
    (
        "kayles",
        "a.csv --column 1,2,3",
        "3,5,7\n1,2,3\n",
        &["3, 5, 7", "1, 2, 3"],
    ),
    (
        "kayles",
        "a.csv",
        "heap\n\"1, 200\"\n\n4\n",
        &["1, 200", "4"],
    ),
    ("clobber", "a.txt", "name\tboard\nfirst\txo\n", &["xo"]),
    (
        "clobber",
        "a.txt",
        "#xo\nxo|ox\n\nx\n",
        &["#xo", "xo|ox", "x"],
    ),
];

/// A ruleset, a file's name and flags, its text, and a part of the refusal.
const AMBIGUOUS: &[(&str, &str, &str, &str)] = &[
    ("snort", "a.csv", "1,CF\n2,CU\n3,C~\n", "--column"),
    ("snort", "a.csv", "0-1,1-2\n", "--column"),
    (
        "snort",
        "a.csv",
        "graph\n0-1,1-2\n",
        "line 2 of the list has more cells",
    ),
    ("snort", "a.csv", "board,graph\n0,1\n", "several headings"),
    (
        "snort",
        "a.csv --column code",
        "id,name\n1,CF\n",
        "no column code",
    ),
    (
        "snort",
        "a.txt",
        "0 1 5\n1 2 7\n",
        "line 1 of the list: 0 1 5 could be",
    ),
    (
        "snort",
        "a.txt",
        "0 1\n0-1 1-2\n",
        "line 1 of the list: 0 1 could be",
    ),
    (
        "snort",
        "a.txt",
        "3 2\n0 1\n1 2\n",
        "numbers of vertices and edges",
    ),
    ("kayles", "a.csv", "3,5,7\n1,2,3\n", "--column"),
    (
        "kayles",
        "a.csv",
        "heap\n\"1,200\"\n",
        "line 2 of the list: 1,200 could be one heap or several",
    ),
    (
        "kayles",
        "a.txt",
        "1.000\n",
        "1.000 is not the size of a heap",
    ),
    ("kayles", "a.txt", "3,5\n1,000\n", "one heap or several"),
    ("clobber", "a.txt", "xoxo\nxxo\nBoards\nxo|ox\n", "line 3"),
    (
        "clobber",
        "a.csv",
        "xoxo\nxxo\nBoards\nxo|ox\n",
        "line 1 of the list: xoxo could be a position or a title",
    ),
    ("clobber", "a.txt", "xo.\noxx\n\nxx\noo\n", "lines 1 to 2"),
    (
        "clobber",
        "a.txt",
        "xoxo\n# xxo\n",
        "line 2 of the list: # xxo could be a position or a comment",
    ),
    (
        "clobber",
        "a.csv",
        "name,board\n\n\nfirst,\n",
        "line 4 of the list has no position",
    ),
    (
        "clobber",
        "a.csv",
        "position,note\nxo,\"abc\nxxo,def\n",
        "line 2 of the list has a quotation",
    ),
    (
        "clobber",
        "a.csv",
        "position,note\nxo,\"abc\nxxo,\"def\"\nx,\n",
        "line 2 of the list has a quotation",
    ),
    (
        "clobber",
        "a.csv --column 2",
        "id,pos\n1,xo\n",
        "if that is a heading",
    ),
    ("clobber", "a.txt", "xo\tox\n", "has a tab"),
    (
        "snort",
        "a.txt",
        "# graph 1\n0 1\n1 2\n# graph 2\n0 1\n",
        "line 5 of the list could go on",
    ),
    ("kayles", "a.csv", "heap,heap2\n1,2\n", "several headings"),
    (
        "kayles",
        "a.csv --column heap",
        "heap,heap\n1,2\n",
        "several headings",
    ),
    ("kayles", "a.txt", "12,00,000\n", "one heap or several"),
    ("clobber", "a.txt", "# nothing yet\n", "no positions"),
];

fn sweep(census: &Census, ruleset: &str, file_and_flags: &str, text: &str) -> Result<()> {
    let (file, columns) = match file_and_flags.split_once(" --column ") {
        Some((file, columns)) => (file, columns.split(',').map(String::from).collect()),
        None => (file_and_flags, Vec::new()),
    };
    let options = ListOptions {
        is_csv: file.ends_with(".csv"),
        columns: &columns,
    };
    let list = List::read(text, options)?;
    census.sweep(ruleset, &whole(FamilyKind::List(list.into())))?;
    Ok(())
}

#[test]
fn every_position_is_read_whole() {
    for &(ruleset, file, text, positions) in CLEAR {
        let census = Census::new();
        sweep(&census, ruleset, file, text).unwrap();
        let stored = census.rows("SELECT position FROM positions ORDER BY rowid");
        assert_eq!(stored.concat(), positions, "{text}");
    }
}

#[test]
fn a_file_that_could_mean_two_things_is_refused() {
    for &(ruleset, file, text, cause) in AMBIGUOUS {
        let census = Census::new();
        let error = sweep(&census, ruleset, file, text).expect_err(text);
        assert_eq!(error.kind(), ErrorKind::Input, "{text}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert!(!census.path().exists(), "{text}");
    }
}

#[test]
fn a_file_of_graph6_may_have_its_header() {
    let census = Census::new();
    sweep(&census, "node_kayles", "g.g6", ">>graph6<<Bw\nCh\n").unwrap();
    assert_eq!(
        census.rows("SELECT value, least_size FROM census_values ORDER BY 2"),
        [["*", "3"], ["0", "4"]]
    );
}
