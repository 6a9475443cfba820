//! A simulation of one search on a large cluster.
//!
//! It records the search as a long row of tiny jobs on one worker. Their reports sample the tree, as
//! a profiler would. It then stretches that tree to a day's work, and has the real planner share it
//! out among imaginary workers.
//!
//! It counts work that turns out to be needless, idle workers, and a client that deals with one job
//! at a time. It does not count the transpositions and the learning that workers miss.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use upstar_api::Session;
use upstar_api::cluster::{Coordinator, Helper, Plan};
use upstar_solve::plumbing::{Fork, Turn};
use upstar_value::{Budget, Counters, Halt, Platform, Player};

/// Left wins it by starting.
const POSITION: &str = "nogo(3, 7)";
const POLLS_PER_SAMPLE: i32 = 3;
const WORKERS: [usize; 4] = [2, 16, 128, 1024];

/// Time is counted in milliseconds of one worker, which stand for so many steps.
const STEPS_PER_MILLISECOND: u64 = 30_000;
const DAY: u64 = 24 * 3600 * 1000;
/// What the client takes for each job, and what a job loses on its way.
const CLIENT_TIME: u64 = 10;
const TRAVEL_TIME: u64 = 30;

/// A clock with so many polls left.
struct Sampler(AtomicI32);

impl Platform for Sampler {
    fn poll(&self, _: &Counters) -> Result<(), Halt> {
        let is_over = self.0.fetch_sub(1, Relaxed) <= 0;
        if is_over { Err(Halt::Time) } else { Ok(()) }
    }
}

/// The lines on which the jobs ended, in the search with Left to start.
fn record() -> Vec<Vec<Fork>> {
    let budget = &Budget::unlimited();
    let session = &mut Session::default();
    let mut coordinator =
        Coordinator::new(session, POSITION, &Player::BOTH, budget).expect("a position");
    let mut helper = Helper::new(&mut Session::default(), POSITION, budget).expect("a position");
    let first = coordinator.starter();
    let mut lines = Vec::new();
    let mut patience = 1.0f64;
    while coordinator.starter() == first {
        // With so many workers, next to nothing is shared.
        let job = coordinator.assign(0, 1 << 16).expect("the root");
        let sampler = Sampler((POLLS_PER_SAMPLE * patience as i32).into());
        let report = helper.work(&job, &Budget::new(&sampler, usize::MAX));
        let report = report.expect("a report");
        let received = coordinator.receive(session, 0, &report, &helper.take_segment(), budget);
        received.expect("results that can be read");
        patience = (patience * if report.is_stuck { 2.0 } else { 0.9 }).max(1.0);
        lines.push(report.line);
    }
    lines
}

/// A move of the recorded tree, with the node that it leads to. The first leads to the root.
#[derive(Default)]
struct Move {
    mark: u64,
    /// The samples that ended under it, and under none of its replies.
    samples: u64,
    /// In the order in which they were first listed.
    replies: Vec<usize>,
    /// The last of them in which a sample ended.
    last_sampled: Option<usize>,
    /// Whether it wins, so that all its replies must be searched.
    wins: bool,
    /// Whether the search never came to it. Nothing is known of it, so it is taken to be endless.
    is_needless: bool,
}

struct Tree(Vec<Move>);

impl Tree {
    fn of(lines: &[Vec<Fork>]) -> Tree {
        let mut tree = Tree(vec![Move::default()]);
        for line in lines {
            let mut made = 0;
            for fork in line.iter().filter(|fork| !fork.open.is_empty()) {
                let replies = Vec::from_iter(fork.open.iter().map(|&mark| tree.reply(made, mark)));
                tree.0[made].last_sampled = Some(replies[0]);
                made = replies[0];
            }
            tree.0[made].samples += 1;
        }
        tree.judge_replies(0);
        tree
    }

    fn reply(&mut self, made: usize, mark: u64) -> usize {
        let mut replies = self.0[made].replies.iter().copied();
        replies
            .find(|&reply| self.0[reply].mark == mark)
            .unwrap_or_else(|| {
                let new = self.0.len();
                self.0.push(Move {
                    mark,
                    ..Move::default()
                });
                self.0[made].replies.push(new);
                new
            })
    }

    /// A move that does not win is taken to be refuted by its last reply that was sampled.
    fn judge_replies(&mut self, made: usize) {
        let refutation = self.0[made].last_sampled.filter(|_| !self.0[made].wins);
        let mut is_past_it = false;
        for reply in self.0[made].replies.clone() {
            let is_sampled = self.0[reply].samples > 0 || !self.0[reply].replies.is_empty();
            self.0[reply].wins = Some(reply) == refutation;
            self.0[reply].is_needless = is_past_it && !is_sampled;
            is_past_it |= self.0[reply].wins;
            self.judge_replies(reply);
        }
    }
}

/// How far the work under a move has got.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The time that has gone into its own samples.
    time: u64,
    is_done: bool,
}

/// One job on the recorded tree. What it does is its own until it reports.
struct Job<'a> {
    tree: &'a Tree,
    time_per_sample: u64,
    shared: &'a [Progress],
    own: HashMap<usize, Progress>,
    time_left: u64,
    /// From the deepest node up, until it is reported.
    line: Vec<Fork>,
}

impl Job<'_> {
    fn progress(&self, made: usize) -> Progress {
        self.own.get(&made).copied().unwrap_or(self.shared[made])
    }

    /// Works under a move, and says whether it is done.
    fn search(&mut self, made: usize, path: &[Turn]) -> bool {
        let recorded = &self.tree.0[made];
        let mut progress = self.progress(made);
        progress.is_done = self.search_replies(made, path) && {
            let whole = if recorded.is_needless {
                u64::MAX
            } else {
                recorded.samples * self.time_per_sample
            };
            let time = self.time_left.min(whole - progress.time);
            self.time_left -= time;
            progress.time += time;
            progress.time == whole
        };
        self.own.insert(made, progress);
        progress.is_done
    }

    fn search_replies(&mut self, made: usize, path: &[Turn]) -> bool {
        let moves = &self.tree.0;
        let replies = moves[made].replies.iter().copied();
        let (done, mut open): (Vec<_>, Vec<_>) =
            replies.partition(|&reply| self.progress(reply).is_done);
        if done.iter().any(|&reply| moves[reply].wins) {
            return true;
        }
        let is_steered_to = |&reply: &usize| moves[reply].mark == path[0].mark;
        let steered = path.first().map(|_| open.iter().position(is_steered_to));
        if let Some(Some(place)) = steered {
            open[..=place].rotate_right(1);
        }

        let start = self.time_left;
        for (failed, &reply) in open.iter().enumerate() {
            let start_in_hand = self.time_left;
            let may_search = steered.is_none_or(|place| place.is_some() && failed == 0);
            if !may_search || !self.search(reply, path.get(1..).unwrap_or_default()) {
                self.line.push(Fork {
                    node: made as u64,
                    total: moves[made].replies.len(),
                    failed,
                    steps: (start - self.time_left) * STEPS_PER_MILLISECOND,
                    steps_in_hand: (start_in_hand - self.time_left) * STEPS_PER_MILLISECOND,
                    open: open[failed..]
                        .iter()
                        .map(|&reply| moves[reply].mark)
                        .collect(),
                });
                return false;
            }
            if moves[reply].wins {
                break;
            }
        }
        true
    }
}

/// What a job leaves for the client.
struct Report {
    own: HashMap<usize, Progress>,
    line: Vec<Fork>,
}

/// The time that so many workers take, and the time for which they work in all.
fn replay(tree: &Tree, time_per_sample: u64, workers: usize) -> [u64; 2] {
    let mut plan = Plan::new(TRAVEL_TIME * STEPS_PER_MILLISECOND);
    let mut shared = vec![Progress::default(); tree.0.len()];
    let mut idle = Vec::from_iter(0..workers);
    let mut reports = HashMap::new();
    let mut endings = BinaryHeap::new();
    let mut now = 0;
    let mut worked = 0;
    while !shared[0].is_done {
        // These are the slices of `python/upstar/_cluster_search.py`.
        let slice = (now / 200).max(10 * workers as u64).clamp(500, 30_000);
        while let Some(&worker) = idle.last()
            && let Some(path) = plan.assign(worker)
        {
            idle.pop();
            let mut job = Job {
                tree,
                time_per_sample,
                shared: &shared,
                own: HashMap::new(),
                time_left: slice,
                line: Vec::new(),
            };
            job.search(0, &path);
            job.line.reverse();
            let time = slice - job.time_left;
            worked += time;
            endings.push(Reverse((now + TRAVEL_TIME + time, worker)));
            let Job { own, line, .. } = job;
            reports.insert(worker, Report { own, line });
        }

        let Reverse((end, worker)) = endings.pop().expect("some job is running");
        now = now.max(end) + CLIENT_TIME;
        let report = reports.remove(&worker).expect("it has a job");
        for (made, progress) in report.own {
            shared[made].time = shared[made].time.max(progress.time);
            shared[made].is_done |= progress.is_done;
        }
        plan.finish(worker, &report.line);
        idle.push(worker);
    }
    [now, worked]
}

fn main() {
    let lines = record();
    let tree = Tree::of(&lines);
    let time_per_sample = DAY / lines.len() as u64;
    let [alone, needed] = replay(&tree, time_per_sample, 1);
    println!(
        "{POSITION}, in {} samples, stretched to a day\n",
        lines.len()
    );
    println!("| Workers | Speed-up | Work, against one worker's | Time spent working |");
    println!("|--:|--:|--:|--:|");
    for workers in WORKERS {
        let [time, worked] = replay(&tree, time_per_sample, workers).map(|time| time as f64);
        let speed_up = alone as f64 / time;
        let work = worked / needed as f64;
        let busy = 100.0 * worked / time / workers as f64;
        println!("| {workers} | {speed_up:.1} | {work:.2} | {busy:.0}% |");
    }
}
