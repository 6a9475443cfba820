//! A million random boards, against the plain definitions.

use fastrand::Rng;
use upstar_api::Session;
use upstar_value::Budget;

use crate::boards::GRIDS;
use crate::support::with_twins;

#[test]
#[ignore = "long"]
fn a_million_boards_have_their_plain_canonical_forms() {
    const IN_A_ROUND: usize = 2000;
    let mut rng = Rng::with_seed(71);
    let budget = Budget::unlimited();
    for grid in GRIDS.iter().cycle().take(1_000_000 / IN_A_ROUND) {
        let mut session = Session::default();
        with_twins(|twins, _| {
            for _ in 0..IN_A_ROUND {
                let squares = rng.usize(grid.squares - 3..grid.squares);
                let board = grid.random(&mut rng, squares);
                let expression = grid.expression(&board);
                let plain = twins.forms.tree(&board, &grid.moves);
                let value = session
                    .value(&expression, &budget, |store, g| {
                        Ok(twins.worker.import(store, g)?)
                    })
                    .unwrap();
                assert!(
                    twins.form(value) == twins.forms.canonical(plain),
                    "{expression}"
                );
            }
        });
    }
}
