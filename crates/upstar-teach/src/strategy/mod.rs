//! Testing a user's strategy: for which sizes it wins, or the smallest game that beats it.

mod counterexample;

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::Player;

use crate::classroom::Solution;
use crate::facts::{Facts, StrategyFacts};
use crate::family::{Family, ShownRules};
use crate::report::{Draft, Report};
use crate::rule::{Periodicity, Rule};
use crate::scope::Scope;
use crate::trial::{Aim, Follower, Trial};
use crate::{judge, view};
use counterexample::{Refutation, Start};

/// The sizes that are tried unless the user says, and the steps that they may take.
const USUAL_SIZES: u64 = 200;
const USUAL_STEPS: u64 = 30_000_000;
/// The size whose rules are shown, unless the strategy fails.
const SHOWN_SIZE: u64 = 20;
/// A proof for all sizes is not attempted if it needs more heaps than this.
const MOST_HEAPS: u64 = 100_000;

/// A rule on trial.
struct Test<'a> {
    name: String,
    /// See [`Rule::leaves_traps`]. Such a rule needs no trial.
    leaves_traps: bool,
    trial: Trial<'a>,
}

impl<'a> Test<'a> {
    fn new(referee: &mut Referee, rule: Rule<'a>, player: Player) -> Test<'a> {
        let follower = Follower {
            player,
            choose: rule.choose,
            answers: rule.answers,
        };
        Test {
            name: rule.name,
            leaves_traps: rule.leaves_traps,
            trial: Trial::new(referee, follower),
        }
    }

    /// The starts that the follower need not lose. `only` confines them to one first player.
    fn starts(
        &self,
        referee: &mut Referee,
        game: &Game,
        only: Option<Player>,
    ) -> Result<Vec<Start>> {
        let Follower {
            player, answers, ..
        } = self.trial.follower;
        let mut starts = Vec::new();
        for first in [player, player.opponent()] {
            let has_nothing_to_answer = answers && first == player;
            if has_nothing_to_answer || only.is_some_and(|only| only != first) {
                continue;
            }
            let aim = match judge::winner(referee, game, first)? {
                Some(winner) if winner == player => Aim::Win,
                Some(_) => continue,
                None => Aim::Draw,
            };
            starts.push(Start { first, aim });
        }
        Ok(starts)
    }

    /// How the rule fails from the first of these starts that it fails from.
    fn refute<'g>(
        &mut self,
        referee: &mut Referee,
        game: &'g Game,
        starts: &[Start],
    ) -> Result<Option<Refutation<'g>>> {
        if self.leaves_traps && Solution::of(game).is_some() {
            return Ok(None);
        }
        for &start in starts {
            if let Some(line) = self
                .trial
                .refutation(referee, game, start.first, start.aim)?
            {
                return Ok(Some(Refutation {
                    game,
                    player: self.trial.follower.player,
                    start,
                    line,
                }));
            }
        }
        Ok(None)
    }

    /// The top of the report, down to the heading of the verdict.
    fn preamble(&self, rules: Page, game: &Game) -> Page {
        let mut page = Page::new(format!("The strategy: {}", self.name));
        page.heading("The rules");
        page.blocks.extend(rules.blocks);
        // A score names the players, even where their moves are the same.
        if !game.is_impartial() || game.points().is_some() {
            page.say(format!("You are {}.", self.trial.follower.player.name()));
        }
        page.heading("The verdict");
        page
    }
}

/// Tests a rule from one position, whoever starts unless `first` says.
pub fn test_from(
    referee: &mut Referee,
    game: &Game,
    rule: Rule,
    player: Player,
    first: Option<Player>,
) -> Result<Report> {
    game.check_moves(referee)?;
    let mut test = Test::new(referee, rule, player);
    let mut page = test.preamble(view::rules_page(game), game);
    let starts = test.starts(referee, game, first)?;

    let facts = if starts.is_empty() {
        let excuse = if test.trial.follower.answers {
            "This strategy answers a move, so it can be tested only where you go second and can \
             win. That is not so here."
        } else {
            "No strategy wins here against best play, so this position cannot test yours."
        };
        page.claim(excuse, Scope::ThisGame);
        StrategyFacts::unwinnable(Scope::ThisGame)
    } else if let Some(refutation) = test.refute(referee, game, &starts)? {
        StrategyFacts::fails(refutation.write(referee, None, &mut page)?)
    } else {
        let state = view::state(referee.solver(), game)?;
        for start in starts {
            let order = start.order(player);
            let result = match start.aim {
                Aim::Win => "wins",
                Aim::Draw => "never loses",
            };
            page.claim(
                format!("It {result} from {state} if you go {order}, whatever your opponent does."),
                Scope::ThisGame,
            );
        }
        StrategyFacts::works(Scope::ThisGame)
    };
    Ok(Report {
        facts: Facts::Strategy(facts),
        page,
    })
}

/// A test of finitely many heaps that settles them all.
///
/// A rule wins from every winning heap exactly when it always leaves a losing one. If both the rule
/// and the losing heaps repeat, so does that test.
struct Induction {
    /// The last heap to test.
    last_heap: u64,
    /// Of the losing heaps.
    period: u64,
    scope: Scope,
}

impl Induction {
    fn new(solver: &mut Solver, family: &Family, rule: &Rule) -> Result<Option<Induction>> {
        let Some(Periodicity(rule_period)) = rule.periodicity else {
            return Ok(None);
        };
        // In a game that counts up, a rule sees the total and not the distance that is left.
        let Some(game) = family.subtraction(solver)?.filter(|game| !game.counts_up) else {
            return Ok(None);
        };
        // From here on, a move and its reply both stay among the heaps that repeat.
        let settled = game.preperiod + 2 * game.largest_take();
        let common_period = game.period.saturating_mul(rule_period);
        let last_heap = settled.saturating_add(common_period);
        Ok((last_heap <= MOST_HEAPS).then_some(Induction {
            last_heap,
            period: game.period,
            scope: game.scope,
        }))
    }
}

/// The sizes from which a rule has been tried without failing.
struct Survey {
    last_size: u64,
    /// What the sizes are the sizes of.
    size_noun: &'static str,
    /// Whether the follower could win or draw from any of them.
    has_start: bool,
    induction: Option<Induction>,
}

impl Survey {
    fn write(&self, follower: &Follower, page: &mut Page) -> StrategyFacts {
        let Survey {
            last_size,
            size_noun,
            ..
        } = self;
        let scope = match &self.induction {
            Some(induction) => induction.scope,
            None => Scope::UpTo(*last_size),
        };
        let order = if follower.answers {
            "going second"
        } else {
            "going first or second"
        };
        if !self.has_start {
            page.claim(
                format!("No start can be won, {order}, so these sizes cannot test your strategy."),
                scope,
            );
            return StrategyFacts::unwinnable(scope);
        }
        page.claim(
            format!(
                "It works. From every start that can be won, {order}, it wins whatever your \
                 opponent does."
            ),
            scope,
        );
        page.say(match self.induction {
            Some(Induction { period, .. }) => format!(
                "Every reply was tried for the {size_noun}s up to {last_size}. Winning and losing \
                 repeat every {period}, and the strategy repeats too, so each larger {size_noun} \
                 behaves like one of those."
            ),
            None => format!(
                "Every reply was tried for the {size_noun}s up to {last_size}. That says nothing \
                 of larger ones."
            ),
        });
        StrategyFacts::works(scope)
    }
}

/// Tests a rule from every size up to `last`, or as many as take a moment, or as many as prove it.
pub fn test_up_to(
    referee: &mut Referee,
    family: &mut Family,
    rule: Rule,
    player: Player,
    last: Option<u64>,
) -> Result<Report> {
    Ok(test_sizes(referee, family, rule, player, last)?.into_report(Facts::Strategy))
}

/// See [`test_up_to`].
pub(crate) fn test_sizes(
    referee: &mut Referee,
    family: &mut Family,
    rule: Rule,
    player: Player,
    last: Option<u64>,
) -> Result<Draft<StrategyFacts>> {
    let shown_size = SHOWN_SIZE.min(last.unwrap_or(SHOWN_SIZE));
    let sample = family.at(referee.solver(), shown_size)?;
    let mut rules = ShownRules::new(&sample, shown_size);
    let mut survey = Survey {
        last_size: 0,
        size_noun: view::size_noun(&sample),
        has_start: false,
        induction: Induction::new(referee.solver(), family, &rule)?,
    };
    let last = match &survey.induction {
        Some(induction) => Some(induction.last_heap),
        None => last,
    };
    let mut test = Test::new(referee, rule, player);
    let mut findings = Page::default();
    let step_limit = referee.solver().steps() + USUAL_STEPS;

    let mut counterexample = None;
    for size in 0..=last.unwrap_or(USUAL_SIZES) {
        let Some(game) = family.legal_at(referee.solver(), size)? else {
            continue;
        };
        // Only the identity of a sum of short games holds from one size to the next, and even that
        // leaves out a target, which the rule can see.
        if game.position().is_none() || view::goal(&game).is_some() {
            test.trial.forget();
        }
        rules.compare(&game);
        let starts = test.starts(referee, &game, None)?;
        if let Some(refutation) = test.refute(referee, &game, &starts)? {
            counterexample = Some(refutation.write(referee, Some(size), &mut findings)?);
            rules.move_to(&game, size);
            break;
        }
        survey.last_size = size;
        survey.has_start |= !starts.is_empty();
        if last.is_none() && referee.solver().steps() > step_limit {
            break;
        }
    }

    let facts = match counterexample {
        Some(counterexample) => StrategyFacts::fails(counterexample),
        None => survey.write(&test.trial.follower, &mut findings),
    };
    Ok(Draft {
        preamble: test.preamble(rules.page(), &sample),
        findings,
        facts,
    })
}
