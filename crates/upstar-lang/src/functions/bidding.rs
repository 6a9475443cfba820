//! Bidding for the move.

use upstar_game::bidding::{Auction, BiddingTree, Ties, Verdict};
use upstar_value::Player;

use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;
use crate::{Error, Result};

const MAX_CHIPS: u64 = 10_000;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "bidding",
        parameters: Parameters::new(&["G", "left_chips", "right_chips", "ties?", "marker?"]),
        help: "Who wins if the higher bidder pays the other and must move: left, right, draw, or \
               undetermined if it matters who shows a bid first. Equal bids go to the player ties, \
               or to the holder of a marker, which then changes hands.",
        example: ["bidding(1, 3, 0, marker=left)", "left"],
        run: |call| Ok(winner(&one_split(call)?)),
    },
    Function {
        name: "winning_bids",
        parameters: Parameters::new(&["G", "left_chips", "right_chips", "ties?", "marker?"]),
        help: "The first bids with which the winner of `bidding` wins.",
        example: [
            "winning_bids(tic_tac_toe(), 6, 2, marker=left)",
            "[0, 1, 2, 3]",
        ],
        run: winning_bids,
    },
    Function {
        name: "bidding_table",
        parameters: Parameters::new(&["G", "chips", "ties?", "marker?"]),
        help: "For every split of the chips: Left's, Right's, the winner, and a list with the \
               least winning bid.",
        example: [
            "bidding_table(*, 1, marker=left)",
            "[[0, 1, right, [1]], [1, 0, left, [0]]]",
        ],
        run: bidding_table,
    },
    Function {
        name: "richman",
        parameters: Parameters::new(&["G"]),
        help: "The critical fraction: with divisible money, and the higher bidder choosing who \
               moves, Left wins with a larger share of it and not with a smaller. A draw counts as \
               no win.",
        example: ["richman(tic_tac_toe())", "133/256"],
        run: richman,
    },
];

/// The rule for equal bids, from the argument `ties` at this index or from `marker` after it.
fn ties(call: &mut Call, index: usize) -> Result<Ties> {
    let marker = index + 1;
    match (call.has(index), call.has(marker)) {
        (true, false) => Ok(Ties::Fixed(call.player(index)?)),
        (false, true) => Ok(Ties::Marker(call.player(marker)?)),
        _ => {
            let error = Error::input("say in one way who gets the move when the bids are equal");
            Err(error.with_hint(format!("write ties={0}, or marker={0}", Player::Left)))
        }
    }
}

fn checked_pool(chips: u64) -> Result<usize> {
    if chips > MAX_CHIPS {
        let error = Error::too_large(format!("an auction has at most {MAX_CHIPS} chips"));
        return Err(error.with_hint("richman(G) is the answer for divisible money"));
    }
    Ok(chips as usize)
}

fn tree(call: &mut Call) -> Result<BiddingTree> {
    call.ask(|game, referee| BiddingTree::new(referee, game))
}

/// The verdict when each player has the chips that the call gives.
fn one_split(call: &mut Call) -> Result<Verdict> {
    let left = call.whole(1)?;
    let right = call.whole(2)?;
    let auction = Auction {
        ties: ties(call, 3)?,
        pool: checked_pool(left.saturating_add(right))?,
        in_full: Some(left as usize),
    };
    let mut verdicts = tree(call)?.verdicts(call.solver(), auction)?;
    Ok(verdicts.swap_remove(left as usize))
}

fn winner(verdict: &Verdict) -> Object {
    match verdict {
        Verdict::Wins(player, _) => Object::Player(*player),
        Verdict::Draw => Object::Word("draw"),
        Verdict::Undetermined => Object::Word("undetermined"),
    }
}

fn bids(call: &mut Call, verdict: &Verdict) -> Result<Object> {
    let bids = match verdict {
        Verdict::Wins(_, bids) => &bids[..],
        Verdict::Draw | Verdict::Undetermined => &[],
    };
    Object::list(call.solver(), bids.iter().copied().map(Object::integer))
}

fn winning_bids(call: &mut Call) -> Result<Object> {
    let verdict = one_split(call)?;
    bids(call, &verdict)
}

fn bidding_table(call: &mut Call) -> Result<Object> {
    let chips = call.whole(1)?;
    let auction = Auction {
        ties: ties(call, 2)?,
        pool: checked_pool(chips)?,
        in_full: None,
    };
    let verdicts = tree(call)?.verdicts(call.solver(), auction)?;
    let mut rows = Vec::new();
    for (left_chips, verdict) in (0..).zip(verdicts) {
        let row = [
            Object::integer(left_chips),
            Object::integer(chips - left_chips),
            winner(&verdict),
            bids(call, &verdict)?,
        ];
        rows.push(Object::list(call.solver(), row)?);
    }
    Object::list(call.solver(), rows)
}

fn richman(call: &mut Call) -> Result<Object> {
    let fraction = tree(call)?.richman(call.solver())?;
    Ok(Object::Number(fraction.to_rational()))
}
