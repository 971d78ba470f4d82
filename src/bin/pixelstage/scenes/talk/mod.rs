//! The fox asks the way: a dialogue that is typed out, page by page.

mod script;

use pixelstage::{
    Anchor, Animation, Area, Camera, Color, Context, DrawList, Error, Game, Key, Layout, NineSlice,
    Policy, Sheet, Sprite, Text, WorldPoint, WorldRect,
};

use super::Scene;
use super::kit::{self, CREAM, GOLD, INK, STEP, art, chance, grown, wave};
use script::{Mood, Page, Speaker};

const GROUND: f64 = 112.0;
const BOX_HEIGHT: u32 = 48;
/// From the box's corner to its text.
const INDENT: [u32; 2] = [48, 6];
const TICKS_PER_GRAPHEME: usize = 2;
/// How long a finished page stays, while nobody presses anything.
const READING_TICKS: usize = 110;

pub fn policy() -> Policy {
    Policy::letterbox((320, 180)).with_max((432, 240))
}

fn dialogue_box(layout: &Layout) -> WorldRect {
    let width = layout.safe().width.saturating_sub(8).clamp(120, 312);
    layout.place(Area::Safe, Anchor::Bottom, (width, BOX_HEIGHT), 4).into()
}

pub struct Talk {
    /// Each strip of the distance, and its top.
    distance: [(Sprite, f64); 3],
    props: Sheet,
    actors: [Animation; 2],
    faces: Sprite,
    panel: NineSlice,
    pages: Vec<Page>,
    /// The width of the box that the pages were laid out for.
    width: f64,
    page: usize,
    ticks_on_page: usize,
    tick: u64,
    plays_itself: bool,
}

impl Talk {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let store = &mut *context.store;
        let actors = Sheet::new(art!(store, "world/actors")?.origin(Anchor::Bottom), (24, 24))?;
        let mut talk = Self {
            distance: [
                (art!(store, "world/sky")?, -204.0),
                (art!(store, "world/hills")?, 20.0),
                (art!(store, "world/forest")?, 44.0),
            ],
            props: Sheet::new(art!(store, "world/props")?.origin(Anchor::Bottom), (96, 96))?,
            actors: [
                actors.animation([0, 1, 2, 2, 0, 1, 2, 3], 0.2)?,
                actors.animation(12..16, 0.16)?,
            ],
            faces: art!(store, "talk/faces")?,
            panel: kit::panel(store)?,
            pages: Vec::new(),
            width: 0.0,
            page: 0,
            ticks_on_page: 0,
            tick: 0,
            plays_itself: true,
        };
        talk.fit_pages(&context.layout);
        // The first picture has something to read.
        talk.ticks_on_page = talk.ticks_to_type();
        Ok(talk)
    }

    /// Lays the script out again if the box has another width, and stays with the speech.
    fn fit_pages(&mut self, layout: &Layout) {
        let width = dialogue_box(layout).width;
        if std::mem::replace(&mut self.width, width) != width {
            let speech = self.pages.get(self.page).map_or(0, |page| page.speech);
            let room = (width as u32 - INDENT[0] - 14, BOX_HEIGHT - 2 * INDENT[1]);
            self.pages = script::pages(self.faces.region(64, 0, 8, 8), room.into());
            self.page = self.pages.partition_point(|page| page.speech < speech);
        }
    }

    fn ticks_to_type(&self) -> usize {
        self.pages[self.page].text.graphemes() * TICKS_PER_GRAPHEME
    }

    fn draw_village(&self, draw: &mut DrawList) {
        let seen = Camera::default().visible(&draw.layout());
        draw.clear(Color::hex(0x2e2a63));
        for (strip, top) in self.distance {
            draw.repeat_from(strip, (seen.x, top, seen.width, strip.size().height), (0, top));
        }
        for (prop, x) in self.props.cells().zip([22, 300, 84, 246, 206, 390]) {
            draw.sprite(prop, (x, GROUND + 1.0));
        }
        for (top, color) in [(0.0, 0x4aa85a), (2.0, 0x2a7a55), (7.0, 0x1d4a4a), (14.0, 0x1a3040)] {
            draw.rect((seen.x, GROUND + top, seen.width, seen.y + seen.height), Color::hex(color));
        }
        let [fox, slime] = self.actors.each_ref().map(|it| it.at(self.tick as f64 * STEP));
        draw.sprite(fox, (146, GROUND));
        draw.sprite(slime.flip_x(true), (178, GROUND));
    }

    fn draw_dialogue(&self, draw: &mut DrawList) {
        let (page, rect) = (&self.pages[self.page], dialogue_box(&draw.layout()));
        let (name, face) = match page.speaker {
            Speaker::Fox => ("Fox", 0),
            Speaker::Slime => ("Slime", 32),
        };
        draw.nine_slice(self.panel, rect);
        let portrait = rect.corner() + (8, 8);
        draw.rect(grown((portrait.x, portrait.y, 32, 32), 1.0), Color::hex(0x5a4a86));
        draw.sprite(self.faces.region(face, 0, 32, 32), portrait);
        draw.text(Text::new(name).color(GOLD).outline(INK), rect.corner() + (7, -9));
        let seconds = self.tick as f64 * STEP;
        draw.text_layout_with(&page.text, rect.corner() + INDENT, |glyph| {
            let jitter =
                |salt| (chance(self.tick / 4, 2 * glyph.number as u64 + salt) * 1.4).floor();
            glyph.offset = match page.moods[glyph.span] {
                Mood::Calm => WorldPoint::default(),
                Mood::Singing => (0, 1.4 * wave(seconds * 1.5 - glyph.number as f64 / 8.0)).into(),
                Mood::Shivering => (jitter(0), jitter(1)).into(),
            };
        });
        if self.ticks_on_page >= self.ticks_to_type() {
            let corner = rect.corner() + (rect.width - 11.0, rect.height - 15.0 + wave(seconds));
            draw.text(Text::new("▼").color(CREAM), corner);
        }
    }
}

impl Game for Talk {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let input = context.input;
        let keys = [Key::Space, Key::KeyZ, Key::Enter];
        let is_pressed =
            keys.into_iter().any(|key| input.pressed(key)) || input.taps().next().is_some();
        self.plays_itself &= !is_pressed;
        (self.tick, self.ticks_on_page) = (self.tick + 1, self.ticks_on_page + 1);
        let typed = self.ticks_to_type();
        if is_pressed && self.ticks_on_page < typed {
            self.ticks_on_page = typed;
        } else if is_pressed || self.plays_itself && self.ticks_on_page >= typed + READING_TICKS {
            (self.page, self.ticks_on_page) = ((self.page + 1) % self.pages.len(), 0);
        }
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _between: f64) {
        self.fit_pages(&draw.layout());
        self.pages[self.page].text.reveal(self.ticks_on_page / TICKS_PER_GRAPHEME);
        self.draw_village(draw);
        self.draw_dialogue(draw);
    }
}

impl Scene for Talk {}
