//! Plays a random draw list on a real renderer.

use pixelstage::testing::Headless;
use pixelstage::*;

use super::calls::{Call, OFFSCREEN_SIZES, Scope, Shuffle};
use super::frame::BACKDROP;
use super::things::{Kind, Thing, art};
use crate::common::{RED, noise};
use crate::sprites::orientation;

const SHUFFLE: &str = "fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at + vec2<i32>(uniforms.values[0].xy));
    return select(color.gbra, color, ((at.x + at.y) & i32(uniforms.values[0].z)) == 1);
}";

pub struct Stage {
    headless: &'static Headless,
    renderer: Renderer,
    /// Kept from case to case, so that whatever a view keeps between frames is tried too.
    pub view: View,
    props: Props,
}

struct Props {
    sprite: Sprite,
    map: TileMap,
    font: Font,
    offscreens: [Offscreen; 2],
    shuffle: Effect,
}

impl Stage {
    pub fn new(headless: &'static Headless) -> Self {
        let mut renderer = headless.renderer();
        let store = &mut renderer.store;
        let image =
            Image::from_fn((8, 8), |x, y| art(x.into(), y.into()).unwrap_or(Color::TRANSPARENT));
        let sprite = store.add_image(&image).unwrap();
        let sheet = Sheet::new(sprite, (4, 4)).unwrap();
        let tile =
            |x, y| Some(Tile { index: (x + y) % 4, orientation: orientation(x + 4 * (y % 2)) });
        let props = Props {
            sprite,
            map: store.add_tile_map(&sheet, (4, 3), tile).unwrap(),
            font: Font::from_grid(&sheet, "abcd").unwrap(),
            offscreens: OFFSCREEN_SIZES.map(|size| store.add_offscreen(size).unwrap()),
            shuffle: Effect::new(SHUFFLE).unwrap(),
        };
        Self { headless, renderer, view: View::new(Policy::default(), Headless::FORMAT), props }
    }

    pub fn render(&mut self, layout: Layout, calls: &[Call]) -> Image {
        // New canvases, so that no case depends on the light that an earlier one added to them.
        let store = &mut self.renderer.store;
        self.props.offscreens.iter().for_each(|old| store.free_image(old.sprite()).unwrap());
        self.props.offscreens = OFFSCREEN_SIZES.map(|size| store.add_offscreen(size).unwrap());
        self.view.policy = layout.policy();
        let draw = self.view.begin(layout.screen()).unwrap();
        draw.clear(BACKDROP);
        self.props.play(draw, calls);
        self.headless.render(&mut self.view, &mut self.renderer).unwrap()
    }
}

impl Props {
    fn play(&self, draw: &mut DrawList, calls: &[Call]) {
        let effect = |Shuffle { step: [x, y], chequered }| {
            let mut effect = self.shuffle.clone();
            effect.set_uniforms(&[[x as f32, y as f32, chequered.into(), 0.0]]).unwrap();
            effect
        };
        for call in calls {
            match call {
                Call::Draw(thing) => self.draw(draw, *thing),
                Call::Clear(color) => draw.clear(*color),
                Call::Depth(depth) => drop(draw.depth(*depth)),
                Call::CanvasEffect(shuffle) => draw.canvas_effect(&effect(*shuffle)),
                Call::ScreenEffect(shuffle) => draw.screen_effect(&effect(*shuffle)),
                Call::Scope(scope, inner) => {
                    self.scope(draw, *scope, |draw| self.play(draw, inner))
                }
            }
        }
    }

    fn scope(&self, draw: &mut DrawList, scope: Scope, inner: impl FnOnce(&mut DrawList)) {
        match scope {
            Scope::Camera(camera, ..) => draw.camera(camera, inner),
            Scope::Clip([x, y, width, height]) => draw.clip((x, y, width, height), inner),
            Scope::Blend(blend) => draw.blend(blend, inner),
            Scope::Palette => draw.palette(&[(noise(1, 1), RED)], inner),
            Scope::Sorted => draw.sorted(inner),
            Scope::Offscreen(index, false) => draw.offscreen(self.offscreens[index], inner),
            Scope::Offscreen(index, true) => {
                draw.offscreen(self.offscreens[index].as_canvas(), inner)
            }
            Scope::Overlay => draw.overlay(inner),
            Scope::Screen => draw.screen(inner),
            Scope::Appended => {
                let mut part = DrawList::new(draw.layout());
                inner(&mut part);
                draw.append(&part);
            }
        }
    }

    fn draw(&self, draw: &mut DrawList, Thing { kind, at, size, flags, color }: Thing) {
        let (at, [w, h]) = (WorldPoint::from(at), size.map(|side| side as f64));
        let (rect, sprite) = ((at.x, at.y, w, h), self.sprite.tint(color));
        match kind {
            Kind::Oriented => draw.sprite(sprite.orient(orientation(flags)), at),
            Kind::Flashed => draw.sprite(sprite.flash(Color::WHITE), at),
            Kind::Repeated => draw.repeat(sprite, rect),
            Kind::NineSlice => {
                draw.nine_slice(NineSlice { sprite, border: Insets::new(2, 2, 2, 2) }, rect)
            }
            Kind::Tiles => draw.tiles(self.map.tint(color).repeat(flags & 1 != 0, false), at),
            Kind::Text => draw.text(Text::new("dcba").font(&self.font).color(color), at),
            Kind::Rect => draw.rect(rect, color),
            Kind::RectOutline => draw.rect_outline(rect, color),
            Kind::Ellipse => draw.ellipse(rect, color),
            Kind::EllipseOutline => draw.ellipse_outline(rect, color),
            Kind::Line => draw.line(at, at + (w - 15.0, h), color),
            Kind::Triangle => draw.triangle([at, at + (w, 3), at + (-4, h)], color),
            Kind::Rotated => draw.sprite(sprite.rotate(w), at),
            Kind::Scaled => draw.sprite(sprite.scale(w / 8.0, h / 8.0), at),
            Kind::Offscreen(index) => draw.sprite(self.offscreens[index].sprite().tint(color), at),
        }
    }
}
