//! One heap and a finite set of takes: the pattern of losing heaps, and a reply for every case.

use std::sync::Arc;

use upstar_draw::Page;
use upstar_game::{Game, Result};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::Pattern;
use upstar_value::PlayConvention;

use crate::scope::Scope;
use crate::view;
use crate::words::{count, list, remainders, row, runs};

/// A table of replies with more rows than this is left out. The rule that makes it is still given.
const MOST_ROWS: usize = 20_000;
const MOST_LANDMARKS: usize = 40;
/// A pattern that is longer than this cannot be read out.
const LONGEST_PATTERN: u64 = 1 << 20;

pub(crate) struct Subtraction {
    pub(crate) takes: Vec<u64>,
    overshoots: bool,
    is_misere: bool,
    pub(crate) counts_up: bool,
    /// In a game that counts up, the heap is the distance to this total, unless that is left open.
    goal: Option<u64>,
    /// Whether each heap loses, to the end of the first period.
    losing: Vec<bool>,
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    pub(crate) scope: Scope,
}

impl Subtraction {
    /// The rules of a game of one heap, and that heap, if they are a finite subtraction set.
    pub(crate) fn of(solver: &mut Solver, game: &Game) -> Result<Option<(Subtraction, u64)>> {
        let Some([part]) = game.position().map(|position| &position.parts[..]) else {
            return Ok(None);
        };
        let Some((rules, sizes)) = part.heap_rules().zip(part.heap_sizes()) else {
            return Ok(None);
        };
        Ok(
            Subtraction::new(solver, rules, game.is_misere(), view::goal(game))?
                .map(|found| (found, sizes.iter().sum())),
        )
    }

    pub(crate) fn new(
        solver: &mut Solver,
        rules: &Arc<HeapRules>,
        is_misere: bool,
        goal: Option<u64>,
    ) -> Result<Option<Subtraction>> {
        let Some(takes) = rules.subtraction_set().filter(|takes| !takes.is_empty()) else {
            return Ok(None);
        };
        solver.with_sequence(
            rules,
            if is_misere {
                PlayConvention::Misere
            } else {
                PlayConvention::Normal
            },
            |solver, sequence| {
                sequence.prove(solver, None)?;
                let proof = sequence.outcome_proof(solver)?.filter(|proof| {
                    proof.pattern().preperiod + proof.pattern().period <= LONGEST_PATTERN
                });
                let Some(proof) = proof else { return Ok(None) };
                let Pattern {
                    preperiod, period, ..
                } = proof.pattern();
                let losing = (0..preperiod + period)
                    .map(|heap| Ok(sequence.value(heap)? == 0))
                    .collect::<Result<_>>()?;
                Ok(Some(Subtraction {
                    takes,
                    overshoots: rules.overshoots,
                    is_misere,
                    goal,
                    losing,
                    preperiod,
                    period,
                    scope: Scope::of_period(&proof),
                    counts_up: rules.counts_up || goal.is_some(),
                }))
            },
        )
    }

    pub(crate) fn is_losing(&self, heap: u64) -> bool {
        self.losing[heap
            .checked_sub(self.preperiod)
            .map_or(heap, |beyond| self.preperiod + beyond % self.period)
            as usize]
    }

    pub(crate) fn most(&self) -> u64 {
        self.takes[self.takes.len() - 1]
    }

    /// Each legal take, with the heap that it leaves.
    fn moves(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        self.takes
            .iter()
            .take_while(move |&&take| take <= heap || (self.overshoots && heap > 0))
            .map(move |&take| (take, heap.saturating_sub(take)))
    }

    fn winning_take(&self, heap: u64) -> Option<(u64, u64)> {
        self.moves(heap).find(|&(_, left)| self.is_losing(left))
    }

    /// Whether every take has a partner with which it makes up one period.
    fn has_pairs(&self) -> bool {
        self.takes.iter().all(|&take| {
            self.period > take && self.takes.binary_search(&(self.period - take)).is_ok()
        })
    }

    pub(crate) fn method(&self) -> &'static str {
        match (self.goal, self.has_pairs()) {
            (Some(_), _) => "landmarks",
            (None, true) => "pairs",
            (None, false) => "remainders",
        }
    }

    pub(crate) fn verb(&self) -> &'static str {
        if self.counts_up { "add" } else { "take" }
    }

    fn noun(&self) -> &'static str {
        if self.counts_up { "distance" } else { "heap" }
    }

    /// What the players see: the heap, or the total so far.
    fn shown(&self, heap: u64) -> u64 {
        self.goal.map_or(heap, |goal| goal.saturating_sub(heap))
    }

    fn leaving(&self, heap: u64) -> String {
        format!(
            "{} {}",
            if self.goal.is_some() {
                "making"
            } else {
                "leaving"
            },
            self.shown(heap)
        )
    }

    /// The move from a heap in words, if it wins and there is one.
    pub(crate) fn winning_move(&self, heap: u64) -> Option<String> {
        self.winning_take(heap)
            .map(|(take, _)| format!("{} {take}", self.verb()))
    }

    /// The losing heaps, in a sentence.
    pub(crate) fn pattern(&self) -> String {
        let mut classes: Vec<u64> = (self.preperiod..self.preperiod + self.period)
            .filter(|&heap| self.is_losing(heap))
            .map(|heap| heap % self.period)
            .collect();
        classes.sort_unstable();
        let (mut text, early) = (
            remainders(&classes, self.period),
            (0..self.preperiod)
                .filter(|&heap| self.is_losing(heap))
                .collect::<Vec<_>>(),
        );
        if self.counts_up {
            let goal = self
                .goal
                .map_or("the target".into(), |goal| goal.to_string());
            text = format!("a distance to {goal} that is {text}");
        }
        let start = match (self.preperiod, &early[..]) {
            (0, _) => String::new(),
            (start, []) => format!(
                " That holds from {start} up; every smaller {} wins for the player to move.",
                self.noun()
            ),
            (start, _) => format!(
                " That holds from {start} up. Below that, leave {}.",
                runs(&early, "or")
            ),
        };
        format!("Leave {text}.{start}")
    }

    /// The whole argument. `start` is the heap, if there is one.
    pub(crate) fn write(&self, page: &mut Page, start: Option<u64>) {
        start
            .into_iter()
            .for_each(|heap| self.write_result(page, heap));
        page.heading("The pattern to keep");
        self.write_landmarks(page, start);
        page.claim(
            format!("{} Whoever has to move from there loses.", self.pattern()),
            self.scope,
        );
        self.write_working(page);
        page.heading("A reply to every move");
        start
            .into_iter()
            .for_each(|heap| self.write_first_round(page, heap));
        let endings = if self.has_pairs() {
            self.write_pairs(page)
        } else {
            self.write_classes(page)
        };
        page.heading("Why the game ends, and when to stop");
        let least = count(
            self.takes[0],
            if self.goal.is_some() {
                "step"
            } else {
                "counter"
            },
        );
        page.claim(
            format!(
                "Every move makes the {} smaller{}, so play cannot go on for ever.",
                self.noun(),
                if self.overshoots {
                    String::new()
                } else {
                    format!(" by at least {least}")
                }
            ),
            self.scope,
        );
        self.write_endings(page, endings);
    }

    fn write_result(&self, page: &mut Page, heap: u64) {
        page.heading("Who wins");
        page.say(match self.winning_take(heap) {
            Some((take, left)) => format!(
                "The first player wins. Go first, and {} {take}, {}.",
                self.verb(),
                self.leaving(left)
            ),
            None if self.is_losing(heap) => {
                format!(
                    "The second player wins. Let your opponent go first, from {}.",
                    self.shown(heap)
                )
            }
            None => "The first player wins at once, having no move.".into(),
        });
    }

    fn write_landmarks(&self, page: &mut Page, start: Option<u64>) {
        let Some((goal, start)) = self.goal.zip(start) else {
            return;
        };
        let near: Vec<u64> = (0..=start.min(LONGEST_PATTERN))
            .filter(|&heap| self.is_losing(heap))
            .take(MOST_LANDMARKS + 1)
            .collect();
        let totals = near
            .iter()
            .take(MOST_LANDMARKS)
            .rev()
            .map(|&heap| self.shown(heap).to_string())
            .collect::<Vec<_>>()
            .join(", ");
        if !near.is_empty() {
            page.say(format!(
                "Count back from {goal} to find the landmarks: {}{totals}. Land on a landmark at every turn.",
                if near.len() > MOST_LANDMARKS { "…, " } else { "" }
            ));
        }
    }

    /// How the first losing heaps are found, and why the table proves the pattern.
    fn write_working(&self, page: &mut Page) {
        if self.has_pairs() {
            return;
        }
        let total = self.takes[0] + self.most();
        if let Some(lonely) = self
            .takes
            .iter()
            .find(|&&take| self.takes.binary_search(&(total - take)).is_err())
        {
            page.say(format!("Blocks of {total} fail, since {lonely} has no partner: it would need {}, which is not allowed. So work upward from 0.", total - lonely));
        }
        let reason = |heap: u64| match self.moves(heap).map(|(_, left)| left).collect::<Vec<_>>()[..]
        {
            [] => format!("{heap} loses because there is no move."),
            [only] => format!("{heap} loses because its only move leaves {only}, which wins."),
            ref all => format!(
                "{heap} loses because {} {} win.",
                list(all, "and"),
                if all.len() == 2 { "both" } else { "all" }
            ),
        };
        let reasons: Vec<String> = (0..self.preperiod + 2 * self.period)
            .filter(|&heap| self.is_losing(heap))
            .take(4)
            .map(reason)
            .collect();
        page.say(format!(
            "A {0} wins for the player to move if some move leaves a losing {0}, and otherwise it loses. {1}",
            self.noun(),
            reasons.join(" ")
        ));
        let (window, start, next) = (self.most(), self.preperiod, self.preperiod + self.period);
        let text = format!(
            "Whether a {} wins depends only on the {window} just below it. The {window} from {next} on win and lose exactly as the {window} from {start} on do, so everything after them repeats too, every {}.",
            self.noun(),
            self.period
        );
        page.claim(text, self.scope);
    }

    fn write_first_round(&self, page: &mut Page, start: u64) {
        let heap = self.winning_take(start).map_or(start, |(_, left)| left);
        let row = |(take, left): (u64, u64)| {
            let partner = self
                .moves(left)
                .find(|&(reply, rest)| take + reply == self.period && self.is_losing(rest));
            let reply = partner
                .or(self.winning_take(left))
                .map_or("no move: you have won".into(), |(reply, rest)| {
                    format!("{} {reply}, {}", self.verb(), self.leaving(rest))
                });
            row![
                format!("{} {take}, {}", self.verb(), self.leaving(left)),
                reply
            ]
        };
        let rows: Vec<_> = self.moves(heap).take(MOST_ROWS).map(row).collect();
        if !rows.is_empty() {
            page.say(format!("Your opponent moves from {}.", self.shown(heap)));
            page.table(&["Their move", "Your reply"], rows);
        }
    }

    /// Returns the heap below which the pairs do not serve.
    fn write_pairs(&self, page: &mut Page) -> u64 {
        let (verb, period, least) = (self.verb(), self.period, self.preperiod + self.period);
        page.claim(format!("In every round, if your opponent {verb}s k, {verb} {period} - k. The two moves total {period}, so the pattern is back."), self.scope);
        page.table(
            &[format!("They {verb}"), format!("You {verb}")],
            self.takes
                .iter()
                .take(MOST_ROWS)
                .map(|&take| row![take, period - take])
                .collect(),
        );
        page.heading("Why each reply is legal");
        let text = format!(
            "Whenever k is allowed, so is {period} - k. And while the {} before their move is at least {least}, there is room for both moves.",
            self.noun()
        );
        page.claim(text, self.scope);
        least
    }

    /// The take that wins from `heap` and from every heap that is whole periods larger.
    fn lasting_take(&self, heap: u64) -> Option<u64> {
        let later = || {
            (heap..=heap.max(self.preperiod + self.most()) + self.period)
                .step_by(self.period as usize)
        };
        self.takes
            .iter()
            .copied()
            .take_while(|&take| take <= heap)
            .find(|&take| later().all(|heap| self.is_losing(heap - take)))
    }

    /// Returns the heap below which the table of remainders does not serve.
    fn write_classes(&self, page: &mut Page) -> u64 {
        let (verb, noun, period) = (self.verb(), self.noun(), self.period);
        let lacks_take = |&heap: &u64| !self.is_losing(heap) && self.lasting_take(heap).is_none();
        let from = (self.preperiod..self.preperiod + self.most())
            .rfind(lacks_take)
            .map_or(self.preperiod, |heap| heap + 1);
        let mut classes: Vec<(u64, u64)> = (from..from + period)
            .filter(|&heap| !self.is_losing(heap))
            .filter_map(|heap| Some((heap, self.lasting_take(heap)?)))
            .collect();
        classes.sort_by_key(|(heap, _)| heap % period);
        let large = if from > 0 {
            format!(", if it is at least {from}")
        } else {
            String::new()
        };
        page.claim(format!("No move from the pattern stays in it. After your opponent's move, divide the {noun} by {period}{large}, and look up the remainder."), self.scope);
        if classes.len() + from as usize > MOST_ROWS {
            page.say(format!("The table would have more than {MOST_ROWS} rows. It says to {verb} the least number that brings the pattern back."));
        } else {
            let rows = classes
                .iter()
                .map(|&(heap, take)| row![heap % period, take, (heap - take) % period, heap])
                .collect();
            page.table(
                &[
                    "Remainder".into(),
                    format!("You {verb}"),
                    "New remainder".into(),
                    format!("Smallest such {noun}"),
                ],
                rows,
            );
            let rows: Vec<_> = (0..from)
                .filter_map(|heap| {
                    self.winning_take(heap)
                        .map(|(take, left)| row![heap, take, left])
                })
                .collect();
            if !rows.is_empty() {
                page.say(format!("Below {from}, look up the {noun} itself."));
                page.table(
                    &[
                        if self.goal.is_some() {
                            "Distance"
                        } else {
                            "Heap"
                        }
                        .into(),
                        format!("You {verb}"),
                        "Leaving".to_owned(),
                    ],
                    rows,
                );
            }
        }
        page.heading("Why each reply is legal");
        page.claim(format!("Every reply is one of the allowed numbers, and is no larger than the smallest {noun} for which it is used."), self.scope);
        0
    }

    /// How it ends, and what to do from the losing heaps below `least`.
    fn write_endings(&self, page: &mut Page, least: u64) {
        let stuck = if self.overshoots { 1 } else { self.takes[0] };
        let is_last = |&heap: &u64| {
            self.is_losing(heap)
                && if self.is_misere {
                    self.moves(heap).all(|(_, left)| left < stuck)
                } else {
                    heap < stuck
                }
        };
        let mut last: Vec<u64> = (0..2 * stuck)
            .filter(is_last)
            .filter(|&heap| self.goal.is_none_or(|goal| heap <= goal))
            .map(|heap| self.shown(heap))
            .collect();
        last.sort_unstable();
        let place = format!(
            "{} {}",
            if self.goal.is_some() { "made" } else { "left" },
            runs(&last, "or")
        );
        page.claim(if self.is_misere {
            format!("Stop answering once you have {place}. Your opponent must then make the last move, and loses.")
        } else {
            format!("Keep answering until you have {place}. Your opponent then has no move, so yours was the last, and you win.")
        }, self.scope);
        let near = (0..least)
            .filter(|heap| self.is_losing(*heap) && !is_last(heap))
            .flat_map(|heap| self.moves(heap).map(move |(take, left)| (heap, take, left)));
        let rows: Vec<_> = near
            .take(MOST_ROWS)
            .map(|(heap, take, left)| {
                row![
                    heap,
                    take,
                    self.winning_take(left)
                        .map_or("no move: you have won".into(), |(reply, _)| reply
                            .to_string())
                ]
            })
            .collect();
        if !rows.is_empty() {
            page.say(format!("Close to the end there is no room for a whole pair. From a {} below {least}, answer like this.", self.noun()));
            page.table(
                &[
                    "From".into(),
                    format!("They {}", self.verb()),
                    format!("You {}", self.verb()),
                ],
                rows,
            );
        }
    }
}
