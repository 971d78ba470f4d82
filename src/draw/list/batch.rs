//! Runs of instances that can be one draw call.

use std::ops::Range;

use super::instance::ShaderFeatures;
use crate::content::{Color, Handle};
use crate::layout::CanvasRect;

/// How a layer is presented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placing {
    /// Screen pixels to the left and up.
    pub shift: [u16; 2],
    /// The part of the canvas that it may show in, which stays put while the layer shifts.
    pub window: CanvasRect,
    /// Tells one smooth camera from another, even on frames when they shift alike.
    pub smooth: Option<[u64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Layer(Placing),
    Offscreen { texture: u32 },
    Overlay,
}

#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub destination: Destination,
    pub multiply: bool,
    /// The atlas page. A batch of solid quads alone has none, and can join any.
    pub page: Option<u32>,
    /// The tile map, if this draws one.
    pub map: Option<Handle>,
    /// Clears an offscreen canvas first.
    pub clear: Option<Color>,
    pub features: ShaderFeatures,
    pub instances: Range<u32>,
}

impl Batch {
    pub(super) fn new(destination: Destination, multiply: bool, start: u32) -> Self {
        let (features, instances) = (ShaderFeatures::default(), start..start);
        Self { destination, multiply, page: None, map: None, clear: None, features, instances }
    }

    pub fn is_on_canvas(&self) -> bool {
        matches!(self.destination, Destination::Layer(_))
    }

    /// Whether it neither draws nor clears.
    pub(super) fn is_idle(&self) -> bool {
        self.instances.is_empty() && self.clear.is_none()
    }

    /// Adds this to `batches`, as part of the last one if one draw call can do both.
    pub(super) fn append_to(self, batches: &mut Vec<Self>) {
        match batches.last_mut() {
            Some(last) if last.can_take(&self) => {
                last.instances.end = self.instances.end;
                last.page = last.page.or(self.page);
                last.features.add(self.features);
            }
            _ => batches.push(self),
        }
    }

    fn can_take(&self, next: &Self) -> bool {
        self.instances.end == next.instances.start
            && (self.destination, self.multiply, self.map)
                == (next.destination, next.multiply, next.map)
            && (self.page.is_none() || next.page.is_none() || self.page == next.page)
            && next.clear.is_none()
    }
}
