//! Tiled maps, against `tmxrasterizer`'s pictures of them, and as data.

use pixelstage::*;

use super::{
    assert_empty, assert_fails, assert_shows, copy_of_maps, edit, fixture, render, render_map,
};
use crate::common::{Rig, assert_pixels};

fn load(rig: &mut Rig, name: &str) -> Loaded<TiledMap> {
    TiledMap::load(&mut rig.renderer.store, fixture(&format!("maps/{name}.tmx"))).unwrap()
}

pub fn expected(name: &str) -> Image {
    Image::load(fixture(&format!("maps/expected/{name}.png"))).unwrap()
}

#[track_caller]
fn assert_as_tiled(name: &str, tolerance: u8) {
    let (mut rig, file) = (Rig::new(1, 1), name.trim_end_matches("-later"));
    let mut map = load(&mut rig, file);
    let seconds = if file == name { 0.0 } else { 0.25 };
    assert_shows(&render_map(&mut rig, &mut map, seconds), &expected(name), tolerance);
    map.free(&mut rig.renderer.store);
    assert_empty(&rig.renderer.store);
}

/// A map of 2x1 cells on the ground tileset, from bytes.
fn inline(store: &mut Store, attributes: &str, body: &str) -> Result<Loaded<TiledMap>, Error> {
    let map = format!(
        r#"<map {attributes} orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" source="../sets/ground.tsx"/>{body}</map>"#
    );
    let files: [(&str, &[u8]); 3] = [
        ("../sets/ground.tsx", include_bytes!("../../fixtures/maps/sets/ground.tsx")),
        ("../sets/ground.png", include_bytes!("../../fixtures/maps/sets/ground.png")),
        ("loop.tx", br#"<template><object template="x/../loop.tx"/></template>"#),
    ];
    TiledMap::from_bytes(store, map.as_bytes(), &files)
}

fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer name="floor" {attributes} width="2" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

#[test]
fn every_encoding_and_all_eight_flips_are_as_in_tiled() {
    assert_as_tiled("encodings", 0);
}

#[test]
fn several_tilesets_with_gaps_and_a_transparent_colour_are_as_in_tiled() {
    assert_as_tiled("tilesets", 0);
}

#[test]
fn large_oblong_and_collected_tiles_overlap_as_in_tiled() {
    assert_as_tiled("oversized-right-down", 0);
    assert_as_tiled("oversized-left-up", 0);
    assert_as_tiled("oblong", 0);
}

#[test]
fn an_infinite_map_is_as_in_tiled() {
    assert_as_tiled("infinite", 0);
}

#[test]
fn groups_and_offsets_are_as_in_tiled() {
    assert_as_tiled("groups", 0);
}

#[test]
fn two_translucent_tinted_layers_are_within_two_of_tiled() {
    assert_as_tiled("translucent", 2);
}

#[test]
fn one_faint_layer_is_within_one_of_tiled() {
    assert_as_tiled("faint", 1);
}

#[test]
fn tiles_that_fill_their_cells_are_one_quad_for_each_tileset_even_from_a_collection() {
    assert_as_tiled("collection", 0);
    assert_as_tiled("collection-later", 0);
    let mut rig = Rig::new(1, 1);
    let mut map = load(&mut rig, "collection");
    render_map(&mut rig, &mut map, 0.0);
    assert_eq!(rig.view.stats().instances, 2);
}

#[test]
fn old_layer_positions_and_a_tint_with_no_hash_are_as_in_tiled() {
    assert_as_tiled("old", 0);
}

#[test]
fn image_layers_are_as_in_tiled() {
    assert_as_tiled("images", 0);
}

#[test]
fn tile_objects_are_as_in_tiled() {
    assert_as_tiled("objects", 0);
}

#[test]
fn animated_tiles_play_as_in_tiled() {
    for name in ["tilesets-later", "oversized-right-down-later", "objects-later"] {
        assert_as_tiled(name, 0);
    }
}

#[test]
fn a_scrolled_camera_sees_the_same_picture() {
    let mut rig = Rig::new(1, 1);
    for name in ["oversized-right-down", "images", "infinite"] {
        let mut map = load(&mut rig, name);
        let whole = render_map(&mut rig, &mut map, 0.0);
        for (left, top) in [(0, 0), (7, 3), (13, 17), (26, 11)] {
            let camera = Camera::at(map.bounds.corner() + (left, top));
            let part = render(&mut rig, (5, 4), |draw| map.draw(draw, camera, 0.0));
            assert_pixels(&part, |x, y| whole.pixel(left + x, top + y));
        }
    }
}

#[test]
fn parallax_counts_from_the_origin_at_the_middle_of_the_stage() {
    let mut rig = Rig::new(1, 1);
    let layer = csv_layer(r#"parallaxx="0.5""#, "1,2");
    let map = inline(&mut rig.renderer.store, r#"parallaxoriginx="10""#, &layer).unwrap();
    let tiles = Image::load(fixture("maps/sets/ground.png")).unwrap();
    // The stage's middle is 6 to the left of the origin, so the layer lies 3 to the left.
    let image = render(&mut rig, (6, 4), |draw| map.draw(draw, Camera::at((1, 0)), 0.0));
    assert_pixels(&image, |x, y| if x < 4 { tiles.pixel(x + 4, y) } else { super::BACKGROUND });
}

#[test]
fn objects_tiles_and_properties_reach_the_game() {
    let body = csv_layer("", "0,2")
        + r##"<objectgroup name="marks"><object id="4" name="door" type="exit" x="1.5" y="2">
        <properties><property name="to" value="cave &amp; co"/><property name="glow" type="color" value=""/></properties>
        <polygon points="0,0 3,4"/></object><object id="5" gid="2" x="0" y="4"/></objectgroup>"##;
    let map = inline(&mut Store::default(), r##"backgroundcolor="#102030""##, &body).unwrap();
    let [door, block] = map.objects().collect::<Vec<_>>()[..] else { panic!("not two objects") };
    assert_eq!(
        (door.id, &*door.name, &*door.class, door.position),
        (4, "door", "exit", (1.5, 2).into())
    );
    assert_eq!(door.shape, ObjectShape::Polygon(vec![(0, 0).into(), (3, 4).into()]));
    assert_eq!(door.properties["to"], Property::String("cave & co".into()));
    assert_eq!(door.properties["glow"], Property::Color(Color::TRANSPARENT));
    let floor = map.layer("floor").unwrap();
    assert_eq!([map.tile(floor, 0, 0), map.tile(floor, 2, 0), map.tile(floor, -1, 0)], [None; 3]);
    let wall = map.tile(floor, 1, 0).unwrap();
    assert_eq!((&*wall.class, &wall.properties["solid"]), ("wall", &Property::Bool(true)));
    assert_eq!(
        (wall.shapes[0].size, &block.shape),
        ((4, 2).into(), &ObjectShape::Tile(wall.clone()))
    );
    assert_eq!(map.background, Some(Color::hex(0x102030)));
}

#[test]
fn chunks_far_apart_cost_nothing_for_the_gap() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">2</chunk>"#);
    let layer = csv_layer("", &(chunk(-1_000_000) + &chunk(1_000_000)));
    let mut rig = Rig::new(1, 1);
    let map = inline(&mut rig.renderer.store, r#"infinite="1""#, &layer).unwrap();
    let tiles = Image::load(fixture("maps/sets/ground.png")).unwrap();
    let image = render(&mut rig, (4, 4), |draw| map.draw(draw, Camera::at((4e6, 4e6)), 0.0));
    assert_pixels(&image, |x, y| tiles.pixel(x + 4, y));
}

#[test]
fn what_is_not_drawn_damaged_or_too_large_is_named() {
    let nested = "<group>".repeat(100) + &"</group>".repeat(100);
    let embedded = r#"<imagelayer><image format="png"><data/></image></imagelayer>"#;
    let looped = r#"<objectgroup><object template="loop.tx"/></objectgroup>"#;
    for (attributes, body, words) in [
        (r#"orientation="isometric""#, "", ["isometric", "orthogonal"]),
        ("", &csv_layer(r#"mode="overlay""#, "1,1"), ["overlay", "not supported"]),
        ("", embedded, ["embedded image", "PNG"]),
        ("", &csv_layer("", "1"), ["floor", "2x1"]),
        ("", &(csv_layer("", "1,1") + &csv_layer("", "1,99")), ["ground", "no tile 98"]),
        ("", &looped.replace("loop", "a&#10;b"), ["a b.tx", "not among"]),
        ("", looped, ["loop.tx", "back to itself"]),
        ("", &nested, ["nested", "64"]),
        (r#"width="100000""#, "", ["100000x1", "16384"]),
        ("", &csv_layer(r#"width="16384" height="16384""#, "1"), ["cells", "134217728"]),
    ] {
        assert_fails(&words, |store| inline(store, attributes, body));
    }
}

#[test]
fn a_missing_or_broken_file_is_named_with_the_one_that_wanted_it() {
    let folder = copy_of_maps();
    let path = |name: &str| folder.path().join(name);
    let load = |store: &mut Store| TiledMap::load(store, path("objects.tmx"));
    std::fs::remove_file(path("sets/tree.png")).unwrap();
    assert_fails(&["tree.png", "things.tsx needs"], load);
    edit(&path("sets/things.tsx"), |text| text.replace(r#"tileid="4""#, r#"tileid="x""#));
    assert_fails(&["things.tsx is not a valid", "tileid"], load);
    std::fs::remove_file(path("sets/things.tsx")).unwrap();
    assert_fails(&["things.tsx", "objects.tmx needs"], load);
}
