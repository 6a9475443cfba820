//! One request gives one report, whatever was asked before; and an overview agrees with itself.

use serde_json::{Value as Json, json};
use upstar_api::{Session, error_json};
use upstar_value::Budget;

const NO_REPEAT: &str = include_str!("../../../rules/no_repeat.rules");

/// The report, or the failure.
fn respond(session: &mut Session, request: &Json) -> Json {
    let reply = session.respond(request, &Budget::unlimited());
    reply.unwrap_or_else(|error| error_json(&error, None))
}

fn request(command: &str, ruleset: &str, up_to: Option<u64>) -> Json {
    let files = json!({"my.rules": NO_REPEAT});
    json!({"command": command, "ruleset": ruleset, "up_to": up_to, "files": files})
}

fn overview(ruleset: &str, up_to: Option<u64>) -> Json {
    let report = respond(
        &mut Session::default(),
        &request("overview", ruleset, up_to),
    );
    assert_eq!(report["error"], Json::Null, "{ruleset}");
    report
}

/// Asks for the tables in a seeded order, among other work, all in one session.
fn assert_independent_of_order(tables: &[Json], other_work: &[&str]) {
    let alone = |table| respond(&mut Session::default(), table);
    let expected = Vec::from_iter(tables.iter().map(alone));
    for seed in 0..3 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut order = Vec::from_iter(0..tables.len());
        rng.shuffle(&mut order);
        let mut session = Session::default();
        for index in order {
            if rng.bool() {
                let expression = other_work[rng.usize(..other_work.len())];
                let work = json!({"command": "eval", "expression": expression});
                assert_eq!(respond(&mut session, &work)["error"], Json::Null, "{work}");
            }
            let table = &tables[index];
            // Two whole reports would be too long to print.
            let is_same = respond(&mut session, table) == expected[index];
            assert!(is_same, "seed {seed}: {table}");
        }
    }
}

fn each_command(ruleset: &str, lasts: &[Option<u64>]) -> Vec<Json> {
    let of_command = |command| {
        lasts
            .iter()
            .map(move |&last| request(command, ruleset, last))
    };
    let commands = ["heap", "draw", "overview"];
    commands.into_iter().flat_map(of_command).collect()
}

#[test]
fn the_table_of_a_code_does_not_depend_on_earlier_requests() {
    let tables = [
        each_command("0.356", &[Some(1000), Some(2000), None]),
        each_command("kayles", &[Some(20), Some(170), None]),
        each_command("misere(subtraction([2, 5, 7]))", &[Some(9), None]),
    ];
    let other_work = ["period(octal(\"0.356\"))", "nim_value(kayles(1e9))"];
    assert_independent_of_order(&tables.concat(), &other_work);
}

#[test]
fn the_table_of_a_family_does_not_depend_on_earlier_requests() {
    let tables = [
        each_command("node_kayles(path(n))", &[Some(30), None]),
        each_command("my.rules", &[Some(8), None]),
        each_command("domineering(2, n)", &[Some(6), Some(10)]),
        each_command("wythoff", &[Some(6), None]),
        each_command("cutcake", &[Some(5)]),
    ];
    let other_work = ["value(domineering(2, 11))", "period(node_kayles(path(n)))"];
    assert_independent_of_order(&tables.concat(), &other_work);
}

/// Positions that were solved before would make the allowance go further.
#[test]
fn a_table_that_ends_with_its_allowance_ends_at_the_same_place_again() {
    let table = request("heap", "cram(3, n)", None);
    let mut session = Session::default();
    let first = respond(&mut session, &table);
    assert_eq!(first["proved"], false);
    assert_eq!(respond(&mut session, &table), first);
}

#[test]
fn a_quotient_does_not_depend_on_earlier_requests() {
    let lasts = [Some(4), Some(9), Some(30), None];
    let quotients = ["0.123", "0.75"].map(|code| lasts.map(|last| request("quotient", code, last)));
    let other_work = ["outcome(misere(octal(\"0.123\")(1000)))"];
    assert_independent_of_order(&quotients.concat(), &other_work);
}

#[test]
fn a_plot_has_the_verdict_of_its_headline() {
    let caption = |report: &Json, words: &str| report["svg"].as_str().unwrap().contains(words);

    let short = overview("0.356", Some(1000));
    let verdict = "Nothing is proved: no period shows up to heap 1,000";
    assert_eq!(short["verdict"], verdict);
    assert!(caption(&short, "Observed up to 1000: no period"));
    assert_eq!(short["table_cut"], Json::Null);
    assert_eq!(short["plot_cut"], Json::Null);

    let long = overview("0.356", None);
    assert_eq!(long["verdict"], "Proved for every heap");
    assert!(caption(&long, "Proved for every heap: period 142"));
}

#[test]
fn proved_outcomes_are_not_called_nothing() {
    let report = overview("subtraction([1, 4, 10])", Some(35));
    assert_eq!(report["proved"], false);
    let verdict = "Who wins is proved for every heap, but no period of the values";
    assert_eq!(report["verdict"], verdict);
}

#[test]
fn a_table_or_a_plot_that_is_cut_short_says_where() {
    let report = overview("0.6", Some(30_000));
    let reach = "The verdict is on all up to heap 30,000.";
    let cut_at = |heap: &str| format!("This is cut short at heap {heap}. {reach}");
    assert_eq!(report["table_cut"], cut_at("1,000"));
    assert_eq!(report["plot_cut"], cut_at("20,000"));

    let proved = overview("0.356", None);
    let before_period = "This stops at heap 99. The first period ends only at heap 7,456.";
    assert_eq!(proved["table_cut"], before_period);
    let after_period = "This stops at heap 7,598. The period gives all the rest.";
    assert_eq!(proved["plot_cut"], after_period);

    let cube = |last| overview("nim(a) + nim(b) + nim(c)", Some(last))["plot_cut"].take();
    assert_eq!(cube(8), Json::Null);
    assert_eq!(
        cube(17),
        "This shows only c = 0, 2, 4, 6, 8, 10, 12, 14, 16."
    );

    for (ruleset, last, rows) in [("wythoff", 60, 16), ("cutcake", 42, 41)] {
        let report = overview(ruleset, Some(last));
        assert_eq!(report["tables"][0]["rows"].as_array().unwrap().len(), rows);
        let end = rows - 1;
        let cut = format!(
            "This is cut short at ({end}, {end}). The verdict is on all up to ({last}, {last})."
        );
        assert_eq!(report["table_cut"], cut);
        assert_eq!(report["plot_cut"], Json::Null);
    }
}

#[test]
fn every_kind_of_subject_has_a_table_and_a_plot_at_any_end() {
    for ruleset in [
        "nim",
        "misere(kayles)",
        "arc_kayles(cycle(n))",
        "partizan_subtraction([1, 3], [2, 3])",
        "misere(domineering(1, n))",
        "outcome(nim(n))",
        "cutcake",
        "misere(wythoff)",
        "nim(a) + nim(b) + nim(c)",
    ] {
        for last in [Some(3), Some(4), None] {
            let report = overview(ruleset, last);
            assert!(report["svg"].as_str().unwrap().starts_with("<svg"));
            let table = &report["tables"][0];
            let columns = table["columns"].as_array().unwrap();
            let cells = table["rows"][0]["cells"].as_array().unwrap();
            assert_eq!(cells.len() + 1, columns.len(), "{ruleset}");
            // A table with no stated end says where it ends.
            assert_eq!(report["table_cut"].is_string(), last.is_none(), "{ruleset}");
        }
    }
}
