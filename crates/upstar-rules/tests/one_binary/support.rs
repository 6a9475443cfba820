//! A host that only makes moves, and seeded positions of every ruleset.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use upstar_rules::file::RuleFile;
use upstar_rules::{
    Argument, Arguments, Entry, Flow, Host, Key, Listing, Namer, Refusal, RulesId, Sample,
    Searchable, Setup, Turn,
};
use upstar_value::Player;

/// A component of any ruleset, whose positions are seen only as bytes.
pub trait Probe {
    fn identity(&self) -> Option<RulesId>;
    fn start(&self) -> Vec<u8>;
    /// The names of the moves at the start.
    fn move_names(&self, player: Player) -> Vec<String>;
    /// The position that each move leaves.
    fn options(&self, position: &[u8], player: Player) -> Vec<Vec<u8>>;
    /// The components of a position, in normal form.
    fn components(&self, position: &[u8]) -> Vec<Vec<u8>>;
    fn is_known_loopfree(&self) -> bool;
}

struct Typed<R: Searchable> {
    rules: R,
    start: R::Position,
    namer: Namer<R>,
}

/// The bytes of a position, which must give it back.
#[track_caller]
fn round_trip<P: Key>(position: &P) -> Vec<u8> {
    let bytes = position.to_bytes();
    assert!(
        P::from_bytes(&bytes).as_ref() == Some(position),
        "{bytes:?}"
    );
    bytes
}

impl<R: Searchable> Typed<R> {
    fn moves(&self, position: &R::Position, player: Player) -> Vec<(R::Move, R::Position)> {
        let mut moves = Vec::new();
        let _ = self.rules.moves::<()>(position, player, |made, next| {
            moves.push((made, next));
            Flow::Continue(())
        });
        moves
    }
}

impl<R: Searchable> Probe for Typed<R> {
    fn identity(&self) -> Option<RulesId> {
        self.rules.identity()
    }

    fn start(&self) -> Vec<u8> {
        round_trip(&self.start)
    }

    fn move_names(&self, player: Player) -> Vec<String> {
        let before = &self.start;
        let name = |(made, after)| {
            (self.namer)(Turn {
                player,
                before,
                made,
                after: &after,
            })
            .text
        };
        self.moves(before, player).into_iter().map(name).collect()
    }

    fn options(&self, position: &[u8], player: Player) -> Vec<Vec<u8>> {
        let moves = self.moves(&R::Position::from_bytes(position).unwrap(), player);
        moves.iter().map(|(_, next)| round_trip(next)).collect()
    }

    fn components(&self, position: &[u8]) -> Vec<Vec<u8>> {
        let mut parts = Vec::new();
        let position = R::Position::from_bytes(position).unwrap();
        self.rules.split(&position, |part| parts.push(part));
        let normal_form = |part| round_trip(&self.rules.normalize(part).game);
        parts.into_iter().map(normal_form).collect()
    }

    fn is_known_loopfree(&self) -> bool {
        self.rules.is_known_loopfree()
    }
}

pub struct Prober;

impl Host for Prober {
    type Component = Box<dyn Probe>;

    fn adopt<R: Searchable>(rules: R, start: R::Position, namer: Namer<R>) -> Box<dyn Probe> {
        Box::new(Typed {
            rules,
            start,
            namer,
        })
    }
}

pub fn registry() -> Vec<Entry<Prober>> {
    upstar_rules::registry()
}

pub fn text(text: &str) -> Argument {
    Argument::Text(text.into())
}

/// The components of a position of a built-in ruleset.
#[track_caller]
pub fn built_in(name: &str, arguments: &[Argument]) -> Vec<Box<dyn Probe>> {
    let registry = registry();
    let entry = registry.iter().find(|entry| entry.name == name).unwrap();
    let setup = (entry.build)(Arguments(arguments)).unwrap();
    setup.components.collect()
}

/// The components of a position of a rule file.
#[track_caller]
pub fn from_file(file: &RuleFile, arguments: &[Argument]) -> Vec<Box<dyn Probe>> {
    let setup: Setup<Prober> = file.setup(Arguments(arguments)).unwrap();
    setup.components.collect()
}

pub fn draw(rng: &mut Rng, samples: &[Sample]) -> Vec<Argument> {
    let draw = |sample: &Sample| sample.draw(&mut |bound| rng.u64(..bound));
    samples.iter().map(draw).collect()
}

/// A legal position, from a ruleset's own sample.
pub fn random_position<T>(rng: &mut Rng, entry: &Listing<T>) -> T {
    let mut refusal: Option<Refusal> = None;
    for _ in 0..1000 {
        match (entry.build)(Arguments(&draw(rng, entry.sample))) {
            Ok(position) => return position,
            Err(why) => refusal = Some(why),
        }
    }
    panic!("the sample of {} is never legal: {refusal:?}", entry.name);
}

/// The top of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
