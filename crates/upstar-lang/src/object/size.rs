//! How large an object is, for the limits of memory and time.

use dashu_base::BitTest;
use dashu_ratio::RBig;
use upstar_value::{Value, rational_bytes};

use super::types::{HeapSource, List, Object};

/// The binary digits of a number's numerator or of its fraction, whichever has more.
pub fn bits(x: &RBig) -> usize {
    x.numerator().bit_len().max(x.denominator().bit_len() - 1)
}

impl Object {
    /// Roughly the bytes that it keeps outside itself. The items of a list are on its own lease.
    pub fn footprint(&self) -> usize {
        match self {
            Object::Number(x) => bits(x) / 8,
            Object::Text(text) | Object::Words(text) => text.len(),
            Object::Game(game) => game.footprint(),
            Object::HeapGame(game) => match &game.source {
                HeapSource::Rules(rules) => game.base_label.len() + rules.footprint(),
                HeapSource::Test(_) | HeapSource::Positions(_) => game.base_label.len(),
            },
            Object::Ruleset(rules) => rules.label.len(),
            Object::Thermograph(walls) | Object::Ko(walls) => {
                let [left, right] = &walls.0.0;
                size_of_val(&left[..]) + size_of_val(&right[..])
            }
            Object::List(_) => size_of::<List>(),
            _ => 0,
        }
    }

    /// Roughly the bytes that one pass over it reads.
    #[inline]
    pub(crate) fn bulk(&self) -> usize {
        match self {
            Object::Number(x) => rational_bytes(x),
            Object::Truth(_) | Object::Value(_) => size_of::<Value>(),
            Object::List(list) => size_of_val(list.items()),
            other => size_of::<Object>() + other.footprint(),
        }
    }
}
