//! The built-in games on a board that are won by moving last.

use super::board::{Board, Shape, Square};
use super::locality::{Ground, Locality, RulesName};
use super::naming::Naming;
use super::regions::{Image, Regions, Symmetry, bands, images};
use super::ruleset::{Features, Moves, Ruleset};
use crate::fault::Result;
use crate::{Meter, Side};

/// Empty and blocked squares, and each player's pieces.
pub(super) const STONES: &str = ".#xo";

pub(super) type Generator = fn(&Board, Side, &mut Moves<Board>) -> Result<()>;

/// The boards that a move generator leaves, in its own order and with no limit.
pub fn listed(generator: Generator, board: &Board, side: Side) -> Vec<Board> {
    let mut boards = Vec::new();
    let mut visit = |_points, left: &mut dyn Iterator<Item = Board>| {
        boards.extend(left);
        Ok(())
    };
    let meter = Meter::unlimited();
    let mut moves = Moves::new(&meter, &mut visit);
    generator(board, side, &mut moves).expect("nothing stops an unlimited meter");
    boards
}

/// Spells a board for the calculator, given the name of the game there.
pub(super) type Spelling = fn(&str, &Board) -> String;

/// A row of a table of games.
#[derive(Clone, Copy)]
pub(super) struct BoardGame {
    /// Its name in a certificate. The first word is its name in the calculator.
    pub(super) name: &'static str,
    pub(super) letters: &'static str,
    moves: Generator,
    regions: Option<Regions<'static>>,
    finer_parts: Option<fn(Board) -> Vec<Board>>,
    symmetries: &'static [Symmetry],
    has_bands: bool,
    is_loopy: bool,
    has_mirror_strategy: fn(&Board) -> bool,
    /// Whether a move concerns only two squares side by side.
    is_local: bool,
    require_legal: fn(&Board) -> Result<()>,
    is_impartial: fn(&Board) -> bool,
    spelling: Spelling,
}

impl BoardGame {
    /// A partizan game in which play must end, and in which any board of these letters is legal, is
    /// one position, and is typed as `name("text")`. Most methods below claim something more.
    pub(super) const fn new(name: &'static str, letters: &'static str, moves: Generator) -> Self {
        BoardGame {
            name,
            letters,
            moves,
            regions: None,
            finer_parts: None,
            symmetries: &[],
            has_bands: false,
            is_loopy: false,
            has_mirror_strategy: |_| false,
            is_local: false,
            require_legal: |_| Ok(()),
            is_impartial: |_| false,
            spelling: |name, board| format!("{name}(\"{board}\")"),
        }
    }

    /// Regions that these steps do not join, past blocked squares, are independent.
    pub(super) const fn directed_regions(self, steps: &'static [Square]) -> Self {
        let regions = Regions {
            steps,
            dead: "#",
            is_symmetric: false,
        };
        BoardGame {
            regions: Some(regions),
            ..self
        }
    }

    /// Regions that these steps do not join, past squares with the letters in `dead`, are
    /// independent. Each plays as its reflections do.
    pub(super) const fn symmetric_regions(
        self,
        steps: &'static [Square],
        dead: &'static str,
    ) -> Self {
        let regions = Regions {
            steps,
            dead,
            is_symmetric: true,
        };
        BoardGame {
            regions: Some(regions),
            ..self
        }
    }

    /// A board plays as the sum of these parts.
    pub(super) const fn finer_parts(self, parts: fn(Board) -> Vec<Board>) -> Self {
        BoardGame {
            finer_parts: Some(parts),
            ..self
        }
    }

    /// These are symmetries of every board, as its reflections are.
    pub(super) const fn symmetries(self, symmetries: &'static [Symmetry]) -> Self {
        BoardGame { symmetries, ..self }
    }

    /// A move covers empty squares, and is legal whenever they are empty. Left's lie in one column,
    /// and Right's in one row. So a cut between rows only forbids some of Left's moves, and one
    /// between columns some of Right's.
    pub(super) const fn with_bands(self) -> Self {
        BoardGame {
            has_bands: true,
            ..self
        }
    }

    /// On a board that passes this test, whoever moves second can always answer a move with its
    /// image.
    pub(super) const fn mirror_strategy_if(self, has_mirror_strategy: fn(&Board) -> bool) -> Self {
        BoardGame {
            has_mirror_strategy,
            ..self
        }
    }

    /// A move reads and changes only two squares that are side by side. Every board is legal, and
    /// the dead letters of its regions are no different from the edge.
    pub(super) const fn local(self) -> Self {
        BoardGame {
            is_local: true,
            ..self
        }
    }

    /// A position may come back.
    pub(super) const fn loopy(self) -> Self {
        BoardGame {
            is_loopy: true,
            ..self
        }
    }

    /// Refuses a board of the right letters that is no position of the game.
    pub(super) const fn legal_if(self, require_legal: fn(&Board) -> Result<()>) -> Self {
        BoardGame {
            require_legal,
            ..self
        }
    }

    /// The players always have the same moves.
    pub(super) const fn impartial(self) -> Self {
        self.impartial_if(|_| true)
    }

    /// The players have the same moves on a board that passes this test, and after any play.
    pub(super) const fn impartial_if(self, is_impartial: fn(&Board) -> bool) -> Self {
        BoardGame {
            is_impartial,
            ..self
        }
    }

    /// The calculator takes an empty board as its rows and columns.
    pub(super) const fn spelled_by_size(self) -> Self {
        self.spelled(|name, board| format!("{name}({})", size_or_text(board)))
    }

    pub(super) const fn spelled(self, spelling: Spelling) -> Self {
        BoardGame { spelling, ..self }
    }
}

/// The arguments for a ruleset that takes an empty board by its size.
pub(super) fn size_or_text(board: &Board) -> String {
    if board.area() > 0 && board.squares('.').len() == board.area() {
        format!("{}, {}", board.rows(), board.columns())
    } else {
        format!("\"{board}\"")
    }
}

impl Ruleset for BoardGame {
    type Position = Board;

    fn read(&self, text: &str) -> Result<Board> {
        Board::parse(text, self.letters, Shape::Rectangle)
    }

    fn vet(&self, board: &Board, _: &Meter) -> Result<()> {
        (self.require_legal)(board)
    }

    fn moves(&self, board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
        (self.moves)(board, side, moves)
    }

    fn parts(&self, board: Board) -> Vec<Board> {
        match self.regions {
            Some(regions) => regions.of(&board),
            None => vec![board],
        }
    }

    fn has_finer_parts(&self) -> bool {
        self.finer_parts.is_some()
    }

    fn finer_parts(&self, board: Board) -> Vec<Board> {
        match self.finer_parts {
            Some(parts) => parts(board),
            None => self.parts(board),
        }
    }

    fn images(&self, board: &Board) -> Vec<Image<Board>> {
        images(board, self.symmetries)
    }

    fn has_mirror_strategy(&self, board: &Board) -> bool {
        (self.has_mirror_strategy)(board)
    }

    fn cutter_of_rows(&self) -> Option<Side> {
        self.has_bands.then_some(Side::Left)
    }

    fn bands(&self, board: &Board, between_rows: bool, cuts: &[usize]) -> Result<Vec<Board>> {
        bands(board, between_rows, cuts)
    }

    fn is_impartial(&self, board: &Board) -> bool {
        (self.is_impartial)(board)
    }

    fn features(&self) -> Features {
        Features {
            may_repeat: self.is_loopy,
            ..Features::default()
        }
    }

    fn locality(&self) -> Option<Locality> {
        let regions = self.regions.filter(|_| self.is_local)?;
        Some(Locality {
            reach: 1,
            ground: Ground::Board {
                dead: regions.dead.into(),
            },
            name: RulesName::BuiltIn(self.name),
        })
    }

    fn expression(&self, board: &Board, _: &mut Naming) -> Result<String> {
        let name = self.name.split(' ').next().unwrap_or(self.name);
        Ok((self.spelling)(name, board))
    }
}
