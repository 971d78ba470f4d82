//! The integration tests, as one binary with a module for each topic.

mod assets;
mod camera;
mod command_line;
mod common;
mod demos;
mod effects;
mod errors;
mod frame_rule;
mod hosts;
mod input;
mod kit;
mod layout;
mod light;
mod materials;
mod mistakes;
mod model;
mod overlay;
mod parity;
mod polygons;
mod present;
mod scrolling;
mod shapes;
mod sorting;
mod sprites;
mod stock;
mod store;
mod strategies;
mod text;
mod tiles;
#[cfg(target_os = "linux")]
mod window;
