//! The answer to "Why?", for the people who are playing and the position that they have.

use serde::Serialize;
use upstar_draw::{IllustratedPage, Page};

use super::idea::Focus;
use super::person::Person;
use super::replies::{Branch, Replies};
use super::setup::{LastMove, Layout};
use super::solution::Solution;
use super::story::Story;
use crate::words::capitalised;

/// An explanation, for a face that opens the replies a round at a time.
#[derive(Clone, Debug, Serialize)]
pub struct Why {
    /// Who can win, and how that came about. It ends by introducing the replies.
    outlook: IllustratedPage,
    replies: Vec<Branch>,
    /// How to recognise the traps, and why that works.
    idea: IllustratedPage,
    /// The winning plan, in words that the test of a strategy accepts.
    plan: Option<String>,
}

/// An explanation, in the order in which it is read.
struct Account<'a> {
    solution: &'a Solution,
    outlook: Page,
    /// Nothing, if the game never had a move.
    focus: Option<Focus>,
    winner: Person,
    loser: Person,
}

impl<'a> Account<'a> {
    fn new(solution: &'a Solution, focus: Focus, winner: Person, loser: Person) -> Account<'a> {
        let has_moves = !solution.setup.is_over(&focus.counts);
        Account {
            solution,
            outlook: Page::default(),
            focus: has_moves.then_some(focus),
            winner,
            loser,
        }
    }

    /// What happens to the player who has to move from the trap.
    fn fate_at_trap(&self) -> String {
        let Some(focus) = &self.focus else {
            return String::new();
        };
        let Account { winner, loser, .. } = self;
        let setup = &self.solution.setup;
        let trap = focus.trap();
        if setup.is_over(trap) {
            return format!("That is the last move, so {}.", winner.does("win"));
        }
        let then = if focus.winning_move.is_some() {
            "then "
        } else {
            ""
        };
        if setup.must_end(trap) {
            return capitalised(&format!(
                "{then}{} to {}, and {}.",
                loser.does("have"),
                setup.last_move_words(trap),
                loser.verb("lose")
            ));
        }
        let place = match (setup.layout, trap) {
            (Layout::Target(_), _) => format!("to {}", trap[0]),
            (Layout::Piles, [only]) => format!("from {only}"),
            (Layout::Piles, _) => "next".into(),
        };
        format!(
            "Whatever {} {place}, {} an answer.",
            loser.does(setup.vocabulary().take),
            winner.does("have")
        )
    }

    /// Nothing, if the game ends without any choice that needs an answer.
    fn replies(&self) -> Option<Replies<'a>> {
        let trap = self.focus.as_ref()?.trap();
        let setup = &self.solution.setup;
        if setup.is_over(trap) || setup.must_end(trap) {
            return None;
        }
        Some(Replies {
            solution: self.solution,
            trap: trap.to_vec(),
            loser: self.loser,
            winner: self.winner,
        })
    }

    fn plan(&self) -> Option<String> {
        let idea = self.solution.idea(&self.focus.as_ref()?.counts);
        Some(idea.plan(self.solution))
    }

    fn idea(&self) -> Page {
        let mut page = Page::default();
        if let Some(focus) = &self.focus {
            page.heading("The idea");
            write_idea(self.solution, focus, &mut page);
        }
        page
    }

    fn into_page(self) -> Page {
        let replies = self.replies();
        let idea = self.idea();
        let mut page = self.outlook;
        if let Some(replies) = replies {
            replies.write(&mut page);
        }
        page.blocks.extend(idea.blocks);
        page
    }
}

/// What a trap is, how to know one, the plan, and why it works.
pub(super) fn write_idea(solution: &Solution, focus: &Focus, page: &mut Page) {
    let idea = solution.idea(&focus.counts);
    page.say(solution.setup.definition_of_a_trap());
    idea.write(solution, focus, page);
    page.heading("The winning plan");
    idea.write_plan(solution, page);
    page.heading("Why it always works");
    idea.write_reasons(solution, page);
}

impl Story {
    fn focus_after(&self, move_count: usize) -> Focus {
        let counts = self.counts_after(move_count);
        self.solution.focus(counts, self.move_before(move_count))
    }

    fn account_of_game_in_play(&self) -> Account<'_> {
        let setup = &self.solution.setup;
        let winner = self.winner();
        let focus = self.focus_after(self.moves.len());
        let mut now = format!(
            "It is {} turn, and {}.",
            self.mover().possessive(),
            setup.situation(self.counts())
        );
        if let Some(made) = &focus.winning_move {
            now += &format!(
                " {} is to {}.",
                self.solution.way_to_win(self.counts()),
                setup.move_and_result(made)
            );
        }
        let mut account = Account::new(&self.solution, focus, winner, self.other_than(winner));
        let fate = account.fate_at_trap();

        let page = &mut account.outlook;
        page.heading(capitalised(&format!("{winner} can win")));
        match self.last_slip() {
            Some(slip) => page.say(self.account_of_slip(slip)),
            None if winner == Person::Computer => page.say(self.account_of_start()),
            None => {}
        }
        page.say(format!("{now} {fate}"));
        account
    }

    /// It goes back to the last slip, and shows how to win from there. With no slip, it shows how
    /// the winner could be sure from the start.
    fn account_of_finished_game(&self) -> Account<'_> {
        let setup = &self.solution.setup;
        let slip = self.last_slip();
        let could_win = slip.map_or(self.winner(), |slip| self.mover_after(slip));
        let mut focus = self.focus_after(slip.unwrap_or(0));
        if slip.is_none() && focus.winning_move.is_some() {
            focus.winning_move = self.moves.first().cloned();
        }
        let ends_at_trap = setup.is_over(focus.trap()) || setup.must_end(focus.trap());
        let turning_point = match slip {
            Some(slip) => self.account_of_slip(slip),
            None if focus.winning_move.is_some() && !self.moves.is_empty() => {
                format!("At move 1, {}.", self.told(0))
            }
            None => format!("The game began from {}.", setup.position(&setup.start)),
        };
        let mut account =
            Account::new(&self.solution, focus, could_win, self.other_than(could_win));
        let fate = account.fate_at_trap();

        let page = &mut account.outlook;
        page.heading(format!("Why {} won", self.winner()));
        page.say(self.ending());
        if self.moves.is_empty() {
            return account;
        }
        if slip.is_none() && could_win != Person::You {
            page.say(self.account_of_start());
        }
        page.say(match slip {
            Some(_) if ends_at_trap && setup.last_move == LastMove::Wins => {
                format!("{turning_point} That would have been the last move, and won.")
            }
            Some(_) if ends_at_trap => format!(
                "{turning_point} Then {} would have had to make the last move.",
                self.other_than(could_win)
            ),
            Some(_) => format!("{turning_point} Suppose that {could_win} had done that. {fate}"),
            None if ends_at_trap => turning_point,
            None => format!("{turning_point} {fate}"),
        });
        account
    }

    fn account(&self) -> Account<'_> {
        if self.is_over() {
            self.account_of_finished_game()
        } else {
            self.account_of_game_in_play()
        }
    }

    /// The explanation, with the replies opened along `path`, which picks a branch of each round.
    pub fn why(&self, path: &[usize]) -> Why {
        let account = self.account();
        let replies = account.replies();
        Why {
            replies: replies.map_or(Vec::new(), |replies| replies.tree(path)),
            idea: IllustratedPage(account.idea()),
            plan: account.plan(),
            outlook: IllustratedPage(account.outlook),
        }
    }

    /// The explanation, with the first round of replies as a table.
    pub(crate) fn why_page(&self) -> Page {
        self.account().into_page()
    }
}

impl Solution {
    /// How to win from the start, for a reader who may choose whether to go first.
    pub(crate) fn how_to_win(&self) -> Page {
        let setup = &self.setup;
        let focus = self.focus(&setup.start, None);
        let advice = match &focus.winning_move {
            Some(made) => format!(
                "The first player wins. Go first, and {}.",
                setup.move_and_result(made)
            ),
            None if !setup.is_over(&setup.start) => {
                "The second player wins. Let your opponent go first.".into()
            }
            None if self.is_trap(&setup.start) => {
                "The second player wins at once, since the first has no move.".into()
            }
            None => "The first player wins at once, having no move.".into(),
        };
        let mut account = Account::new(self, focus, Person::You, Person::Opponent);
        let fate = account.fate_at_trap();
        account.outlook.heading("Who wins");
        account.outlook.say(format!("{advice} {fate}").trim_end());
        account.into_page()
    }
}
