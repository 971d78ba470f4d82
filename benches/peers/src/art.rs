//! How pixelstage draws a scene.

use pixelstage::*;

use crate::{
    AMBIENT, ATLAS, COLUMNS, Case, GLYPH, LIGHT_RADIUS, Particle, SPRITE, Scene, TILE, TileLayer,
};

const BLUSH: &str =
    "fn material(pixel: Pixel) -> vec4<f32> { return pixel.color * vec4(1.0, 0.5, 0.5, 1.0); }";

pub struct Art {
    sprites: Vec<Sprite>,
    centred: Vec<Sprite>,
    blush: Material,
    maps: Vec<TileMap>,
    font: Font,
}

impl Art {
    pub fn new(store: &mut Store, scene: &Scene) -> Result<Self, Error> {
        let atlas = store.add_image(&Image::new((ATLAS, ATLAS), scene.atlas.clone())?)?;
        let (tiles, [columns, rows]) = (Sheet::new(atlas, (TILE, TILE))?, TileLayer::CELLS);
        let map = |layer: &TileLayer| {
            store.add_tile_map(&tiles, (columns, rows), |x, y| {
                layer.cells[(y * columns + x) as usize].map(Tile::from)
            })
        };
        let glyphs = Sheet::new(
            atlas.region(0, Scene::FIRST_GLYPH / 16 * TILE, ATLAS, ATLAS),
            (TILE, TILE),
        )?;
        let sprites = Vec::from_iter(Sheet::new(atlas, (SPRITE, SPRITE))?.cells());
        Ok(Self {
            centred: sprites.iter().map(|it| it.origin(Anchor::Center)).collect(),
            sprites,
            blush: Material::new(BLUSH)?,
            maps: scene.layers.iter().map(map).collect::<Result<_, _>>()?,
            font: Font::from_grid(&glyphs, "abcdefghijklmnopqrstuvwxyz")?,
        })
    }

    pub fn draw(&self, draw: &mut DrawList, scene: &Scene) {
        let on_canvas = |at: [f32; 2]| WorldPoint::from(at) * f64::from(scene.case.zoom()).recip();
        let color = |[r, g, b]: [u8; 3]| Color::rgb(r, g, b);
        let tiles = |draw: &mut DrawList| {
            for (map, layer) in self.maps.iter().zip(&scene.layers) {
                let camera = Camera::at(on_canvas(layer.scroll.map(|at| at as f32))).smooth();
                draw.camera(camera, |draw| draw.tiles(*map, (0, 0)));
            }
        };
        let sprites = |draw: &mut DrawList| {
            for &(index, at) in &scene.sprites {
                draw.sprite(self.sprites[index as usize], at);
            }
        };
        match scene.buffer() {
            Some(buffer) => draw.pixels(buffer),
            None => draw.clear(color(scene.backdrop())),
        }
        match scene.case {
            Case::Lit => draw.lit(color(AMBIENT), |draw| {
                tiles(draw);
                draw.material(&self.blush, sprites);
                for &(centre, light) in &scene.lights {
                    draw.light(light::Light::point(centre, LIGHT_RADIUS, color(light)));
                }
            }),
            Case::Gliding => {
                for &(index, at) in &scene.sprites {
                    let (sprite, at) = (self.sprites[index as usize], on_canvas(at));
                    draw.camera(Camera::default().smooth().tracking(at), |draw| {
                        draw.sprite(sprite, at)
                    });
                }
            }
            Case::Smooth => {
                tiles(draw);
                for &(index, at) in &scene.sprites {
                    draw.sprite(self.sprites[index as usize], on_canvas(at));
                }
            }
            Case::RecordRotated => {
                for &Particle { index, centre, radians, .. } in &scene.particles[0] {
                    draw.sprite(self.centred[index as usize].rotate(radians), centre);
                }
            }
            Case::Particles => {
                for (particles, blend) in scene.particles.iter().zip([Blend::Normal, Blend::Add]) {
                    draw.blend(blend, |draw| {
                        for &Particle { index, centre, radians, scale, alpha } in particles {
                            let sprite = self.centred[index as usize].alpha(alpha);
                            draw.sprite(sprite.scale(scale, scale).rotate(radians), centre);
                        }
                    });
                }
            }
            _ => {
                tiles(draw);
                sprites(draw);
            }
        }
        for (words, at) in &scene.text {
            let text = Text::new(words).font(&self.font);
            let is_long = scene.case == Case::Text;
            draw.text(
                if is_long { text.wrap(COLUMNS * GLYPH).outline(Color::BLACK) } else { text },
                on_canvas(*at),
            );
        }
    }
}
