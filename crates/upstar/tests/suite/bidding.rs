//! Auctions, against trying every pair of bids.

use std::cmp::Ordering;
use std::collections::HashMap;

use fastrand::Rng;
use upstar_check::{Forms, Game, Side};

use crate::support::{Kind, assert_prints, calculator, eval_in, random_form, refusal};

/// A turn of an auction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Turn {
    game: Game,
    /// The hero's.
    chips: u64,
    /// Who wins a tie.
    holder: Side,
}

/// An auction in which the hero shows every bid first.
struct Auction<'a> {
    forms: &'a Forms,
    hero: Side,
    pool: u64,
    /// Whether the marker passes to the other player when it has settled a tie.
    changes_hands: bool,
    known: HashMap<Turn, Vec<u64>>,
}

impl Auction<'_> {
    /// The hero's bids that win against every bid.
    fn winning_bids(&mut self, turn: Turn) -> Vec<u64> {
        if let Some(known) = self.known.get(&turn) {
            return known.clone();
        }
        let other_bids = 0..=self.pool - turn.chips;
        let wins = |&own: &u64| other_bids.clone().all(|other| self.wins(turn, own, other));
        let bids: Vec<u64> = (0..=turn.chips).filter(wins).collect();
        self.known.insert(turn, bids.clone());
        bids
    }

    /// Whether the hero wins after these two bids.
    fn wins(&mut self, turn: Turn, own: u64, other: u64) -> bool {
        let hero = self.hero;
        let mover = match own.cmp(&other) {
            Ordering::Greater => hero,
            Ordering::Less => hero.opponent(),
            Ordering::Equal => turn.holder,
        };
        let holder = if own == other && self.changes_hands {
            turn.holder.opponent()
        } else {
            turn.holder
        };
        let mut options = self.forms.options(turn.game, mover).into_iter();
        let mut is_won = |game, chips| {
            let next = Turn {
                game,
                chips,
                holder,
            };
            !self.winning_bids(next).is_empty()
        };
        if mover == hero {
            options.any(|game| is_won(game, turn.chips - own))
        } else {
            options.all(|game| is_won(game, turn.chips + other))
        }
    }
}

fn braces(forms: &Forms, g: Game) -> String {
    let [left, right] = Side::BOTH.map(|side| {
        let options = forms.options(g, side).into_iter();
        Vec::from_iter(options.map(|option| braces(forms, option))).join(",")
    });
    format!("{{{left}|{right}}}")
}

#[test]
fn verdicts_and_bids_match_the_definition() {
    let mut rng = Rng::with_seed(1);
    let mut forms = Forms::default();
    let mut calculator = calculator();
    for _ in 0..400 {
        let kind = [Kind::Mixed, Kind::AllSmall][usize::from(rng.bool())];
        let game = random_form(&mut forms, &mut rng, kind, 2);
        let left_chips = rng.u64(..7);
        let right_chips = rng.u64(..7);
        let changes_hands = rng.u8(..4) > 0;
        let (holder, holder_name) = if rng.bool() {
            (Side::Left, "left")
        } else {
            (Side::Right, "right")
        };
        let bids = |hero, chips| {
            let mut auction = Auction {
                forms: &forms,
                hero,
                pool: left_chips + right_chips,
                changes_hands,
                known: HashMap::new(),
            };
            auction.winning_bids(Turn {
                game,
                chips,
                holder,
            })
        };
        let expected = match (bids(Side::Left, left_chips), bids(Side::Right, right_chips)) {
            (bids, _) if !bids.is_empty() => format!("[left, {bids:?}]"),
            (_, bids) if !bids.is_empty() => format!("[right, {bids:?}]"),
            _ => "[undetermined, []]".into(),
        };
        let form = braces(&forms, game);
        let rule = if changes_hands { "marker" } else { "ties" };
        let arguments =
            format!("form(\"{form}\"), {left_chips}, {right_chips}, {rule}={holder_name}");
        let question = format!("[bidding({arguments}), winning_bids({arguments})]");
        assert_eq!(eval_in(&mut calculator, &question), expected, "{arguments}");
    }
}

#[test]
fn the_moves_are_those_of_the_position() {
    assert_prints(&[
        (
            "[richman(0), richman(1), richman(*), richman(-1)]",
            "[1/2, 1/4, 1/2, 3/4]",
        ),
        (
            "[richman(1 - 1), richman(form(\"{-1|}\")), richman(misere(form(\"1\")))]",
            "[1/2, 3/8, 3/4]",
        ),
        ("richman(hex(2, 2))", "1/2"),
        (
            "bidding(tic_tac_toe(\"xox|xoo|ox.\"), 2, 2, marker=left)",
            "draw",
        ),
    ]);
    assert!(
        refusal("bidding(1, 2, 3)")
            .hint()
            .unwrap()
            .contains("marker=left")
    );
    assert_eq!(
        refusal("bidding(1, 1e18, 3, ties=left)").kind(),
        upstar::ErrorKind::SizeLimit
    );
}
