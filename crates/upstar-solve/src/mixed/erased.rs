//! A ruleset as a trait object, whose positions are words.
//!
//! This is compiled for every ruleset, so each method does no more than unpack, call and pack.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use upstar_rules::lattice::LatticePosition;
use upstar_rules::{
    Chain, Flow, Key, Link, Move, Namer, Refusal, RulesId, Searchable, Signed, Theory, Turn, Words,
};
use upstar_value::{Outcome, Player, Poller, Result, Value, Worker};

/// Which of a player's moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveSet {
    All,
    /// Those that are dominated under normal play may be left out.
    Sensible,
}

/// A move, by its number among all of one player's in one position.
pub(crate) struct NumberedMove {
    pub(crate) from: Words,
    pub(crate) player: Player,
    pub(crate) number: usize,
}

/// Takes the position that a move leaves.
type VisitOption<'a> = &'a mut dyn FnMut(&[u64]) -> Flow<()>;
/// Takes a move in words, and the position that it leaves.
type VisitNamed<'a> = &'a mut dyn FnMut(Move, &[u64]) -> Flow<()>;

/// A [`Searchable`] ruleset and the names of its moves. A method that has no comment here is the
/// one of the same name there.
pub(crate) trait ErasedRules: Any + Send + Sync {
    /// Whether the rules are equal, whatever their moves are called.
    fn is_same_as(&self, other: &dyn ErasedRules) -> bool;
    fn hash_rules(&self, state: &mut dyn Hasher);
    fn identity(&self) -> Option<RulesId>;
    fn is_impartial(&self) -> bool;

    fn moves(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        set: MoveSet,
        visit: VisitOption,
    ) -> Result<Flow<()>>;
    /// Visits the moves from the one numbered `first` on.
    fn named_moves(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        first: usize,
        visit: VisitNamed,
    ) -> Result<Flow<()>>;
    fn named_moves_to_nimber(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        nim_value: u64,
        visit: VisitNamed,
    ) -> Result<Option<Flow<()>>>;

    /// Visits the components in normal form, each with whether it counts negatively.
    fn components(&self, words: &[u64], visit: &mut dyn FnMut(&[u64], bool));
    fn is_own_negative(&self, words: &[u64]) -> bool;
    fn lay_out(&self, words: &[u64]) -> Option<Chain>;
    fn position_of_links(&self, links: &[Link]) -> Words;
    fn links_in_place(&self, words: &[u64]) -> Vec<Link>;
    fn on_lattice(&self, words: &[u64]) -> Option<LatticePosition>;
    fn read_board(&self, text: &str) -> Option<Words>;
    fn has_distinct_options(&self) -> bool;

    fn is_small(&self, words: &[u64]) -> bool;
    fn weight(&self, words: &[u64]) -> u32;
    fn mobility(&self, words: &[u64]) -> u32;
    fn steps_per_move(&self) -> u64;
    fn static_eval(&self, words: &[u64]) -> i32;
    fn patterns(&self, words: &[u64], mover: Player, visit: &mut dyn FnMut(u64));

    fn bridges(&self, words: &[u64], visit: &mut dyn FnMut([Words; 3]) -> Flow<()>) -> Flow<()>;
    fn lines(&self, words: &[u64], next: Option<&[u64]>, player: Player) -> Range<usize>;
    fn band(&self, words: &[u64], lines: Range<usize>, player: Player) -> Option<Words>;
    fn has_bands(&self) -> bool;
    fn solitaire(&self, words: &[u64]) -> Option<(Player, u32)>;

    fn theorem(&self, words: &[u64], theory: &mut Theory) -> Result<Option<Value>>;
    fn is_zero(&self, words: &[u64]) -> bool;
    fn known_outcome(&self, words: &[u64], worker: &mut Worker) -> Result<Option<Outcome>>;

    fn names_moves_slowly(&self) -> bool;
    fn is_known_loopfree(&self) -> bool;
    fn fault(&self, poller: &Poller, words: &[u64]) -> Result<Option<Refusal>>;
    /// There must be at least one move. They lead back to where the first was made.
    fn describe_cycle(&self, poller: &Poller, moves: &[NumberedMove]) -> Result<Refusal>;
}

impl PartialEq for dyn ErasedRules {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_as(other)
    }
}

impl Eq for dyn ErasedRules {}

impl Hash for dyn ErasedRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_rules(state);
    }
}

/// A ruleset, and the names of its moves on one board.
pub(crate) struct Adopted<R: Searchable> {
    pub(crate) rules: R,
    pub(crate) namer: Namer<R>,
}

/// A ruleset's move generator for all but its own searches, so that it is compiled once.
#[inline(never)]
fn each_move<const SENSIBLE: bool, R: Searchable>(
    rules: &R,
    poller: &Poller,
    position: &R::Position,
    player: Player,
    visit: &mut dyn FnMut(R::Move, R::Position) -> Flow<()>,
) -> Result<Flow<()>> {
    rules.polled_moves::<SENSIBLE, ()>(poller, position, player, visit)
}

/// Compiled once for each type of position, which many rulesets share.
fn to_words<P: Key>(position: &P) -> Words {
    let mut words = Words::from_elem(0, position.length());
    position.pack(&mut words);
    words
}

/// The same, for [`Key::with_words`].
fn visit_words<P: Key>(position: &P, visit: VisitOption) -> Flow<()> {
    position.with_words(visit)
}

impl<R: Searchable> Adopted<R> {
    pub(crate) fn words_of(position: &R::Position) -> Words {
        to_words(position)
    }

    fn visit_named(&self, turn: Turn<R>, visit: VisitNamed) -> Flow<()> {
        let after = to_words(turn.after);
        visit((self.namer)(turn), &after)
    }
}

impl<R: Searchable> ErasedRules for Adopted<R> {
    fn is_same_as(&self, other: &dyn ErasedRules) -> bool {
        match (other as &dyn Any).downcast_ref::<Self>() {
            Some(other) => other.rules == self.rules,
            None => false,
        }
    }

    fn hash_rules(&self, mut state: &mut dyn Hasher) {
        self.rules.hash(&mut state);
    }

    fn identity(&self) -> Option<RulesId> {
        self.rules.identity()
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn moves(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        set: MoveSet,
        visit: VisitOption,
    ) -> Result<Flow<()>> {
        let position = Key::unpack(words);
        let mut visit = |_, next| visit_words(&next, visit);
        if const { R::HAS_SENSIBLE_MOVES } && set == MoveSet::Sensible {
            each_move::<true, R>(&self.rules, poller, &position, player, &mut visit)
        } else {
            each_move::<false, R>(&self.rules, poller, &position, player, &mut visit)
        }
    }

    fn named_moves(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        first: usize,
        visit: VisitNamed,
    ) -> Result<Flow<()>> {
        let before = &Key::unpack(words);
        let mut to_skip = first;
        each_move::<false, R>(&self.rules, poller, before, player, &mut |made, after| {
            if to_skip > 0 {
                to_skip -= 1;
                return Flow::Continue(());
            }
            let after = &after;
            self.visit_named(
                Turn {
                    player,
                    before,
                    made,
                    after,
                },
                visit,
            )
        })
    }

    fn named_moves_to_nimber(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        nim_value: u64,
        visit: VisitNamed,
    ) -> Result<Option<Flow<()>>> {
        let before = &Key::unpack(words);
        self.rules
            .moves_to_nimber(poller, before, nim_value, |made, after| {
                let after = &after;
                self.visit_named(
                    Turn {
                        player,
                        before,
                        made,
                        after,
                    },
                    visit,
                )
            })
    }

    fn components(&self, words: &[u64], visit: &mut dyn FnMut(&[u64], bool)) {
        self.rules.split(&Key::unpack(words), |part| {
            let Signed { game, negated } = self.rules.normalize(part);
            game.with_words(|words| visit(words, negated));
        });
    }

    fn is_own_negative(&self, words: &[u64]) -> bool {
        self.rules.is_own_negative(&Key::unpack(words))
    }

    fn lay_out(&self, words: &[u64]) -> Option<Chain> {
        self.rules.lay_out(&Key::unpack(words))
    }

    fn position_of_links(&self, links: &[Link]) -> Words {
        to_words(&self.rules.position_of_links(links))
    }

    fn links_in_place(&self, words: &[u64]) -> Vec<Link> {
        self.rules.links_in_place(&Key::unpack(words))
    }

    fn has_distinct_options(&self) -> bool {
        self.rules.has_distinct_options()
    }

    fn on_lattice(&self, words: &[u64]) -> Option<LatticePosition> {
        self.rules.on_lattice(&Key::unpack(words))
    }

    fn read_board(&self, text: &str) -> Option<Words> {
        self.rules.read_board(text).as_ref().map(to_words)
    }

    fn is_small(&self, words: &[u64]) -> bool {
        self.rules.is_small(&Key::unpack(words))
    }

    fn weight(&self, words: &[u64]) -> u32 {
        self.rules.weight(&Key::unpack(words))
    }

    fn mobility(&self, words: &[u64]) -> u32 {
        self.rules.mobility(&Key::unpack(words))
    }

    fn steps_per_move(&self) -> u64 {
        self.rules.steps_per_move()
    }

    fn static_eval(&self, words: &[u64]) -> i32 {
        self.rules.static_eval(&Key::unpack(words))
    }

    fn patterns(&self, words: &[u64], mover: Player, visit: &mut dyn FnMut(u64)) {
        self.rules.patterns(&Key::unpack(words), mover, visit);
    }

    fn bridges(&self, words: &[u64], visit: &mut dyn FnMut([Words; 3]) -> Flow<()>) -> Flow<()> {
        self.rules
            .bridges(&Key::unpack(words), |[bank, longer, rest]| {
                visit([to_words(&bank), to_words(&longer), to_words(&rest)])
            })
    }

    fn lines(&self, words: &[u64], next: Option<&[u64]>, player: Player) -> Range<usize> {
        let next = next.map(Key::unpack);
        self.rules.lines(&Key::unpack(words), next.as_ref(), player)
    }

    fn band(&self, words: &[u64], lines: Range<usize>, player: Player) -> Option<Words> {
        let band = self.rules.band(&Key::unpack(words), lines, player)?;
        Some(to_words(&band))
    }

    fn has_bands(&self) -> bool {
        self.rules.has_bands()
    }

    fn solitaire(&self, words: &[u64]) -> Option<(Player, u32)> {
        self.rules.solitaire(&Key::unpack(words))
    }

    fn theorem(&self, words: &[u64], theory: &mut Theory) -> Result<Option<Value>> {
        self.rules.theorem(&Key::unpack(words), theory)
    }

    fn is_zero(&self, words: &[u64]) -> bool {
        self.rules.is_zero(&Key::unpack(words))
    }

    fn known_outcome(&self, words: &[u64], worker: &mut Worker) -> Result<Option<Outcome>> {
        self.rules.known_outcome(&Key::unpack(words), worker)
    }

    fn names_moves_slowly(&self) -> bool {
        R::NAMES_MOVES_SLOWLY
    }

    fn is_known_loopfree(&self) -> bool {
        self.rules.is_known_loopfree()
    }

    fn fault(&self, poller: &Poller, words: &[u64]) -> Result<Option<Refusal>> {
        self.rules.fault(poller, &Key::unpack(words))
    }

    fn describe_cycle(&self, poller: &Poller, moves: &[NumberedMove]) -> Result<Refusal> {
        let mut cycle = Vec::new();
        for wanted in moves {
            let from = Key::unpack(&wanted.from);
            let mut to_skip = wanted.number;
            let _ = each_move::<false, R>(
                &self.rules,
                poller,
                &from,
                wanted.player,
                &mut |made, _| {
                    if to_skip > 0 {
                        to_skip -= 1;
                        return Flow::Continue(());
                    }
                    cycle.push(made);
                    Flow::Break(())
                },
            )?;
        }
        Ok(self
            .rules
            .describe_cycle(&Key::unpack(&moves[0].from), &cycle))
    }
}
