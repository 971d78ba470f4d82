//! The level model: editing, building, and finding cells.

use std::collections::HashMap;

use pixelstage::*;
use proptest::prelude::*;

use super::tiled::load;
use super::{BACKGROUND, render, render_map, render_sprite};
use crate::common::{Rig, assert_pixels, assert_same, noise};
use crate::strategies::seeded;

const ORIENTATIONS: [Orientation; 4] = [
    Orientation::UPRIGHT,
    Orientation::turns(1),
    Orientation::turns(2),
    Orientation::new(false, true, false),
];

/// 80x40 cells of 4x4 pixels, each with the tile `(x + y) % 4`.
fn field(rig: &mut Rig) -> Loaded<Level> {
    let cells =
        Vec::from_iter((0..80 * 40).map(|i| (1 + (i % 80 + i / 80) % 4).to_string())).join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="80" height="40" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="a" tilewidth="4" tileheight="4"><image source="a.png"/></tileset>
        <tileset firstgid="5" name="unused" tilewidth="4" tileheight="4"><image source="b.png"/></tileset>
        <layer name="floor" width="80" height="40"><data encoding="csv">{cells}</data></layer></map>"#
    );
    let [a, b] =
        [0, 16].map(|left| Image::from_fn((16, 4), |x, y| noise(left + x, y)).to_png().unwrap());
    Level::from_bytes(&mut rig.renderer.store, map.as_bytes(), &[("a.png", &a), ("b.png", &b)])
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_edited_layer_is_its_cells_drawn_one_by_one(
        edits in prop::collection::vec((-3..24, -3..20, prop::option::of((0..8u32, 0..4usize))), 0..12),
        position in (-10.0..150.0, -10.0..60.0),
        zoom in 1..3u32,
        alpha in prop::sample::select(&[255u8, 140][..]),
    ) {
        let mut rig = Rig::on(Policy::letterbox((30, 20)), (90, 60));
        let (mut level, tiles) = (field(&mut rig), rig.add(&Image::from_fn((32, 4), noise)));
        let mut cells = HashMap::<_, _>::from_iter((0..80 * 40).map(|i| ((i % 80, i / 80), Some(((i % 80 + i / 80) as u32 % 4, 0)))));
        for (x, y, cell) in edits {
            let tile = cell.map(|(id, turn)| MapCell::from(level.tilesets[id as usize / 4].tile(id % 4).unwrap()).orient(ORIENTATIONS[turn]));
            let floor = level.layer_mut("floor").unwrap();
            match tile.clone() {
                Some(tile) => floor.set_cell(x, y, tile),
                None => floor.clear_cell(x, y),
            }
            assert_eq!(floor.cell(x, y), tile.as_ref());
            cells.insert((x, y), cell);
        }
        let (camera, tint) = (Camera::at(WorldPoint::from(position)).smooth().with_zoom(zoom), Color::rgba(255, 200, 90, alpha));
        level.layers[0].tint = tint;
        let expected = rig.frame(|draw| draw.camera(camera, |draw| {
            for ((x, y), (id, turn)) in cells.iter().filter_map(|(at, cell)| Some((*at, (*cell)?))) {
                draw.sprite(tiles.region(4 * id, 0, 4, 4).orient(ORIENTATIONS[turn]).tint(tint), (4 * x, 4 * y));
            }
        }));
        assert_same(&rig.frame(|draw| level.draw(draw, camera, 0.0)), &expected);
    }
}

#[test]
fn an_edit_changes_neither_a_clone_nor_the_one_quad_far_from_it() {
    let mut rig = Rig::new(1, 1);
    let mut level = field(&mut rig);
    let pristine = level.clone();
    level.layers[0].clear_cell(0, 0);
    let mut look = |level: &Level, left: i32| {
        let corner = render(&mut rig, (8, 8), |draw| level.draw(draw, Camera::at((left, 0)), 0.0))
            .pixel(0, 0);
        (corner, rig.view.stats().instances)
    };
    assert_eq!(
        [look(&pristine, 0), look(&level, 0), look(&level, 160)],
        [(noise(0, 0), 1), (BACKGROUND, 3), (noise(0, 0), 1)]
    );
}

#[test]
fn objects_are_drawn_as_the_game_has_changed_them() {
    let mut rig = Rig::new(1, 1);
    let mut level = load(&mut rig, "objects");
    let whole = render_map(&mut rig, &mut level, 0.25);
    let by_hand = render(&mut rig, whole.size(), |draw| {
        for layer in &level.layers {
            let mut objects = Vec::from_iter(layer.objects.iter().filter(|it| it.visible));
            objects.sort_by_key(|it| i32::from(layer.sorts_objects) * it.position.y as i32);
            objects.iter().filter_map(|it| it.sprite(0.25)).for_each(|(sprite, at)| {
                draw.sprite(sprite, at + layer.offset - level.bounds.corner())
            });
        }
    });
    assert_same(&by_hand, &whole);

    level.objects_mut().for_each(|object| object.visible = false);
    let (tile, layer) =
        (level.tileset("ground").unwrap().tile(1).unwrap(), level.layers[0].name.clone());
    let picture = render_sprite(&mut rig, tile.sprite(0.0).unwrap());
    let id = level.add_object(&layer, MapObject::new(ObjectShape::Tile(tile), (500, 4))).unwrap();
    assert_eq!(level.objects().filter(|it| it.id == id).count(), 1);
    level.objects_mut().filter(|it| it.id == id).for_each(|it| it.position.x = 0.0);
    assert_same(
        &render(&mut rig, (4, 4), |draw| level.draw(draw, Camera::at(level.layers[0].offset), 0.0)),
        &picture,
    );
    let removed = level.remove_object(id).unwrap();
    assert_eq!(
        (&*removed.class, removed.rect(), level.remove_object(id)),
        ("wall", (0, 0, 4, 4).into(), None)
    );
    assert_pixels(&render_map(&mut rig, &mut level, 0.0), |_, _| BACKGROUND);
}

#[test]
fn a_game_builds_the_same_level_as_a_file() {
    let mut rig = Rig::new(1, 1);
    let mut loaded = load(&mut rig, "isometric");
    loaded.layers.truncate(1);
    let blocks = rig.add(&Image::load(super::fixture("maps/sets/blocks.png")).unwrap());
    let mut tileset =
        Tileset::new("blocks", Sheet::new(blocks.origin(Anchor::Center), (12, 12)).unwrap());
    tileset.animate(0, [(1, 1.0), (0, 1.0)]).unwrap();
    assert_eq!(tileset.tile(3), Err(Error::NoSuchTile { index: 3, count: 3 }));
    let mut built = Level::new(Projection::Isometric, (12, 8), (4, 3)).unwrap();
    let floor = built.add_layer("floor");
    for (x, y) in (0..12).map(|i| (i % 4, i / 4)) {
        if let Some(cell) = loaded.layers[0].cell(x, y) {
            floor.set_cell(
                x,
                y,
                MapCell::from(tileset.tile(cell.tile.id).unwrap()).orient(cell.orientation),
            );
        }
    }
    let expected = render_map(&mut rig, &mut loaded, 0.0);
    assert_same(&render_map(&mut rig, &mut built, 1.5), &expected);
    assert_ne!(render_map(&mut rig, &mut built, 0.5), expected);
}

#[test]
fn the_cell_at_a_point_is_the_one_whose_shape_holds_it() {
    use Stagger::*;
    // Each has how far a cell's outline is cut in at its corners, across and down.
    let mut shapes =
        vec![(Projection::Orthogonal, [0.0, 0.0]), (Projection::Isometric, [6.0, 4.0])];
    for (stagger, hexagon) in [
        (OddRows, [6.0, 2.0]),
        (EvenRows, [6.0, 2.0]),
        (OddColumns, [4.0, 4.0]),
        (EvenColumns, [4.0, 4.0]),
    ] {
        shapes.extend([
            (Projection::Staggered(stagger), [6.0, 4.0]),
            (Projection::Hexagonal(stagger, 4), hexagon),
        ]);
    }
    for (projection, [across, down]) in shapes {
        let mut level = Level::new(projection, (12, 8), (5, 3)).unwrap();
        level.add_layer("moved").offset = (7, -3).into();
        for point in
            (0..3600).map(|i| WorldPoint::new(f64::from(i % 60) - 29.7, f64::from(i / 60) - 29.6))
        {
            let (column, row) = level.cell_at(point);
            let rect = level.cell_rect(column, row);
            let (x, y) =
                (6.0 - (point.x - rect.center().x).abs(), 4.0 - (point.y - rect.center().y).abs());
            assert!(
                rect.contains(point) && x * down + y * across >= across * down,
                "{projection:?} {point:?}"
            );
            let moved = &level.layers[0];
            assert_eq!(
                (moved.cell_at(point + (7, -3)), moved.cell_rect(column, row).corner()),
                ((column, row), rect.corner() + (7, -3))
            );
        }
    }
}

#[test]
fn a_part_of_any_projection_is_that_part_of_the_whole() {
    let mut rig = Rig::new(1, 1);
    for name in ["isometric", "staggered-x", "hexagonal-y"] {
        let mut level = load(&mut rig, name);
        let whole = render_map(&mut rig, &mut level, 0.0);
        for (left, top) in [(0, 0), (20, 3), (9, 11)] {
            let part =
                render(&mut rig, (3, 3), |draw| level.draw(draw, Camera::at((left, top)), 0.0));
            assert_pixels(&part, |x, y| whole.pixel(left + x, top + y));
        }
    }
}
