//! What the scenes share: loading art, chance that repeats, keys, panels and sparks.

use pixelstage::{
    Align, Anchor, Area, Color, DrawList, Error, Input, Insets, Key, NineSlice, Store, Text,
    WorldPoint, WorldRect,
};

pub const INK: Color = Color::hex(0x1b1430);
pub const CREAM: Color = Color::hex(0xfff6dc);
pub const GOLD: Color = Color::hex(0xffd866);

/// The seconds in one tick.
pub const STEP: f64 = 1.0 / 60.0;

/// Adds a PNG from `assets/` to a store. The path counts from a scene's own folder.
macro_rules! art {
    ($store:expr, $name:literal) => {
        pixelstage::Image::from_png(include_bytes!(concat!(
            "../../../../../assets/",
            $name,
            ".png"
        )))
        .and_then(|image| $store.add_image(&image))
    };
}
pub(super) use art;

/// A number from 0 up to 1 that depends only on `seed` and `salt`.
pub fn chance(seed: u64, salt: u64) -> f64 {
    let mixed = (seed ^ salt.rotate_left(32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> 40) as f64 / f64::from(1 << 24)
}

/// Close to the sine of this many turns. Unlike `sin`, it gives the same bits on every platform.
pub fn wave(turns: f64) -> f64 {
    let x = 1.0 - 2.0 * (turns - turns.floor());
    4.0 * x * (1.0 - x.abs())
}

/// A step of about one pixel, this many turns clockwise from the right.
pub fn heading(turns: f64) -> WorldPoint {
    WorldPoint::new(wave(turns + 0.25), wave(turns))
}

/// Where the arrows or WASD point, from -1 to 1 on each axis.
pub fn arrows(input: &Input) -> WorldPoint {
    let held = |keys: [Key; 2]| f64::from(keys.into_iter().any(|key| input.held(key)));
    WorldPoint::new(
        held([Key::ArrowRight, Key::KeyD]) - held([Key::ArrowLeft, Key::KeyA]),
        held([Key::ArrowDown, Key::KeyS]) - held([Key::ArrowUp, Key::KeyW]),
    )
}

/// Whether Space or Z is down.
pub fn action(input: &Input) -> bool {
    input.held(Key::Space) || input.held(Key::KeyZ)
}

/// `rect` with `by` pixels more on every side.
pub fn grown(rect: impl Into<WorldRect>, by: f64) -> WorldRect {
    let rect = rect.into();
    (rect.x - by, rect.y - by, rect.width + 2.0 * by, rect.height + 2.0 * by).into()
}

/// The frame behind scores and buttons.
pub fn panel(store: &mut Store) -> Result<NineSlice, Error> {
    Ok(NineSlice { sprite: art!(store, "panel")?, border: Insets::new(3, 3, 3, 3) })
}

pub fn label(string: &str) -> Text<'_> {
    Text::new(string).color(CREAM).outline(INK).align(Align::Center)
}

/// Writes a hint along the bottom of the safe area.
pub fn hint(draw: &mut DrawList, string: &str) {
    let layout = draw.layout();
    let text = label(string).wrap(layout.safe().width.max(60));
    let place = layout.place(Area::Safe, Anchor::Bottom, (0, text.measure().height), 2);
    draw.text(text, place.corner());
}

/// Rings of sparks that fly out and shrink.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sparks(Vec<(WorldPoint, Color, u32)>);

impl Sparks {
    const TICKS: u32 = 20;

    pub fn burst(&mut self, at: WorldPoint, color: Color) {
        self.0.push((at, color, 0));
    }

    pub fn update(&mut self) {
        self.0.retain_mut(|(_, _, age)| {
            *age += 1;
            *age < Self::TICKS
        });
    }

    pub fn draw(&self, draw: &mut DrawList, between: f64) {
        for &(at, color, age) in &self.0 {
            let left = 1.0 - (f64::from(age) + between) / f64::from(Self::TICKS);
            for spark in 0..8 {
                let reach = (1.0 - left * left) * if spark % 2 == 0 { 14.0 } else { 9.0 };
                draw.circle(at + heading(f64::from(spark) / 8.0) * reach, left * 1.4, color);
            }
        }
    }
}
