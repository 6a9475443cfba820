//! Which of the notation's spellings a value gets.

use rustc_hash::FxHashMap;

use super::StructuralOrder;
use crate::value::Shape;
use crate::{ByPlayer, Num, Player, Power, Result, UpStar, Value, Worker, Working};

/// A power of ↑ or a sum of powers, with or without ∗.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PowerName {
    pub(super) player: Player,
    pub(super) family: Power,
    pub(super) index: u32,
    pub(super) star: bool,
}

pub(super) enum Spelling {
    UpStar(Num, UpStar),
    Power(Num, PowerName),
    /// A number plus tiny (for Left) or miny (for Right) of a game.
    Tiny(Num, Player, Value),
    /// A value that is its own negative, by its Left options.
    Switch(Vec<Value>),
    Braces(ByPlayer<Vec<Value>>),
}

impl Spelling {
    /// The values that are written inside this one.
    pub(super) fn into_parts(self) -> Vec<Value> {
        match self {
            Spelling::UpStar(..) | Spelling::Power(..) => Vec::new(),
            Spelling::Tiny(_, _, g) => vec![g],
            Spelling::Switch(options) => options,
            Spelling::Braces(sides) => sides.0.concat(),
        }
    }
}

#[derive(Default)]
pub(super) struct Speller {
    order: StructuralOrder,
    powers: FxHashMap<Shape, Option<PowerName>>,
}

impl Speller {
    pub(super) fn spell(&mut self, worker: &mut Worker, g: Value) -> Result<Spelling> {
        let store = worker.store;
        if let Some((x, rest)) = store.as_up_star(g) {
            return Ok(Spelling::UpStar(x, rest));
        }
        if let Some(name) = self.power(worker, g.at(Num::ZERO))? {
            return Ok(Spelling::Power(g.offset, name));
        }
        for player in Player::BOTH {
            if let Some(size) = tiny_argument(worker, g.at(Num::ZERO), player)? {
                return Ok(Spelling::Tiny(g.offset, player, size));
            }
        }
        if store.num_neg(store.stop(g, Player::Right)) == g.offset && worker.neg(g)? == g {
            return Ok(Spelling::Switch(self.order.options(
                worker,
                g,
                Player::Left,
            )?));
        }
        Ok(Spelling::Braces(ByPlayer::try_from_fn(|player| {
            self.order.options(worker, g, player)
        })?))
    }

    /// ↑ and ↑∗ count as ↑[1] and ↑[1]∗ here.
    fn power(&mut self, worker: &mut Worker, g: Value) -> Result<Option<PowerName>> {
        if g.offset != Num::ZERO || worker.store.summary(g.shape).has_other_stop {
            return Ok(None);
        }
        if let Some(UpStar { ups, star }) = worker.store.shape_as_up_star(g.shape) {
            let player = if ups > 0 { Player::Left } else { Player::Right };
            let name = PowerName {
                player,
                family: Power::Sum,
                index: 1,
                star: star == 1,
            };
            return Ok((ups.abs() == 1 && star < 2).then_some(name));
        }
        if let Some(&known) = self.powers.get(&g.shape) {
            return Ok(known);
        }
        let mut found = None;
        for player in Player::BOTH {
            let own = self.order.options(worker, g, player)?;
            let other = self.order.options(worker, g, player.opponent())?;
            // The family, whether there is a star, and the sum of powers that the form is built on.
            let (family, star, inner, inner_player, inner_star) = match (&own[..], &other[..]) {
                (&[last], [Value::STAR]) => (Power::Sum, false, last, player, false),
                (&[Value::ZERO, last], [Value::ZERO]) => (Power::Sum, true, last, player, true),
                ([Value::ZERO], &[reply]) => (Power::Single, false, reply, player.opponent(), true),
                ([Value::ZERO, Value::STAR], &[reply]) => {
                    (Power::Single, true, reply, player.opponent(), false)
                }
                _ => continue,
            };
            if let Some(base) = worker.deeper(|worker| self.power(worker, inner))?
                && (base.family, base.player, base.star) == (Power::Sum, inner_player, inner_star)
            {
                found = Some(PowerName {
                    player,
                    family,
                    index: base.index + 1,
                    star,
                });
            }
        }
        self.powers.insert(g.shape, found);
        Ok(found)
    }
}

/// The `h` for which `g` is tiny-`h` or miny-`h`, if its Left stop is positive.
fn tiny_argument(worker: &mut Worker, g: Value, player: Player) -> Result<Option<Value>> {
    let store = worker.store;
    let only_option = |g: Value, player| {
        let mut options = store.arena.node(g.shape).options(player);
        options
            .next()
            .filter(|_| options.len() == 0)
            .map(|option| store.translate(option, g.offset))
    };
    let reply = |g| {
        only_option(g, player.opponent()).filter(|_| only_option(g, player) == Some(Value::ZERO))
    };
    let Some(penalty) = reply(g).and_then(reply) else {
        return Ok(None);
    };
    let size = worker.signed(player.opponent(), penalty)?;
    Ok(store
        .num_cmp(size.offset, Num::ZERO)
        .is_gt()
        .then_some(size))
}
