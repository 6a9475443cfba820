//! A user's strategy, as a short name or an expression.

use upstar_game::{Game, Referee, Successor};
use upstar_rules::Diagram;
use upstar_solve::Solver;
use upstar_teach::{Family, NamedRule, Report, Rule, Turn};
use upstar_value::{Budget, Player};

use crate::teaching::{Subject, blame, check_sizes, parse};
use crate::{Error, Result, Session};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Operator, Tree};

/// An expression that picks a move, or that is true of the positions to leave.
struct Formula<'a> {
    tree: Tree,
    root: NodeId,
    names: &'a Names,
    /// Whether it is true or false, once that is known.
    is_test: Option<bool>,
}

impl Formula<'_> {
    fn at(&self, solver: &mut Solver, game: &Game, turn: Turn) -> Result<Object> {
        let mut locals = Names::from_iter([
            ("G".into(), game.clone().into()),
            ("me".into(), Object::Player(turn.player)),
        ]);
        locals.extend(turn.taken.map(|taken| ("k".into(), Object::integer(taken))));
        if let Some(heaps) = upstar_teach::numbers(game) {
            locals.insert(
                "n".into(),
                Object::integer(heaps.iter().map(|&heap| u128::from(heap)).sum::<u128>()),
            );
            locals.extend(
                ["a", "b", "c"]
                    .into_iter()
                    .enumerate()
                    .map(|(index, name)| {
                        (
                            name.into(),
                            Object::integer(heaps.get(index).copied().unwrap_or(0)),
                        )
                    }),
            );
            locals.insert(
                "heaps".into(),
                Object::list(solver, heaps.into_iter().map(Object::integer))?,
            );
        } else if let [Some(diagram)] = &game.diagrams()[..]
            && let Diagram::Board(board) = &**diagram
        {
            locals.insert("board".into(), Object::Text(board.to_string().into()));
        }
        Evaluator::new(solver, self.names)
            .with_locals(locals)
            .evaluate(&self.tree, self.root)
    }

    fn choose(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        turn: Turn,
        moves: &[Successor],
    ) -> Result<Vec<bool>> {
        let pick = if self.is_test == Some(true) {
            true.into()
        } else {
            self.at(referee.solver(), game, turn)?
        };
        self.is_test = Some(matches!(pick, Object::Truth(_)));
        let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        match &pick {
            Object::Truth(_) => moves
                .iter()
                .map(|made| self.at(referee.solver(), &made.next, turn)?.to_truth())
                .collect(),
            Object::Text(text) | Object::Words(text) => Ok(moves
                .iter()
                .map(|made| plain(&made.text) == plain(text))
                .collect()),
            Object::Number(_) if upstar_teach::numbers(game).is_some() => {
                match u64::try_from(pick.to_integer(referee.solver())?) {
                    Ok(amount) => NamedRule::Exactly(amount).choose(referee, game, moves),
                    Err(_) => Ok(vec![false; moves.len()]),
                }
            }
            other => {
                Err(other
                    .mismatch("true or false, a number of counters to take, or a move in quotes"))
            }
        }
    }

    /// See [`Rule::rhythm`]. It is known if the position is seen only through `n mod` a number.
    fn rhythm(&self) -> Option<(u64, u64)> {
        let is_n = |node: &Node| matches!(node, Node::Name(name) if &**name == "n");
        let modulus = |node: &Node| match node {
            Node::Binary(Operator::Mod, left, right) if is_n(self.tree.node(*left)) => {
                match self.tree.node(*right) {
                    Node::Number(modulus) if modulus.is_int() => {
                        u64::try_from(modulus.numerator()).ok()
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let mut moduli: Vec<u64> = self.tree.nodes().filter_map(modulus).collect();
        let sees_more = moduli.len() != self.tree.nodes().filter(|node| is_n(node)).count()
            || ["G", "a", "heaps"]
                .iter()
                .any(|name| self.tree.mentions(name));
        moduli.sort_unstable();
        moduli.dedup();
        Some((
            0,
            moduli
                .into_iter()
                .try_fold(1, u64::checked_mul)
                .filter(|_| !sees_more)?,
        ))
    }
}

impl Session {
    /// Tests `player`'s strategy against every reply: from one position, or from every size up to `last`.
    pub fn test_strategy(
        &mut self,
        game: &str,
        strategy: &str,
        player: Player,
        first: Option<Player>,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<Report> {
        check_sizes(last)?;
        self.on_expression(game, budget, |evaluator, tree, root| {
            let (subject, names, blame) = (
                Subject::new(evaluator, tree, root)?,
                evaluator.names(),
                blame("the strategy"),
            );
            let referee = &mut Referee::new(evaluator.solver);
            let hint = format!(
                "write an expression like n mod 4 == 0, or one of {}",
                NamedRule::EXAMPLES
            );
            let unclear = |error: Error| {
                if error.hint().is_none() || error.unknown_name().is_some() {
                    blame(error).with_hint(&hint)
                } else {
                    blame(error)
                }
            };
            let (mut by_name, mut by_formula);
            let heaps = upstar_teach::numbers(&subject.at(referee.solver(), names, 3)?)
                .map(|heaps| heaps.len());
            let (named, reply) = (NamedRule::read(strategy), NamedRule::reply(strategy));
            // With several heaps, to copy is to mirror.
            let rule = if let Some(named) = named.filter(|_| reply.is_none() || heaps != Some(1)) {
                if named.needs_heaps() && heaps.is_none() {
                    return Err(Error::input(format!(
                        "the strategy \"{}\" is for heaps of counters",
                        named.name()
                    ))
                    .with_hint("for a board, try mirror, or an expression in the position G"));
                }
                by_name = move |referee: &mut Referee, game: &Game, _, moves: &[Successor]| {
                    named.choose(referee, game, moves)
                };
                Rule {
                    name: named.name(),
                    rhythm: named.rhythm(),
                    answers: false,
                    choose: &mut by_name,
                }
            } else {
                let verb = strategy.trim().split_once(' ').filter(|(verb, _)| {
                    ["take", "add", "leave", "play"].contains(&&*verb.to_lowercase())
                });
                let (tree, root) = parse(
                    referee.solver(),
                    reply
                        .as_deref()
                        .unwrap_or(verb.map_or(strategy, |(_, rest)| rest)),
                )
                .map_err(|error| blame(error).with_hint(&hint))?;
                let is_free = tree.mentions("k") && !tree.binds("k") && !names.contains_key("k");
                let answers = heaps.is_some() && (reply.is_some() || is_free);
                let mut formula = Formula {
                    tree,
                    root,
                    names,
                    is_test: None,
                };
                let (rhythm, must_test) = (
                    formula.rhythm(),
                    verb.is_some_and(|(verb, _)| verb.eq_ignore_ascii_case("leave")),
                );
                formula.is_test = must_test.then_some(true);
                by_formula =
                    move |referee: &mut Referee, game: &Game, turn, moves: &[Successor]| {
                        formula.choose(referee, game, turn, moves).map_err(unclear)
                    };
                Rule {
                    name: strategy.trim().into(),
                    rhythm,
                    answers,
                    choose: &mut by_formula,
                }
            };
            match &subject {
                Subject::Position(game) => {
                    upstar_teach::test_from(referee, game, rule, player, first)
                }
                _ => {
                    let mut family = Family {
                        fixed_rules: subject.fixed_rules(referee.solver(), names)?,
                        make: &mut |solver, size| subject.at(solver, names, size),
                    };
                    upstar_teach::test_up_to(referee, &mut family, rule, player, last)
                }
            }
        })
    }
}
