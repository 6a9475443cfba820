//! Components of the searches, variants and heaps included, as bytes and back.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_rules::{Argument, Arguments, PortablePosition};
use upstar_solve::{Component, Engine, Part, Variant};
use upstar_value::Budget;

fn board(ruleset: &str, text: &str) -> Part {
    let rulesets = upstar_library::rulesets();
    let entry = rulesets.iter().find(|entry| entry.name == ruleset).unwrap();
    let setup = (entry.build)(Arguments(&[Argument::Text(text.into())])).unwrap();
    Part::from_setup(ruleset, setup)
}

fn varied(part: &Part, variant: Variant) -> Part {
    let engine = Engine::default();
    let budget = Budget::unlimited();
    part.varied(&mut engine.solver(&budget), variant, "")
        .unwrap()
}

fn kayles(heap: u64) -> Part {
    Part::from_heap(
        "kayles",
        Arc::new(HeapRules::from_code("0.77").unwrap()),
        heap,
    )
}

fn component(part: &Part) -> &Component {
    let [component] = part.independent_components() else {
        panic!("the part has {} components", part.component_count());
    };
    component
}

fn portable(part: &Part) -> PortablePosition {
    component(part).to_portable().unwrap()
}

#[test]
fn a_position_is_rebuilt_from_any_other_of_the_same_rules() {
    let domineering = |text| board("domineering", text);
    let impartial = |text| varied(&domineering(text), Variant::Impartial);
    let all_small = |text| varied(&board("push", text), Variant::AllSmall);
    let pairs = [
        [domineering("...|..."), domineering("....|....|....")],
        [board("snort", "path 4"), board("snort", "star 3")],
        [impartial("..|.#"), impartial("...|...")],
        [all_small("LR.|.RL"), all_small("L")],
        [kayles(7), kayles(1)],
    ];
    for [original, other] in pairs {
        let saved = portable(&original);
        assert_ne!(saved, portable(&other));
        let rebuilt = component(&other).with_portable(&saved).unwrap();
        assert_eq!(rebuilt.to_portable(), Some(saved));
    }
}

#[test]
fn a_variant_is_part_of_the_identity() {
    let plain = board("clobber", "xo");
    let impartial = varied(&plain, Variant::Impartial);
    let both = varied(&varied(&plain, Variant::AllSmall), Variant::Impartial);
    let identities = [&plain, &impartial, &both].map(|part| portable(part).rules.to_string());
    let expected = [
        "(clobber (rows 8 64))",
        "(impartial (clobber (rows 8 64)))",
        "(impartial (all_small (clobber (rows 8 64))))",
    ];
    assert_eq!(identities, expected);
    // The header of the one term, and then Left's stones and Right's.
    assert_eq!(
        portable(&impartial).bytes,
        [2u64, 1, 2].map(u64::to_le_bytes).concat()
    );
}

#[test]
fn bytes_of_other_rules_or_of_the_wrong_shape_are_refused() {
    let clobber = board("clobber", "xo");
    let amazons = portable(&board("amazons", "xo."));
    assert!(component(&clobber).with_portable(&amazons).is_none());

    for part in [
        clobber,
        board("snort", "path 9"),
        board("push", "LRLRLRLRL."),
    ] {
        let whole = portable(&part);
        for length in 0..whole.bytes.len() {
            let mut cut = whole.clone();
            cut.bytes.truncate(length);
            assert!(component(&part).with_portable(&cut).is_none(), "{cut:?}");
        }
    }
}
