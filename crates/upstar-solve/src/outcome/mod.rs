//! Searches for the winner, where the value is out of reach.
//!
//! | Game | Method | File |
//! |---|---|---|
//! | Partizan | Small components become values, and G cancels −G | [`partizan`] |
//! | With bands, as Domineering | Also bounds from the exact values of bands | [`bands`] |
//! | Impartial | Pairs of a component and a Nim heap | [`impartial`] |
//! | Hex, Y | Carriers of refutations confine the moves | [`goal`] |
//!
//! Where there are bands, the search for the winner is so quick that it is used to find values too:
//! see [`gift_horse`].
//!
//! Each ruleset has a [`TranspositionTable`] for each search, and [`scheduler`] runs them all.

mod atomic_bound;
mod band_sum;
mod bands;
mod bridges;
mod evaluator;
mod gift_horse;
mod goal;
mod impartial;
mod node;
mod partizan;
mod state;

use upstar_rules::{Searchable, Signed};
use upstar_value::{Player, Result, Value, Worker};

use crate::engine::Solver;
use crate::guide::Consultation;
use crate::learning::Knowledge;
use crate::scheduler::{self, SearchResult, Teamwork};
use crate::transposition::TranspositionTable;
use crate::value_search::ValueTable;
use gift_horse::GiftHorseSearch;
use impartial::ImpartialSearch;
use partizan::PartizanSearch;

/// What the threads of one search share.
#[derive(Clone, Copy)]
struct Tables<'a, const N: usize> {
    values: &'a ValueTable,
    results: &'a TranspositionTable<N>,
    knowledge: &'a Knowledge<N>,
}

/// How the results of one of the searches are known to a journal, and taken from it.
struct Saved<const N: usize> {
    kind: &'static str,
    adopt: fn(&mut Worker, &TranspositionTable<N>) -> Result<()>,
}

const PARTIZAN: Saved<2> = Saved {
    kind: "partizan",
    adopt: node::adopt,
};
const IMPARTIAL: Saved<1> = Saved {
    kind: "impartial",
    adopt: impartial::adopt,
};

/// Whether `player` wins by starting in a sum of values and of positions, each with whether it
/// counts negatively.
pub(crate) fn partizan_wins<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    terms: &[Signed<R::Position>],
    values: &[Value],
    player: Player,
) -> Result<bool> {
    run_partizan(solver, rules, &|mut search, worker| {
        search.wins_sum(worker, terms, values, player)
    })
}

/// The value of a position of a ruleset that has bands.
pub(crate) fn pruned_value<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Value> {
    run_partizan(solver, rules, &|search, worker| {
        GiftHorseSearch::new(search).position_value(worker, position)
    })
}

/// Whether the first player wins a sum of impartial positions and a Nim heap. An impartial position
/// is its own negative, so the signs of the terms are ignored.
pub(crate) fn impartial_wins<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    terms: &[Signed<R::Position>],
    heap: u64,
) -> Result<bool> {
    let positions: Vec<_> = terms.iter().map(|term| term.game.clone()).collect();
    run_impartial(solver, rules, &|mut search, worker| {
        search.wins_sum(worker, &positions, heap)
    })
}

/// The value of an impartial position, if the nim values of its components are small enough to be
/// found by trying one after another.
pub(crate) fn small_nimber<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Option<Value>> {
    let nim_value = run_impartial(solver, rules, &|mut search, worker| {
        search.small_nim_value(worker, position)
    })?;
    nim_value.map(|n| solver.nimber(n)).transpose()
}

/// Puts a question to a new partizan search on each thread.
fn run_partizan<R: Searchable, T: Send + Sync>(
    solver: &mut Solver,
    rules: &R,
    question: &(dyn Fn(PartizanSearch<R>, &mut Worker) -> SearchResult<T> + Sync),
) -> Result<T> {
    run(solver, rules, PARTIZAN, &|worker, tables, team| {
        question(PartizanSearch::new(worker, rules, tables, team), worker)
    })
}

/// Puts a question to a new impartial search on each thread.
fn run_impartial<R: Searchable, T: Send + Sync>(
    solver: &mut Solver,
    rules: &R,
    question: &(dyn Fn(ImpartialSearch<R>, &mut Worker) -> SearchResult<T> + Sync),
) -> Result<T> {
    run(solver, rules, IMPARTIAL, &|worker, tables, team| {
        question(ImpartialSearch::new(worker, rules, tables, team), worker)
    })
}

/// Gives `work` a partizan search as its guide.
pub(crate) fn consult_partizan<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    work: &mut Consultation,
) -> Result<()> {
    with_tables(solver, rules, PARTIZAN, |solver, tables| {
        scheduler::run_apart(|team| {
            let mut search = PartizanSearch::new(solver, rules, tables, team);
            work(solver, &mut search)
        })
    })
}

/// Gives `work` an impartial search as its guide.
pub(crate) fn consult_impartial<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    work: &mut Consultation,
) -> Result<()> {
    with_tables(solver, rules, IMPARTIAL, |solver, tables| {
        scheduler::run_apart(|team| {
            let mut search = ImpartialSearch::new(solver, rules, tables, team);
            work(solver, &mut search)
        })
    })
}

fn run<R: Searchable, T: Send + Sync, const N: usize>(
    solver: &mut Solver,
    rules: &R,
    saved: Saved<N>,
    search: &(impl for<'a> Fn(&mut Worker, Tables<'a, N>, Teamwork<'a>) -> SearchResult<T> + Sync),
) -> Result<T> {
    with_tables(solver, rules, saved, |solver, tables| {
        scheduler::run_winner_search(solver, &|worker, team| search(worker, tables, team))
    })
}

/// The engine finds a ruleset's tables by their types. The two searches' records differ in size,
/// and so do their tables.
fn with_tables<R: Searchable, T, const N: usize>(
    solver: &mut Solver,
    rules: &R,
    saved: Saved<N>,
    work: impl FnOnce(&mut Solver, Tables<N>) -> Result<T>,
) -> Result<T> {
    let (_, values) = &*ValueTable::of(solver, rules)?;
    let make = || Knowledge::new(solver, saved.kind, &|| rules.identity());
    let (_, knowledge) = &*solver.engine.memo(rules, make);
    let results = &knowledge.table(solver);
    (saved.adopt)(solver, results)?;
    knowledge.adopt_experience(solver)?;
    let tables = Tables {
        values,
        results,
        knowledge,
    };
    work(solver, tables)
}
