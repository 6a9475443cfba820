//! Game forms, with order, sum and canonical form exactly as defined in the books.

mod arithmetic;
mod thermography;

use std::collections::HashMap;
use std::hash::Hash;

use crate::hashing::Map;
use crate::{Meter, Stopped};
use thermography::Mast;

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Left.
    Left,
    /// Right.
    Right,
}

impl Side {
    /// Left, and then Right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// As certificates and rule files spell it.
    pub fn word(self) -> &'static str {
        self.pick("left", "right")
    }

    /// `left` for Left and `right` for Right.
    pub(crate) fn pick<T>(self, left: T, right: T) -> T {
        match self {
            Side::Left => left,
            Side::Right => right,
        }
    }

    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Side {
        self.pick(Side::Right, Side::Left)
    }
}

/// A game form in some [`Forms`]. Two are the same handle when they have the same game tree, and
/// a form's handle is greater than those of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Game(usize);

/// Left's options and Right's, each sorted and with none twice.
type Options = [Vec<Game>; 2];

/// A table of forms, and of what has been worked out about them.
///
/// Every answer is remembered, so a comparison or a sum visits each pair of subpositions once.
///
/// ```
/// let mut forms = upstar_check::Forms::default();
/// let (zero, star) = (forms.zero(), forms.nimber(1));
/// let up = forms.form(vec![zero], vec![star]);
/// assert!(forms.le(zero, up) && !forms.le(star, up));
/// assert_eq!(forms.sub(up, up), zero);
/// ```
#[derive(Default)]
pub struct Forms {
    options: Vec<Options>,
    handles: Map<Options, Game>,
    /// Whether the first is at most the second.
    order: Map<(Game, Game), bool>,
    sums: Map<(Game, Game), Game>,
    negatives: Map<Game, Game>,
    canonical: Map<Game, Game>,
    masts: Map<Game, Mast>,
}

fn without_limit<T>(work: impl FnOnce(&Meter) -> Result<T, Stopped>) -> T {
    work(&Meter::unlimited()).expect("nothing stops an unlimited meter")
}

impl Forms {
    /// The form `{left | right}`.
    pub fn form(&mut self, mut left: Vec<Game>, mut right: Vec<Game>) -> Game {
        for side in [&mut left, &mut right] {
            side.sort();
            side.dedup();
        }
        *self
            .handles
            .entry([left, right])
            .or_insert_with_key(|options| {
                self.options.push(options.clone());
                Game(self.options.len() - 1)
            })
    }

    /// The Left options.
    pub fn left(&self, g: Game) -> Vec<Game> {
        self.options(g, Side::Left)
    }

    /// The Right options.
    pub fn right(&self, g: Game) -> Vec<Game> {
        self.options(g, Side::Right)
    }

    /// The options of either player.
    pub fn options(&self, g: Game, side: Side) -> Vec<Game> {
        self.side(g, side).to_vec()
    }

    pub(crate) fn side(&self, g: Game, side: Side) -> &[Game] {
        &self.options[g.0][side as usize]
    }

    /// `{|}`.
    pub fn zero(&mut self) -> Game {
        self.form(vec![], vec![])
    }

    /// `numerator / 2^exponent`.
    pub fn number(&mut self, numerator: i64, exponent: u32) -> Game {
        if exponent > 0 && numerator % 2 == 0 {
            return self.number(numerator / 2, exponent - 1);
        }
        // An integer has a move toward 0 for its owner, and a fraction has both its neighbours.
        let [left, right] = [1, -1].map(|sign| {
            if exponent > 0 || numerator.signum() == sign {
                vec![self.number(numerator - sign, exponent)]
            } else {
                Vec::new()
            }
        });
        self.form(left, right)
    }

    /// ∗`n`.
    pub fn nimber(&mut self, n: u64) -> Game {
        let mut smaller = Vec::new();
        for _ in 0..n {
            smaller.push(self.form(smaller.clone(), smaller.clone()));
        }
        self.form(smaller.clone(), smaller)
    }

    /// Whether `g ≤ h`.
    pub fn le(&mut self, g: Game, h: Game) -> bool {
        without_limit(|meter| self.metered_le(g, h, meter))
    }

    /// Whether the two forms have the same value.
    pub fn equal(&mut self, g: Game, h: Game) -> bool {
        self.le(g, h) && self.le(h, g)
    }

    /// The form whose options are `change` of the options of `g`.
    pub fn map(&mut self, g: Game, mut change: impl FnMut(&mut Forms, Side, Game) -> Game) -> Game {
        let [left, right] = Side::BOTH.map(|side| {
            let options = self.options(g, side).into_iter();
            options.map(|option| change(self, side, option)).collect()
        });
        self.form(left, right)
    }

    /// The game with the players' roles swapped.
    pub fn neg(&mut self, g: Game) -> Game {
        without_limit(|meter| self.metered_neg(g, meter))
    }

    /// The canonical form of the game in which a move is a move in `g` or a move in `h`.
    pub fn add(&mut self, g: Game, h: Game) -> Game {
        without_limit(|meter| self.metered_add(g, h, meter))
    }

    /// `g − h`.
    pub fn sub(&mut self, g: Game, h: Game) -> Game {
        let negative = self.neg(h);
        self.add(g, negative)
    }

    /// The equal form that has no dominated and no reversible option anywhere.
    pub fn canonical(&mut self, g: Game) -> Game {
        if let Some(&known) = self.canonical.get(&g) {
            return known;
        }
        let form = self.map(g, |forms, _, option| forms.canonical(option));
        let form = without_limit(|meter| self.simplify(form, meter));
        self.canonical.insert(g, form);
        form
    }

    /// Whether `side` wins by moving first when the last player to move loses.
    pub fn wins_misere(&self, g: Game, side: Side) -> bool {
        // For each form up to g, whether Left and whether Right wins by moving first.
        let mut first_wins: Vec<[bool; 2]> = Vec::new();
        for form in (0..=g.0).map(Game) {
            first_wins.push(Side::BOTH.map(|mover| {
                let options = self.side(form, mover);
                let is_winning = |option: &Game| !first_wins[option.0][mover.opponent() as usize];
                options.is_empty() || options.iter().any(is_winning)
            }));
        }
        first_wins[g.0][side as usize]
    }

    /// The height of the game tree.
    pub fn height(&self, g: Game) -> usize {
        let mut heights: Vec<usize> = Vec::new();
        for options in &self.options[..=g.0] {
            let by_option = options.iter().flatten().map(|option| heights[option.0] + 1);
            heights.push(by_option.max().unwrap_or(0));
        }
        heights[g.0]
    }

    /// The whole game tree of a position, given its moves.
    pub fn tree<P: Clone + Eq + Hash>(
        &mut self,
        start: &P,
        moves: &dyn Fn(&P, Side) -> Vec<P>,
    ) -> Game {
        self.tree_with(start, moves, &mut HashMap::new())
    }

    fn tree_with<P: Clone + Eq + Hash>(
        &mut self,
        position: &P,
        moves: &dyn Fn(&P, Side) -> Vec<P>,
        known: &mut HashMap<P, Game>,
    ) -> Game {
        if let Some(&game) = known.get(position) {
            return game;
        }
        let [left, right] = Side::BOTH.map(|side| {
            moves(position, side)
                .iter()
                .map(|next| self.tree_with(next, moves, known))
                .collect()
        });
        let game = self.form(left, right);
        known.insert(position.clone(), game);
        game
    }
}
