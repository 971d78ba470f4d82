//! A frame's passes: the plan that holds them, and what adds each kind to it.

mod batches;
pub(crate) mod canvas;
mod cuts;
pub(crate) mod effects;
pub(crate) mod grid;
pub(crate) mod layers;
pub(crate) mod plan;
pub(crate) mod planner;
pub(crate) mod present;
pub(crate) mod sheets;
pub(crate) mod subdivision;
