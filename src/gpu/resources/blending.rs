//! The blend states, all on premultiplied colours.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use crate::draw::Blend;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Blending {
    Replace,
    Over,
    Screen,
    // These three keep the target's alpha.
    Multiply,
    Add,
    Subtract,
    /// Adds alpha too.
    Sum,
    // These only scale the target: by one less the source's alpha, by its alpha, by one less each
    // of its channels, by each of them, and by nothing.
    Cover,
    Keep,
    CoverByChannel,
    Modulate,
    Zero,
}

impl From<Blend> for Blending {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Normal => Self::Over,
            Blend::Add => Self::Add,
            Blend::Multiply => Self::Multiply,
            Blend::Screen => Self::Screen,
            Blend::Subtract => Self::Subtract,
            Blend::Erase => Self::Cover,
            Blend::Replace => Self::Replace,
        }
    }
}

impl Blending {
    /// What this leaves of the target, without the source.
    pub fn remainder(self) -> Self {
        match self {
            Self::Over => Self::Cover,
            Self::Screen => Self::CoverByChannel,
            Self::Replace => Self::Zero,
            other => other,
        }
    }

    pub(super) fn state(self) -> Option<BlendState> {
        use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Src, SrcAlpha, Zero};
        let sum = |src_factor, dst_factor| BlendComponent {
            src_factor,
            dst_factor,
            operation: BlendOperation::Add,
        };
        let (color, alpha) = match self {
            Self::Replace => return None,
            Self::Over => (sum(One, OneMinusSrcAlpha), None),
            Self::Screen => (sum(One, OneMinusSrc), Some(sum(One, OneMinusSrcAlpha))),
            Self::Multiply => (sum(Dst, OneMinusSrcAlpha), Some(sum(Zero, One))),
            Self::Add => (sum(One, One), Some(sum(Zero, One))),
            Self::Subtract => (
                BlendComponent { operation: BlendOperation::ReverseSubtract, ..sum(One, One) },
                Some(sum(Zero, One)),
            ),
            Self::Sum => (sum(One, One), None),
            Self::Cover => (sum(Zero, OneMinusSrcAlpha), None),
            Self::Keep => (sum(Zero, SrcAlpha), None),
            Self::CoverByChannel => (sum(Zero, OneMinusSrc), Some(sum(Zero, OneMinusSrcAlpha))),
            Self::Modulate => (sum(Zero, Src), Some(sum(Zero, SrcAlpha))),
            Self::Zero => (sum(Zero, Zero), None),
        };
        Some(BlendState { color, alpha: alpha.unwrap_or(color) })
    }
}
