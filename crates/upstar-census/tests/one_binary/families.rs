//! Which positions a family has.

use upstar_census::FamilyKind;

use crate::support::{Census, whole};

fn counts_by_size(ruleset: &str, kind: FamilyKind) -> String {
    let census = Census::new();
    census.sweep(ruleset, &whole(kind)).unwrap();
    let counts = census.rows("SELECT SUM(positions) FROM census_counts GROUP BY size");
    counts.concat().join(" ")
}

#[test]
fn shapes_are_the_fixed_polyominoes() {
    // OEIS A001168.
    let counts = counts_by_size("cram", FamilyKind::Shapes(8));
    assert_eq!(counts, "1 2 6 19 63 216 760 2725");
}

#[test]
fn trees_are_the_rooted_trees() {
    // OEIS A000081.
    let counts = counts_by_size("hackenbush", FamilyKind::Trees(8));
    assert_eq!(counts, "1 2 4 9 20 48 115 286");
}

#[test]
fn every_kind_has_all_its_strips() {
    for ruleset in ["clobber", "misere clobber", "backsliding"] {
        assert_eq!(counts_by_size(ruleset, FamilyKind::Sizes(4)), "1 3 9 27 81");
    }
}
