//! Explanations, changes of rules, play and worksheets, for games that are given as expressions.

use upstar_draw::Page;
use upstar_game::{Game, Referee};
use upstar_solve::{Part, Solver};
use upstar_teach::{Family, Lesson, Report, worksheet};
use upstar_value::{Budget, PlayConvention, Player};

use crate::Steps;
use crate::{Error, ErrorKind, Result, Session, Style};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::functions::Given;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
pub(crate) use upstar_lang::syntax::parse_expression as parse;
use upstar_lang::syntax::{NodeId, Tree};

/// The most sizes in a table or a test.
const MOST_SIZES: u64 = 1_000_000;

/// One position, or one for each size.
pub(crate) enum Subject<'t> {
    Position(Game),
    /// A ruleset, to be applied to the size.
    Ruleset(Object),
    /// An expression in `n`.
    Formula(&'t Tree, NodeId),
}

impl<'t> Subject<'t> {
    pub(crate) fn new(
        evaluator: &mut Evaluator,
        tree: &'t Tree,
        root: NodeId,
    ) -> Result<Subject<'t>> {
        match evaluator.evaluate(tree, root) {
            Err(error) if error.unknown_name() == Some("n") => Ok(Subject::Formula(tree, root)),
            Ok(ruleset) if ruleset.is_callable() => Ok(Subject::Ruleset(ruleset)),
            other => other
                .and_then(|_| start(evaluator, tree, root))
                .map(Subject::Position),
        }
    }

    pub(crate) fn at(&self, solver: &mut Solver, names: &Names, size: u64) -> Result<Game> {
        let mut evaluator = Evaluator::new(solver, names)
            .with_locals(Names::from_iter([("n".into(), Object::integer(size))]));
        match self {
            Subject::Position(game) => Ok(game.clone()),
            Subject::Formula(tree, root) => start(&mut evaluator, tree, *root),
            Subject::Ruleset(ruleset) => evaluator
                .apply_to_numbers(ruleset, &[size])
                .and_then(|object| object.to_game(evaluator.solver))
                .map_err(|error| match error.kind() {
                    ErrorKind::Input => error.with_hint(
                        "give one position, or an expression in the size n, like domineering(2, n)",
                    ),
                    _ => error,
                }),
        }
    }
}

fn start(evaluator: &mut Evaluator, tree: &Tree, root: NodeId) -> Result<Game> {
    evaluator.position(tree, root)
}

pub(crate) fn check_sizes(last: Option<u64>) -> Result<()> {
    if last > Some(MOST_SIZES) {
        Err(Error::too_large(format!(
            "at most {MOST_SIZES} sizes are tried"
        )))
    } else {
        Ok(())
    }
}

/// Rewords an error in a second text of a request, since its place is not in the first.
pub(crate) fn blame(what: &str) -> impl Fn(Error) -> Error {
    move |error| {
        if error.kind() == ErrorKind::Input {
            error
                .unplaced()
                .reworded(|cause| format!("in {what}: {cause}"))
        } else {
            error.unplaced()
        }
    }
}

impl Session {
    /// The winning strategy in words, for a position or for every heap of a subtraction game.
    pub fn explain(
        &mut self,
        expression: &str,
        first: Option<Player>,
        budget: &Budget,
    ) -> Result<Report> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            if let Some(game) = HeapGame::with_sequence(&object).filter(|_| object.is_callable()) {
                let rules = game.rules(evaluator, 0)?;
                if let Some(report) = upstar_teach::explain_rules(
                    evaluator.solver,
                    &game.label(),
                    &rules,
                    game.ending == PlayConvention::Misere,
                )? {
                    return Ok(report);
                }
            }
            let game = start(evaluator, tree, root)?;
            Ok(upstar_teach::explain(
                &mut Referee::new(evaluator.solver),
                &game,
                first,
            )?)
        })
    }

    /// What changes from the game `old` to the game `new`: two rulesets, or two positions.
    pub fn change(
        &mut self,
        old: &str,
        new: &str,
        first: Player,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<Report> {
        check_sizes(last)?;
        self.on_expression(old, budget, |evaluator, tree, root| {
            let (names, blame) = (evaluator.names(), blame("the new rules"));
            let (new_tree, new_root) = parse(evaluator.solver, new).map_err(&blame)?;
            let (old, new) = (
                Subject::new(evaluator, tree, root)?,
                Subject::new(evaluator, &new_tree, new_root).map_err(&blame)?,
            );
            let referee = &mut Referee::new(evaluator.solver);
            match (&old, &new) {
                (Subject::Position(old), Subject::Position(new)) => {
                    Ok(upstar_teach::change_of_positions(referee, old, new, first)?)
                }
                (Subject::Position(_), _) | (_, Subject::Position(_)) => Err(Error::input(
                    "one of these is a position, and the other is not",
                )
                .with_hint("compare two rulesets, or two positions")),
                _ => {
                    let mut old = Family {
                        fixed_rules: old.fixed_rules(referee.solver(), names)?,
                        make: &mut |solver, size| old.at(solver, names, size),
                    };
                    let mut new = Family {
                        fixed_rules: new.fixed_rules(referee.solver(), names).map_err(&blame)?,
                        make: &mut |solver, size| new.at(solver, names, size).map_err(&blame),
                    };
                    upstar_teach::change_of_rules(referee, &mut old, &mut new, first, last)
                }
            }
        })
    }

    /// Begins a game against perfect replies, or obeys a typed line in it. If this fails, the lesson is as it was.
    pub fn play(
        &mut self,
        expression: &str,
        lesson: &mut Lesson,
        line: Option<&str>,
        budget: &Budget,
    ) -> Result<Page> {
        let (page, next) = self.on_expression(expression, budget, |evaluator, tree, root| {
            let (game, mut next) = (start(evaluator, tree, root)?, lesson.clone());
            let referee = &mut Referee::new(evaluator.solver);
            let page = match line {
                Some(line) => next.respond(referee, &game, line)?,
                None => next.begin(referee, &game)?,
            };
            Ok((page, next))
        })?;
        *lesson = next;
        Ok(page)
    }

    /// Where a lesson's game stands.
    pub fn lesson_state(
        &mut self,
        expression: &str,
        lesson: &Lesson,
        budget: &Budget,
    ) -> Result<upstar_teach::LessonState> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let game = start(evaluator, tree, root)?;
            Ok(lesson.state(&mut Referee::new(evaluator.solver), &game)?)
        })
    }

    /// The text of a lesson's record.
    pub fn lesson_record(
        &mut self,
        expression: &str,
        lesson: &Lesson,
        budget: &Budget,
    ) -> Result<String> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let game = start(evaluator, tree, root)?;
            Ok(lesson.record(&mut Referee::new(evaluator.solver), &game, expression)?)
        })
    }

    /// A worksheet for a ruleset, or for one of the topics `hackenbush`, `forms` and `thermographs`.
    pub fn worksheet(&mut self, subject: &str, seed: u64, budget: &Budget) -> Result<Page> {
        let topic = subject.trim().to_lowercase();
        let is_topic = ["hackenbush", "form", "thermograph"].contains(&topic.trim_end_matches('s'));
        self.on_expression(if is_topic { "0" } else { subject }, budget, |evaluator, tree, root| {
            let names = evaluator.names();
            if is_topic {
                return course(evaluator.solver, names, &topic, seed);
            }
            let games = Subject::new(evaluator, tree, root)?;
            let subject = &match &games {
                Subject::Ruleset(ruleset) if names.contains_key(subject) => ruleset.text(evaluator.solver, Style::default())?,
                _ => subject.into(),
            };
            let referee = &mut Referee::new(evaluator.solver);
            let sample = games.at(referee.solver(), names, 3);
            if !matches!(games, Subject::Position(_)) && sample.as_ref().is_ok_and(|game| upstar_teach::numbers(game).is_some_and(|heaps| heaps.len() == 1)) {
                let mut family = Family {
                    fixed_rules: games.fixed_rules(referee.solver(), names)?,
                    make: &mut |solver, size| games.at(solver, names, size),
                };
                return worksheet::heaps(referee, subject, &mut family, seed);
            }
            if matches!(&games, Subject::Position(game) if upstar_teach::numbers(game).is_some()) {
                return Err(Error::input("a worksheet is for the rules, and chooses its own starts")
                    .with_hint("leave out the start, like subtraction([1, 2, 3]); or write n for it, like target(n, [1, 2, 3])"));
            }
            let sheet = if let Subject::Ruleset(ruleset) = &games { board_sheet(referee, names, ruleset, subject, seed)? } else { None };
            sheet.ok_or_else(|| {
                Error::input("there is no worksheet for this").with_hint("give a ruleset of one heap or of boards, an expression in n like target(n, [1, 2, 3]), or hackenbush, forms or thermographs")
            })
        })
    }
}

fn board_sheet(
    referee: &mut Referee,
    names: &Names,
    ruleset: &Object,
    title: &str,
    seed: u64,
) -> Result<Option<Page>> {
    let mut read = |solver: &mut Solver, text: &str| {
        let board = Given {
            name: None,
            object: Object::Text(text.into()),
            span: 0..0,
            places: &[],
        };
        match Evaluator::new(solver, names).apply(ruleset, vec![board]) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            other => Ok(other
                .map_err(Error::unplaced)?
                .to_game(solver)
                .ok()
                .filter(|game| game.position().is_some())),
        }
    };
    let is_strip = ruleset.lineage().any(
        |object| matches!(object, Object::Builtin(builtin) if builtin.signatures()[0] == ["strip"]),
    );
    worksheet::boards(referee, title, &mut read, is_strip, seed)
}

fn course(solver: &mut Solver, names: &Names, topic: &str, seed: u64) -> Result<Page> {
    match topic.trim_end_matches('s') {
        "hackenbush" => worksheet::hackenbush(
            &mut Referee::new(solver),
            &mut |solver, text| {
                parse(solver, text)
                    .and_then(|(tree, root)| start(&mut Evaluator::new(solver, names), &tree, root))
            },
            seed,
        ),
        "form" => {
            let mut steps = |solver: &mut Solver, text: &str| {
                let form = Part::from_form(text, Evaluator::new(solver, names).form(text)?);
                let steps = Steps::new(solver, &form.into(), Style::default())?;
                Ok((
                    steps.sentences().map(String::from).collect(),
                    steps.value().into(),
                ))
            };
            worksheet::forms(solver, &mut steps, seed)
        }
        _ => {
            let mut draw = |solver: &mut Solver, text: &str| {
                let ((tree, root), evaluator) =
                    (parse(solver, text)?, &mut Evaluator::new(solver, names));
                let g = evaluator.value(&tree, root)?;
                Ok((
                    g,
                    crate::figure::thermograph_of_value(evaluator.solver, g, text)?,
                ))
            };
            worksheet::thermographs(solver, &mut draw, seed)
        }
    }
}
