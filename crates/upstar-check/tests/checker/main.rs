//! The tests of the checker that need no engine, in one binary so that it is linked once. Those
//! that hold it to its law are in the suite of the crate `upstar`.

mod families;
mod forms;
mod hostile;
mod measures;
mod proofs;
mod reading;
mod searches;
mod streams;

use upstar_check::certificate::{Verdict, check};

fn verdict(text: &str) -> Verdict {
    check(text, &|_| Ok(())).expect("nothing stops it")
}

#[test]
fn the_checker_has_no_dependencies() {
    let manifest = include_str!("../../Cargo.toml");
    let (_, after) = manifest.split_once("[dependencies]").unwrap();
    let (table, _) = after.split_once('[').unwrap();
    assert_eq!(table.trim(), "");
}
