//! Holding one position against its plain game tree.

use upstar::{Calculator, Player};
use upstar_check::{Forms, Game, Side};

use crate::support::{PlainRules, eval_in, side, spelled_out};

/// The moves of a sum of plain positions. `split` takes apart what a move leaves.
fn sum_moves(
    rules: &PlainRules,
    sum: &[String],
    side: Side,
    split: impl Fn(&str) -> Vec<String>,
) -> Vec<Vec<String>> {
    let mut moves = Vec::new();
    for (index, position) in sum.iter().enumerate() {
        for left in rules.moves(position, side) {
            let mut next = sum.to_vec();
            next.remove(index);
            next.extend(left.iter().flat_map(|position| split(position)));
            next.sort();
            moves.push(next);
        }
    }
    moves
}

/// Holds the value, the winner under both endings, and the moves against the plain game tree.
#[track_caller]
pub fn check(
    calculator: &mut Calculator,
    forms: &mut Forms,
    expression: &str,
    rules: &PlainRules,
    position: &str,
) {
    let start = vec![position.to_owned()];
    let whole = |position: &str| vec![position.to_owned()];
    let parts = |position: &str| rules.parts(position);
    let tree = forms.tree(&start, &|sum, side| sum_moves(rules, sum, side, whole));
    let split_tree = forms.tree(&start, &|sum, side| sum_moves(rules, sum, side, parts));
    assert_eq!(tree, split_tree, "the plain parts of {expression}");

    for player in Player::BOTH {
        check_winner(calculator, forms, expression, tree, player);
        check_moves(calculator, forms, expression, tree, player);
    }
    let canonical = forms.canonical(tree);
    assert_eq!(
        eval_in(calculator, expression),
        eval_in(calculator, &spelled_out(forms, canonical)),
        "{expression}"
    );
}

#[track_caller]
fn check_winner(
    calculator: &mut Calculator,
    forms: &mut Forms,
    expression: &str,
    tree: Game,
    player: Player,
) {
    let zero = forms.zero();
    let wins = match player {
        Player::Left => !forms.le(tree, zero),
        Player::Right => !forms.le(zero, tree),
    };
    let wins_misere = forms.wins_misere(tree, side(player));
    let question = format!("[wins({expression}, {player}), wins(misere({expression}), {player})]");
    assert_eq!(
        eval_in(calculator, &question),
        format!("[{wins}, {wins_misere}]"),
        "{expression} for {player}"
    );
}

/// The options have the same values as the tree's, no two moves have one name, and the winning
/// moves are those whose options lose.
#[track_caller]
fn check_moves(
    calculator: &mut Calculator,
    forms: &mut Forms,
    expression: &str,
    tree: Game,
    player: Player,
) {
    let mut plain = Vec::new();
    for option in player.pick(forms.left(tree), forms.right(tree)) {
        let canonical = forms.canonical(option);
        plain.push(spelled_out(forms, canonical));
    }
    let plain = plain.join(", ");
    let opponent = player.opponent();
    let test = format!(
        "let own = options({expression}, {player}), names = moves({expression}, {player}), \
             plain = [{plain}] in \
         [len(distinct([g for list in [own, plain] for g in list])) == len(distinct(plain)), \
          len(distinct(own)) == len(distinct(plain)), \
          len(distinct(names)) == len(own), \
          (let found = winning_moves({expression}, {player}), \
               true_ones = [names[i] for i in 1..len(own) \
                            if not wins(value(own[i]), {opponent})] in \
           len(found) == len(true_ones) and \
           len(distinct([m for list in [found, true_ones] for m in list])) == len(found))]"
    );
    assert_eq!(
        eval_in(calculator, &test),
        "[true, true, true, true]",
        "the moves of {expression} for {player}"
    );
}
