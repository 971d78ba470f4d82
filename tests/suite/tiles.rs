//! Tile maps.

use pixelstage::*;

use crate::common::*;
use crate::sprites::{orientation, tiled_source};

/// Six 4x4 tiles in rows of three, with a margin and spacing of 1.
fn sheet(rig: &mut Rig) -> Sheet {
    Sheet::with_gaps(rig.add(&Image::from_fn((16, 11), noise)), (4, 4), 1, 1).unwrap()
}

fn tile_pixel(index: u32, flags: u32, x: u32, y: u32) -> Color {
    let (x, y) = tiled_source(flags, (x % 4, y % 4), (4, 4));
    noise(1 + index % 3 * 5 + x, 1 + index / 3 * 5 + y)
}

/// A tile's index and flags. About one cell in seven is empty.
fn cell(x: u32, y: u32) -> Option<(u32, u32)> {
    let random = noise(x, y + 50);
    (random.r % 7 < 6).then_some((u32::from(random.r % 7), u32::from(random.g % 8)))
}

fn add_map(rig: &mut Rig, cells: (u32, u32)) -> TileMap {
    let tile =
        |x, y| cell(x, y).map(|(index, flags)| Tile { index, orientation: orientation(flags) });
    let sheet = sheet(rig);
    rig.renderer.store.add_tile_map(&sheet, cells, tile).unwrap()
}

fn map_pixel(cells: (u32, u32), x: i64, y: i64) -> Color {
    let inside =
        (0..4 * i64::from(cells.0)).contains(&x) && (0..4 * i64::from(cells.1)).contains(&y);
    let tile = cell(x as u32 / 4, y as u32 / 4).filter(|_| inside);
    tile.map_or(Color::BLACK, |(index, flags)| tile_pixel(index, flags, x as u32, y as u32))
}

#[test]
fn tiles_have_no_seam_under_any_camera_or_zoom() {
    let mut rig = Rig::new(50, 40);
    let map = add_map(&mut rig, (70, 65));
    for (position, corner) in
        [((0.0, 230.12491), (0, 230)), ((-7.5, -3.6), (-7, -4)), ((261.5, 0.49), (262, 0))]
    {
        for zoom in [1, 3] {
            let image = rig.frame(|draw| {
                draw.camera(Camera::at(position).with_zoom(zoom), |draw| draw.tiles(map, (0, 0)))
            });
            assert_pixels(&image, |x, y| {
                map_pixel((70, 65), i64::from(x / zoom) + corner.0, i64::from(y / zoom) + corner.1)
            });
        }
    }
}

#[test]
fn scrolling_is_exact_on_large_and_long_canvases() {
    for (width, height) in [(1900, 1090), (8000, 30), (30, 8000)] {
        let mut rig = Rig::new(width, height);
        let map = add_map(&mut rig, (4000, 4000));
        for (left, top) in [(7001, 7003), (7190, 6990), (5000, 7800)] {
            let image = rig.frame(|draw| draw.tiles(map, (-left, -top)));
            assert_pixels(&image, |x, y| {
                map_pixel((4000, 4000), (x as i32 + left).into(), (y as i32 + top).into())
            });
        }
    }
}

#[test]
fn diagonal_then_horizontal_turns_ab_cd_into_ca_db() {
    let mut rig = Rig::new(2, 2);
    let [a, b, c, d] = [RED, GREEN, BLUE, Color::WHITE];
    let sheet = Sheet::new(
        rig.add(&Image::from_fn((2, 2), |x, y| [[a, b], [c, d]][y as usize][x as usize])),
        (2, 2),
    )
    .unwrap();
    let tile = Tile { index: 0, orientation: Orientation::new(true, true, false) };
    let map = rig.renderer.store.add_tile_map(&sheet, (1, 1), |_, _| Some(tile)).unwrap();
    assert_pixels(&rig.frame(|draw| draw.tiles(map, (0, 0))), |x, y| {
        [[c, a], [d, b]][y as usize][x as usize]
    });
}

#[test]
fn a_repeating_parallax_layer_wraps_far_from_the_origin() {
    let mut rig = Rig::new(50, 20);
    let map = add_map(&mut rig, (3, 2)).repeat(true, false);
    for left in [-2_000_000_014i64, 0, 1 << 40] {
        let camera = Camera::at((left as f64, -6)).parallax((0.5, 1));
        let image = rig.frame(|draw| draw.camera(camera, |draw| draw.tiles(map, (0, 0))));
        assert_pixels(&image, |x, y| {
            map_pixel((3, 2), (left / 2 + i64::from(x)).rem_euclid(12), i64::from(y) - 6)
        });
    }
}

#[test]
fn animated_tiles_play_and_keep_their_flips() {
    let mut rig = Rig::new(40, 40);
    let map = add_map(&mut rig, (10, 10));
    rig.renderer.store.animate_tile(map, 2, [(5, 0.1), (0, 0.3)]).unwrap();
    rig.renderer.store.set_tile(map, 0, 0, Some(2.into())).unwrap();
    for (seconds, frame) in [(0.0, 5), (0.1, 0), (0.39, 0), (0.4, 5)] {
        assert_pixels(&rig.frame(|draw| draw.tiles(map.at_time(seconds), (0, 0))), |x, y| {
            let tile = if (x / 4, y / 4) == (0, 0) { Some((2, 0)) } else { cell(x / 4, y / 4) };
            tile.map_or(Color::BLACK, |(index, flags)| {
                tile_pixel(if index == 2 { frame } else { index }, flags, x, y)
            })
        });
    }
}

#[test]
fn a_huge_map_is_the_same_work_as_a_small_one_and_an_edit_sends_one_cell() {
    let mut rig = Rig::new(40, 40);
    let [small, huge] = [(10, 10), (4096, 4096)].map(|cells| add_map(&mut rig, cells));
    let [small_cost, huge_cost] = [small, huge].map(|map| {
        // The first frame fills a software driver's cache.
        rig.frame(|draw| draw.tiles(map, (0, 0)));
        rig.frame(|draw| draw.tiles(map, (0, 0)));
        rig.view.stats()
    });
    assert_eq!((huge_cost, huge_cost.instances), (small_cost, 1));

    rig.frame(|draw| draw.tiles(huge, (40 - 16_384, 40 - 16_384)));
    let unedited = rig.view.stats().bytes_uploaded;
    rig.renderer.store.set_tile(huge, 4095, 4095, Some(4.into())).unwrap();
    let image = rig.frame(|draw| draw.tiles(huge, (40 - 16_384, 40 - 16_384)));
    assert_eq!(rig.view.stats().bytes_uploaded, unedited + 4);
    assert_pixels(&image, |x, y| match x >= 36 && y >= 36 {
        true => tile_pixel(4, 0, x, y),
        false => map_pixel((4096, 4096), i64::from(x) + 16_344, i64::from(y) + 16_344),
    });
}

#[test]
fn thousands_of_scattered_edits_arrive_without_the_rest_of_the_map() {
    const SIDE: u32 = 2048;
    let mut rig = Rig::new(SIDE, SIDE);
    let dot = Sheet::new(rig.add(&Image::from_fn((1, 1), |_, _| RED)), (1, 1)).unwrap();
    let map = rig.renderer.store.add_tile_map(&dot, (SIDE, SIDE), |_, _| None).unwrap();
    rig.frame(|_| ());
    let mut edited = vec![false; (SIDE * SIDE) as usize];
    // A block, which is sent as one, and cells all over, which are not.
    let block = (0..3000).map(|i| (i / 60 + 1000) * SIDE + i % 60 + 500);
    for cell in (0..1500u32).map(|i| i.wrapping_mul(2_654_435_761) >> 10).chain(block) {
        rig.renderer.store.set_tile(map, cell % SIDE, cell / SIDE, Some(0.into())).unwrap();
        edited[cell as usize] = true;
    }
    let image = rig.frame(|draw| draw.tiles(map, (0, 0)));
    assert_pixels(&image, |x, y| if edited[(y * SIDE + x) as usize] { RED } else { Color::BLACK });
    assert!(rig.view.stats().bytes_uploaded < u64::from(SIDE * SIDE) * 4 / 5);
}

#[test]
fn mistaken_edits_are_errors_and_change_nothing() {
    let mut rig = Rig::new(8, 8);
    let map = add_map(&mut rig, (2, 2));
    let oblong = Sheet::new(rig.add(&Image::from_fn((4, 2), noise)), (4, 2)).unwrap();
    let store = &mut rig.renderer.store;
    assert_eq!(
        store.set_tile(map, 2, 0, None),
        Err(Error::OutsideMap { x: 2, y: 0, size: (2, 2).into() })
    );
    assert_eq!(
        store.set_tile(map, 0, 0, Some(6.into())),
        Err(Error::NoSuchTile { index: 6, count: 6 })
    );
    let turned = store.add_tile_map(&oblong, (1, 1), |_, _| {
        Some(Tile { index: 0, orientation: Orientation::turns(1) })
    });
    assert_eq!(turned, Err(Error::OblongTileTurned((4, 2).into())));
    assert_pixels(&rig.frame(|draw| draw.tiles(map, (0, 0))), |x, y| {
        map_pixel((2, 2), x.into(), y.into())
    });
    rig.renderer.store.free_tile_map(map).unwrap();
    assert_eq!(mistake_in(rig.try_frame(|draw| draw.tiles(map, (0, 0)))), Error::StaleHandle);
}
