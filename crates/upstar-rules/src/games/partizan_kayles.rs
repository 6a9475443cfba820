//! Partizan Kayles.

use upstar_value::ByPlayer;

use super::prelude::*;
use crate::heap::{HeapRules, PartizanHeaps};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "partizan_kayles",
        genre: Genre::Heaps,
        signatures: &[&["pins"]],
        rules: "Left takes one pin from a row, and Right two adjacent pins.",
        source: "Milley, Partizan Kayles and misère invertibility, 2015",
        example: ["partizan_kayles(7)", "{3|2}"],
        sample: &[Sample::Below(12)],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "7",
    controls: &[Control::number("Pins")],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let left = HeapRules::from_code("0.7")?;
    let right = HeapRules::from_code("0.07")?;
    let pins = arguments.whole(0, "the number of pins")?;
    let setup = PartizanHeaps::new(ByPlayer::new(left, right)).setup(pins);
    Ok(setup.under("takes 1:7 / takes 2:7", None))
}
