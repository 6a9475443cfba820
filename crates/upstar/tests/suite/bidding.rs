//! Auctions, against trying every pair of bids.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_check::{Forms, Game, Side};

use crate::support::{Kind, assert_prints, calculator, eval_in, random_form, refusal};

struct Auction<'a> {
    forms: &'a Forms,
    hero: Side,
    pool: u64,
    changes_hands: bool,
    known: HashMap<(Game, u64, Side), Vec<u64>>,
}

impl Auction<'_> {
    /// The hero's bids that win against every bid.
    fn bids(&mut self, g: Game, chips: u64, holder: Side) -> Vec<u64> {
        if !self.known.contains_key(&(g, chips, holder)) {
            let wins = |own: &u64| {
                (0..=self.pool - chips).all(|other| {
                    let mover = if *own == other {
                        holder
                    } else if *own > other {
                        self.hero
                    } else {
                        self.hero.opponent()
                    };
                    let holder = if *own == other && self.changes_hands {
                        holder.opponent()
                    } else {
                        holder
                    };
                    let mut options = self.forms.options(g, mover).into_iter();
                    match mover == self.hero {
                        true => {
                            options.any(|next| !self.bids(next, chips - own, holder).is_empty())
                        }
                        false => {
                            options.all(|next| !self.bids(next, chips + other, holder).is_empty())
                        }
                    }
                })
            };
            let bids = (0..=chips).filter(wins).collect();
            self.known.insert((g, chips, holder), bids);
        }
        self.known[&(g, chips, holder)].clone()
    }
}

fn braces(forms: &Forms, g: Game) -> String {
    let [left, right] = [forms.left(g), forms.right(g)].map(|side| {
        side.into_iter()
            .map(|option| braces(forms, option))
            .collect::<Vec<_>>()
            .join(",")
    });
    format!("{{{left}|{right}}}")
}

#[test]
fn verdicts_and_bids_match_the_definition() {
    let (mut rng, mut forms, mut calculator) = (Rng::with_seed(1), Forms::default(), calculator());
    for _ in 0..400 {
        let kind = if rng.bool() {
            Kind::AllSmall
        } else {
            Kind::Mixed
        };
        let (g, chips, changes_hands) = (
            random_form(&mut forms, &mut rng, kind, 2),
            [rng.u64(..7), rng.u64(..7)],
            rng.u8(..4) > 0,
        );
        let (holder, name) = if rng.bool() {
            (Side::Left, "left")
        } else {
            (Side::Right, "right")
        };
        let bids = |hero, own| {
            Auction {
                forms: &forms,
                hero,
                pool: chips[0] + chips[1],
                changes_hands,
                known: HashMap::new(),
            }
            .bids(g, own, holder)
        };
        let expected = match (bids(Side::Left, chips[0]), bids(Side::Right, chips[1])) {
            (bids, _) if !bids.is_empty() => format!("[left, {bids:?}]"),
            (_, bids) if !bids.is_empty() => format!("[right, {bids:?}]"),
            _ => "[undetermined, []]".into(),
        };
        let arguments = format!(
            "form(\"{}\"), {}, {}, {}={name}",
            braces(&forms, g),
            chips[0],
            chips[1],
            if changes_hands { "marker" } else { "ties" }
        );
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("[bidding({arguments}), winning_bids({arguments})]")
            ),
            expected,
            "{arguments}"
        );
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
