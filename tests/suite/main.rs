//! The integration tests, as one binary with a module for each topic.

mod assets;
mod common;
mod demos;
mod hosts;
mod kit;
