//! Putting shards together.

use upstar_census::FamilyKind;
use upstar_game::ErrorKind;

use crate::support::{Census, whole};

#[test]
fn a_merge_refuses_what_does_not_belong() {
    let family = &whole(FamilyKind::Sizes(4));
    let first = Census::shard("push", family, 1, 4);
    let third = Census::shard("push", family, 3, 4);
    let other_cap = Census::shard("push", &whole(FamilyKind::Sizes(5)), 2, 4);
    let other_split = Census::shard("push", family, 2, 3);
    let other_ruleset = Census::shard("shove", family, 2, 4);
    let all = Census::new();
    for (second, cause) in [
        (&third, "missing: 2/4, 4/4"),
        (&first, "both have shard 1/4"),
        (&other_cap, "do not belong"),
        (&other_split, "do not belong"),
        (&other_ruleset, "do not belong"),
    ] {
        let error = all.merge(&[&first, second]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.message().contains(cause), "{error}");
    }
    assert!(!all.path().exists());
}

#[test]
fn shards_of_any_kind_join_a_census_of_version_1() {
    let family = &whole(FamilyKind::Sizes(5));
    let merged = Census::new();
    merged.sweep("push", family).unwrap();
    let push = merged.contents("push");
    for ruleset in ["misere clobber", "misere push", "backsliding"] {
        let [a, b, c] = [1, 2, 3].map(|number| Census::shard(ruleset, family, number, 3));
        assert_eq!(merged.merge(&[&a, &b, &c]).unwrap(), 3);
        assert_eq!(merged.merge(&[&a, &b, &c]).unwrap(), 0);
        let alone = Census::shard(ruleset, family, 1, 1);
        assert_eq!(merged.contents(ruleset), alone.contents(ruleset));
    }
    assert_eq!(merged.contents("push"), push);
}

#[test]
fn shards_of_version_1_join_a_census_of_version_2() {
    let family = &whole(FamilyKind::Sizes(4));
    let merged = Census::new();
    merged.sweep("misere push", family).unwrap();
    let shard = Census::shard("push", family, 1, 1);
    assert_eq!(
        (shard.version(), merged.version()),
        ("1".into(), "2".into())
    );
    merged.merge(&[&shard]).unwrap();
    assert_eq!(merged.contents("push"), shard.contents("push"));
}
