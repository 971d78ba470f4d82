//! How pixelstage draws a scene.

use pixelstage::*;

use crate::{ATLAS, SPRITE, Scene, TILE, TileLayer};

pub struct Art {
    sprites: Vec<Sprite>,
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
        Ok(Self {
            sprites: Sheet::new(atlas, (SPRITE, SPRITE))?.cells().collect(),
            maps: scene.layers.iter().map(map).collect::<Result<_, _>>()?,
            font: Font::from_grid(&glyphs, "abcdefghijklmnopqrstuvwxyz")?,
        })
    }

    pub fn draw(&self, draw: &mut DrawList, scene: &Scene) {
        if let Some(buffer) = scene.buffer() {
            draw.pixels(buffer);
        }
        for (map, layer) in self.maps.iter().zip(&scene.layers) {
            draw.camera(Camera::at(layer.scroll), |draw| draw.tiles(*map, (0, 0)));
        }
        for &(index, at) in &scene.sprites {
            draw.sprite(self.sprites[index as usize], at);
        }
        for (line, at) in &scene.text {
            draw.text(Text::new(line).font(&self.font), *at);
        }
    }
}
