//! Top Entails, Nimstring and Dots-and-Boxes, held against plain search.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_solve::loony::{Boxes, Coins};

use crate::errors::{transcript, transcript_of_eval};
use crate::support::{assert_prints, calculator, eval_in, with_twins};

/// Stacks, a Nim heap, and whether the move must be in the last stack.
type Stacks = (Vec<u64>, u64, bool);

fn stack_moves((stacks, heap, is_entailed): &Stacks) -> Vec<Stacks> {
    let mut moves = Vec::from_iter(
        (0..*heap)
            .filter(|_| !is_entailed)
            .map(|less| (stacks.clone(), less, false)),
    );
    for (index, &height) in stacks
        .iter()
        .enumerate()
        .filter(|&(index, &height)| height > 0 && (!is_entailed || index + 1 == stacks.len()))
    {
        let with = |new: &[u64]| [&stacks[..index], &stacks[index + 1..], new].concat();
        moves.push((with(&[height - 1]), *heap, true));
        moves.extend((1..=height / 2).map(|low| (with(&[low, height - low]), *heap, false)));
    }
    moves
}

fn stacks_win(position: &Stacks, known: &mut HashMap<Stacks, bool>) -> bool {
    known.get(position).copied().unwrap_or_else(|| {
        let wins = stack_moves(position)
            .iter()
            .any(|next| !stacks_win(next, known));
        *known.entry(position.clone()).or_insert(wins)
    })
}

#[test]
fn top_entails_agrees_with_plain_search() {
    let (mut rng, mut calculator, mut known) = (Rng::with_seed(41), calculator(), HashMap::new());
    for _ in 0..400 {
        let position = (vec![rng.u64(..17), rng.u64(..8)], rng.u64(..5), false);
        let winning = stack_moves(&position)
            .iter()
            .filter(|next| !stacks_win(next, &mut known))
            .count();
        let game = format!("top_entails({:?}) + nim({})", position.0, position.1);
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("[wins({game}, left), len(winning_moves({game}, right))]")
            ),
            format!("[{}, {winning}]", winning > 0),
            "{game}"
        );
    }
    assert_prints(&[(
        "[n for n in 0..40000 if top_entails(n) == loony]",
        "[1, 3, 2403, 2505, 33243]",
    )]);
}

/// For every set of strings: the margin, and beside which Nim heaps below 32 the player to move wins Nimstring.
fn plain_table(strings: &[[usize; 2]]) -> Vec<(i32, u32)> {
    let mut table = vec![(0, !1u32)];
    let tied = |coin| {
        (0..strings.len())
            .filter(|&string| strings[string].contains(&coin))
            .map(|string| 1 << string)
            .sum::<usize>()
    };
    let holds: Vec<Vec<usize>> = strings
        .iter()
        .map(|&[a, b]| {
            [a, b][..if a == b { 1 } else { 2 }]
                .iter()
                .filter(|&&coin| coin > 0)
                .map(|&coin| tied(coin))
                .collect()
        })
        .collect();
    for set in 1..1usize << strings.len() {
        let (mut margin, mut wins) = (i32::MIN, 0u32);
        for string in (0..strings.len()).filter(|string| set >> string & 1 == 1) {
            let (freed, (after, heaps)) = (
                holds[string]
                    .iter()
                    .filter(|&&tied| tied & set == 1 << string)
                    .count() as i32,
                table[set ^ 1 << string],
            );
            (margin, wins) = if freed > 0 {
                (margin.max(freed + after), wins | heaps)
            } else {
                (margin.max(-after), wins | !heaps)
            };
        }
        // Any heap above a lost one can be reduced to it.
        table.push((margin, !(!wins & (wins.wrapping_add(1)))));
    }
    table
}

fn assert_agrees(
    worker: &mut upstar_value::Worker,
    strings: &[[usize; 2]],
    table: &[(i32, u32)],
    set: usize,
) {
    let kept: Vec<usize> = (0..strings.len())
        .filter(|string| set >> string & 1 == 1)
        .collect();
    let coins = Coins {
        strings: kept.iter().map(|&string| strings[string]).collect(),
    };
    let plain = |set: usize| {
        (
            table[set].0,
            Some(u64::from(table[set].1.trailing_ones())).filter(|&heap| heap < 32),
        )
    };
    assert_eq!(
        (
            coins.margin(worker).unwrap(),
            coins.nim_value(worker).unwrap()
        ),
        plain(set),
        "{coins:?}"
    );
    let (margins, values) = (
        coins.margin_cuts(worker).unwrap(),
        coins.nim_cuts(worker).unwrap(),
    );
    assert_eq!(
        margins.iter().map(|cut| cut.margin()).max().unwrap_or(0),
        plain(set).0
    );
    assert_eq!(
        values
            .iter()
            .map(|cut| cut.freed == 0 && cut.leaves.is_none())
            .collect::<Vec<_>>(),
        coins.loony_cuts(worker).unwrap()
    );
    assert_eq!(
        values.iter().any(|cut| cut.wins(Some(0))),
        plain(set).1 != Some(0)
    );
    kept.iter().enumerate().for_each(|(index, string)| {
        assert_eq!(
            (margins[index].leaves, values[index].leaves),
            plain(set ^ 1 << string)
        )
    });
}

#[test]
fn coins_and_boxes_agree_with_plain_search() {
    with_twins(|twins, rng| {
        let boards = [(2, 3), (1, 5)].map(|(rows, columns)| {
            Boxes::with_lines(rows, columns, "")
                .unwrap()
                .coins()
                .strings
        });
        let graphs: Vec<Vec<_>> = (0..150)
            .map(|round| {
                (0..13)
                    .map(|_| [0; 2].map(|_| rng.usize(..5 + round % 7)))
                    .collect()
            })
            .collect();
        // Chains and loops, among which the best to open changes.
        let endgames: Vec<Vec<_>> = (0..40)
            .map(|_| {
                let mut strings = Vec::new();
                while strings.len() < 12 {
                    let (first, length, is_loop) = (strings.len() + 1, rng.usize(1..6), rng.bool());
                    let ends: Vec<_> = (!is_loop)
                        .then_some(0)
                        .into_iter()
                        .chain(first..first + length)
                        .chain([if is_loop { first } else { 0 }])
                        .collect();
                    strings.extend(ends.windows(2).map(|pair| [pair[0], pair[1]]));
                }
                strings
            })
            .collect();
        for (index, strings) in boards.iter().chain(&graphs).chain(&endgames).enumerate() {
            let table = plain_table(strings);
            for round in 0..if index < 2 { 400 } else { 8 } {
                let set = if round == 0 {
                    table.len() - 1
                } else {
                    rng.usize(..table.len()) | rng.usize(..table.len())
                };
                assert_agrees(&mut twins.worker, strings, &table, set);
            }
        }
    });
}

#[test]
fn boards_are_read_as_they_are_drawn() {
    let mut rng = Rng::with_seed(42);
    for _ in 0..100 {
        let mut board = Boxes::with_lines(rng.usize(1..5), rng.usize(1..5), "").unwrap();
        board.drawn = board
            .free_lines()
            .into_iter()
            .filter(|_| rng.bool())
            .collect();
        let lines: Vec<String> = board
            .drawn
            .iter()
            .map(|&[a, b]| format!("{b} – {a}").to_uppercase())
            .collect();
        assert_eq!(
            Boxes::with_lines(board.rows, board.columns, &lines.join(",\r\n"))
                .unwrap()
                .drawn,
            board.drawn
        );
        assert_eq!(
            Boxes::from_picture(&format!(
                "\u{feff}\r\n{}\r\n",
                board.one_line().replace('/', "\r\n")
            ))
            .unwrap()
            .drawn,
            board.drawn
        );
    }
}

/// Ten chains of ten: the player in control declines two boxes of each but the last.
#[test]
fn large_boards() {
    let rows: Vec<String> = (1..=11).map(|row| format!("a{row}-k{row}")).collect();
    assert_prints(&[
        ("dots_and_boxes_margin(3, 3)", "-3"),
        (
            &format!(
                "let b = dots_and_boxes(10, 10, \"{}\") in [dots_and_boxes_margin(b), nimstring(b), len(loony_moves(b))]",
                rows.join(" ")
            ),
            "[-64, 0, 110]",
        ),
    ]);
}

#[test]
fn loony_games_in_words() {
    let solved = transcript(&[
        &["solve", "dots_and_boxes(\"+-+-+-+/|/+-+-+-+/ /+-+-+-+\")"],
        &["solve", "dots_and_boxes(1, 2)", "--json"],
        &[
            "solve",
            "top_entails(6) + nimstring(\"0-1 1-0 1-2 2-0\") + nim(1)",
        ],
    ]);
    let refused = transcript_of_eval(&[
        "loony + 1/2",
        "{loony|0}",
        "dots_and_boxes(2, 2)",
        "dots_and_boxes(2, 2) + 1",
        "nimstring(2, 2, \"a1-b2\")",
        "nimstring(2, 2, \"a1-a9\")",
        "nimstring(2, 2, \"a1 b1\")",
        "dots_and_boxes_margin(\"+-+/ |/+-+\")",
        "dots_and_boxes_margin(20, 20)",
        "top_entails(1e9)",
    ]);
    insta::assert_snapshot!(solved + "\n" + &refused);
}
