//! Games in braces, whose options may be loopy, may be a pass, and may be each other.

use upstar_value::loopy::{Choice, Loopy};
use upstar_value::{ByPlayer, Options, Player, Working};

use super::{Evaluator, operators};
use crate::object::Object;
use crate::syntax::{self, Name, Node, NodeId, Statement, Tree};
use crate::{Error, Result};

pub const PASS: &str = "pass";

type Positions = Vec<ByPlayer<Vec<Choice>>>;

fn is_pass(object: &Object) -> bool {
    matches!(object, Object::Word(PASS))
}

impl Evaluator<'_, '_> {
    /// The game with these options. With no list for Right, hers are the negatives of Left's.
    pub(super) fn braces(
        &mut self,
        tree: &Tree,
        left: &[NodeId],
        right: Option<&[NodeId]>,
    ) -> Result<Object> {
        let ids = ByPlayer::new(left, right.unwrap_or(left));
        let mut evaluate = |ids: &[NodeId]| {
            ids.iter()
                .map(|&id| self.evaluate(tree, id))
                .collect::<Result<Vec<_>>>()
        };
        let lefts = evaluate(left)?;
        let rights = match right {
            Some(right) => evaluate(right)?,
            None => {
                let negative = |(option, &id): (&Object, &NodeId)| {
                    if is_pass(option) {
                        Ok(option.clone())
                    } else {
                        operators::signed(self.solver, Player::Right, option)
                            .map_err(|error| error.at(tree.span(id)))
                    }
                };
                lefts
                    .iter()
                    .zip(left)
                    .map(negative)
                    .collect::<Result<_>>()?
            }
        };
        self.game(
            &ByPlayer::new(&lefts[..], &rights[..]),
            &|player, index, error| error.at(tree.span(ids[player][index])),
        )
    }

    /// The game with these options. `blame` gives an error the place of its option.
    pub fn game(
        &mut self,
        options: &ByPlayer<&[Object]>,
        blame: &dyn Fn(Player, usize, Error) -> Error,
    ) -> Result<Object> {
        let each = |player: Player| options[player].iter().enumerate();
        if options
            .0
            .iter()
            .copied()
            .flatten()
            .any(|option| is_pass(option) || (option.is_game() && !option.is_ordinary()))
        {
            let choices = ByPlayer::try_from_fn(|player| {
                each(player)
                    .map(|(index, option)| {
                        self.choice(option, 0)
                            .map_err(|error| blame(player, index, error))
                    })
                    .collect()
            })?;
            return Loopy::new(self.solver, &[choices])
                .map(|value| Object::from_loopy(self.solver.store(), value))
                .map_err(Error::from);
        }
        let mut values = ByPlayer::try_from_fn(|player| {
            each(player)
                .map(|(index, option)| {
                    option
                        .to_value(self.solver)
                        .map_err(|error| blame(player, index, error))
                })
                .collect::<Result<Options>>()
        })?;
        Ok(Object::from_value(
            self.solver.store(),
            self.solver.simplify(&mut values)?,
        ))
    }

    fn choice(&mut self, option: &Object, own_number: usize) -> Result<Choice> {
        if is_pass(option) {
            Ok(Choice::Position(own_number))
        } else {
            option.to_loopy(self.solver).map(Choice::Value)
        }
    }

    /// The first of some games like `a = {0|b}, b = {a|1}`. An error's place is in `text`.
    pub fn cycles(&mut self, text: &str) -> Result<Loopy> {
        const BEFORE: &str = "let ";
        let value = syntax::parse(self.solver, &format!("{BEFORE}{text}\nin 0")).and_then(
            |(tree, statement)| {
                let bindings = if let Statement::Expression(root) = statement
                    && let Node::Let(bindings, _) = tree.node(root)
                {
                    &bindings[..]
                } else {
                    &[]
                };
                let mut positions = vec![ByPlayer::default(); bindings.len().max(1)];
                for (number, (name, id)) in bindings.iter().enumerate() {
                    self.solver.spend(number as u64 / 8)?;
                    if bindings[..number].iter().any(|(other, _)| other == name) {
                        return Err(
                            Error::input(format!("{name} is defined twice")).at(tree.span(*id))
                        );
                    }
                    self.fill(&tree, bindings, *id, number, &mut positions)?;
                }
                Ok(Loopy::new(self.solver, &positions)?)
            },
        );
        value.map_err(|error| {
            let [start, end] = error
                .span()
                .map_or([0, usize::MAX], |span| [span.start, span.end])
                .map(|place| place.saturating_sub(BEFORE.len()).min(text.len()));
            let is_cut_short = start == text.len()
                || error.message().starts_with("expected `=`")
                || error.message().starts_with("expected a name");
            let error = if is_cut_short {
                Error::input("expected names, each with a game in braces")
                    .with_hint("write loopy(\"a = {0|b}, b = {a|1}\")")
            } else {
                error.unplaced()
            };
            error.at(&(start..end))
        })
    }

    /// Writes the options of the position `number`, and adds those that are in braces themselves.
    fn fill(
        &mut self,
        tree: &Tree,
        names: &[(Name, NodeId)],
        id: NodeId,
        number: usize,
        positions: &mut Positions,
    ) -> Result<()> {
        let Node::Braces(sides) = tree.node(id) else {
            return Err(Error::input("expected a game in braces").at(tree.span(id)));
        };
        for (player, &option) in Player::BOTH
            .into_iter()
            .flat_map(|player| sides[player].iter().map(move |option| (player, option)))
        {
            let choice = match tree.node(option) {
                Node::Name(name) if names.iter().any(|(known, _)| known == name) => {
                    Choice::Position(names.iter().take_while(|(known, _)| known != name).count())
                }
                Node::Braces(_) => {
                    let inner = positions.len();
                    positions.push(ByPlayer::default());
                    self.deeper(|evaluator| evaluator.fill(tree, names, option, inner, positions))?;
                    Choice::Position(inner)
                }
                _ => {
                    // A name that is being defined must not be taken for one of the user's own.
                    let inside = |other: &Name| {
                        (0..option)
                            .rev()
                            .take_while(|&earlier| tree.span(earlier).start >= tree.span(option).start)
                            .any(|earlier| matches!(tree.node(earlier), Node::Name(name) if name == other))
                    };
                    if let Some((name, _)) = names.iter().find(|(name, _)| inside(name)) {
                        return Err(Error::input(format!(
                            "{name} is being defined, so it can only stand alone as an option"
                        ))
                        .at(tree.span(option)));
                    }
                    self.evaluate(tree, option)
                        .and_then(|object| self.choice(&object, number))
                        .map_err(|error| error.at(tree.span(option)))?
                }
            };
            self.solver.spend(names.len() as u64 / 8)?;
            positions[number][player].push(choice);
        }
        Ok(())
    }
}
