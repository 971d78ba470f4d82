//! Seeded random draw lists under every policy, against the CPU model and across backends.

use std::cell::RefCell;

use pixelstage::testing::Headless;
use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::model::{blend, in_ellipse, in_triangle, on_line, on_rim};
use crate::sprites::{orientation, tiled_source};
use crate::strategies::{policies, screens, seeded};

/// An 8x8 picture with holes. It is also four 4x4 tiles and the glyphs `abcd`.
fn art(x: i64, y: i64) -> Option<Color> {
    Some(noise(x as u32, y as u32)).filter(|color| color.r > 40)
}

fn quarter(index: i64, x: i64, y: i64) -> Option<Color> {
    art(index % 2 * 4 + x, index / 2 * 4 + y)
}

/// One drawing call, with the scopes around it.
#[derive(Clone, Debug)]
struct Call {
    kind: u8,
    at: [f64; 2],
    size: [i64; 2],
    flags: u32,
    color: Color,
    blend: Blend,
    camera: [f64; 2],
    zoom: i64,
    clip: Option<[i32; 4]>,
}

const ROTATED: u8 = 13;
const SCALED: u8 = 14;

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let place = || [-12.0..44.0, -12.0..44.0];
    let blends = prop::sample::select(
        &[Blend::Normal, Blend::Normal, Blend::Normal, Blend::Add, Blend::Multiply][..],
    );
    let look = (any::<u32>(), prop::option::weighted(0.3, any::<u8>()), blends);
    let scopes =
        ([-9.0..9.0, -9.0..9.0], 1..3i64, prop::option::of([-5..20, -5..20, 0..50, 0..50]));
    let call = (0..=SCALED, place(), [5..30i64, 5..30i64], 0..8u32, look, scopes);
    let call =
        call.prop_map(|(kind, at, size, flags, (rgb, alpha, blend), (camera, zoom, clip))| {
            // A tint that is also translucent would be two blends.
            let color = alpha.map_or(Color::hex(rgb), |alpha| Color::WHITE.with_alpha(alpha));
            Call {
                kind,
                at,
                size,
                flags,
                color,
                blend,
                camera,
                zoom: if kind >= ROTATED { 1 } else { zoom },
                clip,
            }
        });
    prop::collection::vec(call, 1..24)
}

struct Stage {
    headless: &'static Headless,
    renderer: Renderer,
    sprite: Sprite,
    map: TileMap,
    font: Font,
}

impl Stage {
    fn new(headless: &'static Headless) -> Self {
        let mut renderer = headless.renderer();
        let image =
            Image::from_fn((8, 8), |x, y| art(x.into(), y.into()).unwrap_or(Color::TRANSPARENT));
        let sprite = renderer.store.add_image(&image).unwrap();
        let sheet = Sheet::new(sprite, (4, 4)).unwrap();
        let tile =
            |x, y| Some(Tile { index: (x + y) % 4, orientation: orientation(x + 4 * (y % 2)) });
        let map = renderer.store.add_tile_map(&sheet, (4, 3), tile).unwrap();
        Self { headless, renderer, sprite, map, font: Font::from_grid(&sheet, "abcd").unwrap() }
    }

    fn render(&mut self, policy: Policy, screen: Screen, calls: &[Call]) -> Image {
        let mut view = View::new(policy, Headless::FORMAT);
        let draw = view.begin(screen).unwrap();
        draw.clear(BACKDROP);
        for call in calls {
            let camera = Camera::at(call.camera).with_zoom(call.zoom as u32);
            let [x, y, width, height] = call.clip.unwrap_or([-999, -999, 9999, 9999]);
            draw.clip((x, y, width, height), |draw| {
                draw.camera(camera, |draw| draw.blend(call.blend, |draw| self.draw(draw, call)))
            });
        }
        self.headless.render(&mut view, &mut self.renderer).unwrap()
    }

    fn draw(&self, draw: &mut DrawList, &Call { kind, at, size, flags, color, .. }: &Call) {
        let (at, [w, h]) = (WorldPoint::from(at), size.map(|side| side as f64));
        let (rect, sprite) = ((at.x, at.y, w, h), self.sprite.tint(color));
        match kind {
            0 => draw.sprite(sprite.orient(orientation(flags)), at),
            1 => draw.sprite(sprite.flash(Color::WHITE), at),
            2 => draw.palette(&[(noise(1, 1), RED)], |draw| draw.sprite(sprite, at)),
            3 => draw.repeat(sprite, rect),
            4 => draw.nine_slice(NineSlice { sprite, border: Insets::new(2, 2, 2, 2) }, rect),
            5 => draw.tiles(self.map.tint(color).repeat(flags & 1 != 0, false), at),
            6 => draw.text(Text::new("dcba").font(&self.font).color(color), at),
            7 => draw.rect(rect, color),
            8 => draw.rect_outline(rect, color),
            9 => draw.ellipse(rect, color),
            10 => draw.ellipse_outline(rect, color),
            11 => draw.line(at, at + (w - 15.0, h), color),
            12 => draw.triangle([at, at + (w, 3), at + (-4, h)], color),
            ROTATED => draw.sprite(sprite.rotate(w), at),
            _ => draw.sprite(sprite.scale(w / 8.0, h / 8.0), at),
        }
    }
}

const BACKDROP: Color = Color::hex(0x406080);

/// A pixel whose centre is so near a rotated texel's edge that either answer is right.
struct Undecided;

/// The untinted colour that `call` puts at `x`, `y` from its position.
fn source(
    &Call { kind, size: [w, h], flags, .. }: &Call,
    x: i64,
    y: i64,
) -> Result<Option<Color>, Undecided> {
    let within =
        |w: i64, h: i64| move |[x, y]: [i64; 2]| (0..w).contains(&x) && (0..h).contains(&y);
    let laid = |flags: u32, x: i64, y: i64, side: u32| {
        let (x, y) = tiled_source(flags, (x as u32 % side, y as u32 % side), (side, side));
        (i64::from(x), i64::from(y))
    };
    let sliced = |at: i64, length: i64| {
        if at >= length - 2 { 8 - (length - at) } else { at.min(2 + (at - 2).rem_euclid(4)) }
    };
    let (pixel, solid) = ([x, y], |covered: bool| covered.then_some(Color::WHITE));
    let column = if flags & 1 != 0 { x.rem_euclid(16) } else { x };
    let [a, b, c] = [[0, 0], [w, 3], [-4, h]];
    Ok(match kind {
        0 if within(8, 8)(pixel) => Some(laid(flags, x, y, 8)).and_then(|(x, y)| art(x, y)),
        1 if within(8, 8)(pixel) => solid(art(x, y).is_some()),
        2 if within(8, 8)(pixel) => {
            art(x, y).map(|color| if color == noise(1, 1) { RED } else { color })
        }
        3 if within(w, h)(pixel) => art(x % 8, y % 8),
        4 if within(w, h)(pixel) => art(sliced(x, w), sliced(y, h)),
        5 if within(16, 12)([column, y]) => {
            let (u, v) = laid((column / 4 + 4 * (y / 4 % 2)) as u32, column, y, 4);
            quarter((column / 4 + y / 4) % 4, u, v)
        }
        6 if within(16, 4)(pixel) => quarter(3 - x / 4, x % 4, y),
        7 => solid(within(w, h)(pixel)),
        8 => solid(on_rim(within(w, h), pixel)),
        9 => solid(in_ellipse([w, h], pixel)),
        10 => solid(on_rim(|pixel| in_ellipse([w, h], pixel), pixel)),
        11 => solid(on_line(a, [w - 15, h], pixel)),
        12 => solid(
            in_triangle([a, b, c], pixel)
                || [(a, b), (b, c), (c, a)].iter().any(|(a, b)| on_line(*a, *b, pixel)),
        ),
        ROTATED => {
            let ((sin, cos), x, y) = ((w as f64).sin_cos(), x as f64 + 0.5, y as f64 + 0.5);
            let texel = [x * cos + y * sin, y * cos - x * sin];
            if texel.iter().any(|it| (it - it.round()).abs() < 1e-3) {
                return Err(Undecided);
            }
            Some(texel.map(|it| it.floor() as i64))
                .filter(|texel| within(8, 8)(*texel))
                .and_then(|[u, v]| art(u, v))
        }
        SCALED if within(w, h)(pixel) => art((2 * x + 1) * 4 / w, (2 * y + 1) * 4 / h),
        _ => None,
    })
}

/// The colour of a pixel counted from the stage's corner, and how many blends went into it.
fn model(calls: &[Call], stage: StagePoint) -> Result<(Color, u8), Undecided> {
    let (snap, mut pixel) = (|value: f64| (value + 0.5).floor() as i64, (BACKDROP, 0));
    let in_clip = |[x, y, w, h]: [i32; 4]| StageRect::new(x, y, w as u32, h as u32).contains(stage);
    for call in calls.iter().filter(|call| call.clip.is_none_or(in_clip)) {
        let local = |i: usize, at: i32| {
            i64::from(at).div_euclid(call.zoom) + snap(call.camera[i]) - snap(call.at[i])
        };
        if let Some(texel) = source(call, local(0, stage.x), local(1, stage.y))? {
            let tinted =
                blend(Blend::Multiply, call.color.with_alpha(255), texel).with_alpha(call.color.a);
            let blends =
                if call.blend == Blend::Normal && tinted.a == 255 { 0 } else { pixel.1 + 1 };
            pixel = (blend(call.blend, tinted, pixel.0), blends);
        }
    }
    Ok(pixel)
}

fn gap(a: Color, b: Color) -> u8 {
    a.to_array().into_iter().zip(b.to_array()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn random_draw_lists_match_the_model_on_every_backend() {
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
    let stages = RefCell::new(devices.into_iter().map(Stage::new).collect::<Vec<_>>());
    proptest!(seeded(150), |(policy in policies(48), screen in screens(160), calls in calls())| {
        let unscaled = Policy::letterbox(policy.design());
        for (policy, screen) in [(unscaled, policy.design().into()), (policy, screen)] {
            let images: Vec<_> = stages.borrow_mut().iter_mut().map(|stage| stage.render(policy, screen, &calls)).collect();
            check(&Layout::new(policy, screen).unwrap(), &calls, &images)?;
        }
    });
}

fn check(layout: &Layout, calls: &[Call], images: &[Image]) -> Result<(), TestCaseError> {
    let size = layout.screen().size;
    let blends_at_most =
        calls.iter().filter(|call| call.color.a < 255 || call.blend != Blend::Normal).count() as u8;
    let mut known = std::collections::HashMap::new();
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        let hit = layout.to_canvas(ScreenPoint::new(x as i32, y as i32));
        let colors = || images.iter().map(|image| image.pixel(x, y));
        let expected = match hit.inside {
            false => Some((Color::BLACK, 0)),
            true if layout.is_pixel_perfect() => {
                *known.entry(hit.stage).or_insert_with(|| model(calls, hit.stage).ok())
            }
            true => None,
        };
        // A fractional scale adds a blend on each axis. Its own test holds it to the exact coverage.
        let blends = expected.map_or(blends_at_most + 2, |(_, blends)| blends);
        for reference in expected.map(|(color, _)| color).into_iter().chain(colors().take(1)) {
            let all: Vec<_> = colors().filter(|color| gap(*color, reference) > blends).collect();
            prop_assert!(
                all.is_empty(),
                "{x},{y} is {all:?}, not within {blends} of {reference:?}"
            );
        }
    }
    Ok(())
}
