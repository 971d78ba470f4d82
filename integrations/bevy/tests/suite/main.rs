//! One binary for all tests, since each one that links Bevy is slow to build.

mod common;
mod desktop;
mod drawing;
mod lifecycle;
mod pictures;
mod pointers;
mod three_d;
mod ui;
mod window;
