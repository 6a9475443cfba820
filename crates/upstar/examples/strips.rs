//! The values of two-row Domineering boards, and how a long one compares with the sum of two short ones.

use upstar::{Calculator, Error};

fn main() -> Result<(), Error> {
    let mut calculator = Calculator::new();
    let mut strip = |columns: usize| calculator.game(&format!("domineering(2, {columns})"));
    for columns in 1..=6 {
        let (short, long) = (strip(columns)?, strip(2 * columns)?);
        // Cutting a board between two columns takes only Right's moves away.
        assert!(long <= &short * 2);
        println!("2 by {columns}: outcome {}, value {short}", short.outcome());
    }
    Ok(())
}
