//! Plays a random draw list on a real renderer.

use pixelstage::testing::Headless;
use pixelstage::*;

use super::calls::{Call, OFFSCREEN_SIZES, Scope, Shuffle};
use super::frame::BACKDROP;
use super::things::{Kind, Thing, art};
use crate::assets::make::fonts::ttf;
use crate::common::{RED, noise};
use crate::sprites::orientation;

/// An L that is 4 by 7 pixels at a size of 10.
const CORNER: [[i32; 2]; 6] = [[0, 0], [0, 700], [100, 700], [100, 200], [400, 200], [400, 0]];

const SHUFFLE: &str = "fn effect(at: vec2<i32>) -> vec4<f32> {
    let color = source(at + vec2<i32>(uniforms.values[0].xy));
    return select(color.gbra, color, ((at.x + at.y) & i32(uniforms.values[0].z)) == 1);
}";

const CHEQUER: &str = "fn material(pixel: Pixel) -> vec4<f32> {
    return select(pixel.color.gbra, pixel.color, ((pixel.world.x + pixel.world.y + i32(pixel.values.x)) & 1) == 1);
}";

pub struct Stage {
    headless: &'static Headless,
    renderer: Renderer,
    /// Kept from case to case, so that whatever a view keeps between frames is tried too.
    pub view: View,
    props: Props,
}

pub struct Props {
    sprite: Sprite,
    map: TileMap,
    font: Font,
    outline_font: Loaded<Font>,
    offscreens: [Offscreen; 2],
    shuffle: Effect,
    chequer: Material,
    walls: TileMap,
}

impl Stage {
    pub fn new(headless: &'static Headless) -> Self {
        let mut renderer = headless.renderer();
        let props = Props::new(&mut renderer.store);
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
        let mut calls = calls;
        if let [Call::Framebuffer(video), rest @ ..] = calls {
            video.write(&mut self.view, &self.renderer);
            calls = rest;
        }
        self.props.play(self.view.list(), calls);
        self.headless.render(&mut self.view, &mut self.renderer).unwrap()
    }
}

impl Props {
    pub fn new(store: &mut Store) -> Self {
        let image =
            Image::from_fn((8, 8), |x, y| art(x.into(), y.into()).unwrap_or(Color::TRANSPARENT));
        let sprite = store.add_image(&image).unwrap();
        store.set_normal_map(sprite, &image).unwrap();
        let sheet = Sheet::new(sprite, (4, 4)).unwrap();
        let tile =
            |x, y| Some(Tile { index: (x + y) % 4, orientation: orientation(x + 4 * (y % 2)) });
        Self {
            sprite,
            map: store.add_tile_map(&sheet, (4, 3), tile).unwrap(),
            font: Font::from_grid(&sheet, "abcd").unwrap(),
            outline_font: Font::from_ttf(store, &ttf(&[('L', &CORNER)]), Raster::crisp(10.0))
                .unwrap(),
            offscreens: OFFSCREEN_SIZES.map(|size| store.add_offscreen(size).unwrap()),
            chequer: Material::new(CHEQUER).unwrap(),
            walls: store
                .add_tile_map(&sheet, (4, 3), |x, y| ((x * y + x) % 3 != 0).then(|| 0.into()))
                .unwrap(),
            shuffle: Effect::new(SHUFFLE).unwrap(),
        }
    }

    fn effect(&self, Shuffle { step: [x, y], chequered }: Shuffle) -> Effect {
        let mut effect = self.shuffle.clone();
        effect.set_uniforms(&[[x as f32, y as f32, chequered.into(), 0.0]]).unwrap();
        effect
    }

    fn polygon(thing: Thing) -> [WorldPoint; 4] {
        thing
            .corners()
            .map(|corner| WorldPoint::from(thing.at).snapped() + corner.map(|it| it as f64))
    }

    pub fn play(&self, draw: &mut DrawList, calls: &[Call]) {
        for call in calls {
            match call {
                Call::Draw(thing) => self.draw(draw, *thing),
                Call::Outlined(text, outline) => {
                    draw.text(self.text(*text).outline(*outline), text.at)
                }
                Call::Clear(color) => draw.clear(*color),
                Call::Framebuffer(video) => video.draw(draw),
                Call::Depth(depth) => drop(draw.depth(*depth)),
                Call::CanvasEffect(shuffle) => draw.canvas_effect(&self.effect(*shuffle)),
                Call::ScreenEffect(shuffle) => draw.screen_effect(&self.effect(*shuffle)),
                Call::EffectUnder([x, y, width, height], shuffle) => {
                    draw.effect_under((*x, *y, *width, *height), &self.effect(*shuffle))
                }
                Call::Mask(shape, inner, false) => {
                    draw.mask(|draw| self.play(draw, shape), |draw| self.play(draw, inner))
                }
                Call::Mask(shape, inner, true) => {
                    draw.mask_out(|draw| self.play(draw, shape), |draw| self.play(draw, inner))
                }
                Call::Light(lamp) => draw.light((*lamp).into()),
                Call::Shadow(thing @ Thing { kind, at, size, .. }) => match kind {
                    Kind::Tiles | Kind::Text | Kind::Offscreen(1) => {
                        draw.shadow_tiles(self.walls, *at)
                    }
                    Kind::Polygon | Kind::Offscreen(0) => {
                        draw.shadow_polygon(Self::polygon(*thing))
                    }
                    Kind::Triangle => draw.shadow_polygon(Self::polygon(*thing).into_iter().rev()),
                    _ => {
                        draw.shadow_rect((at[0], at[1], (size[0] / 3) as f64, (size[1] / 3) as f64))
                    }
                },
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
            Scope::Material(value) => {
                draw.material(&self.chequer, |draw| inner(draw.values([value.into(); 4])))
            }
            Scope::Effect(shuffle) => draw.effect(&self.effect(shuffle), inner),
            Scope::Lit(ambience) => draw.lit(ambience, inner),
            Scope::Glow => draw.glow(inner),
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

    fn text(&self, Thing { kind, color, .. }: Thing) -> Text<'_> {
        match kind {
            Kind::OutlineText => Text::new("LL").font(&self.outline_font).color(color),
            _ => Text::new("dcba").font(&self.font).color(color),
        }
    }

    fn draw(&self, draw: &mut DrawList, thing @ Thing { kind, at, size, flags, color }: Thing) {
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
            Kind::Text | Kind::OutlineText => draw.text(self.text(thing), at),
            Kind::Rect => draw.rect(rect, color),
            Kind::RectOutline => draw.rect_outline(rect, color),
            Kind::Ellipse => draw.ellipse(rect, color),
            Kind::EllipseOutline => draw.ellipse_outline(rect, color),
            Kind::Line => draw.line(at, at + (w - 15.0, h), color),
            Kind::Triangle => draw.triangle([at, at + (w, 3), at + (-4, h)], color),
            Kind::Polygon => draw.polygon(Self::polygon(thing), color),
            Kind::Rotated => draw.sprite(sprite.rotate(w), at),
            Kind::Scaled => draw.sprite(sprite.scale(w / 8.0, h / 8.0), at),
            Kind::Offscreen(index) => draw.sprite(self.offscreens[index].sprite().tint(color), at),
        }
    }
}
