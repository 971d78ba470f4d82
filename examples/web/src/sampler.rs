//! The shaders that the demo's scenes leave out. A browser compiles each by its own rules.

use pixelstage::{
    Blend, Camera, Color, Context, DrawList, Effect, Error, Game, Image, Material, Policy, Sheet,
    Sprite, TileMap,
};

pub fn policy() -> Policy {
    Policy::fit((320, 180))
}

pub struct Sampler {
    art: Sprite,
    map: TileMap,
    outline: Material,
    dither: Effect,
    scanlines: Effect,
}

impl Sampler {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let art = Image::from_fn((16, 16), |x, y| Color::rgb(x as u8 * 17, y as u8 * 17, 0));
        let art = context.store.add_image(&art)?;
        Ok(Self {
            art,
            map: context
                .store
                .add_tile_map(&Sheet::new(art, (8, 8))?, (3, 3), |x, _| Some(x.into()))?,
            outline: Material::outline(Color::WHITE)?,
            dither: Effect::dither(&[0x000000, 0xff4020, 0x30e060, 0xffffff].map(Color::hex), 64)?,
            scanlines: Effect::scanlines(0.4)?,
        })
    }
}

impl Game for Sampler {
    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.sprite(self.art.scale(8, 8), (10, 20));
        draw.camera(Camera::at((0.5, 0.5)).smooth(), |draw| draw.sprite(self.art, (150, 150)));
        draw.sprite(self.art.rotate(0.5).clean_rotation(), (230, 140));
        draw.blend(Blend::Replace, |draw| draw.sprite(self.art.rotate(0.5), (260, 140)));
        draw.material(&self.outline, |draw| draw.tiles(self.map, (280, 140)));
        draw.canvas_effect(&self.dither);
        draw.overlay(|draw| {
            draw.palette(&[(Color::BLACK, Color::WHITE)], |draw| {
                draw.sprite(self.art.flip_x(true).scale(7, 5).filtered(), (170, 30));
            });
        });
        draw.screen_effect(&self.scanlines);
    }
}
