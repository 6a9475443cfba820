//! Bidding for the move.

use upstar_game::bidding::{Auction, BiddingTree, Ties, Verdict};
use upstar_value::Player;

use super::{Call, Function};
use crate::object::Object;
use crate::{Error, Result};

const MOST_CHIPS: u64 = 10_000;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "bidding",
        parameters: &["G", "left_chips", "right_chips", "ties?", "marker?"],
        help: "Who wins if the higher bidder pays the other and must move: left, right, draw, or undetermined if it matters who \
               shows a bid first. Equal bids go to the player ties, or to the holder of a marker, which then changes hands.",
        example: ["bidding(1, 3, 0, marker=left)", "left"],
        run: |call| Ok(winner(&one_split(call)?)),
    },
    Function {
        name: "winning_bids",
        parameters: &["G", "left_chips", "right_chips", "ties?", "marker?"],
        help: "The first bids with which the winner of `bidding` wins.",
        example: [
            "winning_bids(tic_tac_toe(), 6, 2, marker=left)",
            "[0, 1, 2, 3]",
        ],
        run: |call| {
            let verdict = one_split(call)?;
            bids(call, &verdict)
        },
    },
    Function {
        name: "bidding_table",
        parameters: &["G", "chips", "ties?", "marker?"],
        help: "For every split of the chips: Left's, Right's, the winner, and a list with the least winning bid.",
        example: [
            "bidding_table(*, 1, marker=left)",
            "[[0, 1, right, [1]], [1, 0, left, [0]]]",
        ],
        run: |call| {
            let (pool, mut rows) = (call.whole(1)?, Vec::new());
            for (chips, verdict) in (0..).zip(verdicts(call, pool, 2, None)?) {
                let row = [
                    Object::integer(chips),
                    Object::integer(pool - chips),
                    winner(&verdict),
                    bids(call, &verdict)?,
                ];
                rows.push(Object::list(call.solver(), row)?);
            }
            Object::list(call.solver(), rows)
        },
    },
    Function {
        name: "richman",
        parameters: &["G"],
        help: "The critical fraction: with divisible money, and the higher bidder choosing who moves, Left wins with a larger \
               share of it and not with a smaller. A draw counts as no win.",
        example: ["richman(tic_tac_toe())", "133/256"],
        run: |call| {
            let tree = call.ask(|game, referee| BiddingTree::new(referee, game))?;
            Ok(Object::Number(tree.richman(call.solver())?.to_rational()))
        },
    },
];

/// `at` is the place of the argument `ties`, which `marker` follows.
fn verdicts(call: &mut Call, pool: u64, at: usize, in_full: Option<usize>) -> Result<Vec<Verdict>> {
    let ties = match (call.has(at), call.has(at + 1)) {
        (true, false) => Ties::Fixed(call.player(at)?),
        (false, true) => Ties::Marker(call.player(at + 1)?),
        _ => {
            return Err(
                Error::input("say in one way who gets the move when the bids are equal")
                    .with_hint(format!("write ties={0}, or marker={0}", Player::Left)),
            );
        }
    };
    if pool > MOST_CHIPS {
        return Err(
            Error::too_large(format!("an auction has at most {MOST_CHIPS} chips"))
                .with_hint("richman(G) is the answer for divisible money"),
        );
    }
    let tree = call.ask(|game, referee| BiddingTree::new(referee, game))?;
    let auction = Auction {
        pool: pool as usize,
        ties,
        in_full,
    };
    tree.verdicts(call.solver(), auction)
}

fn one_split(call: &mut Call) -> Result<Verdict> {
    let (left, right) = (call.whole(1)?, call.whole(2)?);
    Ok(
        verdicts(call, left.saturating_add(right), 3, Some(left as usize))?
            .swap_remove(left as usize),
    )
}

fn winner(verdict: &Verdict) -> Object {
    match verdict {
        Verdict::Wins(player, _) => Object::Player(*player),
        Verdict::Draw => Object::Word("draw"),
        Verdict::Undetermined => Object::Word("undetermined"),
    }
}

fn bids(call: &mut Call, verdict: &Verdict) -> Result<Object> {
    let bids = if let Verdict::Wins(_, bids) = verdict {
        &bids[..]
    } else {
        &[]
    };
    Object::list(call.solver(), bids.iter().map(|&bid| Object::integer(bid)))
}
