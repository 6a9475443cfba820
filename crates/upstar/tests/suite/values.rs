//! Values through the calculator. `upstar-value` holds their algebra against the plain definitions.

use upstar::Outcome;

use crate::support::{assert_prints, eval};

#[test]
fn large_nimbers_and_many_ups_need_no_list_of_options() {
    assert_prints(&[
        ("+-1 + *1000000000000", "+-(1*1000000000000)"),
        ("{1*70|-1*70} + *1000000000", "+-(1*1000000070)"),
        ("{0|*1000000000000}", "^*1000000000001"),
        ("{*1000000|*1000000}", "0"),
        ("*1000000000000 <> Tiny(1)", "true"),
        ("*1048575 + *1048576", "*2097151"),
        ("^255 + ^ + v256", "0"),
        ("{0|^255}", "^256*"),
        ("right_options(^256*)", "[^255]"),
        ("1000000000 * ^*", "^1000000000"),
        ("^1000000000 > ^<2>", "true"),
    ]);
}

#[test]
fn fractions_that_are_not_games_still_compare() {
    assert_prints(&[
        ("1/3 < {1|1/2}", "true"),
        ("+-1 <> 1/3", "true"),
        ("nim(2) > -1/3", "true"),
        ("* == 1/3", "false"),
    ]);
    assert_eq!(eval("outcome(-1/3)"), Outcome::Right.to_string());
}
