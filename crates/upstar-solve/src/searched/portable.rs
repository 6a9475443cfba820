//! Components in a form that means the same to every process.
//!
//! This is the form for a table that is saved or sent. No command does that yet.

use upstar_rules::{Key, PortablePosition, Words};

use crate::heap::Heaps;
use crate::{Component, Part};

impl Component {
    /// Its rules and its position, if it is a position of a ruleset or of a heap game.
    ///
    /// Rules that another program supplies have no such form, nor have their variants. A bare value
    /// has one of its own, in [`upstar_value::encoding`].
    pub fn to_portable(&self) -> Option<PortablePosition> {
        if let Some(heaps) = self.as_heaps() {
            return Some(PortablePosition {
                rules: heaps.rules.identity(),
                bytes: Words::from_slice(&heaps.sizes).to_bytes(),
            });
        }
        let searched = self.as_searched()?;
        Some(PortablePosition {
            rules: searched.rules.identity()?,
            bytes: searched.words.to_bytes(),
        })
    }

    /// The component that wrote a portable position, if it had the same rules as this one. Its
    /// moves are named as on this one's board.
    ///
    /// The bytes must come from [`Component::to_portable`]. Their shape is checked, but not that
    /// they are a legal position, so whoever stores them must guard them against damage.
    pub fn with_portable(&self, portable: &PortablePosition) -> Option<Component> {
        if self.to_portable()?.rules != portable.rules {
            return None;
        }
        let words = Words::from_bytes(&portable.bytes)?;
        if let Some(heaps) = self.as_heaps() {
            return Some(Component::from_heaps(Heaps {
                rules: heaps.rules.clone(),
                sizes: words[..].into(),
            }));
        }
        let searched = self.as_searched()?;
        if !searched.rules.is_well_formed(&words) {
            return None;
        }
        Some(Component::from_searched(searched.with_words(&words)))
    }
}

impl Part {
    /// Its independent components, without the part's own sign.
    pub fn independent_components(&self) -> &[Component] {
        &self.components
    }
}
