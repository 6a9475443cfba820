//! What has happened in a lesson.

use upstar_game::{Game, Referee, Result, Successor};
use upstar_value::Player;

use crate::classroom::{Move, Person, Solution, Story};
use crate::{judge, view};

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
    pub(super) moves: Vec<Played>,
    /// Every move, prediction, hint and undoing, in order.
    pub(super) events: Vec<Event>,
    pub(super) is_over: bool,
}

/// A move that stands.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub(super) player: Player,
    /// In its ruleset's words, by which it is found again.
    pub(super) text: String,
    /// In the pupil's words.
    pub(super) words: String,
    /// The heaps that it leaves, if the position is no more than that.
    numbers: Option<Vec<u64>>,
    /// Whose turn it then is.
    to_move: Player,
}

/// Something that was done, and when.
#[derive(Clone, Debug)]
pub(super) struct Event {
    pub(super) action: Action,
    /// The number of moves that stood before it.
    pub(super) after_moves: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Move { player: Player, text: String },
    Prediction(String),
    Hint,
    Explanation,
    Undo,
}

/// The first move that changes who wins with best play, counted from 0. `winners` has the winner at
/// the start and after each move.
pub(super) fn first_slip(winners: &[Option<Player>]) -> Option<usize> {
    winners.windows(2).position(|pair| pair[0] != pair[1])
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
    pub(super) fn mover_after(&self, move_count: usize) -> Player {
        let last = self.moves[..move_count].last();
        last.map_or(self.first, |last| last.to_move)
    }

    /// Whose turn it is now.
    pub(super) fn mover(&self) -> Player {
        self.mover_after(self.moves.len())
    }

    /// The start, and the position after each move.
    pub(super) fn positions(&self, referee: &mut Referee, start: &Game) -> Result<Vec<Game>> {
        let mut games = vec![start.clone()];
        for (index, played) in self.moves.iter().enumerate() {
            let before = &games[index];
            let mut moves = referee.moves(before, played.player)?.into_iter();
            let made = moves.find(|made| made.text == played.text);
            games.push(made.map_or_else(|| before.clone(), |made| made.next));
        }
        Ok(games)
    }

    /// The position after all the moves.
    pub(super) fn position(&self, referee: &mut Referee, start: &Game) -> Result<Game> {
        let mut games = self.positions(referee, start)?;
        Ok(games.swap_remove(self.moves.len()))
    }

    /// Who wins with best play from each of the [positions](Lesson::positions).
    pub(super) fn winners(
        &self,
        referee: &mut Referee,
        games: &[Game],
    ) -> Result<Vec<Option<Player>>> {
        let winner = |(index, game)| judge::winner(referee, game, self.mover_after(index));
        games.iter().enumerate().map(winner).collect()
    }

    pub(super) fn note(&mut self, action: Action) {
        let after_moves = self.moves.len();
        self.events.push(Event {
            action,
            after_moves,
        });
    }

    /// Makes a move from `game`, which is the present position.
    pub(super) fn make(&mut self, game: &Game, made: &Successor) {
        let player = self.mover();
        let words = view::move_words(game, made);
        let text = words.clone();
        self.note(Action::Move { player, text });
        self.moves.push(Played {
            player,
            text: made.text.clone(),
            words,
            numbers: view::numbers(&made.next),
            to_move: made.to_move,
        });
    }

    /// The player who starts and the other, as a classroom calls them.
    fn people(&self) -> [Person; 2] {
        if self.has_friend {
            [Person::Friend(1), Person::Friend(2)]
        } else if self.first == self.human {
            [Person::You, Person::Computer]
        } else {
            [Person::Computer, Person::You]
        }
    }

    /// The game so far, if it is a classroom's.
    pub(super) fn story(&self, start: &Game) -> Option<Story> {
        self.story_of(Solution::of(start)?)
    }

    /// The game so far, if these are its rules.
    pub fn story_of(&self, solution: Solution) -> Option<Story> {
        let mut moves: Vec<Move> = Vec::new();
        for played in &self.moves {
            let before = moves
                .last()
                .map_or(&solution.setup().start, |last| &last.after);
            moves.push(Move::between(before, played.numbers.clone()?)?);
        }
        Some(Story {
            solution,
            people: self.people(),
            moves,
        })
    }

    /// The pupil's words for the move that was last made at this point, and has been taken back.
    pub(super) fn undone_move(&self) -> Option<&str> {
        self.events
            .iter()
            .rev()
            .find_map(|event| match &event.action {
                Action::Move { text, .. } if event.after_moves == self.moves.len() => Some(&**text),
                _ => None,
            })
    }
}
