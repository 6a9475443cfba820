//! Dawson's pawns.

use upstar_value::Player;

use crate::grid::{
    self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones,
};
use crate::{
    Argument, Arguments, Board, Cell, Content, Entry, Flow, Host, Letters, Mark, Move, Refusal,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "dawson_pawns",
        signatures: &[&["rows", "compulsory?"]],
        rules: "Chess pawns on three ranks, in rows of the given numbers of files with an empty file between, or on a board. \
                Left's (x) start on rank 1 and Right's (o) on rank 3. A pawn steps forward or captures diagonally, and stays \
                on the far rank. With compulsory=true a player who can capture anywhere must, and the rows do not add.",
        source: "Dawson, Caissa's Wild Roses, 1935",
        example: ["dawson_pawns([3, 1], compulsory=true)", "*"],
        build: |arguments| {
            grid::setup(
                Pawns {
                    is_compulsory: arguments.flag(1, "compulsory")?,
                },
                ranks(arguments)?,
            )
        },
    }
}

fn ranks(arguments: Arguments) -> Result<Board, Refusal> {
    if let Argument::Text(_) = arguments.0[0] {
        return Board::from_arguments(Arguments(&arguments.0[..1]), Letters::STONES);
    }
    let rows = arguments.list(0, "the rows")?;
    let files = rows.iter().fold(0u64, |files, row| {
        files.saturating_add(*row).saturating_add(1)
    });
    let (mut board, mut column) = (
        Board::empty(3, files.saturating_sub(1), Letters::STONES)?,
        0,
    );
    for row in rows {
        let file = [
            Content::Piece(Player::Left),
            Content::Empty,
            Content::Piece(Player::Right),
        ];
        // No pawn can enter a file that has none, so a gap is as good as blocked.
        for file in std::iter::repeat_n(file, row as usize)
            .chain([[Content::Blocked; 3]])
            .take(board.columns().saturating_sub(column))
        {
            (0..3).for_each(|row| board.set(Cell { row, column }, file[row]));
            column += 1;
        }
    }
    Ok(board)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pawns {
    is_compulsory: bool,
}

/// A step, then the two captures.
#[inline(always)]
fn ways(player: Player) -> [Direction; 3] {
    use Direction::*;
    player.pick([South, SouthWest, SouthEast], [North, NorthWest, NorthEast])
}

impl GridRules for Pawns {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 2];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::King
    }

    #[inline(always)]
    fn is_indivisible(&self) -> bool {
        self.is_compulsory
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy, ways) = (
            stones.pieces(player),
            stones.pieces(player.opponent()),
            ways(player),
        );
        let captures = [ways[1], ways[2]].map(|way| grid.step(own, way) & enemy);
        let must_capture = self.is_compulsory && !(captures[0] | captures[1]).is_empty();
        let steps = if must_capture {
            G::Set::EMPTY
        } else {
            grid.step(own, ways[0]) & stones.empty()
        };
        for (way, landings) in ways.into_iter().zip([steps, captures[0], captures[1]]) {
            for to in landings.singles() {
                let from = grid.step(to, way.opposite());
                visit(
                    [from, to],
                    stones
                        .with(from, Content::Empty)
                        .with(to, Content::Piece(player)),
                )?;
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: Locator) -> Move {
        let verb = if at.cell(from).column == at.cell(to).column {
            "steps to"
        } else {
            "takes"
        };
        at.made(
            format!("{} {verb} {}", at.cell(from), at.cell(to)),
            &[(from, Mark::From), (to, Mark::To(Content::Piece(player)))],
        )
    }

    /// A square that neither player's pawns can ever reach or leave is out of play.
    #[inline]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let (mut reached, mut before) = (
            Player::BOTH.map(|player| stones.pieces(player)),
            [G::Set::EMPTY; 2],
        );
        while reached != before {
            before = reached;
            reached = Player::BOTH.map(|player| {
                let [step, west, east] =
                    ways(player).map(|way| grid.step(before[player as usize], way));
                before[player as usize]
                    | (step & stones.live())
                    | ((west | east) & before[player.opponent() as usize])
            });
        }
        let live = reached[0] | reached[1];
        match self.is_compulsory {
            true => visit(stones.map(|set| set & live)),
            false => grid.pieces(live, live, self.reach(), |piece| {
                visit(stones.map(|set| set & piece))
            }),
        }
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.transposed && image.upside_down == image.swapped)
            .then(|| Sign::negates_if(image.swapped))
    }
}
