//! Tests of single expressions.

mod bindings;
mod operators;
mod support;
