//! The calculator's operators, names and functions.

use crate::support::{assert_prints, calculator, eval_in, refusal};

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
fn names_functions_and_lists() {
    let mut calculator = calculator();
    for (statement, printed) in [
        ("up = 5  # shadows the built-in", ""),
        ("[up, UP]", "[5, ^]"),
        ("fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)", ""),
        ("fib(n = 15)", "610"),
        ("twice(f, x) = f(f(x))", ""),
        ("twice(fib, 6)", "21"),
        (
            "[[a, b] for a in 1..3 if a != 2 for b in a..3]",
            "[[1, 1], [1, 2], [1, 3], [3, 3]]",
        ),
        ("[3..1, [10, 20][2], [1, 2] == 1..2]", "[[], 20, true]"),
        (
            "let x = 1, y = x + 1 in [let x = 7 in x, x, y]",
            "[7, 1, 2]",
        ),
        ("not 1 > 2 and (false or true)", "true"),
        ("\"a \\\"b\\\" # c\"", "\"a \\\"b\\\" # c\""),
        ("value2 = 3", ""),
        ("   # nothing", ""),
    ] {
        assert_eq!(eval_in(&mut calculator, statement), printed, "{statement}");
    }
}

#[test]
fn a_failed_line_leaves_the_calculator_as_it_was() {
    let mut calculator = calculator();
    eval_in(&mut calculator, "x = 1");
    for statement in [
        "x = 1/0",
        "z = [x for x in 1..3 if x]",
        "x(n, n) = 2",
        "v2 = 1",
        "x = 2 3",
    ] {
        assert!(calculator.eval(statement).is_err(), "{statement}");
    }
    assert_eq!(eval_in(&mut calculator, "x"), "1");
    assert!(calculator.eval("z").is_err());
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

/// Whatever is typed gives a result or an error whose place lies in the text.
#[test]
fn no_jumble_of_tokens_panics() {
    let tokens: Vec<&str> = "{ } | || ( ) [ ] , + - +- * *2 ^ v ^< > < = == . .. / 0 1 2 1/2 3. e \" ' \\ \\frac \\mid \\uparrow ½ ↑ ² é \
         # x let in for if then else not nim tiny( form(\" clobber( xo len f( $ \u{2} \n mod"
        .split(' ')
        .chain([" ", " "])
        .collect();
    let (mut rng, mut calculator, mut results) = (fastrand::Rng::with_seed(4), calculator(), 0);
    for _ in 0..150_000 {
        let text: String = (0..rng.usize(1..9))
            .map(|_| tokens[rng.usize(..tokens.len())])
            .collect();
        match calculator.eval(&text) {
            Ok(_) => results += 1,
            Err(error) => assert!(
                error.span().is_none_or(|span| text.get(span).is_some()),
                "{text:?}"
            ),
        }
    }
    assert!(results > 5000);
}
