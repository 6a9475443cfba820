//! The worksheet for a classroom game.

mod tables;
mod tempting;

use fastrand::Rng;
use upstar_draw::{Page, SortedPile, sorted_piles};

use super::person::Person;
use super::setup::{Counts, Layout};
use super::solution::{MOST_COUNTERS, Solution};
use super::why::write_idea;
use crate::view;
use crate::words::{capitalised, row};
use crate::worksheet::Sheet;

/// A single pile is tried up to at least this size, so that its pattern shows.
const SMALLEST_RANGE: u64 = 15;
/// With several piles, questions are drawn from so many random positions.
const SAMPLE_SIZE: usize = 400;
const MOVES_TO_FIND: usize = 3;
/// The most moves for which every answer is asked, and the most that an answer names.
const MOST_REPLIES: usize = 9;
const MOST_NAMED: usize = 4;

/// A sheet as it is written.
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
            groups: Vec::new(),
            loose: count,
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
            ". Other moves win too"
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
            format!(
                "Your winning answer, and what it {}s",
                setup.vocabulary().leave
            ),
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
