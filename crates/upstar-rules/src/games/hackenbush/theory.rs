//! The value of a Hackenbush picture, block by block from the top down.
//!
//! By the colon principle, what stands on a cut vertex matters only through its value. A bridge then
//! follows the tree rules, and a green block is fused. Any other block is searched, with canonical
//! values standing on its vertices.

use dashu_int::IBig;
use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Dyadic, Num, Options, Player, Result, Value, Worker, Working};

use crate::Theory;
use crate::graph::Edge;

/// A value, with its number kept out of the store, where a tall tree would leave thousands of long ones.
#[derive(Clone)]
struct Worth {
    number: Dyadic,
    rest: Value,
}

impl Worth {
    fn of(worker: &Worker, g: Value) -> Worth {
        let (store, stop) = (worker.store(), worker.store().stop(g, Player::Left));
        Worth {
            number: store.dyadic(stop),
            rest: store.translate(g, store.num_neg(stop)),
        }
    }

    fn number(number: Dyadic) -> Worth {
        Worth {
            number,
            rest: Value::ZERO,
        }
    }

    fn value(&self, worker: &Worker) -> Value {
        worker
            .store()
            .translate(self.rest, worker.store().num(&self.number))
    }
}

impl<'s> Working<'s> for Theory<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}

/// The value of these edges on so many vertices, of which 0 is the ground.
pub(super) fn value(theory: &mut Theory, edges: &[Edge], vertices: usize) -> Result<Value> {
    with_loads(
        theory,
        edges,
        vec![Worth::number(Dyadic::default()); vertices],
    )
}

/// `loads` stand on the vertices. Tarjan's search finds each block after all that stand on it.
fn with_loads(theory: &mut Theory, edges: &[Edge], mut loads: Vec<Worth>) -> Result<Value> {
    theory.worker.spend(4 + 2 * edges.len() as u64)?;
    // Each vertex has a linked list of the ends of edges.
    let (mut first, mut next) = (vec![None; loads.len()], vec![None; 2 * edges.len()]);
    (0..next.len()).for_each(|end| next[end] = first[edges[end / 2].ends[end % 2]].replace(end));
    let (mut depth, mut is_met, mut open) = (
        vec![usize::MAX; loads.len()],
        vec![false; edges.len()],
        Vec::new(),
    );
    // For each vertex on the path: itself, the least depth that it reaches, and where its edges start in `open`.
    let mut path = vec![(0, 0, 0)];
    depth[0] = 0;
    while let Some(&(vertex, low, start)) = path.last() {
        let top = path.len() - 1;
        let (root, block) = match first[vertex] {
            Some(end) => {
                first[vertex] = next[end];
                let (edge, other) = (end / 2, edges[end / 2].ends[1 - end % 2]);
                if std::mem::replace(&mut is_met[edge], true) {
                    continue;
                }
                if other != vertex {
                    path[top].1 = low.min(depth[other]);
                    if depth[other] == usize::MAX {
                        depth[other] = path.len();
                        path.push((other, path.len(), open.len()));
                    }
                    open.push(edge);
                    continue;
                }
                (
                    vertex,
                    stem(
                        theory.worker,
                        edges[edge].owner,
                        Worth::number(Dyadic::default()),
                    )?,
                )
            }
            None => {
                path.pop();
                let Some(parent) = path.last_mut() else { break };
                parent.1 = parent.1.min(low);
                if low < top - 1 {
                    continue;
                }
                let block = match open[start..] {
                    [bridge] => stem(
                        theory.worker,
                        edges[bridge].owner,
                        std::mem::replace(&mut loads[vertex], Worth::number(Dyadic::default())),
                    )?,
                    _ => {
                        open[start..].sort_unstable();
                        cyclic(
                            theory,
                            open[start..].iter().map(|&edge| edges[edge]),
                            parent.0,
                            &loads,
                        )?
                    }
                };
                open.truncate(start);
                (parent.0, block)
            }
        };
        let rest = theory.worker.add(loads[root].rest, block.rest)?;
        loads[root] = Worth {
            number: &loads[root].number + &block.number,
            rest,
        };
    }
    Ok(loads[0].value(theory.worker))
}

/// One edge under a load.
fn stem(worker: &mut Worker, owner: Option<Player>, load: Worth) -> Result<Worth> {
    worker.spend(2 + load.number.bits() as u64 / 512)?;
    let nimber = worker
        .store()
        .as_nimber(load.rest)
        .filter(|_| load.number == Dyadic::default());
    match (owner, nimber) {
        (None, Some(n)) => Ok(Worth {
            number: load.number,
            rest: worker.nimber(n + 1)?,
        }),
        (Some(owner), Some(_)) => Ok(Worth {
            number: Dyadic::integer(owner.signed(1)),
            ..load
        }),
        // The first of x + 1, (x + 2)/2, (x + 3)/4, … whose numerator is more than 1.
        (Some(owner), None) if load.rest == Value::ZERO => {
            let x = owner.signed(load.number);
            let halvings = usize::try_from((-x.clone()).floor() + 1).unwrap_or(0);
            let top = &x + &Dyadic::integer(IBig::from(halvings + 1));
            Ok(Worth::number(owner.signed(Dyadic::new(
                top.numerator().clone(),
                top.exponent() + halvings,
            ))))
        }
        _ => {
            let base = ByPlayer::from_fn(|player| {
                Options::from_iter((owner != Some(player.opponent())).then_some(Value::ZERO))
            });
            let sum = worker.ordinal_sum(&base, load.value(worker))?;
            Ok(Worth::of(worker, sum))
        }
    }
}

/// A block with cycles, which stands on `root`.
fn cyclic(
    theory: &mut Theory,
    edges: impl Iterator<Item = Edge>,
    root: usize,
    loads: &[Worth],
) -> Result<Worth> {
    let (mut numbers, mut own_loads) = (FxHashMap::from_iter([(root, 0)]), vec![Value::ZERO]);
    let mut renumber = |end| {
        *numbers.entry(end).or_insert_with(|| {
            own_loads.push(loads[end].value(theory.worker));
            own_loads.len() - 1
        })
    };
    let edges: Vec<Edge> = edges
        .map(|edge| Edge {
            ends: edge.ends.map(&mut renumber),
            ..edge
        })
        .collect();
    let value = block(theory, &edges, &mut own_loads)?;
    Ok(Worth::of(theory.worker, value))
}

fn block(theory: &mut Theory, edges: &[Edge], loads: &mut [Value]) -> Result<Value> {
    let store = theory.worker.store();
    let count = |player: Player| store.integer(player.signed(edges.len() as i64));
    match edges[0].owner {
        _ if edges.iter().any(|edge| edge.owner != edges[0].owner) => {}
        // Fusion makes every edge a loop, which is worth a star.
        None => {
            if let Some(sum) = loads.iter().try_fold(edges.len() as u64 % 2, |sum, &load| {
                Some(sum ^ store.as_nimber(load)?)
            }) {
                return theory.worker.nimber(sum);
            }
        }
        // The owner can cut every edge, from the top down.
        Some(owner) => {
            let spare = |load: &Value| {
                load.as_number().filter(|&x| {
                    store.dyadic(x).exponent() == 0
                        && store.num_cmp(store.num_signed(owner, x), Num::ZERO).is_ge()
                })
            };
            if let Some(total) = loads.iter().try_fold(count(owner), |total, load| {
                Some(store.num_add(total, spare(load)?))
            }) {
                return Ok(Value::number(total));
            }
        }
    }
    let spelled = edges.iter().map(|edge| {
        (edge.ends[0] as u64) << 32
            | (edge.ends[1] as u64) << 2
            | edge.owner.map_or(2, |owner| owner as u64)
    });
    let key: Vec<u64> = [edges.len() as u64]
        .into_iter()
        .chain(spelled)
        .chain(loads.iter().map(|load| load.to_bits()))
        .collect();
    if let Some(bits) = theory.notes.get(&key) {
        return Ok(Value::from_bits(bits));
    }
    theory.worker.counters.positions += 1;
    let (mut options, lease) = (ByPlayer::<Options>::default(), store.meter().lease());
    lease.grow(256 * edges.len(), theory.worker.budget())?;
    for (index, edge) in edges.iter().enumerate() {
        let (rest, worths) = (
            [&edges[..index], &edges[index + 1..]].concat(),
            loads
                .iter()
                .map(|&load| Worth::of(theory.worker, load))
                .collect(),
        );
        let option = theory.deeper(|theory| with_loads(theory, &rest, worths))?;
        Player::BOTH
            .into_iter()
            .filter(|player| edge.owner != Some(player.opponent()))
            .for_each(|player| options[player].push(option));
    }
    for (vertex, player) in
        (1..loads.len()).flat_map(|vertex| Player::BOTH.map(|player| (vertex, player)))
    {
        let load = loads[vertex];
        for lighter in theory.worker.options(load, player)? {
            loads[vertex] = lighter;
            options[player].push(theory.deeper(|theory| block(theory, edges, loads))?);
        }
        loads[vertex] = load;
    }
    let value = theory.worker.simplify(&mut options)?;
    theory
        .notes
        .insert(&key, value.to_bits(), theory.worker.budget())?;
    Ok(value)
}
