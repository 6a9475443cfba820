//! A coordinator and its helpers in one process, with the jobs ending in a seeded random order.

use fastrand::Rng;
use upstar_api::cluster::{Coordinator, Helper, Job};
use upstar_api::{Session, Solution, Style};
use upstar_value::Player;

use super::Polls;

struct Worker {
    number: usize,
    helper: Helper,
    job: Option<Job>,
    unsent: Vec<Vec<u8>>,
    patience: f64,
}

/// How a cluster is run.
#[derive(Clone, Copy)]
struct Conditions {
    workers: usize,
    polls_per_job: u64,
    /// The chance that a job's worker dies, and that a segment is not passed on.
    bad_luck: f64,
}

struct Finished {
    solution: Solution,
    /// Those that the workers searched.
    positions: u64,
    most_at_once: usize,
}

fn solve_on_cluster(position: &str, conditions: Conditions, rng: &mut Rng) -> Finished {
    let unlimited = Polls::unlimited();
    let budget = &unlimited.budget();
    let session = &mut Session::default();
    let mut coordinator = Coordinator::new(session, position, &Player::BOTH, budget).unwrap();
    let mut workers: Vec<Worker> = Vec::new();
    let mut numbers = 0..;
    let mut positions = 0;
    let mut most_at_once = 0;
    while coordinator.starter().is_some() {
        workers.resize_with(conditions.workers, || Worker {
            number: numbers.next().unwrap(),
            helper: Helper::new(&mut Session::default(), position, budget).unwrap(),
            job: None,
            patience: 1.0,
            unsent: vec![coordinator.summary()],
        });
        for worker in workers.iter_mut().filter(|worker| worker.job.is_none()) {
            worker.job = coordinator.assign(worker.number, conditions.workers);
            for segment in worker.unsent.drain(..) {
                worker.helper.learn(&segment, budget).unwrap();
            }
        }
        let busy = Vec::from_iter((0..workers.len()).filter(|&index| workers[index].job.is_some()));
        most_at_once = most_at_once.max(busy.len());
        let index = rng
            .choice(busy)
            .expect("the root is always there to be searched");
        let worker = &mut workers[index];
        let job = worker.job.take().unwrap();
        if rng.f64() < conditions.bad_luck {
            coordinator.lose(workers.remove(index).number);
            continue;
        }

        let is_moot = coordinator.is_moot(worker.number);
        let clock = Polls::at_most(if is_moot {
            1
        } else {
            conditions.polls_per_job * worker.patience as u64
        });
        let slice = clock.budget();
        let report = worker.helper.work(&job, &slice).unwrap();
        let factor = if report.is_stuck { 2.0 } else { 0.9 };
        worker.patience = (worker.patience * factor).max(1.0);
        positions += slice.counters().positions;
        let segment = worker.helper.take_segment();
        let number = worker.number;
        coordinator
            .receive(session, number, &report, &segment, budget)
            .unwrap();
        for other in workers.iter_mut().filter(|other| other.number != number) {
            if rng.f64() >= conditions.bad_luck {
                other.unsent.push(segment.clone());
            }
        }
    }
    Finished {
        solution: coordinator.solution(session, false, budget).unwrap(),
        positions,
        most_at_once,
    }
}

/// Each takes a search that is too long for the client to do by itself.
const POSITIONS: [&str; 5] = [
    "domineering(4, 13)",
    "nogo(4, 4)",
    "cram(5, 7) + *",
    "clobber(\"xoxox|oxoxo|xoxox|oxoxo\") - load(\"rules/clobber.rules\")(\"xoxoxoxoxo\") + ^",
    "in_a_row(4, 5, 5)",
];

fn check(position: &str, conditions: Conditions, seed: u64) -> f64 {
    let unlimited = Polls::unlimited();
    let budget = unlimited.budget();
    let mut session = Session::default();
    let question = format!("outcome({position})");
    let outcome = session
        .execute(&question, Style::default(), &budget)
        .unwrap()
        .unwrap()
        .text;
    let alone = budget.counters().positions;

    let finished = solve_on_cluster(position, conditions, &mut Rng::with_seed(seed));
    assert_eq!(
        finished.solution.outcome().unwrap().to_string(),
        outcome,
        "{position}"
    );
    if POSITIONS.contains(&position) {
        assert_eq!(finished.most_at_once, conditions.workers, "{position}");
    }
    let report = finished.solution.to_string();
    let gives_a_move = ["one that wins:", "this move only:", " moves:"]
        .iter()
        .any(|words| report.contains(words));
    assert!(
        gives_a_move || conditions.bad_luck > 0.0 || ["P", "D"].contains(&&*outcome),
        "{report}"
    );
    finished.positions as f64 / alone as f64
}

#[test]
fn workers_find_the_winner_with_less_work_each_than_one_alone() {
    let conditions = Conditions {
        workers: 3,
        polls_per_job: 200,
        bad_luck: 0.0,
    };
    for position in POSITIONS {
        let overhead = check(position, conditions, 1);
        assert!(
            overhead < conditions.workers as f64,
            "{position}: {overhead}"
        );
    }
}

#[test]
fn they_find_it_though_workers_die_and_results_are_lost() {
    let conditions = Conditions {
        workers: 5,
        polls_per_job: 200,
        bad_luck: 0.1,
    };
    for position in &POSITIONS[..3] {
        check(position, conditions, 2);
    }
}
#[test]
fn jobs_that_are_too_short_to_get_anywhere_are_made_longer() {
    let conditions = Conditions {
        workers: 2,
        polls_per_job: 1,
        bad_luck: 0.0,
    };
    check("clobber(repeat(\"xo\", 25))", conditions, 3);
}

#[test]
fn a_sum_that_is_easy_by_the_values_of_its_parts_is_easy_on_a_cluster() {
    let conditions = Conditions {
        workers: 2,
        polls_per_job: 5000,
        bad_luck: 0.0,
    };
    let position = "domineering(6, 7) - clobber(\"xoxox|oxoxo|xoxox\") + {1|0}";
    assert!(check(position, conditions, 4) < 10.0);
}
