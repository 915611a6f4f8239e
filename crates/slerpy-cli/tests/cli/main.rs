//! The real binary, run in scratch folders.

mod animation;
mod check;
mod corpus;
mod docs;
mod other_columns;
mod output;
mod pictures;
mod relative;
mod resample;
#[path = "../../../slerpy/tests/support/shared.rs"]
mod shared;
mod support;
mod tables;
mod values;
