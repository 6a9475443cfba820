//! A game as people see it: its name, its rules, and where play stands.

use upstar_draw::gallery::Card;
use upstar_draw::{Page, Picture};
use upstar_rules::heap::{Digit, ExtraSplits, HeapRules};
use upstar_rules::{Content, Diagram};
use upstar_solve::{Game, Part, Solver, Variant};
use upstar_value::{Notation, Result, Value};

use crate::words::{list, runs};

/// A longer value is cut short in a sentence.
const LONGEST_VALUE: usize = 120;

pub(crate) fn value_text(solver: &mut Solver, g: Value) -> Result<String> {
    let (text, is_whole) = solver.text_up_to(g, Notation::Ascii, LONGEST_VALUE)?;
    Ok(if is_whole { text } else { text + "…" })
}

pub(crate) fn part_name(solver: &mut Solver, part: &Part) -> Result<String> {
    match &part.label {
        Some(label) => Ok(format!("{}{label}", if part.negated { "-" } else { "" })),
        None => part.value(solver).and_then(|g| value_text(solver, g)),
    }
}

/// An expression for the start of a game.
pub(crate) fn name(solver: &mut Solver, game: &Game) -> Result<String> {
    let position = match game {
        Game::Normal(position) | Game::Misere(position) => position,
        Game::Goal(contest) => return Ok(contest.0.clone()),
    };
    let sum = position
        .parts
        .iter()
        .map(|part| part_name(solver, part))
        .collect::<Result<Vec<_>>>()?
        .join(" + ")
        .replace("+ -", "- ");
    Ok(if game.is_misere() {
        format!("{sum}, misère")
    } else {
        sum
    })
}

/// The total to reach, if this is one game that counts up.
pub(crate) fn goal(game: &Game) -> Option<u64> {
    if let [part] = &game.position()?.parts[..] {
        part.origin.as_ref()?.goal
    } else {
        None
    }
}

fn part_numbers(part: &Part) -> Option<Vec<u64>> {
    match (
        part.origin.as_ref().and_then(|origin| origin.goal),
        part.diagram.as_deref(),
    ) {
        (Some(goal), _) => Some(vec![goal - part.heap_sizes()?.iter().sum::<u64>()]),
        (None, Some(Diagram::Heaps(heaps))) => Some(if heaps.is_empty() {
            vec![0]
        } else {
            heaps.clone()
        }),
        _ => None,
    }
}

/// The sizes of the heaps, or in a game that counts up the total so far, if the position is no more than that.
pub fn numbers(game: &Game) -> Option<Vec<u64>> {
    Some(
        game.position()?
            .parts
            .iter()
            .map(part_numbers)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

/// The one number that a position shows.
pub(crate) fn number(game: &Game) -> Option<u64> {
    if let [only] = numbers(game)?[..] {
        Some(only)
    } else {
        None
    }
}

fn diagram_text(diagram: &Diagram) -> String {
    let items: Vec<String> = match diagram {
        Diagram::Board(board) => return board.to_string(),
        Diagram::Heaps(heaps) => heaps.iter().map(u64::to_string).collect(),
        Diagram::Cakes(cakes) => cakes
            .iter()
            .map(|[rows, columns, count]| {
                format!(
                    "{}{rows}x{columns}",
                    if *count > 1 {
                        format!("{count} of ")
                    } else {
                        String::new()
                    }
                )
            })
            .collect(),
        Diagram::Graph(graph) => {
            let colour = |owner: Option<upstar_value::Player>| {
                owner.map_or("", |player| player.pick(":B", ":R"))
            };
            let (name, around) = (
                |vertex: usize| graph.vertices[vertex].name,
                graph.neighbours(),
            );
            let link = if graph.style == upstar_rules::graph::Style::Directed {
                '>'
            } else {
                '-'
            };
            let edges = graph.edges.iter().filter(|edge| !edge.is_cut).map(|edge| {
                format!(
                    "{}{link}{}{}",
                    name(edge.ends[0]),
                    name(edge.ends[1]),
                    colour(edge.owner)
                )
            });
            let vertices = graph
                .vertices
                .iter()
                .zip(&around)
                .filter_map(|(vertex, around)| match vertex.content {
                    Content::Piece(player) => {
                        Some(format!("{}{}", vertex.name, colour(Some(player))))
                    }
                    Content::Neutral => Some(format!("token on {}", vertex.name)),
                    Content::Empty if around.iter().all(|&(_, edge)| graph.edges[edge].is_cut) => {
                        Some(vertex.name.to_string())
                    }
                    _ => None,
                });
            edges.chain(vertices).collect()
        }
    };
    if items.is_empty() {
        "nothing".into()
    } else {
        items.join(if matches!(diagram, Diagram::Graph(_)) {
            " "
        } else {
            ", "
        })
    }
}

fn part_state(solver: &mut Solver, part: &Part) -> Result<String> {
    Ok(
        match (part_numbers(part), &part.diagram, part.form_node()) {
            (Some(numbers), ..) => diagram_text(&Diagram::Heaps(numbers)),
            (_, Some(diagram), _) => diagram_text(diagram),
            (_, _, Some((form, node))) => {
                format!(
                    "{}{}",
                    if part.negated { "-" } else { "" },
                    form.text(solver, node, Notation::Ascii)?
                )
            }
            _ => part.value(solver).and_then(|g| value_text(solver, g))?,
        },
    )
}

/// Where play stands, on one line.
pub(crate) fn state(solver: &mut Solver, game: &Game) -> Result<String> {
    match game {
        Game::Normal(position) | Game::Misere(position) => Ok(position
            .parts
            .iter()
            .map(|part| part_state(solver, part))
            .collect::<Result<Vec<_>>>()?
            .join(" + ")),
        Game::Goal(contest) => Ok(contest.1.board.to_string()),
    }
}

/// Where play stands, with each board drawn in characters.
pub(crate) fn state_lines(solver: &mut Solver, game: &Game) -> Result<Vec<String>> {
    let (diagrams, mut lines) = (game.diagrams(), Vec::new());
    for (index, diagram) in diagrams.iter().enumerate() {
        // A board in characters, with its coordinates, is many times the size of its picture.
        solver.afford(
            diagram
                .as_ref()
                .map_or(0, |diagram| 32 * diagram.footprint()),
        )?;
        let part = game.position().map(|position| &position.parts[index]);
        let swapped = if part.is_some_and(|part| part.negated && diagram.is_some()) {
            " (roles swapped)"
        } else {
            ""
        };
        let caption = if diagrams.len() > 1 || !swapped.is_empty() {
            format!("part {}{swapped}: ", index + 1)
        } else {
            String::new()
        };
        match (diagram.as_deref(), part) {
            (Some(Diagram::Board(board)), _) => lines.extend(
                Card::with_board(&caption, board, &[])
                    .lines()
                    .iter()
                    .filter(|line| !line.is_empty())
                    .cloned(),
            ),
            (Some(Diagram::Heaps(heaps)), Some(part))
                if heaps.iter().all(|&heap| heap <= 40) && heaps.len() <= 8 =>
            {
                let counters = |&heap: &u64| {
                    (0..heap)
                        .map(|counter| if counter % 5 == 4 { "o " } else { "o" })
                        .collect::<String>()
                        .trim_end()
                        .to_owned()
                };
                lines.push(format!(
                    "{caption}{}   {}",
                    part_state(solver, part)?,
                    heaps.iter().map(counters).collect::<Vec<_>>().join("  |  ")
                ));
            }
            (_, Some(part)) => {
                let goal = part
                    .origin
                    .as_ref()
                    .and_then(|origin| origin.goal)
                    .map_or(String::new(), |goal| format!(" so far, of {goal}"));
                lines.push(format!("{caption}{}{goal}", part_state(solver, part)?));
            }
            (_, None) => {}
        }
    }
    Ok(lines)
}

/// A picture of each part that has one.
pub(crate) fn pictures(game: &Game) -> Vec<Picture> {
    game.diagrams()
        .into_iter()
        .flatten()
        .map(|diagram| upstar_draw::diagram(&diagram, 20.0, None))
        .collect()
}

fn leaving(digit: Digit) -> String {
    let two = if digit.unequal {
        "two heaps of different sizes"
    } else {
        "two heaps"
    };
    list(
        (0..)
            .zip(["nothing", "one heap", two, "three heaps"])
            .filter(|&(heaps, _)| digit.leaves(heaps))
            .map(|(_, words)| words),
        "or",
    )
}

/// The moves of a heap game, worked out from its code.
pub fn heap_rules(rules: &HeapRules, goal: Option<u64>) -> Vec<String> {
    let (mut sentences, mut kinds) = (
        Vec::new(),
        rules
            .digits
            .iter()
            .map(|&(_, digit)| digit)
            .collect::<Vec<_>>(),
    );
    kinds.sort_unstable();
    kinds.dedup();
    for digit in kinds {
        let takes: Vec<u64> = rules
            .digits
            .iter()
            .filter(|&&(take, other)| other == digit && take > 0)
            .map(|&(take, _)| take)
            .collect();
        let numbers = if rules.is_partial {
            takes
                .iter()
                .take(8)
                .map(|take| format!("{take}, "))
                .collect::<String>()
                + "or any later number that passes the test,"
        } else {
            runs(&takes, "or")
        };
        match goal {
            _ if takes.is_empty() => {}
            Some(goal) => sentences.push(format!(
                "Add {numbers} to the total. The target is {goal}, and {}.",
                if rules.overshoots {
                    "it may be passed"
                } else {
                    "overshooting it is illegal"
                }
            )),
            None if digit == Digit::TAKE => {
                sentences.push(format!("Take {numbers} from one heap."))
            }
            None => sentences.push(format!(
                "Take {numbers} from one heap, and leave {} in its place.",
                leaving(digit)
            )),
        }
    }
    sentences.extend(
        rules
            .digits
            .first()
            .filter(|(take, _)| *take == 0)
            .map(|&(_, digit)| format!("Split one heap into {}, taking nothing.", leaving(digit))),
    );
    for (first, &digit) in (rules.cycle_start..)
        .zip(&rules.cycle)
        .filter(|(_, digit)| (0..4).any(|heaps| digit.leaves(heaps)))
    {
        let amount = match (first, rules.cycle.len() as u64) {
            (1, 1) => "any number of counters".into(),
            (_, 1) => format!("{first} or more"),
            (_, step) => format!("{first}, {}, {} and so on", first + step, first + 2 * step),
        };
        sentences.push(if digit == Digit::TAKE {
            format!("Take {amount} from one heap.")
        } else {
            format!(
                "Take {amount} from one heap, and leave {} in its place.",
                leaving(digit)
            )
        });
    }
    match &rules.extra_splits {
        ExtraSplits::None => {}
        ExtraSplits::Halves => sentences.push("Split one heap into equal halves.".into()),
        ExtraSplits::WithPart(parts) => sentences.push(format!(
            "Split one heap in two, with {} in one of them.",
            runs(parts, "or")
        )),
    }
    match &sentences[..] {
        [] => vec!["These rules allow no move.".into()],
        [_] => sentences,
        _ => ["A move is any one of these.".into()]
            .into_iter()
            .chain(sentences)
            .collect(),
    }
}

fn part_rules(part: &Part) -> Vec<String> {
    let origin = part.origin.as_deref();
    let mut words = match (origin, part.heap_rules()) {
        (_, Some(rules)) => heap_rules(rules, origin.and_then(|origin| origin.goal)),
        (Some(origin), None) => origin.words.clone(),
        (None, None) => vec!["In a game that is written in braces, Left moves to an option before the bar, and Right to one after it.".into()],
    };
    words.extend(
        origin
            .iter()
            .flat_map(|origin| &origin.variants)
            .map(|variant| match variant {
                Variant::Impartial => "Either player may make either player's moves.".into(),
                Variant::AllSmall => {
                    "It is over as soon as either player has no move there.".into()
                }
            }),
    );
    words.extend(
        (part.negated && part.heap_rules().is_none())
            .then(|| "In this part each player has the other's moves.".into()),
    );
    words
}

/// The rules as understood, a paragraph or a line of a rule file at a time.
pub(crate) fn rules(game: &Game) -> Vec<String> {
    let position = match game {
        Game::Normal(position) | Game::Misere(position) => position,
        Game::Goal(contest) => {
            let name = contest.1.name.split(' ').collect::<Vec<_>>();
            let entry = upstar_rules::goal::GOAL_GAMES
                .iter()
                .find(|entry| entry.name == name[0]);
            let length = name
                .get(1)
                .map(|length| format!("Here a line has {length} stones."));
            return ["Two players take turns.".into()]
                .into_iter()
                .chain(entry.map(|entry| entry.rules.into()))
                .chain(length)
                .collect();
        }
    };
    let mut kinds: Vec<(Vec<String>, Vec<usize>)> = Vec::new();
    for (number, words) in (1..).zip(position.parts.iter().map(part_rules)) {
        match kinds.iter_mut().find(|(known, _)| *known == words) {
            Some((_, parts)) => parts.push(number),
            None => kinds.push((words, vec![number])),
        }
    }
    let mut lines = vec![format!(
        "Two players take turns.{}",
        if position.parts.len() > 1 {
            " A turn is one move in one of the parts."
        } else {
            ""
        }
    )];
    let is_mixed = kinds.len() > 1;
    for (words, parts) in kinds {
        lines.extend(is_mixed.then(|| {
            format!(
                "In part{} {}:",
                if parts.len() > 1 { "s" } else { "" },
                list(&parts, "and")
            )
        }));
        lines.extend(words);
    }
    lines.push(format!(
        "Whoever makes the last move {}.",
        if game.is_misere() { "loses" } else { "wins" }
    ));
    lines
}

/// Adds the rules to a page. Indented lines, which come from a rule file, are kept as they are.
pub(crate) fn write_rules(page: &mut Page, rules: &[String]) {
    for run in rules.chunk_by(|a, b| a.starts_with(' ') == b.starts_with(' ')) {
        if run[0].starts_with(' ') {
            page.lines(run.iter().map(|line| line.trim().into()).collect())
        } else {
            page.say(run.join(" "))
        }
    }
}
