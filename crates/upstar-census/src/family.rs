//! Families of positions. A family is cut into strata, and the positions of a stratum are numbered.
//!
//! Those numbers are stored in a census, so the order of a family must never change.

use std::ops::Range;
use std::sync::Arc;

use upstar_rules::graph::Style;
use upstar_rules::{Bitboard, Content, Diagram, Letters};
use upstar_solve::{Position, Solver};
use upstar_value::Lease;

use crate::shapes::{self, MOST_EDGES, Shape, Tree};
use crate::{Error, Failure, List, Ruleset, Setting, legal, unless_fatal};

/// The most positions in one stratum, and the most squares or the largest heap.
const MOST_POSITIONS: u64 = 1 << 48;
const LARGEST: u64 = 1 << 16;

/// Which positions are wanted.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Strips, paths or heaps up to a size.
    Sizes(u64),
    /// All boards with so many rows and columns.
    Board(u64, u64),
    /// Connected shapes up to so many cells.
    Shapes(u64),
    /// Rooted trees up to so many edges.
    Trees(u64),
    /// These.
    List(Arc<List>),
}

/// A family as the user describes it.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its kind.
    pub kind: Kind,
    /// What a square, a vertex or an edge may be, if not the ruleset's usual letters.
    pub letters: Option<String>,
    /// How many positions of the largest size to draw at random, and the seed.
    pub sample: Option<(u64, u64)>,
}

/// What a ruleset is applied to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Board(Letters),
    /// Hackenbush strings and pictures.
    Stalk,
    Graph,
    /// So many numbers.
    Numbers(usize),
}

/// A family of one ruleset.
pub struct Family {
    pub(crate) kind: Kind,
    pub(crate) medium: Medium,
    /// In the order of their codes, so that boards are numbered in the order of their texts.
    pub(crate) letters: Vec<char>,
    pub(crate) sample: Option<(u64, u64)>,
    pub(crate) is_plain: bool,
    /// Some position of the ruleset.
    pub probe: Position,
}

/// The positions of one size, or all of a family that does not go by size.
pub(crate) struct Stratum {
    pub(crate) number: u64,
    pub(crate) count: u64,
    shapes: Vec<Shape>,
    trees: Vec<Tree>,
    _lease: Lease,
}

/// SplitMix64, which is written out because stored samples depend on it.
pub(crate) fn scrambled(seed: u64) -> u64 {
    let mixed = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)]
        .iter()
        .fold(
            seed.wrapping_add(0x9e37_79b9_7f4a_7c15),
            |x, &(shift, factor): &(u32, u64)| (x ^ x >> shift).wrapping_mul(factor),
        );
    mixed ^ mixed >> 31
}

fn diagram(position: &Position) -> Option<&Diagram> {
    position.parts.first()?.diagram.as_deref()
}

/// What a ruleset is applied to, and the position that showed it.
fn medium<E: Error>(solver: &mut Solver, ruleset: Ruleset<E>) -> Result<(Medium, Position), E> {
    for text in [".", "T", "LR", "0-1"] {
        if let Ok(position) = unless_fatal(ruleset(solver, Setting::Text(text)))? {
            match diagram(&position) {
                Some(Diagram::Board(board)) => {
                    return Ok((Medium::Board(board.letters()), position));
                }
                Some(Diagram::Graph(graph)) => {
                    return Ok((
                        if graph.style == Style::Grounded {
                            Medium::Stalk
                        } else {
                            Medium::Graph
                        },
                        position,
                    ));
                }
                _ => {}
            }
        }
    }
    // Rules may fail at 1 and not at other sizes. The sweep will then tell of that.
    for numbers in [&[1][..], &[1, 1], &[0], &[0, 0], &[10], &[10, 10]] {
        if let Ok(position) = unless_fatal(ruleset(solver, Setting::Numbers(numbers)))? {
            return Ok((Medium::Numbers(numbers.len()), position));
        }
    }
    let cause = "this makes no position of a board, a graph or a heap";
    let hint =
        "give a ruleset like clobber, or an expression in p like dawson_pawns(p, compulsory=true)";
    Err(match ruleset(solver, Setting::Text(".")) {
        Err(error) => error.after(cause),
        Ok(_) => Failure::hinted(cause, hint).into(),
    })
}

impl Family {
    /// Settles what the ruleset's positions look like, by trying some. `is_plain` says that it is a
    /// ruleset proper, and not an expression of the user's, which may do anything with a board's text.
    pub fn new<E: Error>(
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        is_plain: bool,
        request: &Request,
    ) -> Result<Family, E> {
        let (medium, probe) = medium(solver, ruleset)?;
        let mut family = Family {
            kind: request.kind.clone(),
            medium,
            letters: Vec::new(),
            sample: request.sample,
            is_plain,
            probe,
        };
        family.check_kind()?;
        if let Kind::List(list) = &request.kind {
            let mut is_position = |text: &str| {
                Ok::<_, E>(unless_fatal(family.position(solver, ruleset, text))?.is_ok())
            };
            family.kind = Kind::List(list.resolved(medium, &mut is_position)?.into());
            return Ok(family);
        }
        let is_toppling =
            unless_fatal(ruleset(solver, Setting::Text("L")))?.is_ok_and(|position| {
                position
                    .parts
                    .first()
                    .and_then(|part| part.origin.as_ref())
                    .is_some_and(|origin| origin.name == "toppling")
            });
        let usual = match (medium, &request.kind) {
            (Medium::Numbers(_), _) => return Ok(family),
            (Medium::Stalk, Kind::Trees(_)) => "G".into(),
            (Medium::Stalk, _) => "LR".into(),
            (Medium::Graph, Kind::Sizes(_))
                if unless_fatal(ruleset(solver, Setting::Text("0:B")))?
                    .is_ok_and(|position| !position.is_impartial()) =>
            {
                ".BR".into()
            }
            (Medium::Graph, _) => ".".into(),
            (Medium::Board(letters), kind) => {
                let (pieces, empty) = (letters.piece_symbols(), letters.symbol(Content::Empty));
                let wall = (pieces.is_empty() && !matches!(kind, Kind::Shapes(_))).then_some('#');
                pieces
                    .into_iter()
                    .chain((!is_toppling).then_some(empty))
                    .chain(wall)
                    .collect::<String>()
            }
        };
        for letter in request
            .letters
            .as_ref()
            .unwrap_or(&usual)
            .chars()
            .filter(|letter| !letter.is_whitespace() && *letter != ',')
        {
            family.letters.push(family.standard(letter).ok_or_else(|| {
                Failure::hinted(
                    format!("{letter:?} is not a letter of this ruleset"),
                    format!("its usual letters are {usual}"),
                )
            })?);
        }
        family.letters.sort_unstable();
        family.letters.dedup();
        if family.letters.is_empty() {
            Err(Failure::input("there are no letters").into())
        } else {
            Ok(family)
        }
    }

    /// One spelling for each letter.
    fn standard(&self, letter: char) -> Option<char> {
        match (self.medium, letter.to_ascii_uppercase()) {
            (Medium::Board(letters), _) => letters
                .read(letter)
                .map(|content| letters.symbol(content))
                .map(|symbol| {
                    if letters
                        .piece_symbols()
                        .iter()
                        .any(|piece| "lh".contains(*piece))
                    {
                        symbol.to_ascii_uppercase()
                    } else {
                        symbol
                    }
                }),
            (Medium::Graph, '.' | '_') => Some('.'),
            (Medium::Graph, 'B' | 'L' | 'X') => Some('B'),
            (Medium::Stalk, 'B' | 'L') => Some('L'),
            (_, 'R') | (Medium::Graph, 'O') => Some('R'),
            (Medium::Stalk, 'G' | 'E') => Some('G'),
            _ => None,
        }
    }

    fn check_kind(&self) -> Result<(), Failure> {
        let (fits, size, most) = match (&self.kind, self.medium) {
            (&Kind::Sizes(size), _) => (
                true,
                size,
                if self.medium == Medium::Numbers(1) {
                    1 << 32
                } else {
                    LARGEST
                },
            ),
            (&Kind::Board(rows, columns), medium) => (
                matches!(medium, Medium::Board(_)),
                rows.saturating_mul(columns),
                LARGEST,
            ),
            (&Kind::Shapes(size), medium) => {
                (matches!(medium, Medium::Board(_)), size, Shape::MOST_CELLS)
            }
            (&Kind::Trees(size), medium) => (
                matches!(medium, Medium::Stalk | Medium::Graph),
                size,
                MOST_EDGES,
            ),
            (Kind::List(_), _) => (true, 0, 0),
        };
        if !fits {
            return Err(Failure::hinted(
                "this ruleset has no positions of that kind",
                "--max-size and --list suit every ruleset",
            ));
        } else if self.sample.is_some()
            && (matches!(self.medium, Medium::Numbers(_))
                || !matches!(self.kind, Kind::Sizes(_) | Kind::Board(..)))
        {
            return Err(Failure::input(
                "positions are drawn at random from strips, paths or boards",
            ));
        }
        if size > most {
            Err(Failure::Limit(format!(
                "the size of such a family is at most {most}"
            )))
        } else {
            Ok(())
        }
    }

    /// What tells it from other families. A larger cap is the same family.
    pub(crate) fn description(&self) -> String {
        let letters = String::from_iter(&self.letters);
        let whole = match (&self.kind, self.medium) {
            (Kind::Sizes(_), Medium::Numbers(count)) => ["heaps", "pairs"][count - 1].into(),
            (Kind::Sizes(_), Medium::Graph) => format!("paths of {letters}"),
            (Kind::Sizes(_), _) => format!("strips of {letters}"),
            (Kind::Board(rows, columns), _) => format!("{rows}x{columns} boards of {letters}"),
            (Kind::Shapes(_), _) => format!("shapes of {letters}"),
            (Kind::Trees(_), _) => format!("trees of {letters}"),
            (Kind::List(list), _) => format!(
                "list {:016x}",
                list.entries
                    .iter()
                    .flat_map(|entry| entry.text.bytes().chain([0]))
                    .fold(0, |hash, byte| scrambled(hash ^ u64::from(byte)))
            ),
        };
        match (self.sample, &self.kind) {
            (Some((_, seed)), Kind::Sizes(size)) => {
                format!("sample {seed} from {whole}, of size {size}")
            }
            (Some((_, seed)), _) => format!("sample {seed} from {whole}"),
            (None, _) => whole,
        }
    }

    /// The largest size, or the number of positions drawn, where more could be asked for.
    pub(crate) fn cap(&self) -> Option<u64> {
        self.sample.map(|(count, _)| count).or(
            if let Kind::Sizes(cap) | Kind::Shapes(cap) | Kind::Trees(cap) = self.kind {
                Some(cap)
            } else {
                None
            },
        )
    }

    /// The strata, smallest first.
    pub(crate) fn strata(&self) -> std::ops::RangeInclusive<u64> {
        match self.kind {
            Kind::Sizes(size) if self.sample.is_some() => size..=size,
            Kind::Sizes(_) if self.medium == Medium::Numbers(1) => 0..=0,
            Kind::Sizes(size) => 0..=size,
            Kind::Shapes(size) | Kind::Trees(size) => 1..=size,
            Kind::Board(..) | Kind::List(_) => 0..=0,
        }
    }

    /// How many letters make a position of a stratum.
    pub(crate) fn length(&self, stratum: u64) -> usize {
        match self.kind {
            Kind::Board(rows, columns) => (rows * columns) as usize,
            Kind::Trees(_) if self.medium == Medium::Graph => stratum as usize + 1,
            _ => stratum as usize,
        }
    }

    pub(crate) fn stratum<E: Error>(&self, solver: &mut Solver, number: u64) -> Result<Stratum, E> {
        let (lease, size) = (solver.store().meter().lease(), number as usize);
        if matches!(self.kind, Kind::Shapes(_) | Kind::Trees(_)) {
            lease.grow(
                if matches!(self.kind, Kind::Shapes(_)) {
                    4usize.pow(size as u32) / 2
                } else {
                    3usize.pow(size as u32) / 2
                },
                solver.budget(),
            )?;
        }
        let shapes = if matches!(self.kind, Kind::Shapes(_)) {
            shapes::shapes(solver, size)?
        } else {
            Vec::new()
        };
        let trees = if matches!(self.kind, Kind::Trees(_)) {
            shapes::trees(solver, size)?
        } else {
            Vec::new()
        };
        let count = match (&self.kind, self.medium, self.sample) {
            (.., Some((count, _))) => Some(count),
            (Kind::List(list), ..) => Some(list.entries.len() as u64),
            (Kind::Sizes(cap), Medium::Numbers(1), _) => Some(cap + 1),
            (_, Medium::Numbers(_), _) => Some(number + 1),
            _ => self.fillings(number).and_then(|fillings| {
                fillings.checked_mul((shapes.len() + trees.len()).max(1) as u64)
            }),
        };
        let count = count.filter(|&count| count <= MOST_POSITIONS).ok_or_else(|| {
            Failure::Limit(
                "this family has more than 2^48 positions of one size; --sample draws some at random".into(),
            )
        })?;
        Ok(Stratum {
            number,
            count,
            shapes,
            trees,
            _lease: lease,
        })
    }

    fn fillings(&self, stratum: u64) -> Option<u64> {
        (self.letters.len() as u64).checked_pow(self.length(stratum) as u32)
    }

    /// Which letter stands in each place of a position.
    pub(crate) fn digits(&self, stratum: u64, mut index: u64) -> Vec<u8> {
        let (base, mut digits) = (self.letters.len() as u64, vec![0; self.length(stratum)]);
        for (place, digit) in (0..).zip(digits.iter_mut().rev()) {
            match self.sample {
                Some((_, seed)) => {
                    *digit = (scrambled(scrambled(scrambled(seed) ^ index) ^ place) % base) as u8
                }
                None => (*digit, index) = ((index % base) as u8, index / base),
            }
        }
        digits
    }

    /// Some consecutive boards of at most 64 squares, given what each letter stands for.
    pub(crate) fn bitboards(
        &self,
        stratum: u64,
        numbers: Range<u64>,
        contents: &[Content],
    ) -> Vec<Bitboard> {
        let board = |index| {
            Bitboard::of(
                self.digits(stratum, index)
                    .into_iter()
                    .map(|digit| contents[usize::from(digit)]),
            )
        };
        if self.sample.is_some() || contents.len() < 2 {
            return numbers.map(board).collect();
        }
        // The last few squares go through the same fillings again and again, while the others stand still.
        let base = contents.len() as u64;
        let period = base.pow((numbers.end - numbers.start).ilog(base) / 2);
        let changes = Vec::from_iter((0..period).map(|index| board(index) ^ board(0)));
        let mut boards = Vec::with_capacity((numbers.end - numbers.start) as usize);
        for start in (numbers.start / period * period..numbers.end).step_by(period as usize) {
            let wanted = numbers.start.saturating_sub(start) as usize
                ..period.min(numbers.end - start) as usize;
            let first = board(start);
            boards.extend(changes[wanted].iter().map(|&change| first ^ change));
        }
        boards
    }

    /// A strip, a path or a board with these letters.
    pub(crate) fn spelled(&self, digits: &[u8]) -> String {
        let letters = digits.iter().map(|&digit| self.letters[usize::from(digit)]);
        match (&self.kind, self.medium) {
            (&Kind::Board(_, columns), _) => {
                let mut text = String::with_capacity(2 * digits.len());
                for (place, letter) in (0..).zip(letters) {
                    text.extend((place > 0 && place % columns == 0).then_some('|'));
                    text.push(letter);
                }
                text
            }
            (_, Medium::Graph) => graph(
                (1..digits.len())
                    .map(|vertex| format!("{}-{vertex}", vertex - 1))
                    .collect(),
                letters,
            ),
            _ => letters.collect(),
        }
    }

    /// The text of a position, as its ruleset reads it.
    pub(crate) fn text(&self, stratum: &Stratum, index: u64) -> String {
        let (outline, digits) = match (&self.kind, self.medium) {
            (Kind::List(list), _) => return list.entries[index as usize].text.clone(),
            (_, Medium::Numbers(1)) => return index.to_string(),
            (_, Medium::Numbers(_)) => return format!("{index}, {}", stratum.number - index),
            _ => (
                self.fillings(stratum.number)
                    .map_or(0, |fillings| index / fillings) as usize,
                self.digits(stratum.number, index),
            ),
        };
        let mut letters = digits.iter().map(|&digit| self.letters[usize::from(digit)]);
        if let Some(&Shape {
            rows,
            columns,
            cells,
        }) = stratum.shapes.get(outline)
        {
            let mut row = |row: u8| {
                (0..columns)
                    .map(|column| {
                        if cells >> (row * columns + column) & 1 == 1 {
                            letters.next().unwrap_or('.')
                        } else {
                            '#'
                        }
                    })
                    .collect::<String>()
            };
            (0..rows).map(&mut row).collect::<Vec<_>>().join("|")
        } else if let Some(depths) = stratum.trees.get(outline) {
            let parent = |vertex: usize| {
                depths[..vertex]
                    .iter()
                    .rposition(|&depth| depth + 1 == depths[vertex])
                    .map_or(0, |parent| parent + 1)
            };
            let edges = (0..stratum.number as usize)
                .map(|vertex| format!("{}-{}", parent(vertex), vertex + 1));
            if self.medium == Medium::Graph {
                graph(edges.collect(), letters)
            } else {
                edges
                    .zip(letters)
                    .map(|(edge, colour)| format!("{edge}:{colour}"))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        } else {
            self.spelled(&digits)
        }
    }

    /// The position with this text.
    pub(crate) fn position<E: Error>(
        &self,
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        text: &str,
    ) -> Result<Position, E> {
        let numbers = text
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<u64>>>();
        match numbers.filter(|numbers| {
            !numbers.is_empty() && matches!(self.medium, Medium::Numbers(_) | Medium::Board(_))
        }) {
            Some(numbers) => ruleset(solver, Setting::Numbers(&numbers)),
            None => ruleset(solver, Setting::Text(text)),
        }
    }

    /// A numbered position, or none if the ruleset forbids it. That is an error if the user listed it.
    pub(crate) fn numbered<E: Error>(
        &self,
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        stratum: &Stratum,
        index: u64,
    ) -> Result<Option<Member>, E> {
        let text = self.text(stratum, index);
        let made = self.position(solver, ruleset, &text);
        let position = match &self.kind {
            Kind::List(list) => {
                let line = list.entries[index as usize].line;
                Some(
                    unless_fatal(made)?
                        .map_err(|error| error.after(&format!("line {line} of the list")))?,
                )
            }
            _ => legal(made, &text)?,
        };
        let Some(position) = position else {
            return Ok(None);
        };
        let is_by_size = matches!(self.kind, Kind::Sizes(_)) && self.medium != Medium::Numbers(1);
        let size = if is_by_size {
            stratum.number
        } else {
            size(&position)?
        };
        Ok(Some(Member {
            size,
            text,
            position,
        }))
    }

    /// Visits every legal position in order, until `visit` says to stop after a stratum. Returns how many
    /// illegal ones it passed.
    pub(crate) fn each<E: Error>(
        &self,
        solver: &mut Solver,
        ruleset: Ruleset<E>,
        visit: &mut dyn FnMut(&mut Solver, Member) -> Result<bool, E>,
    ) -> Result<u64, E> {
        let mut illegal = 0;
        for number in self.strata() {
            let stratum = self.stratum::<E>(solver, number)?;
            let mut goes_on = true;
            for index in 0..stratum.count {
                solver.spend(32)?;
                match self.numbered(solver, ruleset, &stratum, index)? {
                    Some(member) => goes_on &= visit(solver, member)?,
                    None => illegal += 1,
                }
            }
            if !goes_on {
                break;
            }
        }
        Ok(illegal)
    }
}

/// A position of a family.
pub(crate) struct Member {
    pub(crate) text: String,
    pub(crate) size: u64,
    pub(crate) position: Position,
}

fn graph(edges: Vec<String>, colours: impl Iterator<Item = char>) -> String {
    let is_lone = edges.is_empty();
    let vertices = colours.enumerate().filter_map(|(vertex, colour)| {
        if colour == '.' {
            is_lone.then(|| vertex.to_string())
        } else {
            Some(format!("{vertex}:{colour}"))
        }
    });
    edges
        .into_iter()
        .chain(vertices)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Squares in play, edges of a picture, vertices of a graph, or counters.
pub(crate) fn size(position: &Position) -> Result<u64, Failure> {
    let size = |diagram: &Diagram| match diagram {
        Diagram::Board(board) => board
            .cells()
            .filter(|&cell| board.at(cell) != Content::Blocked)
            .count() as u128,
        Diagram::Graph(graph) if graph.style == Style::Grounded => graph.edges.len() as u128,
        Diagram::Graph(graph) => graph.vertices.len() as u128,
        Diagram::Heaps(heaps) => heaps.iter().copied().map(u128::from).sum(),
        Diagram::Cakes(cakes) => cakes
            .iter()
            .map(|&[rows, columns, _]| u128::from(rows) + u128::from(columns))
            .sum(),
    };
    let total: u128 = position
        .parts
        .iter()
        .filter_map(|part| part.diagram.as_deref())
        .map(size)
        .sum();
    u64::try_from(total)
        .map_err(|_| Failure::Limit("the size of a position in a family is less than 2^64".into()))
}
