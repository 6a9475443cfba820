//! The public Rust interface.

use std::collections::HashSet;

use upstar::{Calculator, Game, Limits, Outcome, Player, Solution};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

#[test]
fn games_from_different_calculators_mix_and_outlive_them() {
    let (g, h) = (Calculator::new().game("{3|1}").unwrap(), game("{2|0} + 1"));
    assert_eq!(HashSet::from([g.clone(), h.clone()]).len(), 1);
    assert_eq!((&g - &h).outcome(), Outcome::Previous);
    assert_eq!(g.checked_add(&-h).unwrap(), Game::from(0));
    assert_eq!(
        Player::BOTH.map(|player| g.stop(player).to_fraction()),
        [Some((3, 1)), Some((1, 1))]
    );
    assert_eq!(g.birthday().unwrap(), Game::from(4));
    assert_eq!(g.partial_cmp(&Game::from(2)), None);
    assert!(!g.is_number() && (g * -2).is_number());
}

#[test]
fn the_types_cross_threads() {
    fn assert_shareable<T: Send + Sync + 'static>() {}
    assert_shareable::<(Game, Calculator, Limits, Solution, upstar::Error)>();
    let sums: Vec<Game> = [1, 2]
        .map(|_| std::thread::spawn(|| game("domineering(4, 4)") + game("^")))
        .map(|t| t.join().unwrap())
        .into();
    assert_eq!(sums[0], sums[1]);
}

#[test]
fn an_error_has_its_place_in_the_text() {
    let text = "↑ + nimm(3)";
    let error = text.parse::<Game>().unwrap_err();
    assert_eq!(&text[error.span().unwrap()], "nimm");
    assert_eq!(error.to_string(), "unknown name nimm; did you mean nim?");
}

/// What programs rely on. A line may be added here, but never changed or removed.
#[test]
fn the_signatures_stand() {
    use std::fmt::{Debug, Display};
    use std::ops::{Add, Mul, Neg, Range, Sub};
    use std::sync::{Arc, atomic::AtomicBool};

    use upstar::{Error, ErrorKind, Notation};
    type Fallible<T> = Result<T, Error>;

    let _: fn(&[Game], &[Game]) -> Fallible<Game> = Game::from_options;
    let _: fn(&Game, &Game) -> Fallible<Game> = Game::checked_add;
    let _: fn(&Game) -> Outcome = Game::outcome;
    let _: fn(&Game) -> bool = Game::is_number;
    let _: fn(&Game, Player) -> Fallible<Vec<Game>> = Game::options;
    let _: fn(&Game, Player) -> Game = Game::stop;
    let _: fn(&Game) -> Fallible<Game> = Game::birthday;
    let _: fn(&Game) -> Option<(i128, i128)> = Game::to_fraction;
    let _: fn(&Game, Notation) -> Fallible<String> = Game::to_text;
    let _: fn() -> Calculator = Calculator::new;
    let _: fn(Limits) -> Calculator = Calculator::with_limits;
    let _: fn(&mut Calculator, Limits) = Calculator::set_limits;
    let _: fn(&mut Calculator, Notation) = Calculator::set_notation;
    let _: fn(&mut Calculator, &str) -> Fallible<Option<String>> = Calculator::eval;
    let _: fn(&mut Calculator, &str) -> Fallible<Game> = Calculator::game;
    let _: fn(&mut Calculator, &str) -> Fallible<Solution> = Calculator::solve;
    let _: fn(&mut Calculator) -> Fallible<()> = Calculator::release_memory;
    let _: fn(Limits, std::time::Duration) -> Limits = Limits::time;
    let _: [fn(Limits, usize) -> Limits; 2] = [Limits::memory, Limits::threads];
    let _: fn(Limits) -> Limits = Limits::without_files;
    let _: fn(Limits, Arc<AtomicBool>) -> Limits = Limits::cancel_on;
    let _: fn(&Solution) -> Option<Outcome> = Solution::outcome;
    let _: fn(&Solution) -> Option<&str> = Solution::value;
    let _: fn(&Solution, Player) -> Option<Vec<&str>> = Solution::winning_moves;
    let _: fn(&Solution) -> String = Solution::to_json;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> &str = Error::message;
    let _: fn(&Error) -> Option<Range<usize>> = Error::span;
    let _: fn(&Error) -> Option<&str> = Error::hint;
    let _: fn(Outcome, Player) -> Option<Player> = Outcome::winner;
    let _: fn(Outcome, Player) -> bool = Outcome::wins_moving_first;
    let _: fn(Player) -> Player = Player::opponent;
    let _: fn(Player) -> &'static str = Player::name;
    let _: [fn(Player, i64) -> i64; 2] = [Player::signed, |player, x| player.pick(x, x)];
    let _ = [
        Notation::Ascii,
        Notation::Unicode,
        Notation::Latex,
        Notation::Compact,
    ];
    let _ = [
        ErrorKind::Input,
        ErrorKind::TimeLimit,
        ErrorKind::MemoryLimit,
        ErrorKind::SizeLimit,
        ErrorKind::Interrupted,
    ];

    fn is_value<
        T: Clone + Debug + Display + Eq + PartialOrd + std::hash::Hash + std::str::FromStr + From<i64>,
    >() {
    }
    fn has_arithmetic<T: Add + Sub + Neg + Mul<i64>>() {}
    is_value::<Game>();
    has_arithmetic::<Game>();
    has_arithmetic::<&Game>();

    use Outcome::{Draw, DrawLeft, DrawRight, Left, LeftDraw, Next, Previous, Right, RightDraw};
    let outcomes = [
        Left, Right, Next, Previous, Draw, LeftDraw, RightDraw, DrawLeft, DrawRight,
    ];
    let winners = outcomes.map(|outcome| Player::BOTH.map(|first| outcome.winner(first)));
    assert_eq!(HashSet::from(winners).len(), 9);
}
