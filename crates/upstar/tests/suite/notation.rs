//! Every printed value reads back, and has one text.

use upstar::{Calculator, ErrorKind, Notation};

use crate::support::{
    any_kind, assert_prints, calculator, eval, eval_in, random_form, refusal, spelled_out, upstar,
    with_twins,
};

const NOTATIONS: [Notation; 4] = [
    Notation::Ascii,
    Notation::Unicode,
    Notation::Latex,
    Notation::Compact,
];

#[track_caller]
fn assert_reads_back(calculator: &mut Calculator, expression: &str) {
    let game = calculator.game(expression).unwrap();
    for notation in NOTATIONS {
        let text = game.to_text(notation).unwrap();
        assert_eq!(
            calculator
                .game(&text)
                .unwrap_or_else(|error| panic!("{text}: {error}")),
            game,
            "{text}"
        );
    }
}

#[test]
fn random_values_read_back_in_every_notation() {
    let mut calculator = calculator();
    with_twins(|twins, rng| {
        for _ in 0..1500 {
            let kind = any_kind(rng);
            let form = random_form(&mut twins.forms, rng, kind, 4);
            let text = spelled_out(&twins.forms, form);
            let wrapped = [
                format!("+-{text}"),
                format!("Tiny({text}) - 3/2"),
                format!("{text} + 5v"),
                text,
            ];
            assert_reads_back(&mut calculator, &wrapped[rng.usize(..4)]);
        }
    });
}

#[test]
fn named_values_read_back_with_any_number_before_them() {
    let mut calculator = calculator();
    for name in [
        "*",
        "*2",
        "^",
        "vv",
        "v3*4",
        "^<2>",
        "v<12>*",
        "^[3]",
        "v[2]*",
        "^<3>*",
        "Tiny(2)",
        "Miny({2|0})",
        "Tiny(1*)",
    ] {
        for number in [
            "",
            "1",
            "-1",
            "12",
            "1/2",
            "-37/16",
            "123456789012345678901234567890",
        ] {
            let text = format!("{number}{name}");
            assert_eq!(eval_in(&mut calculator, &text), text);
            assert_reads_back(&mut calculator, &format!("{{{text}|-100}}"));
            assert_reads_back(&mut calculator, &format!("+-({text})"));
        }
    }
    assert_prints(&[
        ("^<4> + *", "^<4>*"),
        ("^[4] - ^[3]", "^<4>"),
        ("^<1> + ^[1]", "^^"),
        ("{0||0|0}", "^"),
    ]);
}

#[test]
fn the_text_does_not_depend_on_what_was_computed_before() {
    let expressions = [
        "clobber(\"xooxo|oxx.o\")",
        "domineering(4, 4) + ^",
        "amazons(\"x..|...|.#o\")",
        "clobber(\"oxx|xoo|xxo\")",
    ];
    let mut used = calculator();
    for expression in expressions.iter().rev() {
        eval_in(&mut used, &format!("-({expression}) + 1*"));
    }
    for expression in expressions {
        assert_eq!(eval_in(&mut used, expression), eval(expression));
    }
}

#[test]
fn bars_grow_to_four_and_then_braces_return() {
    assert_prints(&[
        ("{{{{5|4}|3}|2}|1}", "{5|4||3|||2||||1}"),
        ("{{{{{6|5}|4}|3}|2}|1}", "{{6|5||4|||3||||2}|1}"),
        ("{6|5||4|||3||||2|||||1}", "{{6|5||4|||3||||2}|1}"),
        ("{4|3||2|1}", "{4|3||2|1}"),
        ("{|0||}", "0"),
        ("{1||0}", "{1|0}"),
    ]);
}

#[test]
fn spellings_that_people_use() {
    for (typed, meant) in [
        ("1½ + 1 ½", "3"),
        ("1/½", "2"),
        ("-1\\frac{1}{2}", "-3/2"),
        (
            "$\\left\\{ \\frac12 \\,\\middle|\\, -\\tfrac{1}{4} \\right\\}$",
            "{1/2|-1/4}",
        ),
        ("1 \\uparrow \\ast", "1^*"),
        ("\\uparrow^2 + \\downarrow^{[2]}", "v"),
        ("↑² + ⇓∗", "{0|vv*} + ^<2> - {0|vv*} + vv*"),
        ("２＊３", "2*3"),
        (
            "⧾2 + ⧿₁₀ + 1+_{1/2} + -_3",
            "Tiny(2) + Miny(10) + 1Tiny(1/2) + Miny(3)",
        ),
        ("[{·|0}, { 0 | . }, {∅|∅}, {0|.5}]", "[-1, 1, 0, 1/4]"),
        ("2 × 3 ≥ 6", "true"),
        ("\u{feff}⧾(2)\u{a0}", "Tiny(2)"),
        ("OUTCOME(Nim(2)) == N", "true"),
        (".5 + 1e3 + 25e-2", "4003/4"),
        (r"{\displaystyle \{0|*\}}", "^"),
        (
            r"[\ast_2, \ast_{12}, ∗₃, *_{1 + 3}, \uparrow\ast_2]",
            "[*2, *12, *3, *4, ^*2]",
        ),
        ("[+₂, −₂, 1+₁₀]", "[Tiny(2), Miny(2), 1Tiny(10)]"),
        (
            "[1 1/2, -2 3/4, 1 1/2*, {1 1/2|0}, 2 * 1 1/2]",
            "[3/2, -11/4, 3/2*, {3/2|0}, 3]",
        ),
        (
            r"[2.↑, 3.↓∗, -2.↑, 4.\uparrow \ast, 1 + 2.^]",
            "[^^, v3*, vv, ^4*, 1^^]",
        ),
        (r"[\frac{1}{2^3}, -\frac{3}{2^{10}}]", "[1/8, -3/1024]"),
        (
            r"[\{\emptyset \mid \emptyset\}, \{0 \mid \varnothing\}]",
            "[0, 1]",
        ),
        (r"[\{\cdot \mid 0\}, \{ · \mid 0\}, {⋅|0}]", "[-1, -1, -1]"),
        ("[nim(1,200), nim(05)]", "[*201, *5]"),
    ] {
        assert_eq!(eval(typed), eval(meant), "{typed}");
    }
}

#[test]
fn spellings_that_could_mean_two_things_are_refused() {
    for (typed, cause) in [
        ("outcome(subtraction([1,2,3])(1,001))", "thousands"),
        ("nim(12,000,000)", "thousands"),
        ("1 3/2", "less than 1"),
        ("2.↑3", "expected"),
        (r"\frac{1}{2^99999999}", "whole numbers"),
    ] {
        let error = refusal(typed);
        assert!(error.message().contains(cause), "{typed}: {error}");
    }
    for size in ["1,5", "5.000", "1 2"] {
        assert_eq!(upstar(&["heap", "nim", "--up-to", size]).0, 2, "{size}");
    }
    assert_eq!(upstar(&["heap", "4"]), upstar(&["heap", "4.0"]));
}

/// `core` inside so many levels, each of which is a text before it and a text after.
fn nested(depth: usize, level: impl Fn(usize) -> (String, String), core: &str) -> String {
    let (before, after): (Vec<String>, Vec<String>) = (0..depth).map(level).unzip();
    before.concat() + core + &after.into_iter().rev().collect::<String>()
}

#[test]
fn braces_ten_thousand_deep_work_on_a_small_stack() {
    let test = || {
        let mut calculator = calculator();
        assert_eq!(
            eval(&nested(10_000, |_| ("{".into(), "|}".into()), "0")),
            "10000"
        );
        assert_eq!(
            eval(&nested(10_000, |_| ("{0|".into(), "}".into()), "*")),
            "^10000*"
        );
        assert_eq!(
            eval(&nested(10_000, |_| ("-(".into(), ")".into()), "1")),
            "1"
        );
        let hot = nested(
            10_000,
            |level| (format!("{{{}|", 10_000 - level), "}".into()),
            "0",
        );
        for deep in [hot, nested(10_000, |_| ("{0|".into(), "}".into()), "-1")] {
            assert_reads_back(&mut calculator, &deep);
            eval_in(&mut calculator, &format!("g = {deep}"));
            assert_eq!(
                eval_in(
                    &mut calculator,
                    "[-value(-g) == g, value(g + 1*) > g, outcome(g - g)]"
                ),
                "[true, true, P]"
            );
            assert_eq!(eval_in(&mut calculator, "birthday(g) >= 10000"), "true");
            assert_eq!(
                eval_in(&mut calculator, &format!("form(\"{deep}\") == g")),
                "true"
            );
            calculator.release_memory().unwrap();
        }
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(test)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn deeper_nesting_is_refused() {
    for (before, after) in [
        ("{", "|}"),
        ("(", ")"),
        ("[", "]"),
        ("- ", ""),
        ("not ", ""),
        ("if true then ", " else 0"),
    ] {
        let error = refusal(&nested(200_000, |_| (before.into(), after.into()), "0"));
        assert_eq!(error.kind(), ErrorKind::SizeLimit, "{before}");
    }
    assert_eq!(refusal("^[20001]").kind(), ErrorKind::SizeLimit);
}

#[test]
fn an_enormous_text_is_refused_and_its_compact_form_reads_back() {
    let sum = "sum([+-pow(2, n) for n in 1..60])";
    assert!(refusal(sum).to_string().contains("compact"));
    let compact = eval(&format!("compact({sum})"));
    assert!(compact.len() < 4000);
    assert_eq!(eval(&format!("({compact}) == {sum}")), "true");
}
