//! Tiled maps, against `tmxrasterizer`'s pictures of them, and as data.

use pixelstage::*;

use super::{
    assert_empty, assert_fails, assert_shows, copy_of_maps, edit, fixture, render, render_map,
};
use crate::common::{Rig, assert_pixels, mistake_in};

pub fn load(rig: &mut Rig, name: &str) -> Loaded<TiledMap> {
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
    let files: [(&str, &[u8]); 2] = [
        ("../sets/ground.tsx", include_bytes!("../../fixtures/maps/sets/ground.tsx")),
        ("../sets/ground.png", include_bytes!("../../fixtures/maps/sets/ground.png")),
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
fn tiles_that_fill_their_cells_are_one_quad_even_from_a_collection() {
    assert_as_tiled("collection", 0);
    assert_as_tiled("collection-later", 0);
    let mut rig = Rig::new(1, 1);
    let mut map = load(&mut rig, "collection");
    render_map(&mut rig, &mut map, 0.0);
    assert_eq!(rig.view.stats().instances, 1);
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
fn isometric_staggered_and_hexagonal_maps_are_as_in_tiled() {
    for name in ["isometric", "staggered-x", "staggered-y", "hexagonal-x", "hexagonal-y"] {
        assert_as_tiled(name, 0);
    }
}

#[test]
fn json_gives_the_same_picture_and_data_as_xml() {
    let mut rig = Rig::new(1, 1);
    for name in
        ["encodings", "infinite", "images", "objects", "translucent", "tilesets", "hexagonal-x"]
    {
        let json = Level::load(&mut rig.renderer.store, fixture(&format!("maps/{name}.tmj")));
        let (mut json, mut xml) = (json.unwrap(), load(&mut rig, name));
        assert_eq!(
            render_map(&mut rig, &mut json, 0.25),
            render_map(&mut rig, &mut xml, 0.25),
            "{name}"
        );
        // Tiled's export has given ids to the objects that had none.
        json.objects_mut().chain(xml.objects_mut()).for_each(|object| object.id = 0);
        assert!(json.objects().eq(xml.objects()), "{name}");
        assert_eq!(
            (json.rect, json.tile(&json.layers[0], 1, 0)),
            (xml.rect, xml.tile(&xml.layers[0], 1, 0))
        );
    }
}

#[test]
fn every_type_of_property_and_shape_is_the_same_in_json() {
    let xml = r##"<objectgroup><object id="1"><properties><property name="b" type="bool" value="true"/>
        <property name="f" type="float" value="0.1"/><property name="o" type="object" value="2"/>
        <property name="c" type="color" value="#80102030"/><property name="s">a&#10;b</property>
        <property name="l" type="list"><item type="int" value="-7"/></property>
        <property name="k" type="class" propertytype="Loot"><properties><property name="n" type="int" value="3"/></properties></property>
        </properties><ellipse/></object><object id="2"><polyline points="0,0 1.5,2"/></object>
        <object id="3"><text>hi</text></object><object id="4"><point/></object></objectgroup>"##;
    let json = br##"{"orientation": "orthogonal", "width": 2, "height": 1.0, "tilewidth": 4, "tileheight": 4,
        "layers": [{"type": "objectgroup", "objects": [{"id": 1, "ellipse": true, "properties": [
        {"name": "b", "type": "bool", "value": true}, {"name": "f", "type": "float", "value": 0.1},
        {"name": "o", "type": "object", "value": 2}, {"name": "c", "type": "color", "value": "#80102030"},
        {"name": "s", "type": "string", "value": "a\nb"}, {"name": "l", "type": "list", "value": [{"type": "int", "value": -7}]},
        {"name": "k", "type": "class", "propertytype": "Loot", "value": {"n": 3}}]},
        {"id": 2, "ellipse": false, "polyline": [{"x": 0, "y": 0}, {"x": 1.5, "y": 2}]},
        {"id": 3, "text": {"text": "hi"}}, {"id": 4, "point": true}]}]}"##;
    let store = &mut Store::default();
    let (xml, json) =
        (inline(store, "", xml).unwrap(), Level::from_bytes(store, json, &[]).unwrap());
    assert_eq!(Vec::from_iter(json.objects()), Vec::from_iter(xml.objects()));
    let properties = &json.layers[0].objects[0].properties;
    assert_eq!(
        (properties.read("b"), properties.read("f"), properties.read("o")),
        (Ok(true), Ok(0.1f32), Ok(2u32))
    );
    assert_eq!(
        (properties.read("c"), properties.read("s")),
        (Ok(Color::rgba(16, 32, 48, 128)), Ok("a\nb"))
    );
    assert_eq!((properties.read("l"), properties.read_or("none", 5)), (Ok(vec![-7]), Ok(5)));
    assert_eq!(properties.read::<&Properties>("k").unwrap().read("n"), Ok(3.0));
    let wrong = properties.read_or("b", 0).unwrap_err().to_string();
    assert_eq!(wrong, r#"the property "b" is Bool(true), where an integer is needed"#);
}

#[test]
fn a_tile_object_inherits_its_tiles_class_and_properties() {
    let body = r#"<objectgroup><object gid="2"/><object gid="2" type="door"><properties>
        <property name="solid" type="bool" value="false"/></properties></object></objectgroup>"#;
    let map = inline(&mut Store::default(), "", body).unwrap();
    let seen = map.objects().map(|it| (&*it.class, it.properties.read("solid").unwrap()));
    assert!(seen.eq([("wall", true), ("door", false)]));
}

#[test]
fn the_maps_own_rectangle_has_no_room_for_offsets() {
    let map = inline(&mut Store::default(), "", r#"<imagelayer offsety="9"/>"#).unwrap();
    assert_eq!([map.rect, map.bounds], [(0, 0, 8, 4), (0, 0, 8, 13)].map(WorldRect::from));
    let layer = csv_layer("", r#"<chunk x="-3" y="2" width="3" height="1">0,1,1</chunk>"#);
    assert_eq!(
        inline(&mut Store::default(), r#"infinite="1""#, &layer).unwrap().rect,
        (-8, 8, 8, 4).into()
    );
}

#[test]
fn a_hexagon_turns_by_sixths() {
    let cells = format!("{},{}", 1 | 1 << 29, 1 | 3 << 28);
    let mut rig = Rig::new(1, 1);
    let map = inline(
        &mut rig.renderer.store,
        r#"orientation="hexagonal" hexsidelength="2""#,
        &csv_layer("", &cells),
    )
    .unwrap();
    assert_eq!([0, 1].map(|x| map.layers[0].cell(x, 0).unwrap().rotation), [60, 180]);
    let tiles = Image::load(fixture("maps/sets/ground.png")).unwrap();
    let image = render(&mut rig, (3, 4), |draw| map.draw(draw, Camera::at((5, 0)), 0.0));
    assert_pixels(&image, |x, y| tiles.pixel(2 - x, 3 - y));
}

#[test]
fn a_screen_layer_and_an_embedded_image_are_drawn() {
    use base64::Engine;
    let grey = Image::from_fn((1, 1), |_, _| Color::hex(0x808080)).to_png().unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(grey);
    let layer = format!(
        r#"<imagelayer mode="screen"><image format="png"><data encoding="base64">{data}</data></image></imagelayer>"#
    );
    let mut rig = Rig::new(1, 1);
    let mut map = inline(&mut rig.renderer.store, "", &layer).unwrap();
    assert_eq!(render_map(&mut rig, &mut map, 0.0).pixel(0, 0), Color::hex(0x90a0b0));
}

#[test]
fn a_world_places_its_maps_and_knows_their_neighbours() {
    let mut rig = Rig::new(1, 1);
    let world = MapWorld::load(&mut rig.renderer.store, fixture("maps/pair.world")).unwrap();
    assert_eq!(world.rect(), (-10, 0, 78, 32).into());
    assert_shows(
        &render(&mut rig, (78, 32), |draw| world.draw(draw, Camera::at((-10, 0)), 0.0)),
        &expected("pair"),
        0,
    );
    let alone =
        Level::load_named(&mut rig.renderer.store, fixture("maps/pair.world"), "hexagonal-x")
            .unwrap();
    for level in [&*alone, world.level_at((40, 1)).unwrap()] {
        assert!(
            level.neighbours.iter().map(|it| (&*it.name, it.side)).eq([("isometric", Side::West)])
        );
    }
    world.free(&mut rig.renderer.store);
    alone.free(&mut rig.renderer.store);
    assert_empty(&rig.renderer.store);
}

#[test]
fn a_world_finds_maps_by_a_pattern_and_follows_its_folder() {
    let (folder, mut store) = (copy_of_maps(), Store::default());
    let add =
        |name| std::fs::copy(fixture("maps/isometric.tmx"), folder.path().join(name)).unwrap();
    add("room_2_-1.tmx");
    let text = r#"{"patterns": [{"regexp": "room_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 42, "multiplierY": 28, "offsetX": 1}]}"#;
    std::fs::write(folder.path().join("a.world"), text).unwrap();
    let world = MapWorld::load(&mut store, folder.path().join("a.world")).unwrap();
    assert_eq!(world.rect(), (85, -28, 42, 28).into());
    std::thread::sleep(std::time::Duration::from_millis(20));
    add("room_3_0.tmx");
    store.reload();
    assert_eq!(world.level("room_2_-1").unwrap().neighbours[0].side, Side::SouthEast);
}

/// Each is a layer's attributes, the layer or what is before it, and words of its fault.
fn undrawable(attributes: &str) -> [(String, &'static [&'static str]); 6] {
    let lost = r#"<tileset firstgid="100" source="lost.tsx"/>"#;
    [
        (
            csv_layer(&format!(r#"{attributes} mode="overlay""#), "1,1"),
            &["\"overlay\" on line 2", "not supported"],
        ),
        (csv_layer(attributes, "1,9999"), &["line 2", "cell 1,0", "\"floor\"", "gid 9999"]),
        (lost.to_owned() + &csv_layer(attributes, "1,100"), &["lost.tsx", "line 2 of"]),
        (
            format!(r#"<imagelayer {attributes}><image source="lost.jpg"/></imagelayer>"#),
            &["lost.jpg", "line 2 of"],
        ),
        (
            format!(r#"<objectgroup {attributes}><object id="7" gid="77"/></objectgroup>"#),
            &["object 7", "gid 77"],
        ),
        (
            format!(r#"<objectgroup {attributes}><object template="a&#10;b.tx"/></objectgroup>"#),
            &["a b.tx", "not among"],
        ),
    ]
}

#[test]
fn what_cannot_be_drawn_stops_a_load_only_if_it_is_shown() {
    for (body, words) in undrawable("") {
        assert_fails(words, |store| inline(store, "", &body));
    }
    let mut rig = Rig::new(1, 1);
    for (body, words) in undrawable(r#"visible="0""#) {
        let mut map = inline(&mut rig.renderer.store, "", &body).unwrap();
        assert_pixels(&render_map(&mut rig, &mut map, 0.0), |_, _| super::BACKGROUND);
        map.layers[0].visible = true;
        let message =
            mistake_in(rig.try_frame(|draw| map.draw(draw, Camera::default(), 0.0))).to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    let unused = r#"<tileset firstgid="100" source=":/automap-tiles.tsx"/>"#;
    assert_eq!(
        inline(&mut Store::default(), "", &(unused.to_owned() + &csv_layer("", "1,2")))
            .unwrap()
            .tilesets
            .len(),
        2
    );
}

#[test]
fn what_is_damaged_or_too_large_is_named_with_its_line_or_keys() {
    let nested = "<group>".repeat(100) + &"</group>".repeat(100);
    for (attributes, body, words) in [
        (r#"orientation="oblique""#, "", ["\"oblique\" on line 1", "isometric"]),
        ("", &csv_layer("", "1"), ["line 2", "\"floor\" does not hold 2x1"]),
        ("", &csv_layer("", "\n1,\r\nx"), ["line 4", "\"x\""]),
        ("", "\n<layer></group>", ["line 3", "group"]),
        ("", "\n\n<objectgroup><object x='NaN'/></objectgroup>", ["line 4", "NaN"]),
        ("", &nested, ["line 2", "nested elements are past the limit of 64"]),
        (r#"width="100000""#, "", ["line 1", "100000x1"]),
        ("", &csv_layer(r#"width="16384" height="16384""#, "1"), ["cells", "134217728"]),
    ] {
        assert_fails(&words, |store| inline(store, attributes, body));
    }
    let json = std::fs::read_to_string(fixture("maps/images.tmj")).unwrap();
    for (text, words) in [
        (json.replacen("\"opacity\":1", "\"opacity\":\"x\"", 1), "at layers[0], the opacity"),
        (json.replace(":", "\n;"), "on line 2"),
    ] {
        assert_fails(&[words], |store| Level::from_bytes(store, text.as_bytes(), &[]));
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
