//! Pictures and pages, made from plain data.

mod pages;
mod pictures;
