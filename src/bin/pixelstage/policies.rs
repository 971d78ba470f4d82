//! The policies that the demo's keys step through.

use pixelstage::{Anchor, Policy, Scale, Size, Small};

/// One of each approach, for a design size.
pub fn all(design: Size) -> [(&'static str, Policy); 11] {
    let percent = |share: u32| {
        Size::new((design.width * share).div_ceil(100), (design.height * share).div_ceil(100))
    };
    let letterbox = Policy::letterbox(design);
    [
        ("letterbox", letterbox),
        ("expand", Policy::expand(design)),
        ("bounded", Policy::bounded(design, percent(80), percent(125))),
        ("fill", Policy::fill(design, percent(135), Anchor::Top)),
        ("board", Policy::board(design)),
        ("reflow", Policy::reflow(design, 2)),
        ("fit", Policy::fit(design)),
        ("auto", letterbox.with_scale(Scale::Auto)),
        ("stretch", letterbox.with_scale(Scale::Stretch)),
        ("aspect 4:3", letterbox.with_aspect(4, 3)),
        ("crop", letterbox.with_small(Small::Crop)),
    ]
}
