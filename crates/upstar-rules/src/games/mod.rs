//! The built-in rulesets, one to a file.

pub(crate) mod amazons;
pub(crate) mod clobber;
pub(crate) mod domineering;
pub(crate) mod toads_frogs;
