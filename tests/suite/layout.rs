//! The layout's worked examples, refusals and invariants. No GPU.

use pixelstage::*;
use proptest::prelude::*;

use crate::common::{binary, succeed};
use crate::strategies::{policies, screens, seeded};

/// Flags | scale | canvas | viewport | stage at | safe.
const WORKED_EXAMPLES: &str = "
--res 1920x1080 | 6 | 320,180 | 0,0,1920,1080 | 0,0 | 0,0,320,180
--res 1366x768 | 4 | 320,180 | 43,24,1280,720 | 0,0 | 0,0,320,180
--res 1281x721 | 4 | 320,180 | 0,0,1280,720 | 0,0 | 0,0,320,180
--res 1366x768 --expand | 4 | 342,192 | 0,0,1366,768 | 10,6 | 0,0,341,192
--res 3440x1440 --max 400x200 | 8 | 400,180 | 120,0,3200,1440 | 40,0 | 0,0,400,180
--res 1080x1920 --max 400x300 | 3 | 360,300 | 0,510,1080,900 | 20,60 | 0,0,360,300
--res 300x200 | 0.9375 | 320,180 | 0,15,300,169 | 0,0 | 0,0,320,180
--res 1280x720 --canvas 960x540 --min 800x450 --max 1280x720 | 1 | 1280,720 | 0,0,1280,720 | 160,90 | 0,0,1280,720
--res 1600x900 --canvas 960x540 --min 800x450 --max 1280x720 | 2 | 800,450 | 0,0,1600,900 | -80,-45 | 0,0,800,450
--res 1920x1200 --canvas 960x540 --min 800x450 --max 1280x720 | 2 | 960,600 | 0,0,1920,1200 | 0,30 | 0,0,960,600
--res 2560x1440 --canvas 960x540 --min 800x450 --max 1280x720 | 3 | 854,480 | 0,0,2560,1440 | -54,-30 | 0,0,853,480
--res 3840x2160 --canvas 960x540 --min 800x450 --max 1280x720 | 4 | 960,540 | 0,0,3840,2160 | 0,0 | 0,0,960,540
--res 5120x1440 --canvas 960x540 --min 800x450 --max 1280x720 | 3 | 1280,480 | 640,0,3840,1440 | 160,-30 | 0,0,1280,480
--res 3440x1440 --min 256x144 | 8 | 320,180 | 440,0,2560,1440 | 0,0 | 0,0,320,180
--res 1920x20 --expand | 0.11111 | 1920,180 | 853,0,213,20 | 800,0 | 0,0,1920,180
--res 300x200 --small crop | 1 | 320,180 | -10,10,320,180 | 0,0 | 10,0,300,180
--res 1920x1017 --canvas 960x540 --scale auto | 1.8833 | 960,540 | 56,0,1808,1017 | 0,0 | 0,0,960,540
--res 1366x768 --scale auto | 4 | 320,180 | 43,24,1280,720 | 0,0 | 0,0,320,180
--res 1334x750 --canvas 960x540 --scale fit --max 1172x720 --anchor top | 1.3889 | 961,540 | 0,0,1334,750 | 0,0 | 0,0,960,540
--res 2048x1536 --canvas 960x540 --scale fit --max 1172x720 --anchor top | 2.1333 | 960,720 | 0,0,2048,1536 | 0,0 | 0,0,960,720
--res 2436x1125 --canvas 960x540 --scale fit --max 1172x720 --anchor top | 2.0833 | 1170,540 | 0,0,2436,1125 | 104,0 | 0,0,1169,540
--res 800x480 --canvas 480x320 --scale half --max-scale 5 --expand | 1.5 | 534,320 | 0,0,800,480 | 26,0 | 0,0,533,320
--res 1136x640 --canvas 480x320 --scale half --max-scale 5 --expand | 2 | 568,320 | 0,0,1136,640 | 44,0 | 0,0,568,320
--res 2048x1536 --canvas 480x320 --scale half --max-scale 5 --expand | 4 | 512,384 | 0,0,2048,1536 | 16,32 | 0,0,512,384
--res 3840x2160 --canvas 480x320 --scale half --max-scale 5 --expand | 5 | 768,432 | 0,0,3840,2160 | 144,56 | 0,0,768,432
--res 1024x576 --canvas 640x480 --scale fit | 1.2 | 640,480 | 128,0,768,576 | 0,0 | 0,0,640,480
--res 1024x576 --canvas 640x480 --scale stretch | 1.6,1.2 | 640,480 | 0,0,1024,576 | 0,0 | 0,0,640,480
--res 1170x2532 --canvas 320x240 --scale fit | 3.6562 | 320,240 | 0,827,1170,878 | 0,0 | 0,0,320,240
--res 1920x1080 --expand --max-scale 2 | 2 | 960,540 | 0,0,1920,1080 | 320,180 | 0,0,960,540
--res 2556x1179 --expand --insets 177,0,177,63 | 6 | 426,197 | 0,0,2556,1179 | 53,8 | 30,0,366,186
--res 9x9 --canvas 4x4 | 2 | 4,4 | 0,0,8,8 | 0,0 | 0,0,4,4
--res 1728x1117 --canvas 160x90 | 10 | 160,90 | 64,108,1600,900 | 0,0 | 0,0,160,90
--res 800x500 --expand | 2 | 400,250 | 0,0,800,500 | 40,35 | 0,0,400,250
--res 801x501 --expand | 2 | 401,251 | 0,0,801,501 | 40,35 | 0,0,400,250
--res 7680x4320 --canvas 256x224 --aspect 4:3 | 22,19 | 256,224 | 1024,32,5632,4256 | 0,0 | 0,0,256,224
--res 5120x2880 --canvas 256x224 --aspect 4:3 | 14,12 | 256,224 | 768,96,3584,2688 | 0,0 | 0,0,256,224
--device iphone-15 --expand --inside-insets | 6 | 367,186 | 177,0,2202,1116 | 23,3 | 0,0,367,186";

#[test]
fn every_worked_example_holds_through_the_command_line() {
    for example in WORKED_EXAMPLES.trim().lines() {
        let columns: Vec<&str> = example.split(" | ").collect();
        let json =
            succeed(binary(".".as_ref()).args(["layout", "--json"]).args(columns[0].split(' ')));
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        for (key, column) in
            ["scale", "canvas", "viewport", "stage", "safe"].into_iter().zip(&columns[1..])
        {
            let mut expected: Vec<f64> = column.split(',').map(|it| it.parse().unwrap()).collect();
            expected.resize(expected.len().max(2), expected[0]);
            for (index, expected) in expected.into_iter().enumerate() {
                let got = json[key][index].as_f64().unwrap();
                assert!((got - expected).abs() < 1e-4, "{key} of {example} is {}", json[key]);
            }
        }
    }
}

fn layout(policy: Policy, screen: impl Into<Screen>) -> Layout {
    Layout::new(policy, screen).unwrap()
}

fn iphone() -> Layout {
    layout(Policy::expand((320, 180)), Device::named("iPhone 15").unwrap())
}

#[test]
fn named_constructors_are_the_approaches() {
    let (design, max) = ((960, 540), (1172, 720));
    for (policy, screen, scale, canvas) in [
        (Policy::letterbox((320, 180)), (1366, 768), 4.0, (320, 180)),
        (Policy::bounded(design, (800, 450), (1280, 720)), (1600, 900), 2.0, (800, 450)),
        (Policy::fill(design, max, Anchor::Top), (2048, 1536), 2048.0 / 960.0, (960, 720)),
        (Policy::board((480, 320)), (800, 480), 1.5, (534, 320)),
        (Policy::board((480, 320)), (3840, 2160), 5.0, (768, 432)),
        (Policy::fit((640, 480)), (1024, 576), 1.2, (640, 480)),
        (Policy::reflow((320, 180), 2), (1920, 1080), 2.0, (960, 540)),
    ] {
        let layout = layout(policy, screen);
        assert_eq!((layout.scale(), layout.canvas()), ([scale; 2], canvas.into()), "{policy:?}");
    }
}

#[test]
fn meaningless_combinations_are_refused_with_the_reason() {
    use LayoutError::*;
    let (plain, design) = (Policy::default(), Size::new(320, 180));
    let [small, large] = [Size::new(300, 180), Size::new(320, 181)];
    for (policy, reason) in [
        (plain.with_min(large), MinAboveDesign { min: large, design }),
        (plain.with_max(small), MaxBelowDesign { max: small, design }),
        (plain.with_scale(Scale::Stretch).with_max(large), BoundsWithStretch),
        (Policy::expand(design).with_scale(Scale::Stretch), BoundsWithStretch),
        (plain.with_aspect(4, 3).with_min(small), BoundsWithAspect),
        (Policy::fit(design).with_min(small), MinWithFit),
        (Policy::fit(design).with_max_scale(2), MaxScaleWithoutSteps),
        (plain.with_scale(Scale::Auto).with_max_scale(2), MaxScaleWithoutSteps),
        (plain.with_scale(Scale::Stretch).with_max_scale(2), MaxScaleWithoutSteps),
        (plain.with_scale(Scale::Half).with_aspect(4, 3), AspectWithoutInteger),
        (plain.with_max_scale(0), ZeroMaxScale),
        (plain.with_aspect(0, 3), OutOfRange { what: "aspect", size: (0, 3).into() }),
    ] {
        assert_eq!(Layout::new(policy, (1920, 1080)), Err(reason));
    }
}

#[test]
fn empty_and_absurd_screens_have_no_layout() {
    for size in [(0, 0), (640, 0), (u32::MAX, u32::MAX)] {
        let refusal = LayoutError::OutOfRange { what: "screen", size: size.into() };
        assert_eq!(Layout::new(Policy::default(), size), Err(refusal));
    }
    let covered = Screen { insets: Insets::new(u32::MAX, 0, u32::MAX, 0), ..(100, 100).into() };
    assert!(layout(Policy::default(), covered).safe().is_empty());
    assert!(Layout::new(Policy::default().inside_insets(), covered).is_err());
}

#[test]
fn pointer_floors_and_says_when_it_is_outside() {
    let layout = layout(Policy::default(), (800, 600));
    for (screen, canvas, inside) in [
        ((80, 120), (0, 0), true),
        ((719, 479), (319, 179), true),
        ((79, 120), (-1, 0), false),
        ((720, 480), (320, 180), false),
        ((i32::MIN, i32::MAX), (-1_073_741_864, 1_073_741_763), false),
    ] {
        let hit = layout.to_canvas(ScreenPoint::new(screen.0, screen.1));
        assert_eq!((hit.canvas, hit.inside), (CanvasPoint::new(canvas.0, canvas.1), inside));
    }
}

#[test]
fn crop_pans_to_a_point_and_stops_at_the_edges() {
    let offset = |x| {
        let policy = Policy::default().with_small(Small::Crop).pan_to(StagePoint::new(x, 90));
        layout(policy, (200, 200)).viewport().corner()
    };
    let expected = [0, 0, -50, -120, -120].map(|x| ScreenPoint::new(x, 10));
    assert_eq!([-999, 100, 150, 220, 999].map(offset), expected);
}

#[test]
fn hud_boxes_sit_at_their_anchor_inside_the_margin() {
    use Anchor::*;
    let layout = iphone();
    assert_eq!(layout.area(Area::Safe), StageRect::new(-23, -8, 366, 186));
    let anchors =
        [[TopLeft, Top, TopRight], [Left, Center, Right], [BottomLeft, Bottom, BottomRight]];
    for (row, y) in anchors.into_iter().zip([-4, 80, 164]) {
        for (anchor, x) in row.into_iter().zip([-19, 150, 319]) {
            assert_eq!(layout.place(Area::Safe, anchor, (20, 10), 4), StageRect::new(x, y, 20, 10));
        }
    }
    assert_eq!(
        layout.place(Area::Stage, BottomRight, (20, 10), 0),
        StageRect::new(300, 170, 20, 10)
    );
    assert_eq!(layout.place(Area::Canvas, TopLeft, (20, 10), 1), StageRect::new(-52, -7, 20, 10));
}

#[test]
fn margins_bars_and_fractions_describe_the_rest_of_the_screen() {
    let margins = iphone().margins();
    assert_eq!(margins.left, StageRect::new(-23, 0, 23, 178));
    assert_eq!(margins.right, StageRect::new(320, 0, 23, 178));
    assert_eq!(margins.top, StageRect::new(-23, -8, 366, 8));
    assert!(margins.bottom.is_empty());

    let boxed = layout(Policy::default(), (800, 360));
    let bars = [ScreenRect::new(0, 0, 80, 360), ScreenRect::new(720, 0, 80, 360)];
    assert_eq!(boxed.bars().iter().collect::<Vec<_>>(), bars);
    assert_eq!(boxed.viewport_fractions(), [0.1, 0.0, 0.8, 1.0]);
}

#[test]
fn an_axis_is_compact_when_there_is_no_room_beside_the_stage() {
    let compact = |screen: (u32, u32)| {
        let layout = layout(Policy::expand((320, 180)), screen);
        (layout.is_compact_width(), layout.is_compact_height())
    };
    assert_eq!(
        [(1920, 1080), (2560, 1080), (1920, 1440)].map(compact),
        [(true, true), (false, true), (true, false)]
    );
}

#[test]
fn density_class_steps_above_each_threshold() {
    let class =
        |dpi| layout(Policy::default(), Screen { dpi, ..(640, 360).into() }).density_class();
    assert_eq!(class(None), None);
    let classes = [120, 121, 240, 241, 480, 481, 640, 641].map(|dpi| class(Some(dpi)).unwrap());
    assert_eq!(classes, [1, 2, 2, 3, 3, 4, 4, 5]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn viewport_and_bars_tile_the_screen(policy in policies(600), screen in screens(5000)) {
        let layout = layout(policy, screen);
        let bars: Vec<_> = layout.bars().iter().collect();
        let inside = |x, y| layout.to_canvas(ScreenPoint::new(x, y)).inside;
        for (index, bar) in bars.iter().enumerate() {
            prop_assert!(!inside(bar.x, bar.y) && !inside(bar.right() - 1, bar.bottom() - 1));
            prop_assert!(bars[..index].iter().all(|other| other.intersect(*bar).is_empty()));
        }
        if policy != policy.inside_insets() {
            let shown = layout.viewport().intersect(ScreenRect::new(0, 0, screen.size.width, screen.size.height));
            let in_bars: u64 = bars.iter().map(|bar| bar.size().area()).sum();
            prop_assert_eq!(in_bars + shown.size().area(), screen.size.area());
        }
    }

    #[test]
    fn canvas_stays_within_its_bounds(policy in policies(600), screen in screens(5000)) {
        let (canvas, design) = (layout(policy, screen).canvas(), policy.design());
        let cap = Size::new(screen.size.width.max(2 * design.width), screen.size.height.max(2 * design.height));
        prop_assert!(policy.min().fits_in(canvas) && canvas.fits_in(policy.max().unwrap_or(cap)) && canvas.fits_in(cap));
    }

    #[test]
    fn a_letterbox_is_the_largest_whole_multiple_centred(w in 1..700u32, h in 1..700u32, more in (0..5000u32, 0..5000u32)) {
        let (width, height) = (w + more.0, h + more.1);
        let scale = (width / w).min(height / h);
        let (x, y) = ((width - w * scale) / 2, (height - h * scale) / 2);
        let expected = ScreenRect::new(x as i32, y as i32, w * scale, h * scale);
        prop_assert_eq!(layout(Policy::letterbox((w, h)), (width, height)).viewport(), expected);
        let expanded = layout(Policy::expand((w, h)), (width, height));
        prop_assert!(expanded.bars().iter().next().is_none() && expanded.is_pixel_perfect());
    }

    #[test]
    fn safe_area_is_on_the_screen_and_clear_of_insets(policy in policies(600), screen in screens(5000)) {
        let (layout, Screen { size, insets, .. }) = (layout(policy, screen), screen);
        let safe = layout.to_screen(layout.safe());
        if !safe.is_empty() {
            prop_assert!(safe.x >= insets.left as i32 && safe.right() <= (size.width - insets.right) as i32);
            prop_assert!(safe.y >= insets.top as i32 && safe.bottom() <= (size.height - insets.bottom) as i32);
        }
    }

    #[test]
    fn pointer_mapping_agrees_both_ways(policy in policies(600), screen in screens(5000), x in -99..5099, y in -99..5099) {
        let (layout, point) = (layout(policy, screen), ScreenPoint::new(x, y));
        let hit = layout.to_canvas(point);
        prop_assert!(layout.to_screen(CanvasRect::new(hit.canvas.x, hit.canvas.y, 1, 1)).contains(point));
        let canvas = CanvasRect::new(0, 0, layout.canvas().width, layout.canvas().height);
        prop_assert!(!hit.inside || canvas.contains(hit.canvas));
    }
}
