//! The tests of values, in one binary so that it is linked once. Most hold the engine against the
//! plain definitions of `upstar-check`, on seeded inputs.

mod algebra;
mod encoding;
mod infinitesimals;
mod loopy;
mod notation;
mod numbers;
mod support;
mod surreal;
mod temperature;
