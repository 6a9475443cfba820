//! The patterns of a move on a strip or a grid.

use upstar_value::Player;

use super::line::Line;
use crate::grid::{Direction, Image};
use crate::{Content, Letters, Refusal};

const MOST_SQUARES: usize = 64;
const MOST_PHASES: usize = 4;

/// What a square in play can hold, in the order of the bits of [`Square::accepts`].
pub(super) const KINDS: [Content; 3] = [
    Content::Empty,
    Content::Piece(Player::Left),
    Content::Piece(Player::Right),
];

/// One square of a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Square {
    /// A bit for each of [`KINDS`].
    pub(super) accepts: u8,
    /// Nothing, if it stays as it is.
    pub(super) becomes: Option<Content>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Item {
    One(Square),
    /// These squares, any number of times.
    Many(Vec<Square>),
}

/// A line of squares in one direction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Phase {
    pub(super) items: Vec<Item>,
    /// Whether a blocked square or the edge must lie before it, and after it.
    pub(super) walls: [bool; 2],
    /// In order.
    pub(super) directions: Vec<Direction>,
    /// Whether it may be made again from its last square.
    pub(super) repeats: bool,
}

/// Each phase starts on the last square of the one before.
pub(super) type Phases = Vec<Phase>;

impl Phase {
    pub(super) fn squares(&self) -> impl Iterator<Item = &Square> {
        self.items.iter().flat_map(Item::squares)
    }

    /// The same squares, read from the other end in the opposite directions.
    pub(super) fn reversed(&self) -> Phase {
        let item = |item: &Item| {
            if let Item::Many(squares) = item {
                Item::Many(squares.iter().rev().copied().collect())
            } else {
                item.clone()
            }
        };
        Phase {
            items: self.items.iter().rev().map(item).collect(),
            walls: [self.walls[1], self.walls[0]],
            directions: sorted(self.directions.iter().map(|direction| direction.opposite())),
            repeats: self.repeats,
        }
    }
}

impl Item {
    pub(super) fn squares(&self) -> &[Square] {
        match self {
            Item::One(square) => std::slice::from_ref(square),
            Item::Many(squares) => squares,
        }
    }
}

fn sorted(directions: impl Iterator<Item = Direction>) -> Vec<Direction> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(directions))
}

/// The move as it is on a board that has been turned over. Transposing comes first.
pub(super) fn turned(phases: &Phases, image: Image) -> Phases {
    let direction = |direction: &Direction| {
        let (down, across) = direction.offset();
        let (down, across) = if image.transposed {
            (across, down)
        } else {
            (down, across)
        };
        let offset = (
            if image.upside_down { -down } else { down },
            if image.mirrored { -across } else { across },
        );
        Direction::ALL
            .into_iter()
            .find(|other| other.offset() == offset)
            .expect("a direction")
    };
    let square = |square: &Square| match image.swapped {
        true => Square {
            accepts: square.accepts & 1 | (square.accepts & 2) << 1 | (square.accepts & 4) >> 1,
            becomes: square.becomes.map(|content| {
                if let Content::Piece(player) = content {
                    Content::Piece(player.opponent())
                } else {
                    content
                }
            }),
        },
        false => *square,
    };
    let item = |item: &Item| match item {
        Item::One(one) => Item::One(square(one)),
        Item::Many(squares) => Item::Many(squares.iter().map(square).collect()),
    };
    phases
        .iter()
        .map(|phase| Phase {
            items: phase.items.iter().map(item).collect(),
            directions: sorted(phase.directions.iter().map(direction)),
            ..*phase
        })
        .collect()
}

pub(super) fn read(line: &mut Line, is_strip: bool, letters: Letters) -> Result<Phases, Refusal> {
    let mut phases = vec![phase(line, is_strip, letters)?];
    while line.takes("then") {
        if phases.len() == MOST_PHASES {
            return Err(line.refuse_last(format!("a move has at most {MOST_PHASES} patterns")));
        }
        phases.push(phase(line, is_strip, letters)?);
    }
    Ok(phases)
}

/// A pattern's groups: each has its squares as sets of contents, and the `*` or `+` after it.
type Groups = Vec<(Vec<Vec<Content>>, Option<char>)>;

fn groups(line: &mut Line, letters: Letters) -> Result<Groups, Refusal> {
    let text = line.quoted("a pattern")?;
    let mut characters = text.chars().filter(|c| !c.is_whitespace()).peekable();
    let content = |character| {
        letters.content_of(character).map_err(|refusal| Refusal {
            hint: refusal.hint,
            ..line.refuse_last(refusal.message)
        })
    };
    let (mut groups, mut open) = (Groups::new(), None::<Vec<Vec<Content>>>);
    while let Some(character) = characters.next() {
        let square = match character {
            '(' if open.is_none() => {
                open = Some(Vec::new());
                continue;
            }
            ')' if open.as_ref().is_some_and(|squares| !squares.is_empty()) => None,
            '?' => Some(KINDS.into()),
            '[' if characters.clone().any(|c| c == ']') => Some(
                characters
                    .by_ref()
                    .take_while(|&c| c != ']')
                    .map(content)
                    .collect::<Result<Vec<_>, _>>()?,
            ),
            _ => Some(vec![content(character)?]),
        };
        let squares = match (square, &mut open) {
            (Some(square), Some(squares)) => {
                squares.push(square);
                continue;
            }
            (Some(square), None) => vec![square],
            (None, _) => open.take().unwrap_or_default(),
        };
        groups.push((squares, characters.next_if(|c| "*+".contains(*c))));
    }
    match groups.iter().map(|(squares, _)| squares.len()).sum() {
        _ if open.is_some() => Err(line.refuse_last("a bracket in this pattern is not closed")),
        1..=MOST_SQUARES => Ok(groups),
        _ => Err(line.refuse_last(format!("a pattern has from 1 to {MOST_SQUARES} squares"))),
    }
}

fn phase(line: &mut Line, is_strip: bool, letters: Letters) -> Result<Phase, Refusal> {
    let mut before = groups(line, letters)?;
    line.expect("->")?;
    let mut after = groups(line, letters)?;
    if !before
        .iter()
        .map(|(squares, mark)| (squares.len(), mark))
        .eq(after.iter().map(|(squares, mark)| (squares.len(), mark)))
    {
        return Err(
            line.refuse_last("the two sides of -> must have the same squares, brackets and stars")
        );
    }
    let wall = (vec![vec![Content::Blocked]], None);
    let walls = [true, false].map(|is_first| {
        let at = if is_first {
            0
        } else {
            before.len().saturating_sub(1)
        };
        (before.get(at) == Some(&wall) && after[at] == wall)
            .then(|| (before.remove(at), after.remove(at)))
            .is_some()
    });
    let mut items = Vec::new();
    for ((old, mark), (new, _)) in before.iter().zip(&after) {
        let square = |(old, new): (&Vec<Content>, &Vec<Content>)| {
            let bit = |content| {
                KINDS
                    .iter()
                    .position(|kind| kind == content)
                    .map(|bit| 1 << bit)
            };
            let accepts = old
                .iter()
                .try_fold(0, |bits, content| Some(bits | bit(content)?))
                .filter(|&bits| bits != 0);
            let accepts = accepts.ok_or_else(|| {
                line.refuse_last("# can only be matched at an end of a pattern, and must stay #")
            })?;
            match new[..] {
                _ if new == old || new[..] == KINDS => Ok(Square {
                    accepts,
                    becomes: None,
                }),
                [content] => Ok(Square {
                    accepts,
                    becomes: Some(content),
                }),
                _ => Err(line
                    .refuse_last("after -> a square holds one thing, or ? if it stays as it is")),
            }
        };
        let squares = old
            .iter()
            .zip(new)
            .map(square)
            .collect::<Result<Vec<_>, _>>()?;
        items.extend(
            squares
                .iter()
                .filter(|_| *mark != Some('*'))
                .map(|&square| Item::One(square)),
        );
        items.extend(mark.map(|_| Item::Many(squares)));
    }
    if !items.iter().any(|item| matches!(item, Item::One(_))) {
        return Err(line.refuse_last("a pattern needs a square that is always there"));
    }
    let directions = match (
        line.takes("going"),
        is_strip || (items.len() == 1 && walls == [false; 2]),
    ) {
        (true, _) => directions(line, is_strip)?,
        (false, true) => vec![Direction::East],
        (false, false) => {
            return Err(line
                .refuse("expected `going` and a direction")
                .hint("write `going south`, `going orthogonally` or `going anywhere`"));
        }
    };
    let repeats = line.takes("repeatedly");
    if repeats && items.len() == 1 {
        return Err(line.refuse_last("a pattern of one square goes nowhere"));
    }
    // One square lies in no direction.
    let directions = if items.len() == 1 && walls == [false; 2] {
        Direction::ALL.into()
    } else {
        directions
    };
    Ok(Phase {
        items,
        walls,
        directions,
        repeats,
    })
}

fn directions(line: &mut Line, is_strip: bool) -> Result<Vec<Direction>, Refusal> {
    const WAYS: [(&str, &[usize]); 13] = [
        ("east", &[2]),
        ("west", &[1]),
        ("horizontally", &[1, 2]),
        ("northwest", &[4]),
        ("northeast", &[5]),
        ("southwest", &[6]),
        ("southeast", &[7]),
        ("north", &[0]),
        ("south", &[3]),
        ("vertically", &[0, 3]),
        ("orthogonally", &[0, 1, 2, 3]),
        ("diagonally", &[4, 5, 6, 7]),
        ("anywhere", &[0, 1, 2, 3, 4, 5, 6, 7]),
    ];
    let names = &WAYS.map(|(name, _)| name)[..if is_strip { 3 } else { WAYS.len() }];
    let mut chosen = vec![line.one_of(names)?];
    while line.takes("or") || line.takes(",") {
        chosen.push(line.one_of(names)?);
    }
    Ok(sorted(
        chosen
            .into_iter()
            .flat_map(|way| WAYS[way].1)
            .map(|&index| Direction::ALL[index]),
    ))
}
