//! Rule files, in the one spelling that a certificate holds: lower case, with a space round every
//! word and sign. Every move is worked out from the words, and nothing is derived from them.

use super::board::{Board, Square};
use super::formula::{Names, list, split, value};
use super::graphs::Graph;
use super::grids::{BISHOP, ROOK, step};
use crate::Side;

/// The most choices that are tried for one rule in one position.
const MOST_CHOICES: usize = 1 << 22;

/// The lines of a file.
#[derive(Default)]
pub struct File {
    /// `heaps`, `strip`, `grid` or `graph`.
    pub kind: String,
    /// The names of a heap's numbers.
    pub heap: Vec<String>,
    /// The names of the memories, and their values at the start.
    pub memory: Vec<(String, i64)>,
    parameters: Names,
    /// Whose it is, if it is only one player's; whether it is compulsory; and its words after `move`.
    rules: Vec<(Option<Side>, bool, String)>,
    /// The words after `right is left`.
    mirror: Option<String>,
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

impl File {
    /// Nothing, if a line is not understood.
    pub fn read(lines: &[String]) -> Option<File> {
        let mut file = File::default();
        for line in lines {
            match &words(line)[..] {
                long if long.len() > 4000 && long[0] != "parameter" => return None,
                ["game", kind, names @ ..] if file.kind.is_empty() => {
                    file.heap = if names.is_empty() { &["n"] } else { names }
                        .iter()
                        .step_by(2)
                        .map(|name| name.to_string())
                        .collect();
                    file.kind = kind.to_string();
                }
                ["parameter", name, "=", items @ ..] => drop(file.parameters.insert(
                    name.to_string(),
                    list(items, &Names::new()).or_else(|| Some(vec![value(items, &Names::new())?]))?,
                )),
                ["memory", name, "=", start] => file.memory.push((name.to_string(), start.parse().ok()?)),
                ["right", "is", "left", how @ ..] => file.mirror = Some(how.join(" ")),
                all => {
                    let (before, after) = all.split_at(all.iter().position(|word| *word == "move")?);
                    let owner = before
                        .contains(&"left")
                        .then_some(Side::Left)
                        .or(before.contains(&"right").then_some(Side::Right));
                    file.rules.push((owner, before.contains(&"compulsory"), after[1..].join(" ")));
                }
            }
        }
        Some(file)
    }

    /// Whether a move in one heap can affect the moves in another.
    pub fn binds_heaps(&self) -> bool {
        !self.memory.is_empty() || self.rules.iter().any(|rule| rule.1)
    }

    /// The compulsory moves, or if there are none the others. `each` is given a rule's words, and how they are mirrored.
    fn moves<T: PartialEq>(
        &self,
        side: Side,
        each: impl Fn(&[&str], &str) -> Option<Vec<T>>,
    ) -> Option<Vec<T>> {
        let mut moves = Vec::new();
        for wanted in [true, false] {
            for (owner, _, rule) in self.rules.iter().filter(|rule| rule.1 == wanted) {
                let mirror = if owner.is_none_or(|owner| owner == side) {
                    Some("")
                } else {
                    self.mirror.as_deref().filter(|_| side == Side::Right)
                };
                moves.extend(mirror.map_or(Some(Vec::new()), |mirror| each(&words(rule), mirror))?);
            }
            if !moves.is_empty() {
                break;
            }
        }
        Some(moves)
    }

    /// A position is the memory, and then the heaps. A move leaves the new memory, and then the heaps in order.
    pub fn heap_moves(&self, position: &[i64], side: Side) -> Option<Vec<Vec<i64>>> {
        let (memory, heaps) = position
            .split_at_checked(self.memory.len())
            .filter(|(_, heaps)| heaps.len().is_multiple_of(self.heap.len()))?;
        let heaps: Vec<&[i64]> = heaps.chunks(self.heap.len()).collect();
        self.moves(side, |rule, _| {
            let (rule, remembered) =
                rule.split_at(rule.iter().position(|word| *word == "remember").unwrap_or(rule.len()));
            let clauses: Vec<&[&str]> = rule.chunk_by(|_, next| !["for", "if"].contains(next)).collect();
            let mut moves = Vec::new();
            for (index, heap) in heaps.iter().enumerate() {
                let given =
                    self.heap.iter().zip(*heap).chain(self.memory.iter().map(|(name, _)| name).zip(memory));
                let mut choices = vec![
                    self.parameters
                        .clone()
                        .into_iter()
                        .chain(given.map(|(name, n)| (name.clone(), vec![*n])))
                        .collect::<Names>(),
                ];
                for clause in clauses.get(1..)? {
                    let mut next = Vec::new();
                    for names in choices {
                        match clause {
                            ["for", name, "in", items @ ..] => {
                                next.extend(list(items, &names)?.into_iter().map(|item| {
                                    names
                                        .clone()
                                        .into_iter()
                                        .chain([(name.to_string(), vec![item])])
                                        .collect()
                                }))
                            }
                            ["if", test @ ..] => next.extend((value(test, &names)? == 1).then_some(names)),
                            _ => return None,
                        }
                        (next.len() <= MOST_CHOICES).then_some(())?;
                    }
                    choices = next;
                }
                for names in choices {
                    let mut left = self.heaps_left(clauses[0], heap, &names)?;
                    if left.iter().flatten().all(|&number| number >= 0) {
                        let mut memory = memory.to_vec();
                        for assignment in
                            remembered.get(1..).map_or(Vec::new(), |assignments| split(assignments, ","))
                        {
                            memory[self
                                .memory
                                .iter()
                                .position(|(name, _)| Some(&&**name) == assignment.first())?] =
                                value(assignment.get(2..)?, &names)?;
                        }
                        left.extend(
                            heaps
                                .iter()
                                .enumerate()
                                .filter(|(other, _)| *other != index)
                                .map(|(_, heap)| heap.to_vec()),
                        );
                        left.sort();
                        moves.push([memory, left.concat()].concat());
                    }
                }
            }
            Some(moves)
        })
    }

    fn heaps_left(&self, action: &[&str], heap: &[i64], names: &Names) -> Option<Vec<Vec<i64>>> {
        match action {
            ["leave", "nothing"] => Some(Vec::new()),
            ["leave", heaps @ ..] if heap.len() == 1 => {
                split(heaps, ",").iter().map(|number| Some(vec![value(number, names)?])).collect()
            }
            ["leave", heaps @ ..] => {
                let numbers = |tuple: &&[&str]| {
                    split(tuple.get(1..tuple.len().checked_sub(1)?)?, ",")
                        .iter()
                        .map(|number| value(number, names))
                        .collect::<Option<Vec<_>>>()
                        .filter(|numbers| numbers.len() == heap.len())
                };
                split(heaps, ",").iter().map(numbers).collect()
            }
            ["take", takes @ ..] => split(takes, ",")
                .iter()
                .try_fold(heap.to_vec(), |mut left, take| {
                    let (amount, index) = if let [amount @ .., "from", name] = take {
                        (amount, self.heap.iter().position(|known| known == name)?)
                    } else {
                        (*take, 0)
                    };
                    left[index] = left[index].checked_sub(value(amount, names)?)?;
                    Some(left)
                })
                .map(|left| vec![left]),
            _ => None,
        }
    }

    /// The moves on a graph.
    pub fn graph_moves(&self, graph: &Graph, side: Side) -> Option<Vec<Graph>> {
        self.moves(side, |rule, mirror| {
            let (action, test) = rule.split_at(rule.iter().position(|word| *word == "if").unwrap_or(rule.len()));
            let (blue, red) = if mirror.contains("swapped") { ('R', 'B') } else { ('B', 'R') };
            let passes = |ends: &[u64]| {
                let mut names = self.parameters.clone();
                for (prefix, vertex) in ["", "other_"].iter().zip(ends) {
                    let around = graph.neighbours(*vertex);
                    names.insert(format!("{prefix}neighbours"), vec![around.len() as i64]);
                    for (word, colour) in [("blue", blue), ("red", red), ("plain", 'G')] {
                        names.insert(format!("{prefix}{word}_neighbours"), vec![around.iter().filter(|other| graph.vertices[other] == colour).count() as i64]);
                        names.insert(format!("{prefix}is_{word}"), vec![(graph.vertices[vertex] == colour).into()]);
                    }
                }
                test.is_empty() || value(&test[1..], &names) == Some(1)
            };
            let vertices = graph.vertices.keys().copied().filter(|&vertex| passes(&[vertex]));
            let edges = graph.edges.iter().enumerate().filter(|&(_, &(a, b, _))| passes(&[a, b]) || passes(&[b, a]));
            Some(match action {
                ["colour", word] => vertices.filter(|vertex| graph.vertices[vertex] == 'G').map(|vertex| graph.coloured(vertex, if *word == "blue" { blue } else { red })).collect(),
                ["delete", "vertex"] => vertices.map(|vertex| graph.without(&[vertex])).collect(),
                ["delete", "vertex", "and", "neighbours"] => vertices.map(|vertex| graph.without(&[graph.neighbours(vertex), vec![vertex]].concat())).collect(),
                ["delete", "edge"] => edges.map(|(edge, _)| graph.cut(edge)).collect(),
                ["delete", "edge", "and", "ends"] => edges.map(|(_, &(a, b, _))| graph.without(&[a, b])).collect(),
                _ => return None,
            })
        })
    }

    /// The moves on a strip or a grid.
    pub fn board_moves(&self, board: &Board, side: Side) -> Option<Vec<Board>> {
        self.moves(side, |rule, mirror| {
            let mut states: Vec<(Board, Square)> = ['.', 'x', 'o']
                .into_iter()
                .flat_map(|content| board.squares(content))
                .map(|start| (board.clone(), start))
                .collect();
            for phase in rule.split(|word| *word == "then") {
                let [before, "->", after, how @ ..] = phase else { return None };
                let colour = |letter| {
                    if mirror.contains("swapped") && "xo".contains(letter) {
                        if letter == 'x' { 'o' } else { 'x' }
                    } else {
                        letter
                    }
                };
                let [before, after] = [before, after]
                    .map(|text| text.trim_matches('"').chars().map(colour).collect::<String>());
                let (pattern, ways) = (pattern(&before, &after)?, directions(how, mirror));
                let (mut waiting, mut reached) = (states, Vec::new());
                while let Some((board, start)) = waiting.pop() {
                    for state in ways.iter().flat_map(|&by| matches(&board, &pattern, start, by)) {
                        if !reached.contains(&state) {
                            waiting.extend(how.contains(&"repeatedly").then(|| state.clone()));
                            reached.push(state);
                        }
                        (reached.len() <= 1 << 16).then_some(())?;
                    }
                }
                states = reached;
            }
            Some(states.into_iter().map(|(board, _)| board).collect())
        })
    }
}

fn directions(how: &[&str], mirror: &str) -> Vec<Square> {
    let is_named = |by: &Square| {
        let name = format!(
            "{}{}",
            ["north", "", "south"][(by.0 + 1) as usize],
            ["west", "", "east"][(by.1 + 1) as usize]
        );
        let kinds = if BISHOP.contains(by) {
            ["diagonally"; 2]
        } else {
            ["orthogonally", if by.0 == 0 { "horizontally" } else { "vertically" }]
        };
        [&*name, kinds[0], kinds[1], "anywhere"].iter().any(|word| how.contains(word))
            || (name == "east" && !how.contains(&"going"))
    };
    let turn = |by: Square| {
        let (down, across) = if mirror.contains("transposed") { (by.1, by.0) } else { by };
        (
            if mirror.contains("upside") { -down } else { down },
            if mirror.contains("mirrored") { -across } else { across },
        )
    };
    [ROOK, BISHOP].concat().into_iter().filter(is_named).map(turn).collect()
}

/// Groups of squares, each with whether it repeats. A square is what it accepts and what it becomes.
type Pattern = Vec<(Vec<(String, String)>, bool)>;

fn pattern(before: &str, after: &str) -> Option<Pattern> {
    let groups = |mut text: &str| {
        let mut groups = Vec::new();
        while !text.is_empty() {
            let (mut inside, rest) = match text.strip_prefix('(') {
                Some(rest) => rest.split_once(')')?,
                None => text.split_at_checked(if text.starts_with('[') { text.find(']')? + 1 } else { 1 })?,
            };
            let mut squares = Vec::new();
            while !inside.is_empty() {
                let (square, more) = inside.split_at_checked(if inside.starts_with('[') {
                    inside.find(']')? + 1
                } else {
                    1
                })?;
                squares.push(square.trim_matches(['[', ']']).replace('?', ".xo"));
                inside = more;
            }
            groups.extend((!rest.starts_with('*')).then(|| (squares.clone(), false)));
            groups.extend(rest.starts_with(['*', '+']).then_some((squares, true)));
            text = rest.strip_prefix(['*', '+']).unwrap_or(rest);
        }
        Some(groups).filter(|groups| groups.iter().all(|(squares, _)| !squares.is_empty()))
    };
    Some(
        groups(before)?
            .into_iter()
            .zip(groups(after)?)
            .map(|((old, repeats), (new, _))| (old.into_iter().zip(new).collect(), repeats))
            .collect(),
    )
}

/// The boards that a pattern can leave, each with the last square matched. A `#` only looks, so one at the start lies before `start`.
fn matches(board: &Board, pattern: &Pattern, start: Square, by: Square) -> Vec<(Board, Square)> {
    let has_wall = pattern.first().is_some_and(|(squares, _)| squares[0].0 == "#");
    let (mut waiting, mut found) = (
        vec![(0, board.clone(), if has_wall { step(start, (-by.0, -by.1)) } else { start }, start)],
        Vec::new(),
    );
    while let Some((group, board, at, last)) = waiting.pop() {
        let Some((squares, repeats)) = pattern.get(group) else {
            found.push((board, last));
            continue;
        };
        waiting.extend(repeats.then(|| (group + 1, board.clone(), at, last)));
        let matched = squares.iter().try_fold((board, at, last), |(board, at, last), (old, new)| {
            match (board.at(at), new.parse::<char>()) {
                (content, _) if !old.contains(content) => None,
                ('#', _) => (!repeats).then_some((board, step(at, by), last)),
                (_, Ok(content)) => Some((board.with(&[(at, content)]), step(at, by), at)),
                _ => Some((board, step(at, by), at)),
            }
        });
        waiting.extend(matched.map(|(board, at, last)| (group + usize::from(!repeats), board, at, last)));
    }
    found
}
