//! The sheet on simplifying forms.

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::Result;
use upstar_solve::{Simplification, Solver, Step};

use super::sheet::{Evaluate, Sheet};

/// The random forms that are tried for one question.
const TRIES: usize = 1000;
/// A form whose working is longer is not asked.
const MOST_SENTENCES: usize = 8;

const NUMBERS: &[&str] = &["-2", "-1", "-1/2", "0", "1/4", "1/2", "3/4", "1", "2", "3"];
const SMALL_GAMES: &[&str] = &["0", "*", "^", "v", "*2", "^*", "1", "-1", "{1|0}"];

const RULES: &str = "Drop an option that another of the same player's dominates. Bypass an option \
                     that has a reply which is at least as good for the opponent as the whole \
                     game. If some number fits between the options, the game is the simplest such \
                     number. Here ^ is up, {0|*}, and v is down, {*|0}.";

/// A form, simplified.
pub struct WorkedForm {
    /// The steps that simplify its outermost braces.
    pub simplification: Simplification,
    /// The working in words.
    pub sentences: Vec<String>,
    /// The text of its value.
    pub value: String,
}

/// What a question is there to practise.
#[derive(Clone, Copy)]
enum Skill {
    SimplicityRule,
    /// Seeing that a form is canonical, although it is no number.
    Stopping,
    /// Comparing options: to drop one, or to see that none can be dropped.
    Domination,
    Reversibility,
}

impl Skill {
    fn is_needed_for(self, simplification: &Simplification) -> bool {
        let mut steps = simplification.steps.iter().map(|(step, _)| step);
        let is_number = simplification.value.is_number();
        match self {
            Skill::SimplicityRule => steps.any(|step| matches!(step, Step::Simplicity)),
            Skill::Stopping => !is_number,
            Skill::Domination => {
                let drops_worse = |step: &Step| match step {
                    Step::Dominated { option, by, .. } => option != by,
                    _ => false,
                };
                !is_number || steps.any(drops_worse)
            }
            Skill::Reversibility => steps.any(|step| matches!(step, Step::Reversed { .. })),
        }
    }
}

/// How the form of one question is chosen.
struct Recipe {
    /// What its options are drawn from.
    pool: &'static [&'static str],
    /// The number of each player's options.
    width: usize,
    skill: Skill,
}

impl Recipe {
    const fn new(pool: &'static [&'static str], width: usize, skill: Skill) -> Recipe {
        Recipe { pool, width, skill }
    }

    fn random_form(&self, rng: &mut Rng) -> String {
        let mut options = || {
            rng.choose_multiple(self.pool.iter().copied(), self.width)
                .join(", ")
        };
        let left = options();
        let right = options();
        format!("{{{left} | {right}}}")
    }
}

const RECIPES: [Recipe; 6] = [
    Recipe::new(NUMBERS, 1, Skill::SimplicityRule),
    Recipe::new(NUMBERS, 2, Skill::SimplicityRule),
    Recipe::new(NUMBERS, 3, Skill::Stopping),
    Recipe::new(SMALL_GAMES, 2, Skill::Domination),
    Recipe::new(SMALL_GAMES, 2, Skill::Reversibility),
    Recipe::new(SMALL_GAMES, 3, Skill::Reversibility),
];

/// The sheet on simplifying forms. `simplify` works a form that is written in braces.
pub fn forms(solver: &mut Solver, simplify: Evaluate<WorkedForm>, seed: u64) -> Result<Page> {
    let mut rng = Rng::with_seed(seed);
    let mut sheet = Sheet::new("simplifying forms", seed);
    sheet.questions.say(RULES);
    for recipe in RECIPES {
        for _ in 0..TRIES {
            let form = recipe.random_form(&mut rng);
            let worked = simplify(solver, &form)?;
            let is_brief = worked.sentences.len() <= MOST_SENTENCES;
            if !is_brief || !recipe.skill.is_needed_for(&worked.simplification) {
                continue;
            }
            sheet.ask(
                "Simplify",
                format!("Find the canonical form of {form}. Give the reason for each step."),
            );
            sheet.room(recipe.width + 1);
            sheet.answers.say(worked.sentences.join(" "));
            sheet.answers.say(format!("The value is {}.", worked.value));
            break;
        }
    }
    Ok(sheet.finish())
}
