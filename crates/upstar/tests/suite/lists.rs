//! Lists of positions: each is read as it was meant, or refused with the cause.

use rusqlite::Connection;

use crate::folder::Folder;

/// The positions that a census stores from a file, or the message that refuses it.
fn read(ruleset: &str, file_and_flags: &str, text: &str) -> Result<Vec<String>, String> {
    let folder = Folder::new();
    folder.write(file_and_flags.split(' ').next().unwrap(), text);
    let run = folder.run(&format!(
        "census {ruleset} --positions --threads 1 --db census --list {file_and_flags}"
    ));
    if run.status != 0 {
        assert!(
            run.status == 2 && !folder.path("census").exists(),
            "{text}: {run:?}"
        );
        return Err(run.errors);
    }
    let census = Connection::open(folder.path("census")).unwrap();
    let mut query = census
        .prepare("SELECT position FROM positions ORDER BY rowid")
        .unwrap();
    Ok(query
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect())
}

#[test]
fn every_position_is_read_whole() {
    for (ruleset, file, text, positions) in [
        (
            "snort",
            "a.edgelist",
            "0 1\n1 2\n2 3\n",
            &["0-1 1-2 2-3"][..],
        ),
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
        ("token(p,0)", "a.d6", "&DI?AO?\n", &["&DI?AO?"]),
        ("nim", "a.txt", "Heaps\n3,5,7\n1,2,3\n", &["3,5,7", "1,2,3"]),
        ("nim", "a.csv", "heap\n12.0\n", &["12"]),
        ("nim", "a.txt", "3,5\n100,200\n", &["3,5", "100,200"]),
        (
            "nim",
            "a.csv --column 1,2,3",
            "3,5,7\n1,2,3\n",
            &["3, 5, 7", "1, 2, 3"],
        ),
        ("nim", "a.csv", "heap\n\"1, 200\"\n\n4\n", &["1, 200", "4"]),
        ("clobber", "a.txt", "name\tboard\nfirst\txo\n", &["xo"]),
        (
            "clobber",
            "a.txt",
            "#xo\nxo|ox\n\nx\n",
            &["#xo", "xo|ox", "x"],
        ),
    ] {
        assert_eq!(read(ruleset, file, text).unwrap(), positions, "{text}");
    }
}

#[test]
fn a_file_that_could_mean_two_things_is_refused() {
    for (ruleset, file, text, cause) in [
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
        ("nim", "a.csv", "3,5,7\n1,2,3\n", "--column"),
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
        ("nim", "a.csv", "heap,heap2\n1,2\n", "several headings"),
        (
            "nim",
            "a.csv --column heap",
            "heap,heap\n1,2\n",
            "several headings",
        ),
        ("nim", "a.txt", "12,00,000\n", "one heap or several"),
        ("clobber", "a.txt", "# nothing yet\n", "no positions"),
    ] {
        let errors = read(ruleset, file, text).expect_err(text);
        assert!(errors.contains(cause), "{text}: {errors}");
    }
}

#[test]
fn a_long_list_or_line_meets_the_memory_limit() {
    let folder = Folder::new();
    folder.write("many", "1\n".repeat(100_000));
    folder.write("long", " ".repeat(3_000_000));
    for line in [
        "conjecture nim true --list many",
        "conjecture nim true --list long",
        "run long",
        "lesson long",
    ] {
        assert_eq!(
            folder.run(&format!("{line} --memory-limit 2M")).status,
            3,
            "{line}"
        );
    }
}

#[test]
fn upstars_own_tables_are_lists() {
    let folder = Folder::new();
    folder.run("census clobber --max-size 3 --db strips");
    let values = folder.run("query strips values --csv").output;
    let pairs = folder.run("heap wythoff --up-to 1 --csv -").output;
    let heaps = folder.run("heap kayles --up-to 2 --csv -").output;
    for file in ["a.csv", "a"] {
        assert_eq!(
            read("clobber", file, &values).unwrap(),
            ["", "ox", "oox", "oxx"]
        );
        assert_eq!(
            read("wythoff", file, &pairs).unwrap(),
            ["0, 0", "0, 1", "1, 0", "1, 1"]
        );
        assert_eq!(read("kayles", file, &heaps).unwrap(), ["0", "1", "2"]);
    }
    folder.write("graphs", "@\n1-2\n");
    folder.run("census snort --list graphs --db small");
    assert_eq!(
        read(
            "snort",
            "a.csv",
            &folder.run("query small values --csv").output
        )
        .unwrap(),
        ["@", "1-2"]
    );
}
