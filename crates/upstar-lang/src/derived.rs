//! Rulesets that are made in the calculator: from a file, from two players' heap rules, or by changing another.

use std::sync::Arc;

use upstar_rules::file::RuleFile;
use upstar_rules::foreign::Oracle;
use upstar_rules::heap::HeapRules;
use upstar_rules::{Argument, Arguments, PartizanHeaps, Refusal};
use upstar_solve::{Origin, Part, Position, Solver};
use upstar_value::{ByPlayer, PlayConvention, Player};

use crate::eval::Evaluator;
use crate::functions::{Builtin, Call, Given, rulesets};
use crate::heap_game::{HeapGame, sum_of_heaps};
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, Result};
use upstar_game::{Alteration, Excerpt, WON_BY_MOVING_LAST};

pub struct Derived {
    /// An expression for it.
    pub label: String,
    kind: Kind,
}

enum Kind {
    File(Box<Loaded>),
    Partizan(PartizanHeaps),
    Foreign(Arc<dyn Oracle>),
    Changed(Alteration, Object),
}

struct Loaded {
    path: Arc<str>,
    text: Arc<str>,
    settings: Vec<(String, Argument)>,
    file: RuleFile,
    origin: Arc<Origin>,
    /// Each player's subtraction set, if the rules are no more than that. Those have proved periods.
    sets: Option<ByPlayer<HeapRules>>,
}

fn file_origin(file: &RuleFile) -> Arc<Origin> {
    let lines = file.plain_text.iter().map(|line| format!(" {line}"));
    let words = file
        .about
        .iter()
        .cloned()
        .chain(["The rule file is understood as:".into()])
        .chain(lines)
        .collect();
    Arc::new(Origin {
        name: "file".into(),
        words,
        lines: file.plain_text.clone(),
        ..Origin::default()
    })
}

/// The name, in an [`Origin`], of rules that another program supplies.
pub const FOREIGN: &str = "foreign";

pub fn foreign_position(
    solver: &mut Solver,
    oracle: &Arc<dyn Oracle>,
    position: u64,
) -> Result<Object> {
    let (rules, (text, diagram)) = (oracle.preamble(), oracle.show(position));
    let origin = Origin {
        name: FOREIGN.into(),
        words: rules.about.clone(),
        lines: vec![rules.fingerprint.clone()],
        ..Origin::default()
    };
    let mut part = Part::from_setup(
        &format!("{}({text})", rules.name),
        upstar_library::foreign_position(oracle, position),
    );
    part.diagram = diagram.map(Arc::new);
    rulesets::vetted(solver, part.with_origin(&origin.into()).into(), false)
}

impl From<Derived> for Object {
    fn from(derived: Derived) -> Object {
        Object::Ruleset(Arc::new(derived))
    }
}

impl Derived {
    pub fn partizan(label: String, rules: ByPlayer<HeapRules>) -> Derived {
        Derived {
            label,
            kind: Kind::Partizan(PartizanHeaps::new(rules)),
        }
    }

    pub fn foreign(oracle: Arc<dyn Oracle>) -> Derived {
        Derived {
            label: oracle.preamble().name.clone(),
            kind: Kind::Foreign(oracle),
        }
    }

    /// Reads a rule file's text, with other values for some of its parameters.
    pub fn from_file(
        solver: &mut Solver,
        path: Arc<str>,
        text: Arc<str>,
        settings: Vec<(String, Argument)>,
    ) -> Result<Derived> {
        let refuse = |mut refusal: Refusal| match refusal.place.take() {
            Some(place) => Error::from(refusal).in_file(Excerpt {
                file: path.to_string(),
                place: *place,
            }),
            None => Error::from(refusal).reworded(|cause| format!("{path}: {cause}")),
        };
        let file = RuleFile::read(&text, &settings).map_err(refuse)?;
        solver.poll()?;
        let named: String = settings
            .iter()
            .map(|(name, value)| format!(", {name}={}", rulesets::written(value)))
            .collect();
        Ok(Derived {
            label: format!("load({}{named})", quoted(&path)),
            kind: Kind::File(Box::new(Loaded {
                sets: file.subtraction_sets(&solver.poller())?,
                origin: file_origin(&file),
                path,
                text,
                settings,
                file,
            })),
        })
    }

    /// What its file says of it.
    pub fn about(&self) -> Vec<String> {
        let Kind::File(loaded) = &self.kind else {
            return Vec::new();
        };
        loaded
            .file
            .name
            .iter()
            .chain(&loaded.file.about)
            .cloned()
            .collect()
    }

    /// The ruleset that this one is a change of, if it is.
    pub fn original(&self) -> Option<&Object> {
        if let Kind::Changed(_, inner) = &self.kind {
            Some(inner)
        } else {
            None
        }
    }

    /// For a rule file, the names of the numbers that make a position.
    pub fn dimensions(&self) -> Option<&[String]> {
        if let Kind::File(loaded) = &self.kind {
            Some(&loaded.file.dimensions)
        } else {
            None
        }
    }

    /// The rules of a game of one heap in which each player has a code or a set, and whether the ending is misère.
    pub fn as_partizan(&self) -> Option<(PartizanHeaps, bool)> {
        match &self.kind {
            Kind::Partizan(rules) => Some((rules.clone(), false)),
            Kind::File(loaded) => Some((
                PartizanHeaps::new(loaded.sets.clone()?),
                loaded.file.is_misere,
            )),
            Kind::Changed(Alteration::Misere, Object::Ruleset(inner)) => {
                Some((inner.as_partizan()?.0, true))
            }
            Kind::Changed(..) | Kind::Foreign(_) => None,
        }
    }

    /// The same rules as a heap game with a nim sequence, if they are an impartial subtraction game.
    pub fn as_heap_game(&self) -> Option<HeapGame> {
        let Kind::File(loaded) = &self.kind else {
            return None;
        };
        let ByPlayer([set, _]) = loaded
            .sets
            .clone()
            .filter(|ByPlayer([left, right])| left == right)?;
        let game = HeapGame::new(self.label.clone(), set);
        Some(if loaded.file.is_misere {
            game.always_misere()
        } else {
            game
        })
    }

    /// The position for some arguments. Those with names set a rule file's parameters.
    pub fn position(&self, evaluator: &mut Evaluator, mut given: Vec<Given>) -> Result<Object> {
        match &self.kind {
            Kind::Changed(alteration, inner) => {
                let position = evaluator.apply(inner, given)?;
                alter(evaluator.solver, *alteration, &position)
            }
            Kind::Foreign(oracle) => {
                let call = &mut Call::positional(evaluator, given)?;
                let arguments = call.each(rulesets::argument)?;
                let start = oracle.start(&arguments).ok_or_else(|| {
                    Error::forbidden(format!(
                        "these arguments are not a position of {}",
                        self.label
                    ))
                })?;
                foreign_position(call.solver(), oracle, start)
            }
            Kind::Partizan(rules) => {
                let heaps = Call::positional(evaluator, given)?
                    .each(|heap, solver| heap.to_whole(solver, 0))?;
                Ok(self.partizan_heaps(evaluator.solver, rules, &heaps)?.into())
            }
            Kind::File(loaded) if given.iter().any(|argument| argument.name.is_some()) => {
                let named = given
                    .extract_if(.., |argument| argument.name.is_some())
                    .collect();
                let settings = [
                    loaded.settings.clone(),
                    rulesets::settings(evaluator, named)?,
                ]
                .concat();
                let derived = Derived::from_file(
                    evaluator.solver,
                    loaded.path.clone(),
                    loaded.text.clone(),
                    settings,
                )?;
                if given.is_empty() {
                    Ok(derived.into())
                } else {
                    derived.position(evaluator, given)
                }
            }
            Kind::File(loaded) => {
                let call = &mut Call::positional(evaluator, given)?;
                if let Some(game) = self.as_heap_game() {
                    return crate::functions::heap_position(&game, call);
                }
                let position = self.file_position(loaded, call)?;
                rulesets::vetted(call.solver(), position, loaded.file.is_misere)
            }
        }
    }

    fn partizan_heaps(
        &self,
        solver: &mut Solver,
        rules: &PartizanHeaps,
        heaps: &[u64],
    ) -> Result<Position> {
        let words = Player::BOTH.map(|player| {
            format!(
                "{}'s move: {}",
                player.name(),
                upstar_game::wording::heap_rules(&rules.rules()[player], None).join(" ")
            )
        });
        let origin = Arc::new(Origin {
            name: format!(
                "{} / {}",
                rules.rules()[Player::Left],
                rules.rules()[Player::Right]
            ),
            words: words.into(),
            ..Origin::default()
        });
        let part = |&heap: &u64| {
            let setup = upstar_library::partizan_heap(rules, heap);
            Ok(Part::from_setup(&format!("{}({heap})", self.label), setup).with_origin(&origin))
        };
        sum_of_heaps(solver, &self.label, heaps.iter().map(part))
    }

    fn file_position(
        &self,
        Loaded {
            file, sets, origin, ..
        }: &Loaded,
        call: &mut Call,
    ) -> Result<Position> {
        let Some(width) = file.heap_width() else {
            return rulesets::position(&self.label, &[], call, |arguments| {
                Ok((
                    upstar_library::file_position(file, arguments)?,
                    origin.clone(),
                ))
            });
        };
        let heaps = call.each(|heap, solver| heap.to_whole(solver, 0))?;
        if let Some(sets) = sets {
            return self.partizan_heaps(call.solver(), &PartizanHeaps::new(sets.clone()), &heaps);
        }
        let part = |together: &[u64]| {
            let arguments: Vec<Argument> = together.iter().copied().map(Argument::Whole).collect();
            let setup =
                upstar_library::file_position(file, Arguments(&arguments)).map_err(Error::from)?;
            Ok(
                Part::from_setup(&rulesets::label(&self.label, &[], &arguments), setup)
                    .with_origin(origin),
            )
        };
        let parts = heaps
            .chunks(if file.heaps_add() { width } else { usize::MAX })
            .map(part);
        sum_of_heaps(call.solver(), &self.label, parts)
    }
}

/// Changes a position or a ruleset.
pub fn alter(solver: &mut Solver, alteration: Alteration, object: &Object) -> Result<Object> {
    match object {
        Object::Game(game) => Ok(alteration.apply(solver, game)?.into()),
        Object::Number(_) | Object::Value(_) if alteration == Alteration::Swap => {
            crate::eval::operators::signed(solver, Player::Right, object)
        }
        Object::Number(_) | Object::Value(_) => Err(alteration.needs_moves()),
        Object::Builtin(Builtin::Function(_) | Builtin::PositionalGame(_)) => {
            Err(object.mismatch(WON_BY_MOVING_LAST))
        }
        _ if object.is_callable() => alter_ruleset(solver, alteration, object),
        _ => Err(object.mismatch("a position or a ruleset")),
    }
}

fn alter_ruleset(solver: &mut Solver, alteration: Alteration, inner: &Object) -> Result<Object> {
    if let Some(game) = HeapGame::with_sequence(inner) {
        return match (alteration, game.ending) {
            (Alteration::Misere, PlayConvention::Misere) => Err(Alteration::misere_already()),
            (Alteration::Misere, _) => Ok(game.under(PlayConvention::Misere).into()),
            // The other changes do nothing to an impartial game.
            _ => Ok(inner.clone()),
        };
    }
    if inner.lineage().count() > Alteration::MOST {
        let cause = format!("a ruleset is changed at most {} times", Alteration::MOST);
        return Err(Error::too_large(cause));
    }
    let original = inner.text(solver, crate::Style::default())?;
    let derived = Derived {
        label: format!("{}({original})", alteration.name()),
        kind: Kind::Changed(alteration, inner.clone()),
    };
    Ok(derived.into())
}

impl Object {
    /// This, and each ruleset that it was made from by a change.
    pub fn lineage(&self) -> impl Iterator<Item = &Object> {
        std::iter::successors(Some(self), |object| {
            if let Object::Ruleset(rules) = object {
                rules.original()
            } else {
                None
            }
        })
    }
}
