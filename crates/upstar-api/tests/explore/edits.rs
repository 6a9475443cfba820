//! What single edits do.

use serde_json::{Value as Json, json};

use crate::support::{Page, items, text};

fn fill(row: usize, column: usize) -> Json {
    json!({"action": "fill", "row": row, "column": column})
}

fn action(name: &str) -> Json {
    json!({"action": name})
}

fn on_vertex(action: &str, vertex: u64) -> Json {
    json!({"action": action, "vertex": vertex})
}

fn on_edge(action: &str, ends: [u64; 2], owner: &str) -> Json {
    json!({"action": action, "ends": ends, "owner": owner})
}

#[track_caller]
fn assert_edit(before: &str, field: usize, edit: Json, after: &str) {
    let report = Page::default().edit(before, field, &edit);
    assert_eq!(report["position"], after, "{}", report["remark"]);
}

#[track_caller]
fn assert_declined(position: &str, edit: Json, reason: &str) {
    let report = Page::default().edit(position, 0, &edit);
    assert_eq!(report["position"], position);
    assert_eq!(report["remark"], format!("No change: {reason}."));
}

#[test]
fn a_click_in_chomp_eats_or_restores_a_whole_corner() {
    assert_edit("chomp(2, 3)", 0, fill(0, 1), r#"chomp(".##|.##")"#);
    assert_edit(r#"chomp(".##|.##")"#, 0, fill(1, 1), r#"chomp("..#|..#")"#);
    assert_declined("chomp(2, 3)", fill(0, 0), "the poison stays");
}

#[test]
fn hexagons_are_never_blocked() {
    assert_edit(r#"hex("o.|..")"#, 0, fill(0, 0), r#"hex("..|..")"#);
    assert_edit("y(2)", 0, fill(1, 1), r#"y(".|.x")"#);
    let grow = json!({"action": "grow", "axis": "rows"});
    assert_edit(r#"y("x|..")"#, 0, grow, r#"y("x|..|...")"#);
}

#[test]
fn a_go_region_stays_enclosed_as_it_grows() {
    let grow = json!({"action": "grow", "axis": "columns"});
    assert_edit(r#"go("xxx|x.o|xxx")"#, 0, grow, r#"go("xxxx|x.oo|xxxx")"#);
}

#[test]
fn a_field_changes_only_its_own_arguments() {
    let increase = || action("increase");
    assert_edit("in_a_row(2, 1, 3)", 0, increase(), "in_a_row(3, 1, 3)");
    assert_edit("in_a_row(2, 1, 3)", 1, fill(0, 2), r#"in_a_row(2, "..x")"#);
    assert_edit("konane(2, 3)", 1, increase(), "konane(2, 4)");
    assert_edit(
        "fibonacci_nim(9)",
        1,
        increase(),
        "fibonacci_nim(9, last=1)",
    );
    let decrease = action("decrease");
    assert_edit("fibonacci_nim(9, 1)", 1, decrease, "fibonacci_nim(9)");
    let add = action("add_heap");
    assert_edit("moore_nim([3], most=2)", 0, add, "moore_nim([3, 3], 2)");
}

#[test]
fn a_number_beyond_those_of_the_page_stays_exact() {
    let report = Page::default().edit("wythoff(1e18, 1)", 0, &action("increase"));
    assert_eq!(report["fields"][0]["text"], "1000000000000000001");
    let greatest = format!("wythoff({}, 1)", u64::MAX);
    let reason = "this number can be no greater";
    assert_declined(&greatest, action("increase"), reason);
}

#[test]
fn the_one_fox_is_moved_and_never_removed() {
    let fox = json!({"action": "fill", "row": 0, "column": 1, "filling": 2});
    let before = r#"fox_and_geese("f.|g.")"#;
    assert_edit(before, 0, fox, r#"fox_and_geese(".f|g.")"#);
    let reason = "the board must have one fox, but it has 0";
    assert_declined(before, fill(0, 0), reason);
}

#[test]
fn a_choice_that_the_rules_forbid_is_skipped() {
    let report = Page::default().edit(r#"col("0-1 0:B")"#, 0, &on_vertex("next_colour", 1));
    assert_eq!(report["position"], r#"col("0-1 0:B 1:R")"#);
    assert!(text(&report["remark"]).contains("neighbours cannot have the same colour"));
}

#[test]
fn hackenbush_has_loops_parallel_edges_and_gravity() {
    let stalk = r#"hackenbush("BR")"#;
    let parallel = on_edge("join", [1, 0], "left");
    assert_edit(stalk, 0, parallel, r#"hackenbush("0-1:B 1-2:R 1-0:B")"#);
    let a_loop = on_edge("join", [2, 2], "either");
    assert_edit(stalk, 0, a_loop, r#"hackenbush("0-1:B 1-2:R 2-2:G")"#);
    let cut = on_edge("remove_edge", [1, 0], "left");
    assert_edit(stalk, 0, cut, r#"hackenbush("0")"#);
    assert_declined(stalk, on_vertex("remove_vertex", 0), "the ground stays");
}

#[test]
fn the_token_moves_and_outlives_its_vertex() {
    let before = r#"token("0>1 1>2:L", 0)"#;
    let moved = r#"token("0>1 1>2:L", 2)"#;
    assert_edit(before, 0, on_vertex("next_token", 2), moved);
    let without = r#"token("1>2:L", 1)"#;
    assert_edit(before, 0, on_vertex("remove_vertex", 0), without);
}

#[test]
fn a_smaller_board_of_dots_keeps_the_lines_that_fit() {
    let shrink = json!({"action": "shrink", "axis": "columns"});
    let after = r#"dots_and_boxes(1, 1, "a1-b1")"#;
    assert_edit(r#"dots_and_boxes(1, 2, "a1-c1")"#, 0, shrink, after);
}

#[test]
fn an_edit_of_what_is_not_there_changes_nothing() {
    assert_edit("cram(2, 2)", 0, fill(2, 0), "cram(2, 2)");
    assert_edit("cram(2, 2)", 1, fill(0, 0), "cram(2, 2)");
    assert_edit("cram(2, 2)", 0, action("add_heap"), "cram(2, 2)");
    let graph = r#"snort("0-1")"#;
    assert_edit(graph, 0, on_edge("join", [0, 7], "left"), graph);
    assert_edit("1 + 1", 0, action("increase"), "1 + 1");
}

#[test]
fn a_board_does_not_outgrow_its_editor() {
    let grow = json!({"action": "grow", "axis": "rows"});
    let reason = "a larger position is not edited by hand";
    assert_declined("nimble(repeat(\".\", 400))", grow, reason);
}

#[test]
fn the_editor_of_a_rule_file_follows_its_text() {
    let mut page = Page::default();
    let strip = |pieces: &str| {
        format!("upstar rules 1\ngame strip\npieces {pieces}\nmove \"x.\" -> \".x\"")
    };
    page.rules = strip("t f");
    let report = page.edit(r#"load("my.rules")("t..")"#, 0, &fill(0, 1));
    let position = text(&report["position"]);

    page.rules = strip("a b");
    let row = &page.editor(position)["fields"][0]["rows"][0];
    let symbols = Vec::from_iter(items(row).iter().map(|cell| cell["symbol"].as_str()));
    assert_eq!(symbols, [Some("a"), Some("a"), None]);

    page.rules = "upstar rules 1\ngame heaps\nmove take 1".into();
    let report = page.editor(position);
    assert_eq!(report["is_faulty"], true);
    assert_eq!(report["start"]["position"], r#"load("my.rules")(7)"#);
}

#[test]
fn an_edit_keeps_the_settings_of_a_rule_file() {
    let mut page = Page::default();
    page.rules = "upstar rules 1\nparameter k = 1\ngame heaps\nmove take k".into();
    let report = page.edit(r#"load("my.rules")(5, k=2)"#, 0, &action("increase"));
    assert_eq!(report["position"], r#"load("my.rules")(6, k=2)"#);
}
