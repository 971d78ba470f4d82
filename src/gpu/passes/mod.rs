//! A frame's passes: the plan that holds them, and what adds each kind to it.

pub(crate) mod batches;
pub(crate) mod canvas;
mod compose;
mod cuts;
pub(crate) mod effects;
mod framebuffer;
pub(crate) mod grid;
pub(crate) mod layers;
mod lone_sprites;
mod offscreens;
pub(crate) mod plan;
pub(crate) mod planner;
pub(crate) mod present;
pub(crate) mod sheets;
pub(crate) mod stack;
mod steps;
pub(crate) mod subdivision;
