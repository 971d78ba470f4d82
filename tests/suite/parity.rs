//! Seeded random draw lists under every policy, against the CPU model and across backends.

use std::cell::{Cell, RefCell};

use pixelstage::testing::Headless;
use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::model::calls::{Call, calls};
use crate::model::frame::Frame;
use crate::model::ink::Ink;
use crate::model::stage::Stage;
use crate::strategies::{policies, screens, seeded};

fn stages() -> Vec<Stage> {
    // Linux always has both in software. Elsewhere the platform's own backend is checked alone.
    let open = |backends| {
        &*Box::leak(Box::new(Headless::open(backends).unwrap_or_else(|error| panic!("{error}"))))
    };
    // A named adapter need not have both backends. It is compared with the model alone.
    let has_both = cfg!(target_os = "linux") && std::env::var_os("WGPU_ADAPTER_NAME").is_none();
    let devices = match has_both {
        true => vec![open(wgpu::Backends::VULKAN), open(wgpu::Backends::GL)],
        false => vec![headless()],
    };
    devices.into_iter().map(Stage::new).collect()
}

#[test]
fn random_draw_lists_match_the_model_on_every_backend() {
    let (stages, counts) = (RefCell::new(stages()), Cell::new([0u64; 2]));
    proptest!(seeded(200), |(policy in policies(32), screen in screens(120), scale in 2..6u32, mode in prop::option::weighted(0.2, [1..5u32, 1..5]), calls in calls())| {
        let Size { width, height } = policy.design();
        let whole = [1, scale].map(|scale| Layout::new(Policy::letterbox((width, height)), (width * scale, height * scale)));
        let divided = mode.map(|[across, down]| {
            let resolution = ((width * across).div_ceil(2), (height * down).div_ceil(2));
            Layout::new(Policy::letterbox((width, height)).with_resolution(resolution), (width * scale + 3, height * scale))
        });
        for layout in whole.into_iter().chain([Layout::new(policy, screen)]).chain(divided).map(Result::unwrap) {
            let images: Vec<_> = stages.borrow_mut().iter_mut().map(|stage| stage.render(layout, &calls)).collect();
            let decided = check(layout, &calls, &images)?;
            if layout.is_pixel_perfect() {
                counts.set([counts.get()[0] + decided, counts.get()[1] + layout.screen().size.area()]);
            }
        }
    });
    let [decided, all] = counts.get();
    assert!(decided * 10 > all * 8, "the model decided only {decided} of {all} pixels");
}

fn blends_in(calls: &[Call]) -> u32 {
    let of_call = |call: &Call| match call {
        Call::Scope(_, inner) => blends_in(inner) + 1,
        Call::Mask(shape, inner, _) => blends_in(shape) + blends_in(inner) + 2,
        Call::Draw(_) | Call::Clear(_) => 1,
        Call::Outlined(..) => 9,
        _ => 0,
    };
    calls.iter().map(of_call).sum()
}

/// Gives the number of pixels that the model decided. The others must agree between backends.
fn check(layout: Layout, calls: &[Call], images: &[Image]) -> Result<u64, TestCaseError> {
    let (size, model, mut decided) = (layout.screen().size, Frame::new(layout, calls), 0);
    // A fractional scale adds a blend on each axis.
    let most_blends = f64::from(blends_in(calls) + 2);
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        let (expected, first) = (model.pixel(x, y), Ink::of(images[0].pixel(x, y)));
        decided += u64::from(expected.slack.is_finite());
        for color in images.iter().map(|image| image.pixel(x, y)) {
            prop_assert!(
                expected.allows(color),
                "at {:?}, {x},{y} is {color:?}, not {expected:?}",
                layout.scale()
            );
            let agreed = Ink { slack: expected.slack.min(most_blends), ..first };
            prop_assert!(
                agreed.allows(color),
                "{x},{y} is {color:?} on one backend and {first:?} on another"
            );
        }
    }
    Ok(decided)
}
