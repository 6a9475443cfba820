//! Kōnane.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "konane",
        genre: Genre::Grid,
        signatures: &[&["board"], &["rows", "columns"]],
        rules: "Jump one of your stones over an enemy stone next to it, onto an empty square, and \
                remove that stone. You may jump on in the same straight line. Left has x, Right \
                has o. With rows and columns the board starts full and chequered, with x on a1: \
                Left lifts any x, then Right lifts an o next to it, and then jumping begins.",
        source: "traditional in Hawaii; Ernst, Playing Konane mathematically, 1995",
        example: ["konane(\"xo.o.\")", "1"],
        sample: &[Sample::Board {
            most_rows: 4,
            squares: 16,
            mix: "xxxooo....#",
        }],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "\"xo.o.|.x.ox\"",
    controls: &[Control::Board(BoardControl {
        keeps_size: true,
        ..BoardControl::STONES
    })],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let mut board = Board::from_arguments(arguments, Letters::STONES)?;
    let has_opening = arguments.count() == 2;
    if has_opening {
        for cell in board.cells() {
            let owner = Player::BOTH[(cell.row + cell.column) % 2];
            board.set(cell, Content::Piece(owner));
        }
    }
    let setup = grid::setup(Konane { has_opening }, board)?;
    Ok(if has_opening {
        setup.under("konane opening", None)
    } else {
        setup
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Konane {
    /// Every move adds an empty square and a board never splits, so their number tells the stage.
    has_opening: bool,
}

/// The stones that `player` may lift while fewer than two squares are empty.
fn liftable<G: Grid>(grid: &G, stones: Pair<G::Set>, player: Player) -> G::Set {
    let own = stones.pieces(player);
    match player {
        Player::Left if stones.empty().is_empty() => own,
        Player::Left => G::Set::EMPTY,
        Player::Right => own & grid.around(stones.empty(), Adjacency::Orthogonal),
    }
}

impl GridRules for Konane {
    type Stones<S: Bits> = Pair<S>;
    /// From, to, and the stones that are removed. In the opening the first two are empty.
    type Move<S: Bits> = [S; 3];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Partizan);

    fn identity(&self) -> RulesId {
        RulesId::new("konane").flag(self.has_opening)
    }

    #[inline]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let own = stones.pieces(player);
        let enemy = stones.pieces(player.opponent());
        let empty = stones.empty();
        if self.has_opening && empty.count() < 2 {
            for stone in liftable(grid, stones, player).singles() {
                let made = [G::Set::EMPTY, G::Set::EMPTY, stone];
                visit(made, stones.with(stone, Content::Empty))?;
            }
            return Flow::Continue(());
        }
        for &direction in self.adjacency().directions() {
            let back = |set| grid.step(set, direction.opposite());
            let takeoffs = back(back(empty) & enemy);
            for from in (own & takeoffs).singles() {
                let mut to = from;
                let mut taken = G::Set::EMPTY;
                while to.meets(takeoffs) {
                    let over = grid.step(to, direction);
                    to = grid.step(over, direction);
                    taken = taken | over;
                    let path = from ^ to;
                    let next = Pair::new(player, own ^ path, enemy ^ taken, empty ^ path ^ taken);
                    visit([from, to, taken], next)?;
                }
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to, taken]: [S; 3], player: Player, at: &Locator) -> Move {
        let text = if from.is_empty() {
            format!("lift {}", at.cell(taken))
        } else {
            format!("{} jumps to {}", at.cell(from), at.cell(to))
        };
        let marks = [
            (from, Mark::From),
            (taken, Mark::Take),
            (to, Mark::To(Content::Piece(player))),
        ];
        at.marking(text, &marks)
    }

    /// In the opening the players have different moves, so the colours cannot be exchanged.
    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        let is_symmetry = !(transform.swapped && self.has_opening);
        is_symmetry.then_some(Sign::negates_if(transform.swapped))
    }

    fn plays_in_one_cell(&self) -> bool {
        self.has_opening
    }

    /// No square ever goes out of play. But without stones of both colours there is no jump.
    #[inline]
    fn split<G: Grid>(&self, _: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let has_stones = |player| !stones.pieces(player).is_empty();
        if self.has_opening || (has_stones(Player::Left) && has_stones(Player::Right)) {
            visit(stones);
        }
    }
}

impl GridMoveOrder for Konane {}
impl<G: Grid> Bounds for OnGrid<Konane, G> {}
impl<G: Grid> Theorems for OnGrid<Konane, G> {}
impl<G: Grid> Vetting for OnGrid<Konane, G> {}
