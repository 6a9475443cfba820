//! Inputs that several modules use.

use dashu_ratio::RBig;
use fastrand::Rng;
use upstar_testing::{LoopyGraph, Twins, any_kind};
use upstar_value::loopy::Loopy;
use upstar_value::{Budget, Dyadic, Store, Surreal, Value, Worker};

/// Runs a test on an empty store, with no limits.
pub fn with_worker<T>(test: impl FnOnce(&mut Worker) -> T) -> T {
    let store = Store::default();
    let budget = Budget::unlimited();
    test(&mut Worker::new(&store, &budget))
}

/// `numerator / 2^exponent`.
pub fn number(worker: &Worker, numerator: i64, exponent: usize) -> Value {
    Value::number(worker.store().num(&Dyadic::new(numerator, exponent)))
}

/// A random value of any kind.
pub fn any_value(twins: &mut Twins, rng: &mut Rng) -> Value {
    let kind = any_kind(rng);
    twins.random(rng, kind).1
}

/// Numbers on both sides of where the inline range ends, in size and in denominator.
pub fn edge_numbers() -> Vec<Dyadic> {
    let mut numbers = Vec::new();
    for size in [0i64, 1, 8192, 16383, 16384, 16385, 1 << 31, 1 << 62] {
        for exponent in [0, 15, 16, 17, 31, 70] {
            for nudge in [-1, 0, 1] {
                let x = &Dyadic::integer(size) + &Dyadic::new(nudge, exponent);
                numbers.extend([-x.clone(), x]);
            }
        }
    }
    numbers.sort();
    numbers.dedup();
    numbers
}

/// A random graph, which is sometimes the sum of two smaller ones.
pub fn any_graph(rng: &mut Rng) -> LoopyGraph {
    if rng.u8(..4) == 0 {
        LoopyGraph::random(rng, 4).plus(&LoopyGraph::random(rng, 4))
    } else {
        LoopyGraph::random(rng, 8)
    }
}

pub fn loopy_value(worker: &mut Worker, graph: &LoopyGraph) -> Loopy {
    Loopy::from_moves(worker, &graph.0).unwrap()
}

pub fn fraction(numerator: i32, denominator: u32) -> RBig {
    RBig::from_parts(numerator.into(), denominator.into())
}

/// A sum of up to three terms, with up to `height` exponents above them.
pub fn random_surreal(worker: &mut Worker, rng: &mut Rng, height: u32) -> Surreal {
    let mut sum = Surreal::default();
    for _ in 0..rng.usize(1..4) {
        let mut term = Surreal::from(fraction(rng.i32(-4..5), rng.u32(1..4)));
        if height > 0 && rng.u8(..4) > 0 {
            let exponent = random_surreal(worker, rng, height - 1);
            let power = exponent.power_of_omega().unwrap();
            term = term.times(worker, &power).unwrap();
        }
        sum = sum.plus(worker, &term).unwrap();
    }
    sum
}
