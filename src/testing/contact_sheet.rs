//! One labelled picture of a game on many devices.

use super::{Headless, Playback};
use crate::Error;
use crate::content::{Color, Image};
use crate::draw::{Camera, DrawList, Guides, Text};
use crate::game::{Context, Game, Settings};
use crate::gpu::View;
use crate::layout::{Device, Insets, Layout, Policy, Scale, Size};

/// The names of twelve [`Device`]s that between them have every common shape.
pub const SHEET_DEVICES: [&str; 12] = [
    "1080p",
    "1440p",
    "768p",
    "ultrawide",
    "super-ultrawide",
    "macbook-pro-14",
    "steam-deck",
    "ipad",
    "iphone-15-portrait",
    "iphone-8",
    "iphone-15",
    "pixel-8",
];

const WIDTH: u32 = 2304;
const THUMBNAIL_HEIGHT: u32 = 360;
const GAP: u32 = 24;
const LABEL_HEIGHT: u32 = 54;
const LABEL_WIDTH: u32 = 240;

/// Plays a game to `frame` on each of `devices`, and gives one labelled picture of them all with
/// notches and [`Guides`]. Each screen is rendered at its real size and then averaged down.
pub fn contact_sheet<G: Game>(
    settings: impl Into<Settings>,
    devices: impl IntoIterator<Item = Device>,
    frame: u64,
    make_game: impl Fn(&mut Context<'_>) -> Result<G, Error>,
) -> Result<Image, Error> {
    let (settings, headless) = (settings.into(), Headless::shared()?);
    let (mut renderer, mut cells) = (headless.renderer(), Vec::new());
    let (mut x, mut y) = (GAP, GAP);
    for device in devices {
        let mut playback = Playback::new(settings.clone(), device, &make_game)?;
        let screenshot = playback.advance(frame)?.screenshot_with(|draw| {
            draw_notches(draw);
            draw.guides(Guides::default());
        })?;
        let Size { width, height } = screenshot.size();
        let size = Size::new(
            (width * THUMBNAIL_HEIGHT / height).clamp(1, WIDTH - 2 * GAP),
            THUMBNAIL_HEIGHT,
        );
        let mut view = View::new(
            Policy::letterbox(screenshot.size()).with_scale(Scale::Stretch),
            Headless::FORMAT,
        );
        view.begin(size)?.pixels(screenshot.rgba());
        let thumbnail = headless.render(&mut view, &mut renderer)?;
        let room = size.width.max(LABEL_WIDTH) + GAP;
        if x + room > WIDTH {
            (x, y) = (GAP, y + THUMBNAIL_HEIGHT + LABEL_HEIGHT + GAP);
        }
        cells.push((
            renderer.store.add_image(&thumbnail)?,
            x,
            y,
            device.name,
            describe(&playback.layout()),
        ));
        x += room;
    }

    let size = Size::new(WIDTH, y + THUMBNAIL_HEIGHT + LABEL_HEIGHT + GAP);
    let mut view = View::new(Policy::letterbox(size), Headless::FORMAT);
    let draw = view.begin(size)?;
    draw.clear(Color::hex(0x30343f));
    for (thumbnail, x, y, name, details) in cells {
        draw.sprite(thumbnail, (x, y + LABEL_HEIGHT));
        draw.camera(Camera::default().with_zoom(2), |draw| {
            draw.text(name, (x / 2, y / 2));
            draw.text(Text::new(&details).color(Color::hex(0xaab2c5)), (x / 2, y / 2 + 12));
        });
    }
    headless.render(&mut view, &mut renderer)
}

fn describe(layout: &Layout) -> String {
    let [across, down] = layout.scale().map(|scale| (scale * 100.0).round() / 100.0);
    let scale = if across == down { format!("{across}x") } else { format!("{across}x/{down}x") };
    format!("{} {scale} {}", layout.screen().size, layout.canvas())
}

/// Dims each inset, with a black notch in its middle.
fn draw_notches(draw: &mut DrawList) {
    let screen = draw.layout().screen();
    let (Size { width, height }, Insets { left, top, right, bottom }) =
        (screen.size, screen.insets);
    let strips = [
        (0, 0, left, height),
        (0, 0, width, top),
        (width.saturating_sub(right), 0, right, height),
        (0, height.saturating_sub(bottom), width, bottom),
    ];
    draw.screen(|draw| {
        for (x, y, w, h) in strips {
            draw.rect((x, y, w, h), Color::BLACK.with_alpha(120));
            draw.rect((x + w / 3, y + h / 3, w / 3, h / 3), Color::BLACK);
        }
    });
}
