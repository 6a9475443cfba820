//! Threads that are kept from one parallel job to the next.
//!
//! A job needs all its threads at once, and may hold locks while it waits for them. So it never
//! shares a pool: it takes one of the right size from those that are idle, or makes one, and gives
//! it back afterwards. Requests that run at the same time therefore never wait for each other.

use std::sync::Mutex;
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Beyond this many idle pools, the threads of the one that has been idle longest are ended.
const MOST_IDLE: usize = 4;

/// The pools that no job is using, the most recent last.
///
/// Nobody ever waits for this lock, since after a fork it may belong to a thread that is gone.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

/// The helpers of a calling thread.
struct Pool {
    /// Their stacks have the standard library's default size.
    threads: ThreadPool,
    /// How many were asked for. There are fewer if the system refused some.
    wanted: usize,
    /// The process that they belong to. The child of a fork inherits the pool but not the threads.
    process: u32,
}

impl Pool {
    /// A pool of `wanted` threads, or of fewer if the system refuses that many.
    fn new(wanted: usize) -> Option<Pool> {
        let mut count = wanted;
        while count > 0 {
            let mut started = Vec::new();
            let builder = ThreadPoolBuilder::new()
                .num_threads(count)
                .spawn_handler(|helper| {
                    started.push(thread::Builder::new().spawn(|| helper.run())?);
                    Ok(())
                });
            if let Ok(threads) = builder.build() {
                return Some(Pool {
                    threads,
                    wanted,
                    process: std::process::id(),
                });
            }
            // Those that did start have been told to end, and must be gone before the next try.
            // That asks for only half as many, to leave room for the work itself.
            count = started.len() / 2;
            for helper in started {
                let _ = helper.join();
            }
        }
        None
    }

    fn take_idle(wanted: usize) -> Option<Pool> {
        let mut idle = IDLE.try_lock().ok()?;
        let process = std::process::id();
        if idle.iter().any(|pool| pool.process != process) {
            // To drop a pool is to wake its threads, under locks that the fork may have left held.
            std::mem::forget(std::mem::take(&mut *idle));
        }
        let index = idle.iter().rposition(|pool| pool.wanted == wanted)?;
        Some(idle.remove(index))
    }

    fn give_back(self) {
        let Ok(mut idle) = IDLE.try_lock() else {
            return;
        };
        idle.push(self);
        if idle.len() > MOST_IDLE && idle[0].process == std::process::id() {
            idle.remove(0);
        }
    }
}

/// Runs `own_job` on the calling thread and `helper_job` once on each of `helpers` others, and
/// waits for them all. If the system refuses threads, there are fewer helpers, or none.
///
/// A panic on any thread goes on in the caller, with its payload, once the others have finished.
pub(crate) fn run_with_helpers(helpers: usize, helper_job: &(dyn Fn() + Sync), own_job: &dyn Fn()) {
    let Some(pool) = Pool::take_idle(helpers).or_else(|| Pool::new(helpers)) else {
        return own_job();
    };
    pool.threads.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| helper_job());
        own_job();
    });
    pool.give_back();
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::thread::ThreadId;

    use upstar_value::lock;

    use super::*;

    /// The tests share the idle pools, so they take turns.
    static TURN: Mutex<()> = Mutex::new(());

    /// The helpers of a job that ends only if they all run at the same time as the caller.
    fn helper_ids(helpers: usize) -> HashSet<ThreadId> {
        let barrier = Barrier::new(helpers + 1);
        let ids = Mutex::new(HashSet::new());
        let meet = || {
            barrier.wait();
        };
        let helper_job = || {
            lock(&ids).insert(thread::current().id());
            meet();
        };
        run_with_helpers(helpers, &helper_job, &meet);
        ids.into_inner().unwrap()
    }

    #[test]
    fn each_count_keeps_its_own_threads() {
        let _turn = lock(&TURN);
        let first = [0, 1, 3].map(helper_ids);
        assert_eq!(first.each_ref().map(HashSet::len), [0, 1, 3]);
        assert_eq!([0, 1, 3].map(helper_ids), first);
    }

    #[test]
    fn a_job_may_start_another_while_it_holds_a_lock() {
        let _turn = lock(&TURN);
        let inner_helpers = Mutex::new(0);
        let job = || {
            let mut count = lock(&inner_helpers);
            *count += helper_ids(2).len();
        };
        run_with_helpers(2, &job, &job);
        assert_eq!(inner_helpers.into_inner().unwrap(), 6);
    }

    #[test]
    fn a_panic_reaches_the_caller_with_its_payload_after_the_others_finish() {
        let _turn = lock(&TURN);
        let finished = AtomicUsize::new(0);
        let finish = || {
            finished.fetch_add(1, Relaxed);
        };
        let unwind = || resume_unwind(Box::new(7));
        let in_helper = || run_with_helpers(2, &unwind, &finish);
        let in_caller = || run_with_helpers(2, &finish, &unwind);
        for (job, total) in [(&in_helper as &dyn Fn(), 1), (&in_caller, 3)] {
            let payload = catch_unwind(AssertUnwindSafe(job)).unwrap_err();
            assert_eq!(payload.downcast_ref(), Some(&7));
            assert_eq!(finished.load(Relaxed), total);
        }
        assert_eq!(helper_ids(2).len(), 2);
    }

    #[test]
    fn the_pools_of_another_process_are_not_used() {
        let _turn = lock(&TURN);
        let before = helper_ids(2);
        for pool in lock(&IDLE).iter_mut() {
            pool.process = pool.process.wrapping_add(1);
        }
        assert!(helper_ids(2).is_disjoint(&before));
    }

    #[test]
    fn a_job_runs_even_if_the_lock_is_never_released() {
        let _turn = lock(&TURN);
        let _held = lock(&IDLE);
        assert_eq!(helper_ids(2).len(), 2);
    }
}
