//! The sheet on thermographs.

use fastrand::Rng;
use upstar_draw::{Page, Picture};
use upstar_game::Result;
use upstar_game::wording::parts::brief_value;
use upstar_solve::Solver;
use upstar_value::{Player, Value};

use super::sheet::{Evaluate, Sheet};
use crate::words::row;

/// The games that are asked, with `n` for each number.
const TEMPLATES: [&str; 4] = ["{n|n}", "{{n|n}|n}", "{n|{n|n}}", "{{n|n}|{n|n}}"];

const RULES: &str = "To cool a game by t, tax every move t points. Left's wall is the best of the \
                     Right walls of Left's options, less t. Right's wall is the best of the Left \
                     walls of Right's options, plus t. Where they meet, the mast begins: its \
                     height is the temperature, and its place is the mean.";

/// A game and its thermograph.
pub struct DrawnGame {
    /// Its value.
    pub value: Value,
    /// The picture of its thermograph.
    pub thermograph: Picture,
}

/// Fills a template with numbers that fall from left to right, which makes the game hot.
fn hot_game(rng: &mut Rng, template: &str) -> String {
    let mut number = rng.i64(7..13);
    let mut text = String::new();
    for character in template.chars() {
        if character == 'n' {
            number -= rng.i64(1..6);
            text += &number.to_string();
        } else {
            text.push(character);
        }
    }
    text
}

fn write_answer(solver: &mut Solver, g: Value, page: &mut Page) -> Result<()> {
    let store = solver.store();
    let graph = solver.warm_thermograph(g)?;
    let mut rows = Vec::new();
    for player in Player::BOTH {
        for option in solver.options(g, player)? {
            let option_graph = solver.warm_thermograph(option)?;
            let mean = store.dyadic(option_graph.mean());
            let temperature = if option.is_number() {
                "a number".into()
            } else {
                store.dyadic(option_graph.temperature()).to_string()
            };
            rows.push(row![
                player.name(),
                brief_value(solver, option)?,
                mean,
                temperature
            ]);
        }
    }
    page.table(&["Player", "Option", "Its mean", "Its temperature"], rows);

    let [left_stop, right_stop] = Player::each(|player| store.dyadic(store.stop(g, player)));
    let temperature = store.dyadic(graph.temperature());
    let mean = store.dyadic(graph.mean());
    page.say(format!(
        "The stops are {left_stop} if Left starts and {right_stop} if Right starts. The walls meet \
         at temperature {temperature}, and the mean is {mean}."
    ));
    Ok(())
}

/// The sheet on thermographs. `draw` gives a game's value and its thermograph.
pub fn thermographs(solver: &mut Solver, draw: Evaluate<DrawnGame>, seed: u64) -> Result<Page> {
    let mut rng = Rng::with_seed(seed);
    let mut sheet = Sheet::new("thermographs", seed);
    sheet.questions.say(RULES);
    for template in TEMPLATES {
        let text = hot_game(&mut rng, template);
        let drawn = draw(solver, &text)?;
        sheet.ask(
            "Draw the thermograph",
            format!(
                "Draw the thermograph of {text}. What are its stops, its mean and its temperature?"
            ),
        );
        sheet.room(5);
        write_answer(solver, drawn.value, &mut sheet.answers)?;
        sheet.answers.figures([drawn.thermograph]);
    }
    Ok(sheet.finish())
}
