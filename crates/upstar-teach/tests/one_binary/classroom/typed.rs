//! Games as teachers type them.

use fastrand::Rng;
use upstar_teach::classroom::{Takes, read_piles, read_takes, read_target};

const WAYS_TO_SAY_1_2_3: &[&str] = &[
    "1, 2, 3",
    "1 2 3",
    "3,2,1,1",
    "1-3",
    "1 – 3",
    "1..3",
    "1 to 3",
    "One, two or three.",
    "up to 3",
    "any up to 3",
    "any number up to three",
    "at most 3",
    "3 or fewer",
    "no more than 3",
    "fewer than 4",
    "take 1, 2, or 3 counters",
    "[1, 2, 3]",
    "from 1 to 3",
    "between 1 and 3",
    "any number from 1 up to 3",
    "max 3",
    "1/2/3",
    "1 & 2 & 3",
    "under 4",
    "up to and including 3",
    "one, two or three at a time",
    "primes below 4 and 1",
    "1 or 2 to 3",
    "more than 0 and less than 4",
    "anything but 4 or more",
    "odd numbers up to 3 or 2",
];

#[test]
fn allowed_moves_are_read_as_they_are_meant() {
    let odd = Vec::from_iter((1..100).step_by(2));
    let cases: [(&[&str], &[u64]); 8] = [
        (WAYS_TO_SAY_1_2_3, &[1, 2, 3]),
        (
            &[
                "all odd numbers",
                "odd",
                "any odd number",
                "any odd number up to 99",
            ],
            &odd,
        ),
        (&["odd numbers up to 6", "1, 3 and 5"], &[1, 3, 5]),
        (
            &[
                "even numbers from 3 to 7",
                "the 2 times table between 3 and 7",
            ],
            &[4, 6],
        ),
        (
            &[
                "up to 5 except 2 or 3",
                "1, 4-5",
                "1 to 5 but not 2 and 3",
                "1 to 5 except primes under 4",
            ],
            &[1, 4, 5],
        ),
        (&["square numbers up to 20"], &[1, 4, 9, 16]),
        (&["primes less than 8"], &[2, 3, 5, 7]),
        (&["powers of 2 up to 4", "1; 2; 4"], &[1, 2, 4]),
    ];
    for (texts, takes) in cases {
        for text in texts {
            assert_eq!(
                read_takes(text).unwrap(),
                Takes::Listed(takes.into()),
                "{text}"
            );
        }
    }
    for text in [
        "any",
        "Any number",
        "take any number of counters",
        "as many as you like",
    ] {
        assert_eq!(read_takes(text).unwrap(), Takes::Any, "{text}");
    }
}

#[test]
fn what_is_not_understood_is_named_and_never_passed_over() {
    for (text, cause) in [
        ("", "no number is given"),
        ("all", "no number is given"),
        ("any small number", "\"small\" is not understood"),
        ("odd or even up to 6", "which numbers the limit is for"),
        ("up to half", "\"half\" is not understood"),
        ("1.5", "\"1.5\" is not understood"),
        ("-2", "\"-2\" is not understood"),
        ("1, 2, 3 or all", "\"all\" is not understood"),
        ("1, 3, 5, ...", "is not understood"),
        ("1, 3, 5...", "is not understood"),
        ("primes, 1", "\"1\" is not understood"),
        ("1/2", "\"1/2\" is not understood"),
        ("0, 1", "0 is not allowed"),
        ("123", "123 is too large"),
        ("5 to 2", "counts backward"),
        ("odd even", "no number fits"),
    ] {
        let error = read_takes(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn piles_and_targets_are_read() {
    for text in ["3, 4, 5", "3 4 5", "three, 4 and 5", "3 + 4 + 5"] {
        assert_eq!(read_piles(text).unwrap(), [3, 4, 5]);
    }
    for text in ["", "0", "101", "3-5", "2.5", "1 1 1 1 1 1 1", "lots"] {
        assert!(read_piles(text).is_err(), "{text}");
    }
    assert_eq!(read_piles("3 piles of 5").unwrap(), [5, 5, 5]);
    assert_eq!(read_piles("twenty, one, twenty-one").unwrap(), [20, 1, 21]);
    assert_eq!(read_target("Thirty one").unwrap(), 31);
    assert_eq!(read_target(" 31 ").unwrap(), 31);
    assert!(read_target("31, 32").is_err());
}

#[test]
fn any_jumble_of_words_gives_moves_that_are_in_order_or_an_error() {
    let words = [
        "up",
        "to",
        "or",
        "and",
        "-",
        "0",
        "1",
        "7",
        "100",
        "more",
        "than",
        "not",
        "but",
        "odd",
        "multiples",
        "of",
        "between",
        "18446744073709551615",
        "é",
        "..",
        ",",
    ];
    let mut rng = Rng::with_seed(5);
    for _ in 0..20_000 {
        let jumble = (0..rng.usize(..6)).map(|_| words[rng.usize(..words.len())]);
        let text = Vec::from_iter(jumble).join(" ");
        if let Ok(Takes::Listed(takes)) = read_takes(&text) {
            let is_in_range = takes[0] >= 1 && takes[takes.len() - 1] <= 100;
            assert!(is_in_range && takes.is_sorted_by(|a, b| a < b), "{text}");
        }
    }
}
