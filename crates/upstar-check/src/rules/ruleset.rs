//! What a ruleset must say, and how rulesets of different types are held side by side.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::code::Code;
use super::compound::Compound;
use super::file::HeapFile;
use super::heap_game::HeapGame;
use super::locality::Locality;
use super::naming::Naming;
use super::regions::Image;
use super::scoring::CumulativeSubtraction;
use crate::budget::{ALLOCATION, entry_bytes};
use crate::fault::{Result, within_limit};
use crate::{Meter, Side};

/// The text of a legal position, as its ruleset prints it. Only this crate's rulesets make one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(Arc<str>);

/// The positions that one move leaves, sorted as text.
pub type Move = Vec<Position>;

/// A move of a game that has a score.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove {
    /// What it leaves.
    pub parts: Move,
    /// What it scores for the mover.
    pub points: i64,
}

impl Position {
    /// The bytes are borrowed from the meter.
    pub(super) fn of(position: &impl Display, meter: &Meter) -> Result<Position> {
        let position = Position(position.to_string().into());
        meter.borrow(position.bytes())?;
        meter.spend(position.text().len())?;
        Ok(position)
    }

    /// As a certificate spells it.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// What it takes in a list or a table.
    pub(crate) fn bytes(&self) -> usize {
        entry_bytes::<Position>() + ALLOCATION + self.0.len()
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Takes a move generator's moves one at a time, so that the budget can stop it at any of them.
pub struct Moves<'a, P> {
    pub(super) meter: &'a Meter<'a>,
    visit: &'a mut Visit<'a, P>,
    count: usize,
}

type Visit<'a, P> = dyn FnMut(i64, &mut dyn Iterator<Item = P>) -> Result<()> + 'a;

impl<'a, P> Moves<'a, P> {
    pub(super) fn new(meter: &'a Meter<'a>, visit: &'a mut Visit<'a, P>) -> Self {
        Moves {
            meter,
            visit,
            count: 0,
        }
    }

    /// A move that leaves one position.
    pub(super) fn push(&mut self, next: P) -> Result<()> {
        self.push_sum([next])
    }

    /// A move that leaves any number of independent positions.
    pub(super) fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) -> Result<()> {
        self.push_scored(0, parts)
    }

    /// The same, if it scores some points for the mover.
    pub(super) fn push_scored(
        &mut self,
        points: i64,
        parts: impl IntoIterator<Item = P>,
    ) -> Result<()> {
        self.count += 1;
        (self.visit)(points, &mut parts.into_iter())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }
}

/// Moves are listed only where every number is less than this.
const NUMBER_BOUND: u64 = 1 << 24;

pub(super) fn require_listable(numbers: &[u64]) -> Result<()> {
    within_limit(
        numbers.iter().all(|&number| number < NUMBER_BOUND),
        "outside a table of heaps, a number in a position is less than 2^24",
    )
}

/// What the checker must know of a ruleset besides its positions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// It is won by reaching a goal, and not by moving last.
    pub(crate) has_goal: bool,
    /// It is Hex, and so has virtual connections.
    pub(crate) is_hex: bool,
    /// It is played for a score.
    pub(crate) has_score: bool,
    /// It has no negative, and is no part of a sum.
    pub(crate) stands_alone: bool,
    /// A move may leave several positions.
    pub(crate) leaves_sums: bool,
    /// A position may come back, as it may wherever the user wrote the moves.
    pub(crate) may_repeat: bool,
    /// The user wrote its arithmetic, which may divide by zero or overflow.
    pub(crate) may_fail: bool,
}

/// A number of a graph that is defined by a game which starts on that graph.
#[derive(PartialEq, Eq)]
pub(crate) enum GraphNumber {
    /// The length of the domination game.
    Domination { graph: String },
    /// The least number of colours with which Left wins by starting. This game has `colours`.
    Chromatic { graph: String, colours: usize },
}

/// The plain twin of one of the engine's rulesets.
pub(super) trait Ruleset {
    /// It prints as a text that reads back.
    type Position: Display;

    /// The most bytes that a position takes for each byte of its text.
    const BYTES_PER_BYTE: usize = 24;

    /// Reads the whole text as a legal position.
    fn read(&self, text: &str) -> Result<Self::Position>;

    /// Any test of a position that takes more work than reading its text. Play keeps it true.
    fn vet(&self, _position: &Self::Position, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Pushes each of a player's moves, in any order. Repeats do no harm.
    fn moves(
        &self,
        position: &Self::Position,
        side: Side,
        moves: &mut Moves<Self::Position>,
    ) -> Result<()>;

    /// Positions whose sum plays exactly as this one does.
    fn parts(&self, position: Self::Position) -> Vec<Self::Position> {
        vec![position]
    }

    /// Whether it has [`Ruleset::finer_parts`] of its own.
    fn has_finer_parts(&self) -> bool {
        false
    }

    /// The same, for a certificate that asks for them by name. What [`Ruleset::parts`] gives cannot
    /// change, since earlier certificates count on it.
    fn finer_parts(&self, position: Self::Position) -> Vec<Self::Position> {
        self.parts(position)
    }

    /// Other positions with the same game tree, or with that of the negative.
    fn images(&self, _position: &Self::Position) -> Vec<Image<Self::Position>> {
        Vec::new()
    }

    /// True only if whoever moves second wins under normal play, by answering each move with its
    /// image.
    fn has_mirror_strategy(&self, _position: &Self::Position) -> bool {
        false
    }

    /// If boards have bands, the player whose moves alone cross from row to row. Only the other's
    /// cross from column to column.
    fn cutter_of_rows(&self) -> Option<Side> {
        None
    }

    /// What is left of a position that is cut after each of these lines. Their sum must be the game
    /// with some of the cutter's moves forbidden, and none of the opponent's.
    fn bands(
        &self,
        _position: &Self::Position,
        _between_rows: bool,
        _cuts: &[usize],
    ) -> Result<Vec<Self::Position>> {
        Ok(Vec::new())
    }

    /// In a game that has a goal, who has won if it is `stuck`'s turn and there is no move.
    fn final_winner(
        &self,
        _position: &Self::Position,
        _stuck: Side,
        _meter: &Meter,
    ) -> Result<Option<Side>> {
        Ok(None)
    }

    /// What it adds to Left's score less Right's, if play ends because `stuck` has no move.
    fn final_points(
        &self,
        _position: &Self::Position,
        _stuck: Side,
        _meter: &Meter,
    ) -> Result<i64> {
        Ok(0)
    }

    /// A bound below what a player scores here less the opponent, however both play.
    fn least_margin(&self, _position: &Self::Position, _side: Side) -> Option<i64> {
        None
    }

    /// The number of a graph that it helps to define, if there is one.
    fn graph_number(&self, _position: &Self::Position) -> Option<GraphNumber> {
        None
    }

    /// True only if the players have the same moves, here and after any play.
    fn is_impartial(&self, position: &Self::Position) -> bool;

    /// The position as it is typed in the calculator.
    fn expression(&self, position: &Self::Position, naming: &mut Naming) -> Result<String>;

    fn features(&self) -> Features {
        Features::default()
    }

    /// Its code, if it is an impartial game of one heap.
    fn code(&self) -> Option<&Code> {
        None
    }

    /// Itself, if it is a game of one heap with a code for each player.
    fn heap_game(&self) -> Option<&HeapGame> {
        None
    }

    /// How far its moves reach, if there is a bound.
    fn locality(&self) -> Option<Locality> {
        None
    }

    /// Itself, if it is a rule file for impartial heaps of one number.
    fn heap_file(&self) -> Option<&HeapFile> {
        None
    }

    /// Itself, if it is made of other rulesets.
    fn compound(&self) -> Option<&Compound> {
        None
    }

    /// Itself, if it is that game.
    fn cumulative_subtraction(&self) -> Option<&CumulativeSubtraction> {
        None
    }
}

/// A [`Ruleset`] whose positions are held as their texts. Each use reads the text again, so nothing
/// is ever done with a position that its reader would refuse.
pub(super) trait AnyRuleset {
    fn read(&self, text: &str, meter: &Meter) -> Result<Position>;
    fn moves(&self, text: &str, side: Side, meter: &Meter) -> Result<Vec<Move>>;
    fn parts(&self, text: &str, meter: &Meter) -> Result<Vec<Position>>;
    fn has_finer_parts(&self) -> bool;
    fn finer_parts(&self, text: &str, meter: &Meter) -> Result<Vec<Position>>;
    fn images(&self, text: &str, meter: &Meter) -> Result<Vec<Image<Position>>>;
    fn has_mirror_strategy(&self, text: &str, meter: &Meter) -> Result<bool>;
    fn cutter_of_rows(&self) -> Option<Side>;
    fn bands(
        &self,
        text: &str,
        between_rows: bool,
        cuts: &[usize],
        meter: &Meter,
    ) -> Result<Vec<Position>>;
    fn scored_moves(&self, text: &str, side: Side, meter: &Meter) -> Result<Vec<ScoredMove>>;
    fn final_winner(&self, text: &str, stuck: Side, meter: &Meter) -> Result<Option<Side>>;
    fn final_points(&self, text: &str, stuck: Side, meter: &Meter) -> Result<i64>;
    fn least_margin(&self, text: &str, side: Side, meter: &Meter) -> Result<Option<i64>>;
    fn graph_number(&self, text: &str, meter: &Meter) -> Result<Option<GraphNumber>>;
    fn is_impartial(&self, text: &str, meter: &Meter) -> Result<bool>;
    fn expression(&self, text: &str, naming: &mut Naming) -> Result<String>;
    fn features(&self) -> Features;
    fn code(&self) -> Option<&Code>;
    fn heap_game(&self) -> Option<&HeapGame>;
    fn locality(&self) -> Option<Locality>;
    fn heap_file(&self) -> Option<&HeapFile>;
    fn compound(&self) -> Option<&Compound>;
    fn cumulative_subtraction(&self) -> Option<&CumulativeSubtraction>;
}

/// The ruleset that some words name, or nothing if they name none of one family.
pub(super) type Named = Result<Option<Box<dyn AnyRuleset>>>;

/// A text that fits no budget is refused before it is read.
fn typed<R: Ruleset>(ruleset: &R, text: &str, meter: &Meter) -> Result<R::Position> {
    let _scratch = meter.scratch();
    meter.borrow((text.len() + 1).saturating_mul(R::BYTES_PER_BYTE))?;
    ruleset.read(text)
}

/// What `keep` makes of each of a player's moves, sorted and each once.
fn collect_moves<R: Ruleset, T: Ord>(
    ruleset: &R,
    text: &str,
    side: Side,
    meter: &Meter,
    keep: fn(ScoredMove) -> T,
) -> Result<Vec<T>> {
    let position = typed(ruleset, text, meter)?;
    let mut all = Vec::new();
    let mut visit = |points, parts: &mut dyn Iterator<Item = R::Position>| {
        let mut parts: Move = parts
            .map(|part| Position::of(&part, meter))
            .collect::<Result<_>>()?;
        parts.sort_unstable();
        meter.borrow(entry_bytes::<T>())?;
        all.push(keep(ScoredMove { parts, points }));
        Ok(())
    };
    Ruleset::moves(ruleset, &position, side, &mut Moves::new(meter, &mut visit))?;
    all.sort_unstable();
    all.dedup();
    Ok(all)
}

fn texts(positions: &[impl Display], meter: &Meter) -> Result<Vec<Position>> {
    let text = |position| Position::of(position, meter);
    positions.iter().map(text).collect()
}

impl<R: Ruleset> AnyRuleset for R {
    fn read(&self, text: &str, meter: &Meter) -> Result<Position> {
        let position = typed(self, text, meter)?;
        self.vet(&position, meter)?;
        Position::of(&position, meter)
    }

    fn moves(&self, text: &str, side: Side, meter: &Meter) -> Result<Vec<Move>> {
        collect_moves(self, text, side, meter, |made| made.parts)
    }

    fn scored_moves(&self, text: &str, side: Side, meter: &Meter) -> Result<Vec<ScoredMove>> {
        collect_moves(self, text, side, meter, |made| made)
    }

    fn parts(&self, text: &str, meter: &Meter) -> Result<Vec<Position>> {
        texts(&Ruleset::parts(self, typed(self, text, meter)?), meter)
    }

    fn has_finer_parts(&self) -> bool {
        Ruleset::has_finer_parts(self)
    }

    fn finer_parts(&self, text: &str, meter: &Meter) -> Result<Vec<Position>> {
        texts(
            &Ruleset::finer_parts(self, typed(self, text, meter)?),
            meter,
        )
    }

    fn images(&self, text: &str, meter: &Meter) -> Result<Vec<Image<Position>>> {
        let mut images = Vec::new();
        for Image { position, negates } in Ruleset::images(self, &typed(self, text, meter)?) {
            let position = Position::of(&position, meter)?;
            images.push(Image { position, negates });
        }
        Ok(images)
    }

    fn has_mirror_strategy(&self, text: &str, meter: &Meter) -> Result<bool> {
        Ok(Ruleset::has_mirror_strategy(
            self,
            &typed(self, text, meter)?,
        ))
    }

    fn cutter_of_rows(&self) -> Option<Side> {
        Ruleset::cutter_of_rows(self)
    }

    fn bands(
        &self,
        text: &str,
        between_rows: bool,
        cuts: &[usize],
        meter: &Meter,
    ) -> Result<Vec<Position>> {
        texts(
            &Ruleset::bands(self, &typed(self, text, meter)?, between_rows, cuts)?,
            meter,
        )
    }

    fn final_winner(&self, text: &str, stuck: Side, meter: &Meter) -> Result<Option<Side>> {
        Ruleset::final_winner(self, &typed(self, text, meter)?, stuck, meter)
    }

    fn final_points(&self, text: &str, stuck: Side, meter: &Meter) -> Result<i64> {
        Ruleset::final_points(self, &typed(self, text, meter)?, stuck, meter)
    }

    fn least_margin(&self, text: &str, side: Side, meter: &Meter) -> Result<Option<i64>> {
        Ok(Ruleset::least_margin(
            self,
            &typed(self, text, meter)?,
            side,
        ))
    }

    fn graph_number(&self, text: &str, meter: &Meter) -> Result<Option<GraphNumber>> {
        Ok(Ruleset::graph_number(self, &typed(self, text, meter)?))
    }

    fn is_impartial(&self, text: &str, meter: &Meter) -> Result<bool> {
        Ok(Ruleset::is_impartial(self, &typed(self, text, meter)?))
    }

    fn expression(&self, text: &str, naming: &mut Naming) -> Result<String> {
        Ruleset::expression(self, &typed(self, text, naming.meter)?, naming)
    }

    fn features(&self) -> Features {
        Ruleset::features(self)
    }

    fn code(&self) -> Option<&Code> {
        Ruleset::code(self)
    }

    fn heap_game(&self) -> Option<&HeapGame> {
        Ruleset::heap_game(self)
    }

    fn locality(&self) -> Option<Locality> {
        Ruleset::locality(self)
    }

    fn heap_file(&self) -> Option<&HeapFile> {
        Ruleset::heap_file(self)
    }

    fn compound(&self) -> Option<&Compound> {
        Ruleset::compound(self)
    }

    fn cumulative_subtraction(&self) -> Option<&CumulativeSubtraction> {
        Ruleset::cumulative_subtraction(self)
    }
}
