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
    assert_eq!(Player::BOTH.map(|player| g.stop(player).to_fraction()), [Some((3, 1)), Some((1, 1))]);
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
