//! A test card. An uneven, blurred, shifted or recoloured pixel shows somewhere on it.
//! It is all opaque, so every GPU must give the same bytes.

use pixelstage::{
    Align, Anchor, Area, Color, Context, DrawList, Error, Game, Image, Layout, Sprite, StagePoint,
    Text,
};

use super::Scene;

const GREY: Color = Color::hex(0x808080);
const RED: Color = Color::hex(0xff0000);

pub struct TestCard {
    checker: Sprite,
    grid: Sprite,
    ramps: Sprite,
    critter: Sprite,
    tick: u64,
    focus: StagePoint,
    pointer: Option<StagePoint>,
}

impl TestCard {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let checker =
            Image::from_fn((2, 2), |x, y| if x == y { Color::WHITE } else { Color::BLACK });
        let grid = Image::from_fn((10, 10), |x, y| if x * y == 0 { Color::WHITE } else { GREY });
        let ramps = Image::from_fn((256, 16), |x, y| {
            Color::hex([0x010000, 0x000100, 0x000001, 0x010101][y as usize / 4] * x)
        });
        let critter = Image::from_png(include_bytes!("../../../../assets/critter.png"))?;
        Ok(Self {
            checker: context.store.add_image(&checker)?,
            grid: context.store.add_image(&grid)?,
            ramps: context.store.add_image(&ramps)?,
            critter: context.store.add_image(&critter)?.origin(Anchor::Center),
            tick: 0,
            focus: StagePoint::default(),
            pointer: None,
        })
    }

    fn patterns(&self, draw: &mut DrawList, width: i32, height: i32) {
        let (middle, patch) = ((width / 2, height / 2), (width.min(height) / 5).max(2));
        let (right, bottom) = (width - 6 - patch, height - 6 - patch);
        draw.repeat(self.checker, (6, 6, patch, patch));
        draw.repeat(self.checker.region(0, 0, 2, 1), (right, 6, patch, patch));
        draw.repeat(self.checker.region(0, 0, 1, 2), (6, bottom, patch, patch));
        draw.rect((right, bottom, patch, patch), Color::BLACK);
        draw.clip((right, bottom, patch, patch), |draw| {
            for x in (right - patch..right + patch).step_by(4) {
                draw.line((x, bottom), (x + patch, bottom + patch), Color::WHITE);
            }
        });
        draw.line((0, 0), (width - 1, height - 1), Color::hex(0x55a09e));
        draw.line((width - 1, 0), (0, height - 1), Color::hex(0x55a09e));
        let radius = width.min(height) * 4 / 9;
        draw.circle_outline(middle, radius, Color::WHITE);
        draw.circle_outline(middle, radius - 2, Color::hex(0xffd541));
        draw.sprite(self.ramps.origin(Anchor::Center), middle);
        let bars = [0xffffff, 0xffff00, 0x00ffff, 0x00ff00, 0xff00ff, 0xff0000, 0x0000ff, 0x808080];
        for (rgb, column) in bars.into_iter().zip(-4..) {
            draw.rect((middle.0 + 12 * column, middle.1 - 22, 12, 12), Color::hex(rgb));
        }
        let layout = draw.layout();
        let label = format!("{} at {}", layout.canvas(), multiplier(&layout));
        draw.text(
            Text::new(&label).align(Align::Center).outline(Color::BLACK),
            (middle.0, middle.1 + 10),
        );
    }
}

/// The layout's scale in words, such as `4x`.
pub fn multiplier(layout: &Layout) -> String {
    let [across, down] = layout.scale().map(|scale| (scale * 1000.0).round() / 1000.0);
    if across == down { format!("{across}x") } else { format!("{across}x by {down}x") }
}

/// Goes from 0 to `length` and back at one pixel per unit of `time`.
fn bounce(time: f64, length: f64) -> f64 {
    length - (time % (2.0 * length.max(1.0)) - length).abs()
}

impl Game for TestCard {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.tick += 1;
        let stage = context.layout.stage();
        self.focus = StagePoint::new(
            bounce(self.tick as f64, stage.width.into()) as i32,
            stage.height as i32 / 2,
        );
        self.pointer = context.input.pointers().first().map(|pointer| pointer.stage);
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        let layout = draw.layout();
        let (canvas, stage) = (layout.area(Area::Canvas), layout.area(Area::Stage));
        let (width, height) = (stage.width as i32, stage.height as i32);
        // The world goes on past the stage, on the same grid in another colour.
        let (left, top) = (canvas.x.div_euclid(10) * 10, canvas.y.div_euclid(10) * 10);
        draw.repeat(
            self.grid.tint(Color::hex(0x1e4d3a)),
            (left, top, canvas.width + 10, canvas.height + 10),
        );
        draw.repeat(self.grid.tint(Color::hex(0x3a4470)), stage);
        draw.clip(stage, |draw| self.patterns(draw, width, height));
        draw.rect_outline(stage, Color::WHITE);
        draw.rect((0, 0, 3, 3), RED);

        let time = (self.tick as f64 - 1.0 + between).max(0.0);
        for (speed, row) in [(1.0, 0.24), (0.25, 0.76)] {
            let (length, travelled) =
                (f64::from(width) + 64.0, time * speed + f64::from(width) / 2.0);
            let returning = travelled % (2.0 * length) >= length;
            draw.sprite(
                self.critter.flip_x(returning),
                (bounce(travelled, length) - 32.0, f64::from(height) * row),
            );
        }
        if let Some(pointer) = self.pointer {
            draw.rect_outline((pointer.x - 2, pointer.y - 2, 5, 5), Color::WHITE);
            draw.point(pointer, RED);
        }
    }
}

impl Scene for TestCard {
    fn focus(&self) -> Option<StagePoint> {
        Some(self.focus)
    }
}
