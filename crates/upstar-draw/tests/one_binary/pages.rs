//! A page as text, HTML and JSON.

use serde_json::json;
use upstar_draw::{Block, Label, Page, Picture};

/// A page with a block of each kind, all with these words.
fn page_of(words: &str) -> Page {
    let mut page = Page::new(words);
    page.heading(words);
    page.say(words);
    page.claim(words, words);
    page.lines(vec![words.into()]);
    page.table(&[words, "Count"], vec![vec![words.into(), "7".into()]]);
    page.figures([Picture::caption(&Label::words(words))]);
    page.blocks.push(Block::Room(2));
    page.blocks.push(Block::NewSheet(words.into()));
    page
}

#[test]
fn text_aligns_numbers_on_the_right_and_has_no_control_characters() {
    let lines = [
        "a b",
        "",
        "a b",
        "---",
        "a b",
        "",
        "a b [a b]",
        "",
        "  a b",
        "",
        "  a b  Count",
        "  a b      7",
        "",
        "a b",
        "---",
        "",
    ];
    assert_eq!(page_of("a\u{1b}b").to_string(), lines.join("\n"));
}

#[test]
fn html_escapes_the_words_of_every_block() {
    let html = page_of("<b>&").html();
    assert!(!html.contains("<b>"));
    assert_eq!(html.matches("&lt;b&gt;&amp;").count(), 11);
}

#[test]
fn html_keeps_a_heading_with_its_blocks_and_starts_each_sheet_outside_them() {
    let html = page_of("a").html();
    assert!(html.contains("<h1>a</h1><section><h2>a</h2>"));
    assert!(html.contains("</section><h1 class=\"sheet\">a</h1><section>"));
    assert!(html.contains("<td>a</td><td class=\"number\">7</td>"));
    assert_eq!(html.matches("<div class=\"room\">").count(), 2);
}

#[test]
fn json_has_the_words_and_is_read_back() {
    let written = serde_json::to_string(&page_of("a")).unwrap();
    let expected = json!({"title": "a", "blocks": [
        {"heading": "a"},
        {"paragraph": "a"},
        {"claim": "a", "scope": "a"},
        {"lines": ["a"]},
        {"columns": ["a", "Count"], "rows": [["a", "7"]]},
        {"heading": "a"},
    ]});
    assert_eq!(written, expected.to_string());
    let read: Page = serde_json::from_str(&written).unwrap();
    assert_eq!(serde_json::to_string(&read).unwrap(), written);
}

#[test]
fn json_with_an_unknown_block_or_a_ragged_table_is_refused() {
    for block in [
        json!({"picture": "a"}),
        json!({"claim": "a"}),
        json!({"columns": ["a", "b"], "rows": [["1"]]}),
    ] {
        let page = json!({"title": "", "blocks": [block]});
        assert!(serde_json::from_value::<Page>(page).is_err(), "{block}");
    }
}
