//! A debug overlay that shows the layout.

use super::{Camera, DrawList, Text};
use crate::content::Color;
use crate::layout::{Area, CanvasRect, Device, Layout, Rect, ScreenRect, Size, StageRect};

/// What [`DrawList::guides`] shows besides the stage, min, max and safe area.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guides<'a> {
    /// Lines between the canvas pixels, where those are at least 4 screen pixels wide.
    pub grid: bool,
    /// Frames around what each of these would see under the same policy.
    pub devices: &'a [Device],
}

impl Guides<'_> {
    /// The colour of the stage's frame.
    pub const STAGE: Color = Color::hex(0xffe14d);
    /// The colour of the smallest canvas's frame.
    pub const MIN: Color = Color::hex(0xff5d73);
    /// The colour of the largest canvas's frame.
    pub const MAX: Color = Color::hex(0x5db8ff);
    /// The colour of the safe area's frame.
    pub const SAFE: Color = Color::hex(0x5dff8f);
    /// The colour of each device's frame.
    pub const DEVICE: Color = Color::hex(0xe39dff);
}

impl DrawList {
    /// Draws labelled frames over the screen for the stage, min, max and safe area.
    #[track_caller]
    pub fn guides(&mut self, guides: Guides<'_>) {
        let layout = self.layout();
        let policy = layout.policy();
        let bound = |size: Size| {
            let spare = [0, 1].map(|i| size.sides()[i] - policy.design().sides()[i]);
            let [x, y] = policy.anchor().offset(spare).map(|before| -before as i32);
            (size != policy.design()).then(|| StageRect::new(x, y, size.width, size.height))
        };
        let seen_by =
            |device: &Device| Layout::new(policy, *device).ok().map(|it| it.area(Area::Canvas));
        let devices = guides.devices.iter().map(|it| (it.name, seen_by(it), Guides::DEVICE));
        let frames = [
            ("stage", Some(layout.area(Area::Stage)), Guides::STAGE),
            ("safe", Some(layout.area(Area::Safe)), Guides::SAFE),
            ("min", bound(policy.min()), Guides::MIN),
            ("max", policy.max().and_then(bound), Guides::MAX),
        ];
        let frames = frames.into_iter().chain(devices).filter_map(|(name, rect, color)| {
            let (rect, stage) = (rect?, layout.stage());
            let rect = CanvasRect::new(rect.x + stage.x, rect.y + stage.y, rect.width, rect.height);
            Some((name, layout.to_screen(rect), color))
        });
        let draw_all = |draw: &mut Self| {
            if guides.grid {
                draw.pixel_grid(&layout);
            }
            let screen = ScreenRect::of_size(layout.screen().size);
            let weight = (screen.height.min(screen.width) / 360).max(1);
            for (_, rect, color) in frames.clone().rev() {
                draw.frame(rect, weight as i32, color);
            }
            for ((name, rect, color), row) in frames.zip(0..) {
                // Each label has a row of its own, because frames often share a corner.
                let corner = rect.intersect(screen).corner();
                let at = (corner.x / weight as i32 + 4, corner.y / weight as i32 + 2 + 11 * row);
                let label = Text::new(name).color(color).outline(Color::BLACK);
                draw.camera(Camera::default().with_zoom(weight), |draw| draw.text(label, at));
            }
        };
        self.for_caller(|draw| draw.screen(draw_all));
    }

    fn frame(&mut self, rect: ScreenRect, weight: i32, color: Color) {
        for inset in (0..weight).map(i64::from) {
            let ring: ScreenRect =
                Rect::between(rect.start().map(|x| x + inset), rect.end().map(|x| x - inset));
            self.rect_outline(ring.to_tuple(), color);
        }
    }

    fn pixel_grid(&mut self, layout: &Layout) {
        if layout.scale().iter().any(|scale| *scale < 4.0) {
            return;
        }
        let (shown, color) = (layout.shown, Color::rgba(128, 128, 128, 96));
        self.clip(shown.to_tuple(), |draw| {
            let [columns, rows] =
                layout.axes.map(|axis| (1..axis.canvas).map(move |i| axis.screen_pixel(i) as i32));
            columns.for_each(|x| draw.rect((x, shown.y, 1, shown.height), color));
            rows.for_each(|y| draw.rect((shown.x, y, shown.width, 1), color));
        });
    }
}
