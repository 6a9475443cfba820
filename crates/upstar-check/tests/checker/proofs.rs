//! Small proofs of each kind are accepted, and fail when one step is made false.

use crate::verdict;

#[track_caller]
fn assert_proves(lines: &str, statement: &str, changes: &[[&str; 3]]) {
    assert_proves_in(1, lines, statement, changes);
}

/// Checks a proof, and that each change of a text in it to another is rejected with a cause.
#[track_caller]
pub fn assert_proves_in(version: u8, lines: &str, statement: &str, changes: &[[&str; 3]]) {
    let text = format!("upstar certificate {version}\n{lines}\nend");
    assert_eq!(verdict(&text).unwrap().statement(), statement);
    for [old, new, cause] in changes {
        let rejection = verdict(&text.replace(old, new)).expect_err(new);
        assert!(rejection.cause.contains(cause), "{new}: {rejection:?}");
    }
}

#[test]
fn a_value_follows_from_those_of_the_options() {
    assert_proves(
        "ending normal
         rules 1 = domineering
         game 1 = *0 |
         position 1 = 1 .|.
         value 1 = g1
         claim value g1 of 1 by . .",
        "value(domineering(2, 1)) = 1",
        &[
            ["value 1 = g1", "value 1 = *1", "does not have this value"],
            ["value 1 = g1", "", "no value has been proved"],
            ["claim value g1", "claim value *0", "does not win"],
            ["of 1 by . .", "of 1 by .", "evidence is missing"],
            ["normal", "misere", "only under normal play"],
            ["certificate 1", "certificate 5", "newer upstar"],
        ],
    );
}

#[test]
fn a_lemma_answers_every_move() {
    assert_proves(
        "ending misere
         rules 1 = takes 1:[3]
         heaps 1 = 1 0 2
         rules 2 = domineering
         position 1 = 1 2
         position 2 = 2 ..|..
         lemma 1 = left wins 2 + *0 : . .
         claim winners left ? of 1 2 by 1.1:1",
        "outcome(misere(nim(2) + domineering(2, 2)), left) = L",
        &[
            [": . .", ": .", "there are 2 moves, but 1 replies"],
            ["1.1:1", "1.2:1", "does not cover the rest"],
            ["1.1:1", "1.3:1", "no such move"],
            ["1.1:1", "1.1:2", "above this line"],
            ["left wins", "right wins", "shows something else"],
            ["1 0 2", "0 1 2", "does not have the nim value"],
        ],
    );
}

#[test]
fn a_draw_needs_both_players_to_survive() {
    assert_proves(
        "ending goal
         rules 1 = in_a_row 2
         position 1 = 1 x.
         lemma 1 = left survives 1 + *0 : .
         claim winners ? draw of 1 by 1.1:. 1",
        r#"outcome(in_a_row(2, "x."), right) = D"#,
        &[
            ["survives", "wins", "does not win"],
            ["? draw", "draw ?", "shows something else"],
        ],
    );
}

#[test]
fn a_period_must_be_the_least_and_be_shown_for_long_enough() {
    assert_proves(
        "ending normal
         rules 1 = takes 1:3 2:3
         heaps 1 = 0 1 2 0 1 2 0 1 2 0 1 2 0
         period 1 = 3 from 0 saltus 0
         claim period 1",
        "period(subtraction([1, 2])) = 3",
        &[
            ["= 3 from", "= 6 from", "shorter period"],
            ["= 3 from", "= 2 from", "does not have this pattern"],
            ["from 0", "from 1", "begins earlier"],
            // The table is as true of this game, whose values change from heap 99 on.
            ["2:3", "2:3 99:3", "no theorem carries"],
        ],
    );
}
