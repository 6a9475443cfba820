//! A game against perfect replies, one typed line at a time.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result, Successor};
use upstar_value::Player;

use crate::words::list;
use crate::{explain, view};

const HELP: &str = "Type a move, or enough of it to tell it from the others. Or type: moves, undo, hint, why, rules, predict WORDS, save FILE, quit.";
const MOST_LISTED: usize = 40;
/// When it is lost, the computer weighs so many moves, for so many steps each.
const MOST_WEIGHED: usize = 24;
const STEPS_TO_WEIGH: u64 = 2_000_000;

/// All that has happened in one sitting. It holds only text, so it outlasts any engine.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The player who types.
    pub human: Player,
    /// Who starts.
    pub first: Player,
    /// What the computer's choices are drawn from.
    pub seed: u64,
    /// Whether a second person types the other moves, in place of the computer.
    pub has_friend: bool,
    /// The moves that stand, in order.
    pub(crate) moves: Vec<Played>,
    /// Every move, prediction, hint and undoing, in order.
    pub(crate) events: Vec<Json>,
    is_over: bool,
}

/// A move that stands.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) text: String,
    /// Whose turn it then is.
    to_move: Player,
}

/// The words of a move, without the signs that people vary.
fn tokens(text: &str) -> Vec<String> {
    let (text, mut spaced) = (text.to_lowercase(), String::new());
    for (index, character) in text.char_indices() {
        let after_digit = text[..index].ends_with(|before: char| before.is_ascii_digit());
        let is_gap =
            matches!(character, ',' | ':' | '+' | '–') || (character == '-' && after_digit);
        spaced.extend((is_gap || (after_digit && character.is_ascii_alphabetic())).then_some(' '));
        spaced.extend((!is_gap).then_some(character));
    }
    let plain =
        |word: &str| crate::words::number(word).map_or(word.into(), |number| number.to_string());
    spaced.split_whitespace().map(plain).collect()
}

/// What people say of counters, in the order of a move's own words: "2 from pile 1" is "part 1 2".
fn pile_first(mut words: Vec<String>) -> Vec<String> {
    words.retain(|word| !["counter", "counters"].contains(&&**word));
    let is_pile = |word: &String| ["pile", "heap", "part"].contains(&&**word);
    if let [.., from, pile, _] = &words[..]
        && from == "from"
        && is_pile(pile)
    {
        words.remove(words.len() - 3);
        words.rotate_right(2);
    }
    if words.first().is_some_and(is_pile) {
        words[0] = "part".into();
    }
    words
}

/// Whether the words of a move suit what was typed.
type Test<'a> = &'a dyn Fn(&[String]) -> bool;

/// The moves that the typed words may mean: those that they spell, or whose numbers and squares they
/// are, or else those that they are part of.
pub(crate) fn meanings<'m>(typed: &str, moves: &'m [Successor]) -> Vec<&'m Successor> {
    let found = fitting(tokens(typed), moves);
    if found.is_empty() {
        fitting(pile_first(tokens(typed)), moves)
    } else {
        found
    }
}

fn fitting(typed: Vec<String>, moves: &[Successor]) -> Vec<&Successor> {
    let all: Vec<_> = moves
        .iter()
        .map(|made| (made, tokens(&made.text)))
        .collect();
    let figures = |words: &[String]| {
        words
            .iter()
            .filter(|word| !word.chars().all(char::is_alphabetic))
            .cloned()
            .collect::<Vec<_>>()
    };
    let is_within = |words: &[String]| {
        let mut rest = words.iter();
        typed.iter().all(|word| rest.any(|other| other == word))
    };
    let is_backward = |words: &[String]| {
        words
            .first()
            .is_some_and(|verb| ["cover", "cut"].contains(&&**verb))
            && figures(words).iter().rev().eq(&figures(&typed))
    };
    let tests: [Test; 4] = [
        &|words| words == typed,
        &|words| is_within(words) && figures(words) == figures(&typed),
        &is_backward,
        &is_within,
    ];
    let matching = |test: Test| {
        all.iter()
            .filter(|(_, words)| test(words))
            .map(|(made, _)| *made)
            .collect::<Vec<_>>()
    };
    tests
        .into_iter()
        .map(matching)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn listed<'m>(moves: impl ExactSizeIterator<Item = &'m Successor>) -> String {
    let more = moves.len().saturating_sub(MOST_LISTED);
    moves
        .take(MOST_LISTED)
        .map(|made| made.text.clone())
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect::<Vec<_>>()
        .join("; ")
}

impl Lesson {
    /// A sitting in which nothing has happened.
    pub fn new(human: Player, first: Player, seed: u64) -> Lesson {
        Lesson {
            human,
            first,
            seed,
            has_friend: false,
            moves: Vec::new(),
            events: Vec::new(),
            is_over: false,
        }
    }

    /// Whether the game has ended. It goes on if a move is undone.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whose turn it is after so many moves.
    pub(crate) fn mover(&self, moves: usize) -> Player {
        self.moves[..moves]
            .last()
            .map_or(self.first, |last| last.to_move)
    }

    /// The player who types the next move.
    fn typist(&self) -> Player {
        if self.has_friend {
            self.mover(self.moves.len())
        } else {
            self.human
        }
    }

    /// Where the game stands, the moves so far, and those that may be typed next.
    pub fn state(&self, referee: &mut Referee, start: &Game) -> Result<LessonState> {
        let (game, mover) = (
            self.positions(referee, start)?
                .pop()
                .unwrap_or(start.clone()),
            self.mover(self.moves.len()),
        );
        let moves = referee.moves(&game, mover)?.into_iter().map(
            |made| json!({"move": made.text, "part": made.part + 1, "numbers": view::numbers(&made.next)}),
        );
        Ok(LessonState(json!({
            "over": self.is_over,
            "winner": game.final_winner(mover).filter(|_| self.is_over).map(|winner| winner.to_string()),
            "to_move": mover.to_string(),
            "numbers": view::numbers(&game),
            "moves": moves.collect::<Json>(),
            "played": self.moves.iter().enumerate().map(|(index, Played { text, .. })| json!({"player": self.mover(index).to_string(), "move": text})).collect::<Json>(),
        })))
    }

    /// The start, and the position after each move.
    pub(crate) fn positions(&self, referee: &mut Referee, start: &Game) -> Result<Vec<Game>> {
        let mut games = vec![start.clone()];
        for (index, Played { text, .. }) in self.moves.iter().enumerate() {
            let made = referee
                .moves(&games[index], self.mover(index))?
                .into_iter()
                .find(|made| made.text == *text);
            games.push(made.map_or_else(|| games[index].clone(), |made| made.next));
        }
        Ok(games)
    }

    fn note(&mut self, kind: &str, mut details: Json) {
        (details["kind"], details["after_moves"]) = (kind.into(), self.moves.len().into());
        self.events.push(details);
    }

    fn make(&mut self, made: &Successor) {
        self.note(
            "move",
            json!({"player": self.mover(self.moves.len()).to_string(), "move": made.text}),
        );
        self.moves.push(Played {
            text: made.text.clone(),
            to_move: made.to_move,
        });
    }

    /// The rules, the start, and the computer's first move if it has one to make.
    pub fn begin(&mut self, referee: &mut Referee, start: &Game) -> Result<Page> {
        start.check_moves(referee)?;
        let mut page = Page::default();
        view::write_rules(&mut page, &start.rules());
        page.say(format!(
            "{}{HELP}",
            if start.is_impartial() && start.points().is_none() {
                String::new()
            } else {
                format!("You are {}. ", self.human.name())
            }
        ));
        if self.first != self.human {
            page.lines(view::state_lines(referee.solver(), start)?);
        }
        self.go_on(referee, start, start.clone(), &mut page)?;
        Ok(page)
    }

    /// Obeys a typed line.
    pub fn respond(&mut self, referee: &mut Referee, start: &Game, line: &str) -> Result<Page> {
        let (mut page, game) = (
            Page::default(),
            self.positions(referee, start)?
                .pop()
                .unwrap_or(start.clone()),
        );
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let typist = self.typist();
        let moves = if self.is_over {
            Vec::new()
        } else {
            referee.moves(&game, typist)?
        };
        match word.to_lowercase().as_str() {
            "" | "help" | "?" => page.say(HELP),
            "rules" => view::write_rules(&mut page, &start.rules()),
            "undo" => self.undo(referee, start, &mut page)?,
            "predict" if rest.is_empty() => {
                page.say("Say what you expect, like: predict I will win by leaving 12.")
            }
            "predict" => {
                self.note("prediction", json!({"text": rest.trim()}));
                page.say("Noted.");
            }
            "why" => {
                self.note("explanation", json!({}));
                let (game, first) = if self.is_over {
                    (start, self.first)
                } else {
                    (&game, typist)
                };
                page.say("In what follows, \"you\" is whoever can win.");
                explain::explain_start(referee, game, first, &mut page)?;
            }
            _ if self.is_over => {
                page.say("The game is over. You can still type: undo, why, save FILE, quit.")
            }
            "moves" => page.say(format!("Your moves: {}.", listed(moves.iter()))),
            "hint" => {
                self.note("hint", json!({}));
                let winner = referee.winner(&game, typist)?;
                let good = if winner == Some(typist) {
                    referee.moves_to_win(&game, typist)?.moves
                } else {
                    referee.moves_with_result(&game, typist, None)?
                };
                page.say(match winner {
                    Some(winner) if winner != typist => {
                        "Against perfect play, no move wins from here. Try undo.".into()
                    }
                    _ => format!(
                        "You can {} with: {}.",
                        if winner.is_some() { "win" } else { "draw" },
                        listed(good.iter())
                    ),
                });
            }
            _ => match meanings(line, &moves)[..] {
                [made] => {
                    self.make(made);
                    self.go_on(referee, start, made.next.clone(), &mut page)?;
                }
                [] => page.say(format!(
                    "That is not one of your moves. They are: {}.",
                    listed(moves.iter())
                )),
                ref several => page.say(format!(
                    "That could be any of these: {}.",
                    listed(several.iter().copied())
                )),
            },
        }
        Ok(page)
    }

    fn undo(&mut self, referee: &mut Referee, start: &Game, page: &mut Page) -> Result<()> {
        let Some(last) = (0..self.moves.len())
            .rfind(|&index| self.has_friend || self.mover(index) == self.human)
        else {
            page.say("You have no move to take back.");
            return Ok(());
        };
        page.say(format!("Taken back: {}.", self.moves[last].text));
        self.note("undo", json!({}));
        self.moves.truncate(last);
        let game = self
            .positions(referee, start)?
            .pop()
            .unwrap_or(start.clone());
        self.go_on(referee, start, game, page)
    }

    /// Lets the computer move if it is its turn, and shows where that leaves the game.
    fn go_on(
        &mut self,
        referee: &mut Referee,
        start: &Game,
        mut game: Game,
        page: &mut Page,
    ) -> Result<()> {
        let computer = self.human.opponent();
        while self.mover(self.moves.len()) == computer
            && !self.has_friend
            && let Some(made) = self.reply(referee, &game)?
        {
            page.say(format!("The computer plays: {}.", made.text));
            self.make(&made);
            game = made.next;
        }
        page.lines(view::state_lines(referee.solver(), &game)?);
        let mover = self.mover(self.moves.len());
        self.is_over = referee.moves(&game, mover)?.is_empty();
        if self.is_over && self.has_friend {
            page.say(game.final_winner(mover).map_or("It is a draw.", |winner| {
                if winner == self.first {
                    "The first player wins."
                } else {
                    "The second player wins."
                }
            }));
        } else if self.is_over {
            page.say(game.final_winner(mover).map_or("It is a draw.", |winner| {
                if winner == computer {
                    "The computer wins."
                } else {
                    "You win."
                }
            }));
            page.say(self.review(referee, start)?);
        }
        Ok(())
    }

    /// The computer's move: one of the best if it can win or draw, and else one that is hard to answer.
    fn reply(&self, referee: &mut Referee, game: &Game) -> Result<Option<Successor>> {
        let (computer, mut rng) = (
            self.human.opponent(),
            Rng::with_seed(
                self.seed ^ (self.events.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
            ),
        );
        let mut moves = match referee.winner(game, computer)? {
            _ if game.points().is_some() => game.best_moves(referee, computer)?,
            Some(winner) if winner == computer => referee.moves_to_win(game, computer)?.moves,
            Some(_) => self.resistance(referee, game, &mut rng)?,
            None => referee.moves_with_result(game, computer, None)?,
        };
        // After an undoing, the same line gets another answer if there is one.
        let before = self
            .events
            .iter()
            .rfind(|event| event["kind"] == "move" && event["after_moves"] == self.moves.len());
        if moves.len() > 1 {
            moves.retain(|made| before.is_none_or(|event| event["move"] != *made.text));
        }
        Ok(rng.choice(moves))
    }

    /// The better half of the moves, by how small a share of the answers to them win.
    fn resistance(
        &self,
        referee: &mut Referee,
        game: &Game,
        rng: &mut Rng,
    ) -> Result<Vec<Successor>> {
        let (mut moves, mut weighed) = (referee.moves(game, self.human.opponent())?, Vec::new());
        rng.shuffle(&mut moves);
        for made in moves.into_iter().take(MOST_WEIGHED) {
            let counts = referee.attempt(STEPS_TO_WEIGH, |referee| {
                Ok((
                    referee.winning_moves(&made.next, self.human)?.len(),
                    referee.moves(&made.next, self.human)?.len(),
                ))
            })?;
            weighed.push((
                counts.map_or(0, |(winning, all)| {
                    (1000 * winning).checked_div(all).unwrap_or(1000)
                }),
                made,
            ));
        }
        weighed.sort_by_key(|(share, _)| *share);
        // A move that leaves no way to go wrong is played only if all do.
        let limit = weighed
            .get(weighed.len() / 2)
            .map_or(0, |(share, _)| (*share).min(999).max(weighed[0].0));
        Ok(weighed
            .into_iter()
            .filter(|(share, _)| *share <= limit)
            .map(|(_, made)| made)
            .collect())
    }

    /// Who wins with best play at the start and after each move.
    pub(crate) fn winners(
        &self,
        referee: &mut Referee,
        games: &[Game],
    ) -> Result<Vec<Option<Player>>> {
        games
            .iter()
            .enumerate()
            .map(|(index, game)| referee.winner(game, self.mover(index)))
            .collect()
    }

    /// The move at which the result was let go, in words.
    pub(crate) fn review(&self, referee: &mut Referee, start: &Game) -> Result<String> {
        let games = self.positions(referee, start)?;
        let winners = self.winners(referee, &games)?;
        if self.moves.is_empty() && referee.moves(start, self.mover(0))?.is_empty() {
            return Ok("The first player had no legal move, so the game was over at once.".into());
        }
        let Some(slip) = (0..self.moves.len()).find(|&index| winners[index] != winners[index + 1])
        else {
            return Ok(match winners[0] {
                Some(winner) if winner == self.human => "You could win from the start, and you never let it go. One game proves nothing, though: type why for a strategy against every reply.",
                Some(_) => "You made no slip: against perfect play, the start was already lost.",
                None => "You made no slip: with best play, this game is a draw.",
            }
            .into());
        };
        let better = referee.moves_with_result(&games[slip], self.human, winners[slip])?;
        Ok(format!(
            "The {} was let go at move {}, from {}, where you played: {}. It was still there with: {}.",
            if winners[slip].is_some() {
                "win"
            } else {
                "draw"
            },
            slip + 1,
            games[slip].state(referee.solver())?,
            self.moves[slip].text,
            list(better.iter().take(MOST_LISTED).map(|made| &made.text), "or")
        ))
    }
}

/// Where the game of a lesson stands.
#[derive(Clone, Debug, serde::Serialize)]
pub struct LessonState(Json);
