//! Every ruleset by its name, with positions as text: a board, a graph, or numbers with spaces between.

use super::board::{Board, Square};
use super::file::File;
use super::graphs::{self, Graph};
use super::grids::{self, BISHOP, ROOK};
use super::heaps::Code;
use super::{goals, strips, tuples};
use crate::Side;

/// A number in a position is less than this, so that listing its moves ends.
const NUMBER_BOUND: u64 = 1 << 24;

/// The most characters in a board.
const MOST_SQUARES: usize = 1 << 14;

type Moves = Box<dyn Fn(&str, Side) -> Option<Vec<Vec<String>>>>;
type Parts = Box<dyn Fn(&str) -> Option<Vec<String>>>;
type Goal = Box<dyn Fn(&Board, Side) -> bool>;

/// A ruleset.
pub struct Rules {
    moves: Moves,
    parts: Parts,
    /// In a game that is won by reaching a goal, whether a player has.
    pub goal: Option<Goal>,
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn spelled<T: ToString>(numbers: &[T]) -> String {
    numbers.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}

fn board(text: &str) -> Option<Board> {
    let is_sound = text.len() <= MOST_SQUARES
        && text.bytes().all(|byte| matches!(byte, b'.' | b'#' | b'x' | b'o' | b'e' | b's' | b'z' | b'|'));
    is_sound.then(|| Board::read(text))
}

impl Rules {
    fn new(moves: impl Fn(&str, Side) -> Option<Vec<Vec<String>>> + 'static) -> Rules {
        Rules { moves: Box::new(moves), parts: Box::new(|position| Some(vec![position.into()])), goal: None }
    }

    fn on_boards(moves: impl Fn(&Board, Side) -> Vec<Board> + 'static) -> Rules {
        Rules::new(move |text, side| {
            Some(moves(&board(text)?, side).iter().map(|next| vec![next.text()]).collect())
        })
    }

    /// For rules in which a move stays within one region, and that may not care about reflections.
    fn by_regions(self, steps: &[Square], dead: &'static [char], is_symmetric: bool) -> Rules {
        let (steps, standard) = (steps.to_vec(), move |region: Board| {
            if is_symmetric { region.least_reflection() } else { region }.text()
        });
        Rules {
            parts: Box::new(move |text| {
                Some(board(text)?.regions(&steps, dead).into_iter().map(standard).collect())
            }),
            ..self
        }
    }

    /// For rules under which not every text is a legal position.
    fn only_where(self, is_legal: fn(&str) -> Option<bool>) -> Rules {
        let parts = self.parts;
        Rules { parts: Box::new(move |text| is_legal(text)?.then(|| parts(text))?), ..self }
    }

    fn on_graphs(moves: impl Fn(&Graph, Side) -> Option<Vec<Graph>> + 'static) -> Rules {
        Rules::new(move |text, side| {
            Some(moves(&Graph::read(text)?, side)?.iter().map(|next| vec![next.to_string()]).collect())
        })
    }

    fn by_components(moves: fn(&Graph, Side) -> Vec<Graph>) -> Rules {
        let parts = |text: &str| Some(Graph::read(text)?.components().iter().map(Graph::to_string).collect());
        Rules { parts: Box::new(parts), ..Rules::on_graphs(move |graph, side| Some(moves(graph, side))) }
    }

    fn on_numbers(moves: impl Fn(&[u64], Side) -> Vec<tuples::Left> + 'static) -> Rules {
        Rules::new(move |text, side| {
            let position = numbers(text)
                .filter(|position: &Vec<u64>| position.iter().all(|&number| number < NUMBER_BOUND))?;
            Some(
                moves(&position, side)
                    .iter()
                    .map(|left| left.iter().map(|position| spelled(position)).collect())
                    .collect(),
            )
        })
    }

    fn on_heaps(left: Code, right: Code) -> Rules {
        Rules::on_numbers(move |position, side| {
            let &[heap] = position else { return Vec::new() };
            let moves = if side == Side::Left { left.moves(heap) } else { right.moves(heap) };
            moves.into_iter().map(|heaps| heaps.into_iter().map(|heap| vec![heap]).collect()).collect()
        })
    }

    fn with_goal(has_won: impl Fn(&Board, Side) -> bool + Copy + 'static) -> Rules {
        Rules {
            goal: Some(Box::new(has_won)),
            ..Rules::on_boards(move |board, side| goals::placements(board, side, &has_won))
        }
    }

    fn from_file(file: File) -> Option<Rules> {
        Some(match &*file.kind {
            "strip" | "grid" => Rules::new(move |text, side| {
                Some(
                    file.board_moves(&board(text)?, side)?
                        .iter()
                        .map(|next| vec![next.to_string()])
                        .collect(),
                )
            }),
            "graph" => Rules::on_graphs(move |graph, side| file.graph_moves(graph, side)),
            "heaps" => Rules::new(move |text, side| {
                let left = |next: &Vec<i64>| {
                    if file.binds_heaps() {
                        vec![spelled(next)]
                    } else {
                        next.chunks(file.heap.len()).map(spelled).collect()
                    }
                };
                Some(file.heap_moves(&numbers(text)?, side)?.iter().map(left).collect())
            }),
            _ => return None,
        })
    }

    /// The rules with this name. For the name `file`, they are in `lines`.
    pub fn named(name: &str, lines: &[String]) -> Option<Rules> {
        let (king, row) = ([ROOK, BISHOP].concat(), [(0, -1), (0, 1)]);
        Some(match name.split_once(' ').unwrap_or((name, "")) {
            ("domineering", "") => Rules::on_boards(grids::domineering).by_regions(&ROOK, &[], true),
            ("cram", "") => Rules::on_boards(grids::cram).by_regions(&ROOK, &[], true),
            ("clobber", "") => Rules::on_boards(grids::clobber).by_regions(&ROOK, &['.'], true),
            ("amazons", "") => Rules::on_boards(grids::amazons).by_regions(&king, &[], true),
            ("fission", "") => Rules::on_boards(grids::fission).by_regions(&ROOK, &[], true),
            ("konane", "") => Rules::on_boards(grids::konane).by_regions(&ROOK, &[], true),
            ("konane", "opening") => Rules::on_boards(grids::konane_opening),
            ("nogo", "") => Rules::on_boards(grids::nogo)
                .by_regions(&ROOK, &[], true)
                .only_where(|text| Some(grids::breathes(&board(text)?))),
            ("toads_frogs", "") => Rules::on_boards(grids::toads_frogs).by_regions(&row, &[], false),
            ("elephants", "") => Rules::on_boards(grids::elephants).by_regions(&row, &[], false),
            ("chomp", "") => Rules::on_boards(grids::chomp),
            ("dawson_pawns", "") => {
                Rules::on_boards(|board, side| grids::pawns(board, side, false)).by_regions(&king, &[], false)
            }
            ("dawson_pawns", "compulsory") => Rules::on_boards(|board, side| grids::pawns(board, side, true)),
            ("ski_jumps", "") => Rules::on_boards(grids::ski_jumps),
            ("push", "") => Rules::on_boards(strips::push).by_regions(&row, &[], false),
            ("shove", "") => Rules::on_boards(strips::shove).by_regions(&row, &[], false),
            ("toppling", "") => Rules::on_boards(strips::toppling).by_regions(&row, &['.'], true),
            ("nimble", "") => Rules::on_boards(strips::nimble).by_regions(&row, &[], false),
            ("turning_turtles", "") => Rules::on_boards(strips::turning_turtles),
            ("mock_turtles", "") => Rules::on_boards(strips::mock_turtles),
            ("ruler", "") => Rules::on_boards(strips::ruler),
            ("cutcake", "") => Rules::on_numbers(tuples::cutcake),
            ("maundy_cake", "") => Rules::on_numbers(tuples::maundy_cake),
            ("fibonacci_nim", "") => Rules::on_numbers(tuples::fibonacci_nim),
            ("wythoff", "") => Rules::on_numbers(tuples::wythoff),
            ("staircase_nim", "") => Rules::on_numbers(tuples::staircase_nim),
            ("moore_nim", most) => most
                .parse()
                .ok()
                .map(|most| Rules::on_numbers(move |heaps, _| tuples::moore_nim(heaps, most)))?,
            ("col", "") => Rules::by_components(graphs::col),
            ("snort", "") => Rules::by_components(graphs::snort),
            ("node_kayles", "") => Rules::by_components(graphs::node_kayles),
            ("arc_kayles", "") => Rules::by_components(graphs::arc_kayles),
            ("hackenbush", "") => Rules::on_graphs(|graph, side| Some(graphs::hackenbush(graph, side)))
                .only_where(|text| Graph::read(text).map(|graph| graph.component(0).edges == graph.edges)),
            ("form", "") => Rules::new(super::braces::moves),
            ("token", edges) => Graph::read(edges).map(|graph| {
                Rules::new(move |at, side| {
                    Some(
                        graphs::token(&graph, at.parse().ok()?, side)
                            .iter()
                            .map(|to| vec![to.to_string()])
                            .collect(),
                    )
                })
            })?,
            ("takes", _) => name
                .split_once(" / ")
                .or(Some((name, name)))
                .and_then(|(left, right)| Some(Rules::on_heaps(Code::read(left)?, Code::read(right)?)))?,
            ("hex", "") => Rules::with_goal(goals::hex),
            ("y", "") => Rules::with_goal(goals::y),
            ("in_a_row", length) => length.parse::<u8>().ok().map(|length| {
                Rules::with_goal(move |board, side| goals::in_a_row(board, side, length.into()))
            })?,
            ("file", "") => Rules::from_file(File::read(lines)?)?,
            ("impartial" | "all_small", inner)
                if name.split(' ').take_while(|word| ["impartial", "all_small"].contains(word)).count()
                    <= 32 =>
            {
                let inner = Rules::named(inner, lines).filter(|inner| inner.goal.is_none())?;
                if name.starts_with("impartial") { inner.impartial() } else { inner.all_small() }
            }
            _ => return None,
        })
    }

    /// Either player has both players' moves.
    fn impartial(self) -> Rules {
        let Rules { moves, parts, .. } = self;
        Rules {
            parts,
            ..Rules::new(move |position, _| {
                Some([moves(position, Side::Left)?, moves(position, Side::Right)?].concat())
            })
        }
    }

    /// A player can move only while the opponent can. What a move leaves stays one position, with ` + ` between its pieces.
    fn all_small(self) -> Rules {
        Rules::new(move |position, side| {
            let pieces: Vec<&str> = position.split(" + ").collect();
            let [own, other] = [side, side.opponent()]
                .map(|side| pieces.iter().map(|piece| self.moves(piece, side)).collect::<Option<Vec<_>>>());
            let is_over = other?.iter().all(Vec::is_empty);
            let after = |index: usize, left: &Vec<String>| {
                let mut all: Vec<&str> = pieces[..index]
                    .iter()
                    .chain(&pieces[index + 1..])
                    .copied()
                    .chain(left.iter().map(String::as_str))
                    .collect();
                all.sort_unstable();
                Vec::from_iter((!all.is_empty()).then(|| all.join(" + ")))
            };
            Some(
                own?.iter()
                    .enumerate()
                    .flat_map(|(index, moves)| moves.iter().map(move |left| after(index, left)))
                    .filter(|_| !is_over)
                    .collect(),
            )
        })
    }

    /// The positions that each of a player's moves leaves. Nothing, if the text is no position of these rules.
    pub fn moves(&self, position: &str, side: Side) -> Option<Vec<Vec<String>>> {
        (self.moves)(position, side)
    }

    /// The same in the order in which a certificate counts them: sorted as text, each once.
    pub fn sorted_moves(&self, position: &str, side: Side) -> Option<Vec<Vec<String>>> {
        let mut moves = self.moves(position, side)?;
        moves.iter_mut().for_each(|left| left.sort_unstable());
        moves.sort_unstable();
        moves.dedup();
        Some(moves)
    }

    /// Positions whose sum plays exactly as that of these does, sorted as text.
    pub fn sorted_parts(&self, positions: &[String]) -> Option<Vec<String>> {
        let mut parts = Vec::new();
        for position in positions {
            parts.append(&mut self.parts(position)?);
        }
        parts.sort_unstable();
        Some(parts)
    }

    /// Positions whose sum plays exactly as this one does. Only certificates use this.
    pub fn parts(&self, position: &str) -> Option<Vec<String>> {
        (self.parts)(position)
    }
}
