//! The operators, and what they make of positions.

use crate::support::{assert_prints, refusal};

#[test]
fn a_star_joins_a_numeral_and_otherwise_multiplies() {
    assert_prints(&[
        ("2*3", "2*3"),
        ("2 * 3", "6"),
        (
            "let n = 3 in [2*n, n*2, n*n, 2*(n+1), (n+1)*2, *n, ^*n]",
            "[6, 6, 9, 8, 8, *3, ^3]",
        ),
        ("2* + 1", "3*"),
        ("2*-3", "-1*"),
        ("* * 3", "*"),
        ("2 * *3", "0"),
        ("2*{1|0}", "1"),
        ("10^18", "10^18"),
    ]);
    for ambiguous in [
        "2 *3",
        "2* 3",
        "2*3*4",
        "2*^",
        "{1|0}*2",
        "let n = 2 in n*2*3",
        "let n = 2 in 2*3*n",
        "2**3",
    ] {
        assert!(refusal(ambiguous).hint().is_some(), "{ambiguous}");
    }
}

#[test]
fn signs_and_division() {
    assert_prints(&[
        ("-1vv", "-1vv"),
        ("-(1vv)", "-1^^"),
        ("3-1vv", "2^^"),
        ("--1", "1"),
        ("-^*", "v*"),
        ("1 + -1", "0"),
        ("3 +- 1 + 2", "{6|4}"),
        ("6/2/3", "1"),
        ("12 / 2/3", "2"),
        ("1/2.5", "2/5"),
        (
            "[-7 mod 3, 7 mod -3, -7 div 2, 7 % 4, 5 xor 3]",
            "[2, -2, -4, 3, 6]",
        ),
        (
            "[pow(0, 0), pow(-1, 1e30), pow(-1/2, -3), gcd(0, 0), lcm(0, 4), is_odd(-3)]",
            "[1, 1, -8, 0, 0, true]",
        ),
        (
            "[n for n in -1..13 if is_fibonacci(n)]",
            "[0, 1, 2, 3, 5, 8, 13]",
        ),
    ]);
}

#[test]
fn a_sum_of_positions_keeps_its_parts_and_a_form_its_moves() {
    assert_prints(&[
        (
            "moves(nim(2) + nim(2), left)",
            "[part 1: take 1, part 1: take 2, part 2: take 1, part 2: take 2]",
        ),
        ("moves(value(nim(2) + nim(2)), left)", "[]"),
        (
            "moves(2 * domineering(2, 1), left)",
            "[part 1: cover a1-a2, part 2: cover a1-a2]",
        ),
        ("moves(-domineering(2, 1), right)", "[cover a1-a2]"),
        (
            "moves(form(\"{{*|*}, -{1|0}, +-2 |}\"), left)",
            "[move to {*|*}, move to {0|-1}, move to {2|-2}]",
        ),
        ("moves({{*|*}, -{1|0} |}, left)", "[move to 0]"),
    ]);
}
