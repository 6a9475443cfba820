//! Seeded forms and boards.

use fastrand::Rng;
use upstar_check::rules::Board;
use upstar_check::{Forms, Game};

/// A family of random forms.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Any options, and either player may have none.
    Mixed,
    /// Left's options tend to be larger than Right's.
    Hot,
    /// Both players can move or neither can, in every position.
    AllSmall,
}

/// One of the three families.
pub fn any_kind(rng: &mut Rng) -> Kind {
    [Kind::Mixed, Kind::Hot, Kind::AllSmall][rng.usize(..3)]
}

/// A form with up to three options a side, and up to `depth` levels above leaves that are a number
/// plus a nimber. It is seldom canonical.
pub fn random_form(forms: &mut Forms, rng: &mut Rng, kind: Kind, depth: u32) -> Game {
    random_form_near(forms, rng, kind, depth, 0)
}

/// `centre` is in quarters.
fn random_form_near(forms: &mut Forms, rng: &mut Rng, kind: Kind, depth: u32, centre: i64) -> Game {
    if depth == 0 || rng.u8(..6) == 0 {
        return random_leaf(forms, rng, kind, centre);
    }
    let fewest_options = usize::from(kind != Kind::Mixed);
    let [left, right] = [1, -1].map(|sign| {
        let mut options = Vec::new();
        for _ in 0..rng.usize(fewest_options..=3) {
            let gain = match kind {
                Kind::Hot => sign * rng.i64(0..5) * 2,
                Kind::Mixed | Kind::AllSmall => 0,
            };
            options.push(random_form_near(forms, rng, kind, depth - 1, centre + gain));
        }
        options
    });
    forms.form(left, right)
}

fn random_leaf(forms: &mut Forms, rng: &mut Rng, kind: Kind, centre: i64) -> Game {
    const STARS: [u64; 7] = [0, 0, 0, 1, 1, 2, 3];
    let quarters = if kind == Kind::AllSmall || rng.bool() {
        0
    } else {
        rng.i64(-6..=6)
    };
    let number = forms.number(centre + quarters, 2);
    let star = forms.nimber(STARS[rng.usize(..STARS.len())]);
    forms.add(number, star)
}

/// A board whose squares are drawn from the characters of `mix`, which is ASCII.
pub fn random_board(rng: &mut Rng, rows: usize, columns: usize, mix: &str) -> Board {
    let mut square = || char::from(mix.as_bytes()[rng.usize(..mix.len())]);
    let rows: Vec<String> = (0..rows)
        .map(|_| (0..columns).map(|_| square()).collect())
        .collect();
    Board::read(&rows.join("|"))
}
