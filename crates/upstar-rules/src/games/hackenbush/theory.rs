//! The value of a Hackenbush picture, block by block from the top down.
//!
//! By the colon principle, what stands on a cut vertex matters only through its value. A bridge
//! then follows the tree rules, and a green block is fused. Any other block is searched, with
//! canonical values standing on its vertices.

use dashu_int::IBig;
use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Dyadic, Num, Options, Player, Result, Store, Value, Worker, Working};

use super::blocks::{Block, Blocks};
use crate::Theory;
use crate::graph::{Edge, GROUND};

/// Roughly what the search of a block holds for each of its edges, at each level.
const BYTES_PER_EDGE: usize = 256;

/// The value of what stands on a vertex. Its number is kept out of the store, where a tall tree
/// would leave thousands of long ones.
#[derive(Clone)]
struct Load {
    number: Dyadic,
    /// Its Left stop is 0.
    rest: Value,
}

impl Load {
    fn zero() -> Load {
        Load::number(Dyadic::default())
    }

    fn number(number: Dyadic) -> Load {
        Load {
            number,
            rest: Value::ZERO,
        }
    }

    fn of(store: &Store, g: Value) -> Load {
        let stop = store.stop(g, Player::Left);
        Load {
            number: store.dyadic(stop),
            rest: store.translate(g, store.num_neg(stop)),
        }
    }

    fn value(&self, store: &Store) -> Value {
        store.translate(self.rest, store.num(&self.number))
    }

    fn as_nimber(&self, store: &Store) -> Option<u64> {
        if self.number == Dyadic::default() {
            store.as_nimber(self.rest)
        } else {
            None
        }
    }
}

/// The value of these edges on so many vertices.
pub(super) fn value(theory: &mut Theory, edges: &[Edge], vertices: usize) -> Result<Value> {
    loaded_picture(theory, edges, vec![Load::zero(); vertices])
}

/// The value of a picture with a load on each vertex.
fn loaded_picture(theory: &mut Theory, edges: &[Edge], mut loads: Vec<Load>) -> Result<Value> {
    theory.worker.spend(4 + 2 * edges.len() as u64)?;
    for (root, block) in Blocks::new(edges, loads.len()) {
        let load = match block {
            Block::Loop { edge } => stem(theory.worker, edges[edge].owner, Load::zero())?,
            Block::Bridge { edge, top } => {
                let above = std::mem::replace(&mut loads[top], Load::zero());
                stem(theory.worker, edges[edge].owner, above)?
            }
            Block::Cyclic { edges: members } => {
                let members = members.into_iter().map(|edge| edges[edge]);
                cyclic_block(theory, members, root, &loads)?
            }
        };
        loads[root] = Load {
            rest: theory.worker.add(loads[root].rest, load.rest)?,
            number: &loads[root].number + &load.number,
        };
    }
    Ok(loads[GROUND].value(theory.worker.store()))
}

/// One edge under a load: their ordinal sum.
fn stem(worker: &mut Worker, owner: Option<Player>, load: Load) -> Result<Load> {
    worker.spend(2 + load.number.bits() as u64 / 512)?;
    match (owner, load.as_nimber(worker.store())) {
        (None, Some(n)) => Ok(Load {
            rest: worker.nimber(n + 1)?,
            ..load
        }),
        (Some(owner), Some(_)) => Ok(Load {
            number: Dyadic::integer(owner.signed(1)),
            ..load
        }),
        (Some(owner), None) if load.rest == Value::ZERO => {
            let number = blue_edge_under(owner.signed(load.number));
            Ok(Load::number(owner.signed(number)))
        }
        _ => {
            let mut edge = ByPlayer::<Options>::default();
            for player in Player::BOTH {
                if owner != Some(player.opponent()) {
                    edge[player].push(Value::ZERO);
                }
            }
            let sum = worker.ordinal_sum(&edge, load.value(worker.store()))?;
            Ok(Load::of(worker.store(), sum))
        }
    }
}

/// The rule for blue-red trees: the first of x + 1, (x + 2)/2, (x + 3)/4, … whose numerator is more
/// than 1.
fn blue_edge_under(x: Dyadic) -> Dyadic {
    let halvings = usize::try_from((-x.clone()).floor() + 1).unwrap_or(0);
    let top = &x + &Dyadic::integer(IBig::from(halvings + 1));
    Dyadic::new(top.numerator().clone(), top.exponent() + halvings)
}

/// A block with cycles, which stands on `root`. Its vertices are numbered afresh, from the root.
fn cyclic_block(
    theory: &mut Theory,
    edges: impl Iterator<Item = Edge>,
    root: usize,
    loads: &[Load],
) -> Result<Load> {
    let store = theory.worker.store();
    let mut numbers = FxHashMap::from_iter([(root, GROUND)]);
    let mut own_loads = vec![Value::ZERO];
    let mut renumber = |vertex: usize| {
        *numbers.entry(vertex).or_insert_with(|| {
            own_loads.push(loads[vertex].value(store));
            own_loads.len() - 1
        })
    };
    let edges: Vec<Edge> = edges
        .map(|edge| Edge::new(edge.ends.map(&mut renumber), edge.owner))
        .collect();
    let value = block_value(theory, &edges, &mut own_loads)?;
    Ok(Load::of(store, value))
}

fn block_value(theory: &mut Theory, edges: &[Edge], loads: &mut [Value]) -> Result<Value> {
    if let Some(value) = block_of_one_colour(theory.worker, edges, loads)? {
        return Ok(value);
    }
    let key = block_key(edges, loads);
    if let Some(bits) = theory.notes.get(&key) {
        return Ok(Value::from_bits(bits));
    }
    let value = search_block(theory, edges, loads)?;
    let budget = theory.worker.budget();
    theory.notes.insert(&key, value.to_bits(), budget)?;
    Ok(value)
}

/// The value of a block whose edges have one colour, if its loads allow a formula.
fn block_of_one_colour(
    worker: &mut Worker,
    edges: &[Edge],
    loads: &[Value],
) -> Result<Option<Value>> {
    let store = worker.store();
    let owner = edges[0].owner;
    if edges.iter().any(|edge| edge.owner != owner) {
        return Ok(None);
    }
    let Some(owner) = owner else {
        // The fusion principle makes every edge a loop, which is worth a star.
        let stars = edges.len() as u64 % 2;
        let add = |sum, &load| Some(sum ^ store.as_nimber(load)?);
        let nim_sum = loads.iter().try_fold(stars, add);
        return nim_sum.map(|sum| worker.nimber(sum)).transpose();
    };
    // The owner can cut every edge, from the top down, if the loads are only more such moves.
    let is_spare_moves = |&x: &Num| {
        let is_integer = store.dyadic(x).exponent() == 0;
        is_integer && store.num_cmp(store.num_signed(owner, x), Num::ZERO).is_ge()
    };
    let cuts = store.integer(owner.signed(edges.len() as i64));
    let total = loads.iter().try_fold(cuts, |total, load| {
        Some(store.num_add(total, load.as_number().filter(is_spare_moves)?))
    });
    Ok(total.map(Value::number))
}

/// The key of a block in the notes, which last no longer than the handles of its loads.
fn block_key(edges: &[Edge], loads: &[Value]) -> Vec<u64> {
    let mut key = vec![edges.len() as u64];
    for edge in edges {
        let [a, b] = edge.ends.map(|end| end as u64);
        key.push(a << 32 | b << 2 | edge.colour_number());
    }
    key.extend(loads.iter().map(|load| load.to_bits()));
    key
}

/// A move cuts an edge of the block, or is made in one of its loads.
fn search_block(theory: &mut Theory, edges: &[Edge], loads: &mut [Value]) -> Result<Value> {
    let store = theory.worker.store();
    theory.worker.counters.positions += 1;
    let lease = store.meter().lease();
    lease.grow(BYTES_PER_EDGE * edges.len(), theory.worker.budget())?;
    let mut options = ByPlayer::<Options>::default();
    for (index, edge) in edges.iter().enumerate() {
        let rest = [&edges[..index], &edges[index + 1..]].concat();
        let all_loads = loads.iter().map(|&load| Load::of(store, load)).collect();
        let option = theory.deeper(|theory| loaded_picture(theory, &rest, all_loads))?;
        for player in Player::BOTH {
            if edge.is_open_to(player) {
                options[player].push(option);
            }
        }
    }
    for vertex in 1..loads.len() {
        let load = loads[vertex];
        for player in Player::BOTH {
            for lighter in theory.worker.options(load, player)? {
                loads[vertex] = lighter;
                let option = theory.deeper(|theory| block_value(theory, edges, loads))?;
                options[player].push(option);
            }
        }
        loads[vertex] = load;
    }
    theory.worker.simplify(&mut options)
}
