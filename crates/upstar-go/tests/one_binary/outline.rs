//! A rectangle that is counted by itself. Its scores are held to the plain rules in `minimax.rs`.

use serde_json::{Value as Json, json};
use upstar_go::Options;

use crate::support::{analysis, case, example, json, points, with_options};

fn outlined(corners: &str) -> Options {
    Options {
        outline: points(corners),
        ..Options::default()
    }
}

fn report(file: &str, options: &Options) -> Json {
    json(&analysis(file, options))
}

fn verdict(file: &str, options: &Options) -> Json {
    json(&analysis(file, options).summary())["verdict"].clone()
}

#[test]
fn dead_stones_count_and_the_walls_are_named() {
    let file = case("two-corners.txt");
    let options = Options {
        dead: points("B9 J3"),
        komi: Some("6.5".into()),
        ..outlined("A9 D6")
    };
    let corner = report(&file, &options);
    assert_eq!(corner["count"], "11");
    assert_eq!(corner["area_score"]["black_first"], "16");
    assert_eq!(corner["stones"]["dead"], json!(["B9", "B8"]));
    let walls = corner["outline"]["walls"].as_array().unwrap();
    assert!(walls.contains(&json!("A6")) && !walls.contains(&json!("J3")));
    assert_eq!(
        verdict(&file, &options),
        "The outline counts B+11 if its walls are safe"
    );
}

#[test]
fn a_dead_stone_outside_is_no_wall() {
    // J3 lies in the same territory, just below the outline.
    let file = case("two-corners.txt");
    for dead in ["J3", ""] {
        let options = Options {
            dead: points(dead),
            ..outlined("H6 J4")
        };
        let side = report(&file, &options);
        assert_eq!(side["territory"]["white"], json!(["J6", "J5", "H4", "J4"]));
        assert_eq!(side["analysed"]["count"], "-4");
    }
}

#[test]
fn every_region_inside_is_counted_and_no_other() {
    let file = example("corridors.sgf");
    let upper = report(&file, &outlined("J5 A9"));
    assert_eq!(upper["regions"].as_array().unwrap().len(), 2);
    assert_eq!(upper["count"], "-7/8");
    assert_eq!(report(&file, &outlined("A1 J4"))["count"], "2");
    assert_eq!(report(&file, &outlined("A1 J9"))["count"], "9/8");
    assert_eq!(verdict(&file, &outlined("A1 J4")), "The outline counts B+2");
}

#[test]
fn a_region_that_reaches_outside_is_counted_whole() {
    let file = example("corridors.sgf");
    let cut = report(&file, &outlined("E5 F5"));
    assert_eq!(cut["count"], "-17/8");
    assert_eq!(cut["outline"]["overhang"], json!(["G5", "H5"]));
    assert_eq!(
        verdict(&file, &outlined("E5 F5")),
        "With 2 points outside it, the outline counts W+2 1/8"
    );
}

#[test]
fn territory_that_only_a_search_finds_is_cut_like_any_other() {
    // Eight points in the corner, with a dead stone at A1.
    let file = "(;SZ[7]AB[ae][be][ce][de][ee][ef][eg]AW[ag])";
    let count = |corners| report(file, &outlined(corners))["count"].clone();
    assert_eq!(count("A1 D2"), "9");
    assert_eq!(count("A1 A2"), "3");
    assert_eq!(count("B1 D2"), "6");
}

#[test]
fn territory_along_an_edge_is_cut_by_an_outline() {
    let file = "(;SZ[7]AB[af][bf][cf][df][ef][ff][gf][ae][ac][bc][cc][dc][ec][fc][gc]AW[bg])";
    let count = |corners| {
        report(
            file,
            &Options {
                safe: points("A2"),
                ..outlined(corners)
            },
        )["count"]
            .clone()
    };
    assert_eq!(count("A1 G1"), "8");
    assert_eq!(count("A1 C1"), "4");
    assert_eq!(count("D1 G1"), "4");
}

#[test]
fn an_outline_with_a_region_of_no_value_has_no_count() {
    let options = outlined("A1 K10");
    let opening = "(;SZ[19];B[dp];W[pd])";
    assert_eq!(report(opening, &options)["count"], Json::Null);
    assert_eq!(
        verdict(opening, &options),
        "The outline has no count: region a has no value"
    );
}

#[test]
fn a_faulty_outline_is_refused() {
    let with_region = Options {
        region: Some("A1".into()),
        ..outlined("A1 B2")
    };
    for (options, cause) in [
        (outlined("A1"), "two opposite corners"),
        (outlined("A1 B2 C3"), "two opposite corners"),
        (outlined("A1 K3"), "K3 is not a point"),
        (with_region, "not both"),
    ] {
        let error = with_options(b"(;SZ[5])", &options).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
