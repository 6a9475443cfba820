//! Misère play, held against the whole game tree.

use fastrand::Rng;
use upstar_check::rules::{Board, grids, listed};
use upstar_check::{Forms, Side};
use upstar_solve::Misere;
use upstar_solve::misere::Quotient;
use upstar_testing::{random_board, side};
use upstar_value::{Player, Working};

use crate::codes::Code;
use crate::support::{board, heap, heap_rules, sum, with_solver};

/// A heap, under the code with an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct CodedHeap {
    code: usize,
    size: u64,
}

fn heap_moves(codes: &[Code], heaps: &[CodedHeap]) -> Vec<Vec<CodedHeap>> {
    let mut moves = Vec::new();
    for (index, &CodedHeap { code, size }) in heaps.iter().enumerate() {
        for left in codes[code].moves(size) {
            let mut next = [&heaps[..index], &heaps[index + 1..]].concat();
            next.extend(left.into_iter().map(|size| CodedHeap { code, size }));
            next.sort();
            moves.push(next);
        }
    }
    moves
}

fn wins_plainly(forms: &mut Forms, codes: &[Code], heaps: &[CodedHeap]) -> bool {
    let tree = forms.tree(&heaps.to_vec(), &|heaps, _| heap_moves(codes, heaps));
    forms.wins_misere(tree, Side::Left)
}

#[test]
fn sums_of_heaps_agree_with_plain_search() {
    const NIM: usize = 2;
    let mut rng = Rng::with_seed(14);
    with_solver(|solver| {
        for round in 0..200 {
            let mut code = || Code::random(&mut rng, [3, 7, 15][round % 3], round % 4 == 0);
            let codes = [code(), code(), Code::nim()];
            let first_code = if round % 5 == 0 { NIM } else { 0 };
            let mut heaps = Vec::from_iter((0..rng.usize(1..4)).map(|_| CodedHeap {
                code: rng.usize(first_code..codes.len()),
                size: rng.u64(..7),
            }));
            let name = format!("{heaps:?} under {:?}", codes.each_ref().map(Code::text));
            let position = sum(heaps.iter().map(|h| heap(&codes[h.code].text(), h.size)));

            let mut forms = Forms::default();
            let mut wins = |heaps: &[CodedHeap]| wins_plainly(&mut forms, &codes, heaps);
            let mut search = Misere::new(solver);
            let found = search.wins(&position, Player::Right).unwrap();
            assert_eq!(found, wins(&heaps), "{name}");

            let mut winning = heap_moves(&codes, &heaps);
            winning.retain(|next| !wins(next));
            let found = search.winning_moves(&position, Player::Left).unwrap();
            assert_eq!(found.len(), winning.len(), "{name}");

            let size = search.nim_value(&position).unwrap().unwrap();
            heaps.push(CodedHeap { code: NIM, size });
            assert!(!wins(&heaps), "{name}");
        }
    });
}

/// A ruleset on a grid, and its random boards.
struct Grid {
    name: &'static str,
    moves: fn(&Board, Side) -> Vec<Board>,
    /// The characters of random boards, as often as they should occur.
    mix: &'static str,
    /// The most squares that the plain search does beside a small board.
    squares: usize,
}

const GRIDS: [Grid; 4] = [
    Grid {
        name: "domineering",
        moves: |board, side| listed(grids::domineering, board, side),
        mix: "....#",
        squares: 15,
    },
    Grid {
        name: "clobber",
        moves: |board, side| listed(grids::clobber, board, side),
        mix: "xxxooo.#",
        squares: 9,
    },
    Grid {
        name: "amazons",
        moves: |board, side| listed(grids::amazons, board, side),
        mix: ".....xo#",
        squares: 5,
    },
    Grid {
        name: "toads_frogs",
        moves: |board, side| listed(grids::toads_frogs, board, side),
        mix: "xxxooo...#",
        squares: 8,
    },
];

impl Grid {
    fn random(&self, rng: &mut Rng, squares: usize) -> Board {
        let most_rows = match self.name {
            "toads_frogs" => 2,
            _ => squares / 2,
        };
        let rows = rng.usize(1..=most_rows);
        random_board(rng, rows, squares / rows, self.mix)
    }

    /// The moves in the difference of two boards. The players swap roles in the second.
    fn moves_in_difference(&self, [a, b]: &[Board; 2], mover: Side) -> Vec<[Board; 2]> {
        let in_a = (self.moves)(a, mover).into_iter();
        let in_b = (self.moves)(b, mover.opponent()).into_iter();
        in_a.map(|a| [a, b.clone()])
            .chain(in_b.map(|b| [a.clone(), b]))
            .collect()
    }
}

#[test]
fn sums_of_boards_agree_with_plain_search() {
    let mut rng = Rng::with_seed(15);
    with_solver(|solver| {
        for grid in GRIDS.iter().cycle().take(300) {
            let boards = [grid.squares, 4].map(|squares| grid.random(&mut rng, squares));
            let mut forms = Forms::default();
            let tree = forms.tree(&boards, &|boards, mover| {
                grid.moves_in_difference(boards, mover)
            });
            let [a, b] = boards.map(|board| board.to_string());
            let negative = board(grid.name, &b).negative(solver).unwrap();
            let position = sum([board(grid.name, &a), negative]);
            for player in Player::BOTH {
                let found = Misere::new(solver).wins(&position, player).unwrap();
                let plain = forms.wins_misere(tree, side(player));
                assert_eq!(found, plain, "{}: {a} less {b}", grid.name);
            }
        }
    });
}

/// The quotient answers for large heaps, so here it is read directly.
#[test]
fn quotients_agree_with_plain_search() {
    let mut rng = Rng::with_seed(16);
    let mut complete = 0;
    for round in 0..60 {
        let codes = [Code::random(&mut rng, [3, 7, 7][round % 3], false)];
        let code = codes[0].text();
        let quotient = with_solver(|solver| {
            let mut quotient = Quotient::new(heap_rules(&code), solver.store().meter().lease());
            let advanced = solver.within(3_000_000, |solver| quotient.advance(solver, 100));
            advanced.unwrap();
            quotient
        });
        complete += usize::from(quotient.period().is_some());
        let mut forms = Forms::default();
        for _ in 0..15 {
            let count = rng.u64(1..6);
            let largest = quotient.last_heap().min(20 / count);
            let sizes = Vec::from_iter((0..count).map(|_| rng.u64(..=largest)));
            let heaps = Vec::from_iter(sizes.iter().map(|&size| CodedHeap { code: 0, size }));
            let element = quotient.product(0, sizes).unwrap();
            let plain = wins_plainly(&mut forms, &codes, &heaps);
            assert_eq!(!quotient.is_lost(element), plain, "{code} {heaps:?}");
        }
    }
    assert!(complete > 10, "{complete}");
}
