//! The scenes in pixelstage, with its defaults.

use pixelstage::*;
use pixelstage_peers::{ATLAS, Run, SPRITE, Scene, TILE, TileLayer, open_window};

struct Art {
    sprites: Vec<Sprite>,
    maps: Vec<TileMap>,
    font: Font,
}

impl Art {
    fn new(store: &mut Store, scene: &Scene) -> Result<Self, Error> {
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

    fn draw(&self, draw: &mut DrawList, scene: &Scene) {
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

fn main() -> Result<(), Error> {
    let mut run = Run::from_arguments();
    let (case, size) = (run.scene.case, |[width, height]: [u32; 2]| Size::new(width, height));
    let mut surface = pollster::block_on(Surface::open(open_window(case.screen())))?;
    surface.vsync = false;
    let Connection { device, queue, .. } = surface.connection().clone();
    let mut renderer = Renderer::new(&device, &queue);
    let mut view = View::new(Policy::letterbox(size(case.canvas())), surface.format());
    let art = Art::new(&mut renderer.store, &run.scene)?;
    let offscreen = case
        .is_final_pass()
        .then(|| pixelstage_peers::offscreen!(wgpu, device, case, surface.format().color));

    while run.next_frame() {
        match &offscreen {
            Some(target) if run.is_timed() && view.layout().is_some() => {
                let mut encoder = device.create_command_encoder(&Default::default());
                view.render_to(&mut encoder, target);
                queue.submit([encoder.finish()]);
            }
            _ => {
                art.draw(view.begin(size(case.screen()))?, &run.scene);
                run.issued();
                assert_eq!(surface.present(&mut view, &mut renderer)?, Presented::Shown);
            }
        }
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU hung");
    }
    Ok(())
}
