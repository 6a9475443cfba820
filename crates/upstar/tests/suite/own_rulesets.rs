//! Rulesets that a program defines, held against the built-in ones.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use upstar::{Calculator, ErrorKind, Game, Limits, Outcome, Player, Position, Ruleset};

use crate::support::{calculator, eval_in};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Square {
    Empty,
    Black,
    White,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct LinearClobber;

impl Ruleset for LinearClobber {
    type Position = Vec<Square>;
    const ALWAYS_ENDS: bool = true;

    fn options(
        &self,
        strip: &Vec<Square>,
        player: Player,
    ) -> impl IntoIterator<Item = Vec<Square>> {
        let own = player.pick(Square::Black, Square::White);
        let other = player.pick(Square::White, Square::Black);
        let steps = (1..strip.len()).flat_map(|right| [(right - 1, right), (right, right - 1)]);
        steps
            .filter(move |&(from, to)| strip[from] == own && strip[to] == other)
            .map(move |(from, to)| {
                let mut option = strip.clone();
                option[from] = Square::Empty;
                option[to] = own;
                option
            })
    }

    fn components(&self, strip: Vec<Square>) -> impl IntoIterator<Item = Vec<Square>> {
        let runs = strip.split(|&square| square == Square::Empty);
        Vec::from_iter(runs.filter(|run| run.len() > 1).map(<[Square]>::to_vec))
    }
}

fn clobber(text: &str) -> Position {
    let square = |letter| match letter {
        'x' => Square::Black,
        'o' => Square::White,
        _ => Square::Empty,
    };
    Position::new(&LinearClobber, &text.chars().map(square).collect())
}

/// A token on a line, which each player moves by one of that player's steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Walk {
    steps: [Vec<i8>; 2],
    last: i8,
}

impl Ruleset for Walk {
    type Position = i8;

    fn options(&self, &place: &i8, player: Player) -> impl IntoIterator<Item = i8> {
        let places = self.steps[player as usize]
            .iter()
            .map(move |step| place + step);
        places.filter(|place| (0..=self.last).contains(place))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Subtraction(Vec<u64>);

impl Ruleset for Subtraction {
    type Position = u64;
    const IMPARTIAL: bool = true;
    const ALWAYS_ENDS: bool = true;

    fn options(&self, &heap: &u64, player: Player) -> impl IntoIterator<Item = u64> {
        assert_eq!(player, Player::Left);
        assert_ne!(heap, 1000, "this heap has no rules");
        self.0
            .iter()
            .filter_map(move |&take| heap.checked_sub(take))
    }
}

fn parsed(expression: &str) -> Position {
    expression.parse().unwrap()
}

#[test]
fn a_partizan_ruleset_agrees_with_the_built_in_one() {
    let mut calculator = calculator();
    let mut rng = Rng::with_seed(19);
    for length in (1..=22).cycle().take(60) {
        let letters = (0..length).map(|_| rng.choice("xxxxoooo.".chars().collect::<Vec<_>>()));
        let text: String = letters.flatten().collect();
        let own = clobber(&text);
        let built_in = parsed(&format!("clobber(\"{text}\")"));
        let mut outcomes = |change: fn(Position) -> Position| {
            [&own, &built_in].map(|position| calculator.outcome(&change(position.clone())).unwrap())
        };
        let [ours, theirs] = outcomes(|position| position);
        assert_eq!(ours, theirs, "{text}");
        let [ours, theirs] = outcomes(|position| parsed("nim(2) + v") - position);
        assert_eq!(ours, theirs, "{text}");
        if length <= 11 {
            let [ours, theirs] = outcomes(Position::misere);
            assert_eq!(ours, theirs, "{text}");
            let values = calculator.values([own, built_in]).unwrap();
            assert_eq!(values[0], values[1], "{text}");
        }
    }
}

#[test]
fn rules_with_other_parameters_have_other_tables() {
    let mut calculator = calculator();
    for takes in [vec![1, 2], vec![1, 3, 4], vec![2, 5, 7]] {
        let rules = Subtraction(takes.clone());
        let table = calculator.values((0..=60).map(|heap| Position::new(&rules, &heap)));
        let texts = Vec::from_iter(table.unwrap().iter().map(Game::to_string));
        let expected = format!("[subtraction({takes:?})(n) for n in 0..60]");
        assert_eq!(
            format!("[{}]", texts.join(", ")),
            eval_in(&mut calculator, &expected)
        );
    }
}

#[test]
fn a_solution_names_the_moves_by_what_they_leave() {
    let sum = Position::new(&Subtraction(vec![1, 2, 3]), &6) + Position::from(Game::from(0));
    let solution = calculator().solve_position(&sum).unwrap();
    assert_eq!(solution.value(), Some("*2"));
    assert_eq!(
        solution.winning_moves(Player::Right),
        Some(vec!["part 1: move to 4"])
    );
}

#[test]
fn a_named_position_serves_the_whole_language() {
    let mut calculator = calculator();
    calculator.define("strip", &clobber("xxo")).unwrap();
    assert_eq!(
        eval_in(&mut calculator, "[strip + *, atomic_weight(strip)]"),
        "[^*, 1]"
    );
    assert!(calculator.define("not a name", &clobber("xo")).is_err());
    assert!(calculator.define("if", &clobber("xo")).is_err());
}

#[test]
fn rules_under_which_a_position_comes_back_are_loopy() {
    let mut calculator = calculator();
    let to_and_fro = Walk {
        steps: [vec![1], vec![-1]],
        last: 1,
    };
    let start = Position::new(&to_and_fro, &0);
    assert_eq!(calculator.outcome(&start).unwrap(), Outcome::DrawLeft);
    assert!(calculator.outcome(&start.misere()).is_err());

    let downhill = Walk {
        steps: [vec![-1], vec![-2]],
        last: 9,
    };
    let value = calculator.value(&Position::new(&downhill, &2)).unwrap();
    assert_eq!(value.to_string(), "{1|0}");
}

#[test]
fn sums_are_checked_when_they_are_asked_about() {
    let mut calculator = calculator();
    let heap = parsed("nim(1)");
    for refused in [
        heap.clone().misere() + heap.clone(),
        heap.clone().misere().misere(),
        heap.clone() + parsed("hex(2)"),
        Position::from(Game::from(1)).misere(),
    ] {
        let error = calculator.outcome(&refused).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{refused:?}");
    }
    let nothing: Position = std::iter::empty().sum();
    assert_eq!(calculator.outcome(&nothing).unwrap(), Outcome::Previous);
    assert_eq!(
        calculator.outcome(&nothing.misere()).unwrap(),
        Outcome::Next
    );
}

#[test]
fn a_position_that_loses_part_of_itself_is_refused() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Forgetful(#[serde(skip)] u8, u8);

    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Rules;

    impl Ruleset for Rules {
        type Position = Forgetful;
        const IMPARTIAL: bool = true;

        fn options(&self, from: &Forgetful, _: Player) -> impl IntoIterator<Item = Forgetful> {
            from.1
                .checked_sub(1)
                .map(|rest| Forgetful(from.0 + 1, rest))
        }
    }

    for start in [Forgetful(1, 1), Forgetful(0, 3)] {
        let error = calculator()
            .value(&Position::new(&Rules, &start))
            .unwrap_err();
        assert!(error.message().contains("does not come back"), "{error}");
    }
}

#[test]
fn a_broken_promise_ends_in_an_error() {
    let endless = Position::new(&Subtraction(vec![0]), &1);
    let limits = Limits::default().time(std::time::Duration::from_secs(20));
    assert!(Calculator::with_limits(limits).value(&endless).is_err());
}

#[test]
fn a_calculator_outlives_a_panic_in_the_rules() {
    let mut calculator = Calculator::new();
    let heap = |size| Position::new(&Subtraction(vec![1, 2]), &size);
    assert!(catch_unwind(AssertUnwindSafe(|| calculator.value(&heap(1004)))).is_err());
    assert_eq!(calculator.value(&heap(500)).unwrap().to_string(), "*2");
}
