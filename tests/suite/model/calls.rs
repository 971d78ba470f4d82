//! Random draw lists, with every scope nested in every other.

use pixelstage::*;
use proptest::prelude::*;

use super::framebuffer::{Video, videos};
use super::lighting::{Ambience, Lamp};
use super::things::{Kind, Thing};

pub const OFFSCREEN_SIZES: [(u32, u32); 2] = [(14, 11), (23, 19)];

#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Camera(Camera, f64, bool),
    Clip([f64; 4]),
    Blend(Blend),
    Palette,
    Sorted,
    /// Its index, and whether it is used as the canvas.
    Offscreen(usize, bool),
    Overlay,
    Screen,
    /// Drawn into a list of its own, which is then appended.
    Appended,
    /// It turns the channels round on every other world pixel, counted from this value.
    Material(u8),
    Effect(Shuffle),
    Lit(Ambience),
    Glow,
}

/// Reads `step` pixels away, and turns the channels round: everywhere, or on every other pixel.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    pub step: [i64; 2],
    pub chequered: bool,
}

#[derive(Clone, Debug)]
pub enum Call {
    Draw(Thing),
    /// A text, and the colour of its outline.
    Outlined(Thing, Color),
    Clear(Color),
    /// The first call of a list goes through the memory that the view lends.
    Framebuffer(Video),
    Depth(i8),
    CanvasEffect(Shuffle),
    ScreenEffect(Shuffle),
    Scope(Scope, Vec<Call>),
    EffectUnder([f64; 4], Shuffle),
    /// The shape, what is drawn through it, and whether it is the inverse.
    Mask(Vec<Call>, Vec<Call>, bool),
    Light(Lamp),
    /// Its rectangle, its polygon or its tiles cast shadows.
    Shadow(Thing),
}

fn colors() -> impl Strategy<Value = Color> {
    // A tint that is also translucent would be two blends.
    (any::<u32>(), prop::option::weighted(0.3, 0..170u8)).prop_map(|(rgb, alpha)| {
        alpha.map_or(Color::hex(rgb), |alpha| Color::WHITE.with_alpha(alpha))
    })
}

fn things() -> impl Strategy<Value = Thing> {
    use Kind::*;
    let shapes = [Rect, Rect, RectOutline, Ellipse, EllipseOutline, Line, Triangle, Polygon];
    let sprites =
        [Oriented, Flashed, Repeated, NineSlice, Tiles, Text, OutlineText, Rotated, Scaled];
    let offscreens = [Offscreen(0), Offscreen(0), Offscreen(1), Offscreen(1)];
    let kinds = prop::sample::select([&shapes[..], &sprites, &offscreens].concat());
    (kinds, [-10.0..20.0, -10.0..16.0], [5..30i64, 5..30i64], 0..8u32, colors())
        .prop_map(|(kind, at, size, flags, color)| Thing { kind, at, size, flags, color })
}

fn outlined_texts() -> impl Strategy<Value = Call> {
    let kinds = prop::sample::select(&[Kind::Text, Kind::OutlineText][..]);
    (things(), kinds, prop_oneof![Just(Color::BLACK), colors()])
        .prop_map(|(thing, kind, outline)| Call::Outlined(Thing { kind, ..thing }, outline))
}

fn shuffle() -> impl Strategy<Value = Shuffle> {
    ([-2..3i64, -2..3i64], any::<bool>()).prop_map(|(step, chequered)| Shuffle { step, chequered })
}

fn rects() -> impl Strategy<Value = [f64; 4]> {
    [-5.0..10.0, -5.0..10.0, 0.0..30.0, 0.0..30.0]
}

pub fn lamps() -> impl Strategy<Value = Lamp> {
    let cone = prop::option::weighted(0.3, ([0.1..1.0, -1.0..1.0], 0.1..6.0));
    ([-4..24i64, -4..20i64], 0..30i64, any::<u32>(), cone)
        .prop_map(|(at, radius, rgb, cone)| Lamp { at, radius, color: Color::hex(rgb), cone })
}

fn scopes() -> impl Strategy<Value = Scope> {
    let place = || [-5.0..5.0, -5.0..5.0];
    let look = (
        prop::sample::select([&[1.0; 14][..], &[2.0; 4], &[1.5, 2.75]].concat()),
        prop::bool::weighted(0.8),
    );
    let camera = (place(), look, prop::option::weighted(0.3, place())).prop_map(
        |(at, (zoom, smooth), tracked)| {
            let camera = Camera::at(at).with_fine_zoom(zoom);
            let camera = if smooth { camera.smooth() } else { camera };
            Scope::Camera(tracked.map_or(camera, |at| camera.tracking(at)), zoom, smooth)
        },
    );
    prop_oneof![
        8 => camera,
        4 => rects().prop_map(Scope::Clip),
        3 => prop::sample::select(&[Blend::Normal, Blend::Add, Blend::Add, Blend::Multiply, Blend::Multiply][..]).prop_map(Scope::Blend),
        1 => Just(Scope::Palette),
        3 => Just(Scope::Sorted),
        4 => (0..2usize, prop::bool::weighted(0.3)).prop_map(|(index, as_canvas)| Scope::Offscreen(index, as_canvas)),
        1 => prop::sample::select(&[Scope::Overlay, Scope::Screen][..]),
        1 => Just(Scope::Appended),
        2 => prop::sample::select(&[Blend::Screen, Blend::Subtract, Blend::Erase, Blend::Replace][..]).prop_map(Scope::Blend),
        2 => (0..2u8).prop_map(Scope::Material),
        2 => shuffle().prop_map(Scope::Effect),
        3 => (any::<u32>(), 0..5u8, any::<u8>()).prop_map(|(rgb, bands, dither)| Scope::Lit(Ambience { ambient: Color::hex(rgb & 0x7f7f7f), bands, dither })),
        2 => Just(Scope::Glow),
    ]
}

pub fn calls() -> impl Strategy<Value = Vec<Call>> {
    let leaf = prop_oneof![
        80 => things().prop_map(Call::Draw),
        8 => outlined_texts(),
        4 => colors().prop_map(Call::Clear),
        3 => videos().prop_map(Call::Framebuffer),
        20 => (-3..4i8).prop_map(Call::Depth),
        2 => shuffle().prop_map(Call::CanvasEffect),
        1 => shuffle().prop_map(Call::ScreenEffect),
        3 => (rects(), shuffle()).prop_map(|(rect, effect)| Call::EffectUnder(rect, effect)),
        40 => lamps().prop_map(Call::Light),
        15 => things().prop_map(Call::Shadow),
    ];
    let mut call = leaf.clone().boxed();
    for _ in 0..5 {
        let inner = || prop::collection::vec(call.clone(), 1..6);
        let scope = (scopes(), inner()).prop_map(|(scope, inner)| Call::Scope(scope, inner));
        let mask = (inner(), inner(), any::<bool>())
            .prop_map(|(shape, inner, inverse)| Call::Mask(shape, inner, inverse));
        call = prop_oneof![20 => leaf.clone(), 15 => scope, 1 => mask].boxed();
    }
    let first = prop::option::weighted(0.15, videos().prop_map(Call::Framebuffer));
    (first, prop::collection::vec(call, 1..10)).prop_map(|(first, calls)| {
        without_mistakes(first.into_iter().chain(calls).collect(), Around::default())
    })
}

/// The scopes around a call, as far as they decide whether it is a mistake.
#[derive(Clone, Copy, Default)]
struct Around {
    offscreen: Option<usize>,
    overlay: bool,
    /// Where things may lie between pixels, which the model leaves to other tests.
    fine: bool,
    zoomed: bool,
    clipped: bool,
    scoped: bool,
    lit: bool,
    shaded: bool,
    /// Whether a group is open on the canvas, on the overlay, and on each offscreen canvas.
    groups: [bool; 4],
}

fn without_mistakes(calls: Vec<Call>, around: Around) -> Vec<Call> {
    let snapped = |x: f64| if around.fine { x.round() } else { x };
    let target = around.offscreen.map_or(usize::from(around.overlay), |index| 2 + index);
    let mut grouped = Around { scoped: true, ..around };
    grouped.groups[target] = true;
    let mended = calls.into_iter().filter_map(|call| match call {
        Call::Draw(Thing { kind: Kind::Offscreen(index), .. })
            if around.offscreen == Some(index) =>
        {
            None
        }
        Call::Draw(Thing { kind: Kind::Rotated | Kind::Scaled, .. })
            if around.zoomed || around.fine =>
        {
            None
        }
        Call::Draw(thing) => Some(Call::Draw(Thing { at: thing.at.map(snapped), ..thing })),
        Call::Outlined(thing, outline) => {
            Some(Call::Outlined(Thing { at: thing.at.map(snapped), ..thing }, outline))
        }
        Call::ScreenEffect(_) | Call::CanvasEffect(_) if around.groups[target] => None,
        Call::Framebuffer(_)
            if target > 1 || around.clipped || around.shaded || around.groups[0] =>
        {
            None
        }
        Call::Light(_) | Call::Shadow(_) if !around.lit => None,
        Call::EffectUnder(rect, effect) => Some(Call::EffectUnder(rect.map(snapped), effect)),
        Call::Mask(shape, inner, inverse) => Some(Call::Mask(
            without_mistakes(shape, Around { lit: false, ..grouped }),
            without_mistakes(inner, grouped),
            inverse,
        )),
        Call::ScreenEffect(_) if around.offscreen.is_some() => None,
        Call::CanvasEffect(_) if around.overlay && around.clipped => None,
        Call::Scope(scope, inner) => {
            let (scoped, fresh) = (
                Around { scoped: true, ..around },
                Around { scoped: true, groups: around.groups, ..Around::default() },
            );
            let (scope, around) = match scope {
                // Only the canvas blends between whole zooms.
                Scope::Camera(camera, zoom, smooth) if target != 0 => (
                    Scope::Camera(camera.with_zoom(zoom as u32), zoom.floor(), smooth),
                    Around { zoomed: zoom > 1.0, ..scoped },
                ),
                Scope::Camera(_, zoom, _) => (scope, Around { zoomed: zoom > 1.0, ..scoped }),
                Scope::Effect(_) => (scope, grouped),
                Scope::Lit(_) => (scope, Around { lit: true, ..grouped }),
                Scope::Clip(rect) => {
                    (Scope::Clip(rect.map(snapped)), Around { clipped: true, ..scoped })
                }
                Scope::Offscreen(index, _) => (scope, Around { offscreen: Some(index), ..fresh }),
                Scope::Overlay => (scope, Around { overlay: true, fine: true, ..fresh }),
                Scope::Screen => (scope, Around { overlay: true, ..fresh }),
                Scope::Appended if around.scoped => (Scope::Sorted, around),
                Scope::Appended | Scope::Sorted => (scope, around),
                Scope::Material(_) => (scope, Around { shaded: true, ..scoped }),
                Scope::Blend(_) | Scope::Palette | Scope::Glow => (scope, scoped),
            };
            Some(Call::Scope(scope, without_mistakes(inner, around)))
        }
        call => Some(call),
    });
    mended.collect()
}
