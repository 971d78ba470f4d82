//! Tile maps over many frames. A view may keep their pixels, and that must never show.

use pixelstage::testing::Headless;
use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::strategies::seeded;

const LARGEST: (u32, u32) = (90, 70);

#[derive(Clone, Copy, Debug)]
enum Change {
    Scroll(i32, i32),
    Edit(u32, u32),
    Repaint(u32),
    RedrawTileset(u32),
    Wait,
    Tint(u32),
    Blend(Blend),
    Clip(i32, i32),
    Zoom(u32),
    Reorder,
    ShowOnly(usize),
    Resize(u32, u32),
    /// Scrolls, and prepares a frame that is never submitted.
    DropFrame,
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        12 => (-9..10, -9..10).prop_map(|(x, y)| Change::Scroll(x, y)),
        2 => (-80..80, -80..80).prop_map(|(x, y)| Change::Scroll(x, y)),
        1 => (0..9u32, 0..7u32).prop_map(|(x, y)| Change::Edit(x, y)),
        1 => any::<u32>().prop_map(Change::Repaint),
        1 => any::<u32>().prop_map(Change::RedrawTileset),
        1 => Just(Change::Wait),
        1 => any::<u32>().prop_map(Change::Tint),
        1 => prop::sample::select(&[Blend::Normal, Blend::Add, Blend::Multiply][..])
            .prop_map(Change::Blend),
        1 => (-20..20, -20..20).prop_map(|(x, y)| Change::Clip(x, y)),
        1 => prop::sample::select(&[1, 1, 2][..]).prop_map(Change::Zoom),
        1 => Just(Change::Reorder),
        1 => (0..5usize).prop_map(Change::ShowOnly),
        1 => (30..LARGEST.0, 30..LARGEST.1).prop_map(|(x, y)| Change::Resize(x, y)),
        1 => Just(Change::DropFrame),
    ]
}

/// Four 5x3 tiles, with clear, translucent and opaque pixels.
fn art(seed: u32) -> Image {
    Image::from_fn((10, 6), |x, y| {
        let color = noise(x.wrapping_add(seed), y);
        color.with_alpha([0, color.g, 255, 255][usize::from(color.r % 4)])
    })
}

struct World {
    maps: Vec<TileMap>,
    shown: usize,
    at: (i32, i32),
    clip: (i32, i32),
    zoom: u32,
    tint: Color,
    blend: Blend,
    seconds: f64,
}

impl World {
    fn draw(&self, draw: &mut DrawList) {
        draw.clear(Color::hex(0x607080));
        for (map, speed) in self.maps.iter().take(self.shown).zip(1..) {
            let camera = Camera::at((self.at.0 * speed, self.at.1 * speed)).with_zoom(self.zoom);
            let map = map.at_time(self.seconds).tint(self.tint);
            draw.clip((self.clip.0, self.clip.1, 80, 60), |draw| {
                draw.blend(self.blend, |draw| draw.camera(camera, |it| it.tiles(map, (-40, -30))))
            });
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A map that is drawn into an offscreen canvas is never kept, so that is the reference.
    #[test]
    fn a_map_looks_the_same_whatever_frames_came_before(
        changes in prop::collection::vec(changes(), 80),
    ) {
        let policy = Policy::reflow((8, 8), 1).with_anchor(Anchor::TopLeft);
        let mut rig = Rig::on(policy, (64, 48));
        let (mut reference, image) = (View::new(policy, Headless::FORMAT), rig.add(&art(0)));
        let store = &mut rig.renderer.store;
        let [scratch, drawn] = [LARGEST, (10, 6)].map(|size| store.add_offscreen(size).unwrap());
        let mut add = |sprite: Sprite, cells: (u32, u32)| {
            let tile = |x, y| Some(u32::from(noise(x, y).r % 5)).filter(|it| *it < 4);
            let sheet = Sheet::new(sprite, (5, 3)).unwrap();
            store.add_tile_map(&sheet, cells, |x, y| tile(x, y).map(Tile::from)).unwrap()
        };
        let edited = add(image, (9, 7)).repeat(true, true);
        let (large, animated) = (add(image, (40, 50)), add(image, (31, 47)).repeat(true, true));
        let maps = vec![edited, large, animated, add(drawn.sprite(), (9, 7)).repeat(true, true)];
        store.animate_tile(animated, 1, [(0, 1.0), (2, 1.0), (3, 1.0)]).unwrap();
        let (tint, blend, seconds) = (Color::WHITE, Blend::Normal, 0.0);
        let mut world =
            World { maps, shown: 4, at: (0, 0), clip: (0, 0), zoom: 1, tint, blend, seconds };

        for change in changes {
            let store = &mut rig.renderer.store;
            match change {
                Change::Scroll(x, y) => world.at = (world.at.0 + x, world.at.1 + y),
                Change::Edit(x, y) => store.set_tile(edited, x, y, Some((x % 4).into())).unwrap(),
                Change::Repaint(seed) => store.update_image(image, &art(seed)).unwrap(),
                Change::RedrawTileset(seed) => drop(rig.frame(|draw| {
                    draw.offscreen(drawn, |draw| draw.rect((2, 1, 6, 3), noise(seed, 0)));
                    world.draw(draw);
                })),
                Change::Wait => world.seconds += 1.0,
                Change::Tint(seed) => world.tint = noise(seed, 1).with_alpha(200),
                Change::Blend(blend) => world.blend = blend,
                Change::Clip(x, y) => world.clip = (x, y),
                Change::Zoom(zoom) => world.zoom = zoom,
                Change::Reorder => world.maps.rotate_left(1),
                Change::ShowOnly(count) => world.shown = count,
                Change::Resize(width, height) => rig.screen = (width, height).into(),
                Change::DropFrame => {
                    world.at.0 += 7;
                    world.draw(rig.view.begin(rig.screen).unwrap());
                    let device = &headless().connection().device;
                    let mut encoder = device.create_command_encoder(&Default::default());
                    rig.view.prepare(&mut rig.renderer, &mut encoder).unwrap();
                }
            }
            let draw = reference.begin(rig.screen).unwrap();
            draw.offscreen(scratch, |draw| world.draw(draw));
            draw.sprite(scratch.sprite(), (0, 0));
            let expected = headless().render(&mut reference, &mut rig.renderer).unwrap();
            assert_same(&rig.frame(|draw| world.draw(draw)), &expected);
        }
    }
}

#[test]
fn only_software_vulkan_keeps_a_maps_pixels() {
    let mut rig = Rig::new(20, 20);
    let sheet = Sheet::new(rig.add(&art(0)), (5, 3)).unwrap();
    let map = rig.renderer.store.add_tile_map(&sheet, (9, 9), |_, _| Some(0.into())).unwrap();
    // Too small to be kept, so this makes every texture but the cache's.
    rig.frame(|draw| draw.tiles(map, (19, 19)));
    rig.frame(|draw| draw.tiles(map, (0, 0)));
    let is_vulkan = headless().connection().adapter.get_info().backend == wgpu::Backend::Vulkan;
    assert_eq!(rig.view.stats().textures_made, u32::from(takes_shortcuts() && is_vulkan));
}
