//! The tests of rules that need no search.

mod graph_texts;
mod manual;
mod portable;
mod rule_files;
mod support;
