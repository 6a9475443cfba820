//! Loopy games as bare graphs, with outcome and order found by iterating to a fixed point.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use fastrand::Rng;
use upstar_value::{ByPlayer, Player};

/// Each player's options from each position, in order and none twice. Play starts at 0.
#[derive(Clone, Debug)]
pub struct LoopyGraph(pub Vec<ByPlayer<Vec<usize>>>);

/// One of the two games in a difference G − H.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    G,
    H,
}

/// A position of G − H, and who is to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    g: usize,
    h: usize,
    mover: Player,
}

/// Applies `step` until nothing changes.
fn fixed_point<T: PartialEq>(mut current: T, step: impl Fn(&T) -> T) -> T {
    loop {
        let next = step(&current);
        if next == current {
            return current;
        }
        current = next;
    }
}

impl LoopyGraph {
    /// At most `most` positions, with up to two options a side. Most moves lead forward.
    pub fn random(rng: &mut Rng, most: usize) -> LoopyGraph {
        let count = rng.usize(1..=most);
        let mut options = |from: usize| {
            let mut options = BTreeSet::new();
            for _ in 0..[0, 1, 1, 2][rng.usize(..4)] {
                let goes_forward = rng.u8(..3) > 0 && from + 1 < count;
                let first = if goes_forward { from + 1 } else { 0 };
                options.insert(rng.usize(first..count));
            }
            Vec::from_iter(options)
        };
        let position = |from| ByPlayer::from_fn(|_| options(from));
        LoopyGraph((0..count).map(position).collect())
    }

    /// The same, but both players have Left's moves.
    pub fn random_impartial(rng: &mut Rng, most: usize) -> LoopyGraph {
        let mut graph = LoopyGraph::random(rng, most);
        for options in &mut graph.0 {
            options[Player::Right] = options[Player::Left].clone();
        }
        graph
    }

    /// All that play can reach from `start`.
    pub fn explore<P: Clone + Eq + Hash>(
        start: P,
        moves: impl Fn(&P, Player) -> Vec<P>,
    ) -> LoopyGraph {
        let mut positions = vec![start.clone()];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut graph = Vec::new();
        while let Some(position) = positions.get(graph.len()).cloned() {
            graph.push(ByPlayer::from_fn(|player| {
                let mut options = BTreeSet::new();
                for next in moves(&position, player) {
                    options.insert(*numbers.entry(next.clone()).or_insert_with(|| {
                        positions.push(next);
                        positions.len() - 1
                    }));
                }
                Vec::from_iter(options)
            }));
        }
        LoopyGraph(graph)
    }

    /// A heap of Nim.
    pub fn nim(heap: usize) -> LoopyGraph {
        LoopyGraph::explore(heap, |&heap, _| (0..heap).collect())
    }

    /// The disjunctive sum.
    #[must_use]
    pub fn plus(&self, other: &LoopyGraph) -> LoopyGraph {
        LoopyGraph::explore((0, 0), |&(g, h), player| {
            let in_g = self.0[g][player].iter().map(|&g| (g, h));
            let in_h = other.0[h][player].iter().map(|&h| (g, h));
            in_g.chain(in_h).collect()
        })
    }

    /// The game as it is typed in the calculator.
    pub fn expression(&self) -> String {
        let mut edges = String::new();
        for (from, options) in self.0.iter().enumerate() {
            for player in Player::BOTH {
                for to in &options[player] {
                    edges += &format!(" {from}>{to}:{}", player.pick('L', 'R'));
                }
            }
        }
        format!("token(\"0{edges}\", 0)")
    }

    /// The letters of its outcome class, where endless play is a draw.
    pub fn outcome(&self) -> &'static str {
        type Winners = Vec<ByPlayer<Option<Player>>>;
        let winner = |known: &Winners, options: &[usize], mover: Player| {
            let mut results = options.iter().map(|&next| known[next][mover.opponent()]);
            if results.clone().any(|winner| winner == Some(mover)) {
                Some(mover)
            } else if results.all(|winner| winner.is_some()) {
                Some(mover.opponent())
            } else {
                None
            }
        };
        let winners = fixed_point(vec![ByPlayer::default(); self.0.len()], |known| {
            self.0
                .iter()
                .map(|options| ByPlayer::from_fn(|mover| winner(known, &options[mover], mover)))
                .collect()
        });
        let [left_first, right_first] = winners[0].0.map(|winner| match winner {
            Some(Player::Left) => 0,
            None => 1,
            Some(Player::Right) => 2,
        });
        [["L", "LD", "N"], ["DL", "D", "DR"], ["P", "RD", "R"]][left_first][right_first]
    }

    /// Whether it is at least as good for Left as `other`, whoever is given the draws.
    pub fn is_at_least(&self, other: &LoopyGraph) -> bool {
        self.survives(other, Term::G) && self.survives(other, Term::H)
    }

    /// Whether Left wins G − H with Right starting, if endless play is hers when it goes on for
    /// ever in `favoured`. That is a Büchi game, so it takes a least fixed point inside a greatest.
    fn survives(&self, other: &LoopyGraph, favoured: Term) -> bool {
        let mut states = BTreeSet::new();
        for g in 0..self.0.len() {
            for h in 0..other.0.len() {
                states.extend(Player::each(|mover| State { g, h, mover }));
            }
        }
        let safe = fixed_point(states.clone(), |safe| {
            fixed_point(BTreeSet::new(), |reached| {
                let is_good = |(moved, next): (Term, State)| {
                    let target = if moved == favoured { safe } else { reached };
                    target.contains(&next)
                };
                let holds = |state: &State| {
                    let mut moves = self.moves_in_difference(other, *state);
                    match state.mover {
                        Player::Left => moves.any(is_good),
                        Player::Right => moves.all(is_good),
                    }
                };
                states.iter().copied().filter(holds).collect()
            })
        });
        safe.contains(&State {
            g: 0,
            h: 0,
            mover: Player::Right,
        })
    }

    fn moves_in_difference(
        &self,
        other: &LoopyGraph,
        state: State,
    ) -> impl Iterator<Item = (Term, State)> {
        let next = State {
            mover: state.mover.opponent(),
            ..state
        };
        let in_g = self.0[state.g][state.mover].iter();
        let in_h = other.0[state.h][state.mover.opponent()].iter();
        in_g.map(move |&g| (Term::G, State { g, ..next }))
            .chain(in_h.map(move |&h| (Term::H, State { h, ..next })))
    }
}
