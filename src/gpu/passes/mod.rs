//! A frame's passes: the plan that holds them, and what adds each kind to it.

pub(crate) mod canvas;
pub(crate) mod effects;
pub(crate) mod layers;
pub(crate) mod plan;
pub(crate) mod planner;
pub(crate) mod present;
