//! Rules that another program supplies, such as a class in Python.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_value::Player;

use crate::{Argument, Change, Diagram, Flow, Host, Move, Ruleset, Setup, Tuning, Turn};

/// What such rules say of themselves.
pub struct Preamble {
    /// What they are called.
    pub name: String,
    /// The rules in words.
    pub about: Vec<String>,
    /// A text that changes when the rules do.
    pub fingerprint: String,
    /// Whether Right's moves are Left's.
    pub is_impartial: bool,
    /// Whether they vouch that play ends. If not, every position that play can reach is examined first.
    pub always_ends: bool,
}

/// Rules whose positions are numbers of their own choosing.
///
/// Moves cannot fail, so an oracle that does must unwind. Whoever catches that must drop the engine.
pub trait Oracle: Send + Sync {
    /// What it says of itself.
    fn preamble(&self) -> &Preamble;
    /// The position for the arguments of a table or a sweep, unless they are of the wrong kind.
    fn start(&self, arguments: &[Argument]) -> Option<u64>;
    /// What `player`'s moves leave.
    fn moves(&self, position: u64, player: Player) -> Arc<[u64]>;
    /// The independent parts, each in a standard form.
    fn parts(&self, position: u64) -> Arc<[u64]>;
    /// The words for one of the moves.
    fn words(&self, position: u64, player: Player, index: usize) -> String;
    /// A position as text, and its picture.
    fn show(&self, position: u64) -> (String, Option<Diagram>);
}

#[derive(Clone)]
struct Foreign(Arc<dyn Oracle>);

impl PartialEq for Foreign {
    fn eq(&self, other: &Foreign) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Foreign {}

impl Hash for Foreign {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}

/// A position. One that has no picture gets that of no heaps, which the caller should drop.
pub fn setup<H: Host>(oracle: &Arc<dyn Oracle>, position: u64) -> Setup<H> {
    let (diagram, rules) = (oracle.show(position).1, Foreign(oracle.clone()));
    Setup::whole(
        diagram.unwrap_or(Diagram::Heaps(Vec::new())),
        rules.clone(),
        [position],
        move |turn: Turn<Foreign>| Move {
            text: rules
                .0
                .words(turn.before[0], rules.role(turn.player), turn.made),
            change: rules
                .0
                .show(turn.after[0])
                .1
                .map_or(Change::Unseen, Change::Whole),
        },
    )
}

impl Foreign {
    fn role(&self, player: Player) -> Player {
        if self.is_impartial() {
            Player::Left
        } else {
            player
        }
    }
}

impl Ruleset for Foreign {
    type Position = [u64; 1];
    type Move = usize;
    const TUNING: Tuning = Tuning::Shared;
    const NEEDS_VETTING: bool = true;

    fn moves<B>(
        &self,
        &[at]: &[u64; 1],
        player: Player,
        mut visit: impl FnMut(usize, [u64; 1]) -> Flow<B>,
    ) -> Flow<B> {
        self.0
            .moves(at, self.role(player))
            .iter()
            .enumerate()
            .try_for_each(|(index, &next)| visit(index, [next]))
    }

    fn split(&self, &[at]: &[u64; 1], mut visit: impl FnMut([u64; 1])) {
        self.0.parts(at).iter().for_each(|&part| visit([part]));
    }

    fn is_impartial(&self) -> bool {
        self.0.preamble().is_impartial
    }

    fn is_small(&self, position: &[u64; 1]) -> bool {
        self.is_impartial() || self.weight(position) <= 12
    }

    /// Nothing is known of a position's size but its moves.
    fn weight(&self, &[at]: &[u64; 1]) -> u32 {
        Player::BOTH
            .iter()
            .map(|&player| self.0.moves(at, self.role(player)).len() as u32)
            .sum()
    }

    fn is_known_loopfree(&self) -> bool {
        self.0.preamble().always_ends
    }
}
