//! The sheet on Hackenbush strings.

use std::fmt;

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::{Dyadic, Player};

use super::questions::value_text;
use super::sheet::{Evaluate, Sheet};
use crate::view;

/// The random sums that are tried for one question.
const TRIES: usize = 1000;

const RULES: &str = "Left cuts a blue edge (solid), and Right a red one (hollow). Whatever is no \
                     longer joined to the ground falls away. Whoever makes the last move wins. \
                     From the ground up, each edge counts 1 until the colour first changes, and \
                     after that half as much as the edge below it. Blue counts plus, and red \
                     minus.";

/// The owner of each edge of a string, from the ground up.
struct Stalk(Vec<Player>);

impl Stalk {
    /// A random string with both colours.
    fn random(rng: &mut Rng, length: usize) -> Stalk {
        let owner = |_| {
            if rng.bool() {
                Player::Left
            } else {
                Player::Right
            }
        };
        let mut edges = Vec::from_iter((0..length).map(owner));
        if edges.iter().all(|&owner| owner == edges[0]) {
            edges[length - 1] = edges[0].opponent();
        }
        Stalk(edges)
    }

    /// What each edge counts in the sign expansion: 1 until the colour first changes, and then half
    /// as much as the one below.
    fn working(&self) -> String {
        let whole_edges = self
            .0
            .iter()
            .take_while(|&&owner| owner == self.0[0])
            .count();
        let mut terms = Vec::new();
        for (index, &owner) in self.0.iter().enumerate() {
            let weight = Dyadic::new(1, (index + 1).saturating_sub(whole_edges));
            terms.push(match owner {
                Player::Left if index == 0 => weight.to_string(),
                Player::Left => format!("+ {weight}"),
                Player::Right => format!("- {weight}"),
            });
        }
        terms.join(" ")
    }
}

impl fmt::Display for Stalk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|owner| f.write_str(owner.pick("B", "R")))
    }
}

struct Author<'a> {
    sheet: Sheet,
    rng: Rng,
    evaluate: Evaluate<'a, Game>,
}

impl Author<'_> {
    fn sum(&mut self, solver: &mut Solver, stalks: &[&Stalk]) -> Result<Game> {
        let terms = stalks
            .iter()
            .map(|stalk| format!("hackenbush(\"{stalk}\")"));
        (self.evaluate)(solver, &Vec::from_iter(terms).join(" + "))
    }

    fn find_the_value(&mut self, solver: &mut Solver, length: usize) -> Result<()> {
        let stalk = Stalk::random(&mut self.rng, length);
        let game = self.sum(solver, &[&stalk])?;
        let question = format!("From the ground up, this string is {stalk}. What is it worth?");
        self.sheet.ask("Find the value", question);
        self.sheet.questions.figures(view::pictures(&game));
        self.sheet.room(1);
        let value = value_text(solver, &game)?;
        self.sheet
            .answers
            .say(format!("{} = {value}.", stalk.working()));
        Ok(())
    }

    fn draw_a_string(&mut self, solver: &mut Solver, length: usize) -> Result<()> {
        let stalk = Stalk::random(&mut self.rng, length);
        let game = self.sum(solver, &[&stalk])?;
        let value = value_text(solver, &game)?;
        self.sheet.ask(
            "Draw a string",
            format!("Draw one string that is worth {value}."),
        );
        self.sheet.room(3);
        self.sheet.answers.say(format!(
            "From the ground up, {stalk}: {} = {value}. No other string has this value.",
            stalk.working()
        ));
        Ok(())
    }

    /// Asks about a sum of three strings in which `player` has only one or two winning moves.
    fn find_the_move(&mut self, referee: &mut Referee, player: Player) -> Result<()> {
        for _ in 0..TRIES {
            let stalks = [2, 3, 4].map(|length| Stalk::random(&mut self.rng, length));
            let sum = self.sum(referee.solver(), &stalks.each_ref())?;
            if !(1..=2).contains(&referee.winning_moves(&sum, player)?.len()) {
                continue;
            }
            let question = format!(
                "The strings are {}. {} goes first. Find the total, and a move that wins.",
                stalks.each_ref().map(Stalk::to_string).join(", "),
                player.name()
            );
            self.sheet.find_the_move(referee, &sum, player, &question)?;
            let terms = stalks.map(|stalk| format!("({})", stalk.working()));
            self.sheet.answers.say(format!(
                "The total is {} = {}. A move wins if it leaves a total of 0 or {}. Edges are \
                 named by their ends, counted from 0 at the ground.",
                terms.join(" + "),
                value_text(referee.solver(), &sum)?,
                player.pick("more", "less")
            ));
            break;
        }
        Ok(())
    }
}

/// The sheet on Hackenbush strings. `evaluate` makes a position.
pub fn hackenbush(referee: &mut Referee, evaluate: Evaluate<Game>, seed: u64) -> Result<Page> {
    let mut author = Author {
        sheet: Sheet::new("Hackenbush strings", seed),
        rng: Rng::with_seed(seed),
        evaluate,
    };
    author.sheet.questions.say(RULES);
    for length in [2, 4, 6] {
        author.find_the_value(referee.solver(), length)?;
    }
    author.draw_a_string(referee.solver(), 5)?;
    for player in Player::BOTH {
        author.find_the_move(referee, player)?;
    }
    Ok(author.sheet.finish())
}
