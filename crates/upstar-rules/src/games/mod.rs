//! The built-in rulesets, one to a file.

pub(crate) mod amazons;
pub(crate) mod arc_kayles;
pub(crate) mod backsliding;
pub(crate) mod chomp;
pub(crate) mod clobber;
pub(crate) mod col;
pub(crate) mod cram;
pub(crate) mod cutcake;
pub(crate) mod dawson_pawns;
pub(crate) mod domineering;
pub(crate) mod elephants;
pub(crate) mod fibonacci_nim;
pub(crate) mod fission;
pub(crate) mod fox_and_geese;
pub(crate) mod hackenbush;
pub(crate) mod konane;
pub(crate) mod maundy_cake;
pub(crate) mod mock_turtles;
pub(crate) mod moore_nim;
pub(crate) mod nimble;
pub(crate) mod node_kayles;
pub(crate) mod nogo;
pub(crate) mod partizan_heaps;
pub(crate) mod push;
pub(crate) mod ruler;
pub(crate) mod shove;
pub(crate) mod ski_jumps;
pub(crate) mod snort;
pub(crate) mod staircase_nim;
pub(crate) mod toads_frogs;
pub(crate) mod token;
pub(crate) mod toppling;
pub(crate) mod turning_turtles;
pub(crate) mod wythoff;

mod cakes;
mod coins;
