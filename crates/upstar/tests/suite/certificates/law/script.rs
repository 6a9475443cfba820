//! The lines of a forged proof, in which each position and game is given a line on first use.

use std::collections::HashMap;

use upstar_check::rules::Position;
use upstar_check::{Forms, Game, Side};

#[derive(Default)]
pub struct Script {
    pub lines: Vec<String>,
    /// By the index of the ruleset, and the position.
    labels: HashMap<(usize, Position), usize>,
    games: HashMap<Game, usize>,
}

impl Script {
    /// Gives a position the next label, in a line that spells it as `text`.
    pub fn add_position(&mut self, ruleset: usize, position: &Position, text: &str) -> usize {
        let label = self.labels.len() + 1;
        self.lines
            .push(format!("position {label} = {} {text}", ruleset + 1));
        self.labels.insert((ruleset, position.clone()), label);
        label
    }

    pub fn label(&mut self, ruleset: usize, position: &Position) -> usize {
        match self.labels.get(&(ruleset, position.clone())) {
            Some(&label) => label,
            None => self.add_position(ruleset, position, position.text()),
        }
    }

    pub fn value_name(&mut self, forms: &mut Forms, g: Game) -> String {
        let size = forms.left(g).len() as u64;
        if g == forms.nimber(size) {
            return format!("*{size}");
        }
        if !self.games.contains_key(&g) {
            let [left, right] = Side::BOTH.map(|side| {
                let options = forms.options(g, side).into_iter();
                Vec::from_iter(options.map(|option| self.value_name(forms, option))).join(" ")
            });
            let label = self.games.len() + 1;
            self.games.insert(g, label);
            self.lines.push(format!("game {label} = {left} | {right}"));
        }
        format!("g{}", self.games[&g])
    }
}
