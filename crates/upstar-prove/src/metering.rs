//! Running the checker's code under the engine's limits.

use std::io::{self, BufRead};
use std::sync::OnceLock;

use upstar_check::certificate::{self, Interruption, SharedBudget, Verdict};
use upstar_check::{Fault, Meter, Stopped};
use upstar_solve::Solver;
use upstar_value::{Halt, Worker};

use crate::failure::{Failure, Result};

/// One of the engine's steps takes about as long as so many of the checker's.
const PLAIN_STEPS_PER_STEP: u64 = 4;
const STEPS_PER_CALL: u64 = 16;

/// Gives `work` a budget of the checker's kind, which ends when the worker's does.
/// `held` bytes are in use already.
fn under_limits<T>(
    worker: &Worker,
    held: usize,
    work: impl FnOnce(&SharedBudget) -> std::result::Result<T, Stopped>,
) -> upstar_value::Result<T> {
    let limits = worker.budget();
    let leases = worker.store().meter();
    let poll = |bytes: usize| {
        limits.poll()?;
        if leases.used().saturating_add(held).saturating_add(bytes) > limits.memory() {
            return Err(Halt::Memory);
        }
        Ok(())
    };
    // The checker passes on no reason for stopping, so it is kept here.
    let reason = OnceLock::new();
    let budget = |bytes| {
        poll(bytes).map_err(|halt| {
            reason.get_or_init(|| halt);
            Stopped
        })
    };
    work(&budget).map_err(|Stopped| *reason.get().expect("only the budget stops the checker"))
}

/// Verifies a certificate within the limits of a request. The engine lends nothing but those.
pub fn check(worker: &Worker, text: &str) -> upstar_value::Result<Verdict> {
    let verdict = check_within(worker, &mut text.as_bytes(), text.len())?;
    Ok(verdict.expect("a string can always be read"))
}

/// The same, as it is read. The inner error is that of the input.
pub fn check_stream(
    worker: &Worker,
    input: &mut dyn BufRead,
) -> upstar_value::Result<io::Result<Verdict>> {
    check_within(worker, input, 0)
}

fn check_within(
    worker: &Worker,
    input: &mut dyn BufRead,
    held: usize,
) -> upstar_value::Result<io::Result<Verdict>> {
    let threads = worker.budget().platform().threads();
    under_limits(worker, held, |budget| {
        match certificate::check_stream(input, threads, budget) {
            Ok(verdict) => Ok(Ok(verdict)),
            Err(Interruption::Unreadable(error)) => Ok(Err(error)),
            Err(Interruption::Stopped) => Err(Stopped),
        }
    })
}

/// A certificate whose claim the checker works out itself, unless it cannot.
pub(crate) fn if_accepted(worker: &Worker, text: String) -> Result<String> {
    match check(worker, &text)? {
        Ok(_) => Ok(text),
        Err(rejection) => Err(Failure::Unsupported(rejection.cause)),
    }
}

/// Runs one step of the checker's plain rules. What they refuse has no certificate.
pub(crate) fn run_plain_rules<T>(
    worker: &Worker,
    step: impl FnOnce(&Meter) -> std::result::Result<T, Fault>,
) -> Result<T> {
    under_limits(worker, 0, |budget| match step(&Meter::new(budget)) {
        Ok(result) => Ok(Ok(result)),
        Err(Fault::Invalid(cause) | Fault::TooLarge(cause)) => Ok(Err(Failure::Unsupported(cause))),
        Err(Fault::Stopped) => Err(Stopped),
    })?
}

/// The same, with its work counted in the engine's steps, so that an allowance can end it.
pub(crate) fn run_counted<T>(
    solver: &mut Solver,
    step: impl FnOnce(&Meter) -> std::result::Result<T, Fault>,
) -> Result<T> {
    let (result, work) = run_plain_rules(solver, |meter| Ok((step(meter)?, meter.steps())))?;
    solver.spend(STEPS_PER_CALL + work / PLAIN_STEPS_PER_STEP)?;
    Ok(result)
}
