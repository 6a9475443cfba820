//! A game of one's own: Left knocks down one pin, and Right two that stand side by side.

use upstar::{Calculator, Error, Player, Position, Ruleset};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Skittles;

impl Ruleset for Skittles {
    /// The length of each unbroken row of pins.
    type Position = Vec<u32>;
    const ALWAYS_ENDS: bool = true;

    fn options(&self, rows: &Vec<u32>, player: Player) -> impl IntoIterator<Item = Vec<u32>> {
        let hit = player.pick(1, 2);
        let mut options = Vec::new();
        for (index, &pins) in rows.iter().enumerate() {
            for end in hit..=pins {
                let mut option = rows.clone();
                option.splice(index..=index, [end - hit, pins - end]);
                options.push(option);
            }
        }
        options
    }

    /// No move touches two rows, so each is solved by itself.
    fn components(&self, rows: Vec<u32>) -> impl IntoIterator<Item = Vec<u32>> {
        rows.into_iter().map(|pins| vec![pins])
    }
}

fn main() -> Result<(), Error> {
    let mut calculator = Calculator::new();
    let row = |pins| Position::new(&Skittles, &vec![pins]);

    for (pins, value) in calculator.values((0..=6).map(row))?.iter().enumerate() {
        println!("{pins} pins: {value}");
    }
    println!("Misère, 9 pins: {}", calculator.outcome(&row(9).misere())?);

    let sum = row(4) + "domineering(2, 3) - 2".parse()?;
    print!("{}", calculator.solve_position(&sum)?);
    Ok(())
}
