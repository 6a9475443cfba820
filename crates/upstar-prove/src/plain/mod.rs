//! From the engine's positions to the checker's.

mod compounds;
mod goals;
mod loopy;
mod scores;
mod spelling;

use upstar_game::Game;
use upstar_game::own::OwnPosition;
use upstar_rules::graph::Style;
use upstar_rules::{Content, Diagram};
use upstar_solve::{Origin, Part, Position, Solver, Variant};
use upstar_value::PlayConvention;

use crate::failure::{Failure, Result};
use crate::interner::{PositionInterner, Term};
use crate::text::Claimed;
pub(crate) use goals::colouring;
use spelling::{board, each_cake, edges, form_text, graph, heaps, neutral_letter, value_text};

fn unknown_rules() -> Failure {
    Failure::Unsupported("the checker does not know these rules".into())
}

/// The terms of a claim about a game. There is one at least.
pub(crate) fn terms(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    game: &Game,
) -> Result<Vec<Claimed>> {
    let mut terms = if let Some(position) = game.position() {
        short_sum(solver, interner, position)?
    } else if let Some(sum) = game.as_loopy() {
        loopy::terms(solver, interner, sum)?
    } else if let Some(board) = game.downcast() {
        vec![Claimed::Position(scores::dots_and_boxes(
            solver, interner, game, board,
        )?)]
    } else if let Some(compound) = game.as_compound() {
        compounds::terms(solver, interner, &compound)?
    } else if let Some(parts) = game.as_scoring() {
        let terms = scores::terms(solver, interner, game, parts)?;
        terms.into_iter().map(Claimed::Position).collect()
    } else if let Some(term) = goals::term(solver, interner, game)? {
        vec![Claimed::Position(term)]
    } else {
        let noun = game.description().noun;
        return Err(Failure::Unsupported(format!("it is {noun}")));
    };
    if terms.is_empty() {
        let (name, text) = match interner.convention {
            PlayConvention::Score => ("incidence", ""),
            _ => ("form", "0"),
        };
        let ruleset = interner.ruleset(solver, name.into(), &[])?;
        terms.push(Claimed::Position(interner.read(solver, ruleset, text)?));
    }
    Ok(terms)
}

/// The same, where each move counts, so that a value must be played as its canonical form.
pub(crate) fn played_terms(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    game: &Game,
) -> Result<Vec<Term>> {
    let mut played = Vec::new();
    for term in terms(solver, interner, game)? {
        played.push(match term {
            Claimed::Position(term) => term,
            Claimed::Value(value) => {
                let ruleset = interner.ruleset(solver, "form".into(), &[])?;
                let text = value_text(solver, value)?;
                interner.read(solver, ruleset, &text)?
            }
        });
    }
    Ok(played)
}

fn short_sum(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    position: &Position,
) -> Result<Vec<Claimed>> {
    let mut terms = Vec::new();
    for part in &position.parts {
        if part.label.is_none() {
            terms.push(Claimed::Value(part.value(solver)?));
            continue;
        }
        let (ruleset, texts) = positions(solver, interner, part)?;
        for text in texts {
            terms.push(Claimed::Position(Term {
                negated: part.negated,
                ..interner.read(solver, ruleset, &text)?
            }));
        }
    }
    Ok(terms)
}

/// A position of a rule file that has a score or a goal.
fn own_term(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    own: OwnPosition,
) -> Result<Term> {
    let diagram = own.diagram.filter(|_| own.origin.name == "file");
    let diagram = diagram.ok_or_else(unknown_rules)?;
    let (ruleset, texts) = drawn_positions(solver, interner, own.origin, diagram, own.state)?;
    let term = interner.read(solver, ruleset, &texts.concat())?;
    // Play can leave a position that no claim can name, and the checker then says why.
    interner.spelling(solver, term)?;
    Ok(Term {
        negated: own.negated,
        ..term
    })
}

/// A part's ruleset, and the positions that it is the sum of.
fn positions(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    part: &Part,
) -> Result<(usize, Vec<String>)> {
    if let Some((rules, sizes)) = part.heap_rules().zip(part.heap_sizes()) {
        let ruleset =
            interner.heap_ruleset(solver, rules, sizes.iter().copied().max().unwrap_or(0))?;
        return Ok((ruleset, sizes.iter().map(u64::to_string).collect()));
    } else if let Some((form, node)) = part.form_node() {
        return Ok((
            interner.ruleset(solver, "form".into(), &[])?,
            vec![form_text(solver, form, node)?],
        ));
    } else if let Some(value) = part.named_value().filter(|_| part.diagram.is_none()) {
        let ruleset = interner.ruleset(solver, "form".into(), &[])?;
        return Ok((ruleset, vec![value_text(solver, value)?]));
    }
    let (origin, diagram) = part
        .origin
        .as_ref()
        .zip(part.diagram.as_deref())
        .ok_or_else(unknown_rules)?;
    let state = part.state().unwrap_or_default();
    drawn_positions(solver, interner, origin, diagram, &state)
}

/// The same, from the picture of a position and the engine's own form of it.
fn drawn_positions(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    origin: &Origin,
    diagram: &Diagram,
    state: &[u64],
) -> Result<(usize, Vec<String>)> {
    let mut name = origin.name.clone();
    let mut texts = match diagram {
        Diagram::Board(squares) => vec![board(squares, neutral_letter(&name))],
        Diagram::Graph(network) if network.style == Style::Directed => {
            // The graph belongs to the rules, and each token is a position.
            name = [vec![name], edges(network)].concat().join(" ");
            let tokens = network
                .vertices
                .iter()
                .filter(|v| v.content == Content::Neutral);
            tokens.map(|vertex| vertex.name.to_string()).collect()
        }
        Diagram::Graph(network) => vec![graph(network)],
        Diagram::Hypergraph(_) => unreachable!("a game on a hypergraph is no part of a sum"),
        Diagram::Cakes(cakes) => each_cake(solver, cakes)?,
        Diagram::Heaps(sizes) => heaps(&name, sizes, state),
    };
    // That variant of a sum is not the sum of the variants.
    if origin.variants.contains(&Variant::AllSmall) && texts.len() > 1 {
        texts = vec![texts.join(" + ")];
    }
    let name = varied_name(name, &origin.variants);
    Ok((interner.ruleset(solver, name, &origin.lines)?, texts))
}

/// The checker's name for a ruleset under some variants, of which the first is the innermost.
pub(crate) fn varied_name(name: String, variants: &[Variant]) -> String {
    variants.iter().fold(name, |name, variant| match variant {
        Variant::Impartial => format!("impartial {name}"),
        Variant::AllSmall => format!("all_small {name}"),
    })
}
