//! Plain forms as expressions of the calculator.

use std::collections::HashMap;

use upstar_check::{Forms, Game, Side};

/// A form in nothing but braces, with each subposition named once:
/// `(let h0 = {|}, h1 = {h0|} in h1)`.
pub fn spelled_out(forms: &Forms, g: Game) -> String {
    let mut definitions = Definitions::default();
    let root = definitions.name(forms, g);
    format!("(let {} in {root})", definitions.lines.join(", "))
}

#[derive(Default)]
struct Definitions {
    names: HashMap<Game, String>,
    lines: Vec<String>,
}

impl Definitions {
    /// The name of `g`, which is defined after its options unless it has been already.
    fn name(&mut self, forms: &Forms, g: Game) -> String {
        if let Some(name) = self.names.get(&g) {
            return name.clone();
        }
        let [left, right] = Side::BOTH.map(|side| {
            let options = forms.options(g, side).into_iter();
            let names: Vec<String> = options.map(|option| self.name(forms, option)).collect();
            names.join(",")
        });
        let name = format!("h{}", self.lines.len());
        self.lines.push(format!("{name} = {{{left}|{right}}}"));
        self.names.insert(g, name.clone());
        name
    }
}
