//! The worksheet for a classroom game.

use std::cmp::Reverse;

use fastrand::Rng;
use upstar_draw::{Page, SortedPile, sorted_piles};

use super::change::write_first_difference;
use super::person::Person;
use super::setup::{Counts, Layout, Move, Takes};
use super::solution::{MOST_COUNTERS, Solution};
use super::table::Filling;
use super::vocabulary::Vocabulary;
use super::why::write_idea;
use crate::view;
use crate::words::{capitalised, list, remainders, row};
use crate::worksheet::Sheet;

/// A single pile is tried up to at least this size, so that its pattern shows.
const SMALLEST_RANGE: u64 = 15;
/// The largest piles in a table on paper, with two piles and with more.
const LARGEST_OF_TWO: u64 = 12;
const LARGEST_OF_MORE: [u64; 3] = [4, 4, 2];
/// With several piles, questions are drawn from so many random positions.
const SAMPLE_SIZE: usize = 400;
const MOVES_TO_FIND: usize = 3;
/// The most moves for which every answer is asked, and the most that an answer names.
const MOST_REPLIES: usize = 9;
const MOST_NAMED: usize = 4;
const COUNTERS_IN_A_PICTURED_GROUP: u64 = 5;
/// The rule to refute is one of so many that last longest.
const MOST_TEMPTING: usize = 2;
/// The take that is added or dropped is at most this, so that it shows early in the table.
const LARGEST_CHANGED_TAKE: u64 = 6;

/// A rule of thumb that a friend might believe.
#[derive(Clone, Copy)]
enum Tempting {
    Most,
    Least,
    MultipleOf(u64),
}

impl Tempting {
    const ALL: [Tempting; 6] = [
        Tempting::Most,
        Tempting::Least,
        Tempting::MultipleOf(2),
        Tempting::MultipleOf(3),
        Tempting::MultipleOf(4),
        Tempting::MultipleOf(5),
    ];

    fn words(self, solution: &Solution) -> String {
        let Vocabulary { take, reach, .. } = solution.setup.vocabulary();
        let in_all = if solution.setup.is_one_number() {
            ""
        } else {
            " in all"
        };
        match self {
            Tempting::Most => format!("always {take} the most"),
            Tempting::Least => format!("always {take} the least"),
            Tempting::MultipleOf(modulus) => {
                format!("{reach} {}{in_all}", remainders(&[0], modulus))
            }
        }
    }

    fn allowed(self, mut moves: Vec<Move>) -> Vec<Move> {
        let amounts = moves.iter().map(|made| made.amount);
        let least = amounts.clone().min();
        let most = amounts.max();
        moves.retain(|made| match self {
            Tempting::Most => Some(made.amount) == most,
            Tempting::Least => Some(made.amount) == least,
            Tempting::MultipleOf(modulus) => made.after.iter().sum::<u64>() % modulus == 0,
        });
        moves
    }
}

/// A position at which a tempting rule throws a win away.
struct Refutation {
    rule: Tempting,
    /// How many positions that are nearer to the end it gets right.
    successes: usize,
    counts: Counts,
    slip: Move,
}

struct Writer {
    /// The game as it was given, or with a larger single pile.
    solution: Solution,
    /// Those with a move, from the end of the game.
    positions: Vec<Counts>,
    sheet: Sheet,
    rng: Rng,
}

/// Positions of a game that have a move, from the end: all of them if it has one number.
fn positions(solution: &Solution, rng: &mut Rng) -> Vec<Counts> {
    let setup = &solution.setup;
    let mut positions: Vec<Counts> = if setup.is_one_number() {
        (0..=setup.size()).map(|count| vec![count]).collect()
    } else {
        // Small positions are as likely as large ones.
        let mut sample = |_| {
            let cap = rng.u64(1..=setup.size().max(1));
            let count = |&start: &u64| rng.u64(start.min(1)..=start.min(cap));
            setup.start.iter().map(count).collect()
        };
        (0..SAMPLE_SIZE).map(&mut sample).collect()
    };
    positions.retain(|counts| !setup.is_over(counts));
    let room = |counts: &Counts| counts.iter().map(|&count| setup.room(count)).sum::<u64>();
    positions.sort_by_key(|counts| (room(counts), counts.clone()));
    positions.dedup();
    positions
}

impl Writer {
    /// Begins a question about a position, with a picture of its counters.
    fn ask_at(&mut self, topic: &str, counts: &[u64], question: &str) {
        let setup = &self.solution.setup;
        let situation = capitalised(&setup.situation(counts));
        self.sheet.ask(topic, format!("{situation}. {question}"));
        if setup.layout != Layout::Piles {
            return;
        }
        let pile = |(pile, &count): (usize, &u64)| SortedPile {
            name: setup.pile_name(pile),
            groups: vec![
                COUNTERS_IN_A_PICTURED_GROUP;
                (count / COUNTERS_IN_A_PICTURED_GROUP) as usize
            ],
            loose: count % COUNTERS_IN_A_PICTURED_GROUP,
            taken: 0,
        };
        let piles = Vec::from_iter(counts.iter().enumerate().map(pile));
        self.sheet
            .questions
            .illustrate(sorted_piles(&piles, situation));
    }

    /// The winning moves from a position that has some.
    fn winning_moves(&self, counts: &[u64]) -> String {
        let moves = self.solution.winning_moves(counts);
        let named = moves.iter().take(MOST_NAMED);
        let named = named.map(|made| self.solution.setup.move_and_result(made));
        let others = if moves.len() > MOST_NAMED {
            "; or one of some others"
        } else {
            ""
        };
        Vec::from_iter(named).join("; or ") + others
    }

    /// One question from each third of the positions that can be won.
    fn find_the_moves(&mut self) {
        let mut won = self.positions.clone();
        won.retain(|counts| !self.solution.is_trap(counts));
        for level in won.chunks(won.len().div_ceil(MOVES_TO_FIND).max(1)) {
            let counts = &level[self.rng.usize(..level.len())];
            self.ask_at(
                "Find the move",
                counts,
                "It is your turn. Find a move that wins.",
            );
            self.sheet.room(1);
            let answer = capitalised(&self.winning_moves(counts));
            self.sheet.answers.say(answer + ".");
        }
    }

    fn check_every_reply(&mut self) {
        let setup = self.solution.setup.clone();
        let mut traps = self.positions.clone();
        traps.retain(|counts| {
            self.solution.is_trap(counts) && setup.moves(counts).len() <= MOST_REPLIES
        });
        // Those that are furthest from the end make the better questions.
        let Some(trap) = self.rng.choice(&traps[traps.len() / 2..]) else {
            return;
        };
        let question = "It is your opponent's turn. Show that you can win, whatever that move is.";
        self.ask_at("Check every reply", trap, question);

        let take = setup.vocabulary().take;
        let headings = [
            format!("If {}", Person::Opponent.does(take)),
            "Your answer".into(),
        ];
        let mut blanks = Vec::new();
        let mut answers = Vec::new();
        for made in setup.moves(trap) {
            let answer = if setup.is_over(&made.after) {
                "none is needed: your opponent made the last move, and lost".into()
            } else {
                self.winning_moves(&made.after)
            };
            blanks.push(row![setup.amount_and_result(&made), ""]);
            answers.push(row![setup.amount_and_result(&made), answer]);
        }
        self.sheet.questions.table(&headings, blanks);
        self.sheet.answers.table(&headings, answers);
    }

    /// The game with piles that are small enough for a table on paper.
    fn tabled(&self) -> Solution {
        self.solution.changed(|setup| match setup.start.len() {
            1 => {}
            2 => {
                setup.start = setup
                    .start
                    .iter()
                    .map(|&count| count.min(LARGEST_OF_TWO))
                    .collect()
            }
            _ => {
                setup.start = setup
                    .start
                    .iter()
                    .zip(LARGEST_OF_MORE)
                    .map(|(&count, most)| count.min(most))
                    .collect()
            }
        })
    }

    fn write_table(&mut self, solution: &Solution) {
        let name = match solution.setup.layout {
            Layout::Piles => "Counters",
            Layout::Target(_) => "Total",
        };
        let table = solution.table();
        table.write(name, Filling::Blank, &mut self.sheet.questions);
        table.write(name, Filling::Answers, &mut self.sheet.answers);
    }

    fn find_the_pattern(&mut self) {
        let tabled = self.tabled();
        let mut question = tabled.table().instruction().to_owned();
        if tabled.setup.start != self.solution.setup.start {
            let piles = list(&tabled.setup.start, "and");
            question +=
                &format!(" To fit on the page, the table goes only up to piles of {piles}.");
        }
        let trap = tabled.setup.vocabulary().trap;
        question += &format!(" What pattern do the {trap}s make?");
        self.sheet.ask("Find the pattern", question);
        self.write_table(&tabled);
        self.sheet.room(2);
    }

    fn choose_a_side(&mut self, given: &Solution) {
        let setup = &given.setup;
        let question = "Would you rather go first or second? Write down your plan for winning.";
        self.ask_at("Win the whole game", &setup.start, question);
        self.sheet.room(3);
        if setup.is_over(&setup.start) {
            return self.sheet.answer_with(given.how_to_win());
        }
        let focus = given.focus(&setup.start, None);
        let mut answer = Page::default();
        answer.say(match &focus.winning_move {
            Some(made) => format!("Go first, and {}.", setup.move_and_result(made)),
            None => "Go second.".into(),
        });
        write_idea(given, &focus, &mut answer);
        self.sheet.answer_with(answer);
    }

    fn refutation(&self, rule: Tempting) -> Option<Refutation> {
        let won = self
            .positions
            .iter()
            .filter(|counts| !self.solution.is_trap(counts));
        for (successes, counts) in won.enumerate() {
            let allowed = rule.allowed(self.solution.setup.moves(counts));
            let all_lose = allowed
                .iter()
                .all(|made| !self.solution.is_trap(&made.after));
            if let Some(slip) = allowed.into_iter().next().filter(|_| all_lose) {
                return Some(Refutation {
                    rule,
                    successes,
                    counts: counts.clone(),
                    slip,
                });
            }
        }
        None
    }

    fn refute_a_rule(&mut self) {
        let mut refuted = Vec::from_iter(
            Tempting::ALL
                .iter()
                .filter_map(|&rule| self.refutation(rule)),
        );
        refuted.sort_by_key(|refutation| Reverse(refutation.successes));
        refuted.truncate(MOST_TEMPTING);
        let Some(Refutation {
            rule, counts, slip, ..
        }) = self.rng.choice(refuted)
        else {
            return;
        };
        let question = format!(
            "A friend says that the way to win is to {}. Show that this is wrong: find a turn on \
             which you could win, but your friend's idea loses.",
            rule.words(&self.solution)
        );
        self.sheet.ask("Test a friend's idea", question);
        self.sheet.room(3);

        let setup = &self.solution.setup;
        let punishment = match self.solution.answer(&slip.after, Some(&slip)) {
            Some(made) => format!(
                "Then your opponent can {}, and win.",
                setup.move_and_result(&made)
            ),
            None => "That is the last move, so you lose.".into(),
        };
        let answer = format!(
            "For example, suppose that {}. Your friend says to {}. {punishment} The way to win is to {}.",
            setup.situation(&counts),
            setup.move_and_result(&slip),
            self.winning_moves(&counts)
        );
        self.sheet.answers.say(answer);
    }

    /// The takes with one more or one fewer, and what to say of that. Nothing, if none would be left.
    fn toggled_takes(&mut self) -> Option<(Takes, String)> {
        let setup = &self.solution.setup;
        let Takes::Listed(takes) = &setup.takes else {
            return None;
        };
        let largest = takes.last().map_or(1, |last| last + 1);
        let amount = self
            .rng
            .u64(1..=largest.min(LARGEST_CHANGED_TAKE).min(setup.size().max(1)));
        let mut takes = takes.clone();
        let status = match takes.binary_search(&amount) {
            Ok(place) => {
                takes.remove(place);
                "no longer"
            }
            Err(place) => {
                takes.insert(place, amount);
                "also"
            }
        };
        let words = format!("you may {status} {} {amount}", setup.vocabulary().take);
        (!takes.is_empty()).then_some((Takes::Listed(takes), words))
    }

    /// Two times in three, a take is added or dropped. Otherwise the last move changes its meaning.
    fn change_one_rule(&mut self) {
        let old = self.tabled();
        let toggled = self.toggled_takes().filter(|_| self.rng.u8(..3) > 0);
        let (new, words) = match toggled {
            Some((takes, words)) => (old.changed(|setup| setup.takes = takes), words),
            None => {
                let last_move = old.setup.last_move.opposite();
                let words = format!("the last move {}", last_move.verb());
                (old.changed(|setup| setup.last_move = last_move), words)
            }
        };
        let question = format!(
            "Now {words}, and everything else stays the same. Fill in the table again. Find a box \
             that has changed, and say why. Or has none changed?"
        );
        self.sheet.ask("Change one rule", question);
        self.write_table(&new);
        self.sheet.room(2);
        write_first_difference(&old, &new, &mut self.sheet.answers);
    }
}

/// Questions about a game, in its own words, with their answers.
pub fn worksheet(given: &Solution, seed: u64) -> Page {
    let setup = &given.setup;
    let solution = given.changed(|setup| {
        if let (Layout::Piles, [pile]) = (setup.layout, &mut setup.start[..]) {
            *pile = (*pile).clamp(SMALLEST_RANGE, MOST_COUNTERS);
        }
    });
    let mut rng = Rng::with_seed(seed);
    let mut writer = Writer {
        positions: positions(&solution, &mut rng),
        sheet: Sheet::new(&setup.title(), seed),
        solution,
        rng,
    };
    view::write_rules(&mut writer.sheet.questions, &setup.rules());
    writer.find_the_moves();
    writer.check_every_reply();
    writer.find_the_pattern();
    writer.choose_a_side(given);
    writer.refute_a_rule();
    writer.change_one_rule();
    writer.sheet.finish()
}
