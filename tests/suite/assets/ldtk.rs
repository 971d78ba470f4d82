//! LDtk projects.

use pixelstage::*;
use serde_json::{Value, json};

use super::{
    assert_empty, assert_fails, assert_shows, give, over, render, render_map, render_sprite,
};
use crate::common::{Rig, assert_pixels, noise};

pub const SKY: Color = Color::hex(0x405060);

/// Tiles of 4x4 with a pixel around each, of which the third column is cut short. The top left
/// pixel of each is clear.
pub fn tiles() -> Image {
    Image::from_fn((14, 11), |x, y| {
        if (x % 5, y % 5) == (1, 1) { Color::TRANSPARENT } else { noise(x, y) }
    })
}

fn layer(name: &str, kind: &str, uid: i32, more: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 3, "__gridSize": 4, "__opacity": 1,
        "__tilesetDefUid": 9, "layerDefUid": uid, "visible": true});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

/// From the bottom up: the position, the source, the flips and the alpha.
const FLOOR: [([i32; 2], [u32; 2], u8, f64); 6] = [
    ([0, 0], [1, 1], 0, 1.0),
    ([0, 0], [6, 1], 1, 1.0),
    ([8, 4], [11, 6], 0, 1.0),
    ([4, 4], [1, 6], 2, 0.5),
    ([6, -1], [6, 6], 3, 1.0),
    ([8, 0], [1, 1], 0, 1.0),
];

pub fn project() -> Value {
    let field = |name: &str, kind: &str, value: Value| json!({"__identifier": name, "__type": kind, "__value": value});
    let icon = json!({"tilesetUid": 9, "x": 6, "y": 1, "w": 4, "h": 4});
    let door = json!({"__identifier": "Door", "iid": "d", "px": [6, 8], "__pivot": [0.5, 1], "width": 4, "height": 4,
        "__tags": ["solid"], "__tile": icon, "fieldInstances": [
            field("keys", "Array<LocalEnum.Key>", json!(["Red", null])), field("speed", "Float", json!(2)),
            field("unset", "Int", Value::Null), field("goal", "Point", json!({"cx": 2, "cy": 1})), field("icon", "Tile", icon.clone()),
            field("to", "EntityRef", json!({"entityIid": "e", "levelIid": "2"}))]});
    let floor = FLOOR.map(|(px, src, f, a)| json!({"px": px, "src": src, "f": f, "a": a}));
    let first = json!({"identifier": "First", "iid": "1", "uid": 1, "worldX": -1, "worldY": -1, "pxWid": 12, "pxHei": 8,
        "__bgColor": "#405060", "__neighbours": [{"levelIid": "2", "dir": "e"}],
        "fieldInstances": [field("dusk", "Color", json!("#102030"))],
        "layerInstances": [
            layer("Things", "Entities", 1, json!({"entityInstances": [door]})),
            layer("Hidden", "Tiles", 1, json!({"visible": false, "__tilesetDefUid": 10, "gridTiles": [floor[0]]})),
            layer("Floor", "IntGrid", 2, json!({"intGridCsv": [1, 0, 0, 0, 2, 0], "autoLayerTiles": floor}))]});
    let second = json!({"identifier": "Second", "iid": "2", "uid": 2, "pxWid": 4, "pxHei": 8, "__bgColor": "#405060", "layerInstances": []});
    let tileset = |uid: i32, name: &str, file: Value| {
        json!({"uid": uid, "identifier": name, "relPath": file, "pxWid": 14, "pxHei": 11,
        "tileGridSize": 4, "spacing": 1, "padding": 1, "enumTags": [{"enumValueId": "Ice", "tileIds": [5]}], "customData": [{"tileId": 5, "data": "x"}]})
    };
    json!({"jsonVersion": "1.5.3", "defaultGridSize": 4, "worldLayout": "LinearHorizontal", "levels": [first, second], "defs": {
        "layers": [{"uid": 2, "intGridValues": [{"value": 2, "identifier": "ladder"}]}],
        "tilesets": [tileset(9, "Tiles", json!("tiles.png")), tileset(10, "Icons", Value::Null)]}})
}

pub fn picture_of_first() -> Image {
    let tiles = tiles();
    Image::from_fn((12, 8), |x, y| {
        FLOOR.into_iter().fold(SKY, |under, (px, src, flips, alpha)| {
            let at = [x as i32 - px[0], y as i32 - px[1]];
            let [x, y] = [0, 1].map(|i| {
                src[i].wrapping_add_signed(if flips >> i & 1 == 1 { 3 - at[i] } else { at[i] })
            });
            let color = if at.iter().all(|it| (0..4).contains(it)) {
                tiles.pixel(x, y)
            } else {
                Color::TRANSPARENT
            };
            over(color.with_alpha((f64::from(color.a) * alpha).round() as u8), under)
        })
    })
}

fn offer(store: &mut Store, project: &Value, others: &[(&str, &[u8])]) {
    let (text, tiles) = (project.to_string(), tiles().to_png().unwrap());
    give(
        store,
        &[&[("maps/a.ldtk", text.as_bytes()), ("maps/tiles.png", &tiles)], others].concat(),
    );
}

fn first(store: &mut Store, project: &Value) -> Result<Loaded<Level>, Error> {
    offer(store, project, &[]);
    Level::load(store, "maps/a.ldtk")
}

#[test]
fn stacked_flipped_moved_and_translucent_tiles_are_drawn_in_the_files_order() {
    let mut rig = Rig::new(1, 1);
    let mut level = first(&mut rig.renderer.store, &project()).unwrap();
    assert_shows(&render_map(&mut rig, &mut level, 0.0), &picture_of_first(), 1);
    let floor = level.layer_mut("Floor").unwrap();
    assert!(floor.stack(0, 0).map(|cell| cell.tile.id).eq([0, 1]));
    floor.clear_cell(0, 0);
    assert_eq!(render_map(&mut rig, &mut level, 0.0).pixel(2, 2), SKY);
    level.free(&mut rig.renderer.store);
    assert_empty(&rig.renderer.store);
}

#[test]
fn values_entities_and_fields_reach_the_game() {
    let mut rig = Rig::new(1, 1);
    let level = first(&mut rig.renderer.store, &project()).unwrap();
    assert!(level.layers.iter().map(|it| &it.name).eq(["background", "Floor", "Hidden", "Things"]));
    let floor = level.layer("Floor").unwrap();
    assert_eq!(
        ([(0, 0), (1, 0), (1, 1), (9, 9)].map(|(x, y)| floor.value(x, y)), &*floor.value_names[&2]),
        ([1, 0, 2, 0], "ladder")
    );
    let ice = &floor.tile(2, 1).unwrap().properties;
    assert_eq!(
        (ice.read("Ice"), ice.read("data"), level.properties.read("dusk")),
        (Ok(true), Ok("x"), Ok(Color::hex(0x102030)))
    );
    let door = level.objects().next().unwrap();
    assert_eq!((&*door.class, &*door.iid, door.rect()), ("Door", "d", (4, 4, 4, 4).into()));
    let fields = &door.properties;
    assert_eq!(
        (fields.read("keys"), fields.read("__tags"), fields.read("speed")),
        (Ok(vec!["Red"]), Ok(vec!["solid"]), Ok(2.0))
    );
    assert_eq!(
        (fields.read_or("unset", 7), fields.read("goal"), fields.read("to")),
        (Ok(7), Ok((2, 1)), Ok("e"))
    );
    let (sprite, at) = door.sprite(0.0).unwrap();
    assert_eq!(at, (4, 4).into());
    for sprite in [sprite, fields.read("icon").unwrap()] {
        assert_shows(
            &render_sprite(&mut rig, sprite),
            &Image::from_fn((4, 4), |x, y| tiles().pixel(6 + x, 1 + y)),
            0,
        );
    }
}

#[test]
fn worlds_and_separate_level_files_give_the_same_levels() {
    let mut project = project();
    let own = project["levels"][0].to_string();
    (project["levels"][0]["layerInstances"], project["levels"][0]["externalRelPath"]) =
        (Value::Null, json!("a/First.ldtkl"));
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    let other = json!({"identifier": "First", "worldX": 5, "worldY": 6, "pxWid": 1, "pxHei": 1});
    project["worlds"] = json!([{"identifier": "Sky", "worldLayout": "Free", "levels": [other]},
        {"identifier": "Land", "worldLayout": "LinearHorizontal", "levels": levels}]);
    let mut rig = Rig::new(1, 1);
    let store = &mut rig.renderer.store;
    offer(store, &project, &[("maps/a/First.ldtkl", own.as_bytes())]);
    let (sky, land) = (
        MapWorld::load(store, "maps/a.ldtk").unwrap(),
        MapWorld::load_named(store, "maps/a.ldtk", "Land").unwrap(),
    );
    assert_eq!(
        (sky.rect(), &sky.worlds),
        ((5, 6, 1, 1).into(), &vec!["Sky".into(), "Land".into()])
    );
    assert_eq!(
        (land.rect(), &*land.level_at((13, 0)).unwrap().name),
        ((0, 0, 16, 8).into(), "Second")
    );
    assert!(
        land.level("1")
            .unwrap()
            .neighbours
            .iter()
            .map(|it| (&*it.name, it.side))
            .eq([("Second", Side::East)])
    );
    for level in [
        Level::load_named(store, "maps/a.ldtk", "Land/First"),
        Level::load(store, "maps/a/First.ldtkl"),
    ] {
        assert_shows(&render_map(&mut rig, &mut level.unwrap(), 0.0), &picture_of_first(), 1);
    }
    assert_fails(&["First.ldtkl", "worlds[1].levels[0].externalRelPath of"], |store| {
        offer(store, &project, &[]);
        Level::load_named(store, "maps/a.ldtk", "1")
    });
}

#[test]
fn a_background_picture_is_scaled_and_cut_to_its_level() {
    let mut project = project();
    project["levels"][0] = json!({"identifier": "A", "pxWid": 8, "pxHei": 4, "bgRelPath": "tiles.png", "bgPos": "Cover",
        "__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [2, 3, 4, 2]}});
    let mut rig = Rig::new(1, 1);
    let level = first(&mut rig.renderer.store, &project).unwrap();
    let image = render(&mut rig, (10, 6), |draw| level.draw(draw, Camera::default(), 0.0));
    assert_pixels(&image, |x, y| {
        if x < 8 && y < 4 { noise(2 + x / 2, 3 + y / 2) } else { super::BACKGROUND }
    });
}

#[test]
fn parallax_counts_from_the_middle_of_the_level_or_shrinks_the_layer() {
    let mut project = project();
    let row = [0, 4, 8].map(|x| json!({"px": [x, 4], "src": [1, 1]}));
    project["levels"][0]["layerInstances"] =
        json!([layer("Far", "Tiles", 2, json!({"gridTiles": row}))]);
    let mut rig = Rig::new(1, 1);
    // The stage's middle is at 10,4, which is 4 to the right of the level's.
    for (scales, corner, side) in [(false, [2, 4], 4), (true, [5, 4], 2)] {
        project["defs"]["layers"][0] = json!({"uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": scales});
        let level = first(&mut rig.renderer.store, &project).unwrap();
        let image = render(&mut rig, (20, 8), |draw| {
            level.draw_layer(draw, &level.layers[1], Camera::default(), 0.0)
        });
        assert_pixels(&image, |x, y| {
            let [x, y] = [x.wrapping_sub(corner[0]), y.wrapping_sub(corner[1])];
            let texel = |at: u32| 1 + (at % side * 4 + 2) / side;
            over(
                if x < 3 * side && y < side {
                    tiles().pixel(texel(x), texel(y))
                } else {
                    Color::TRANSPARENT
                },
                super::BACKGROUND,
            )
        });
    }
}

#[test]
fn a_fault_gives_its_keys_or_its_line() {
    for (keys, value, words) in [
        (
            "/levels/0/layerInstances/1/visible",
            json!(true),
            ["a tileset with no file", "defs.tilesets[1]"],
        ),
        (
            "/defs/tilesets/0/relPath",
            json!("lost.png"),
            ["lost.png", "defs.tilesets[0] of maps/a.ldtk"],
        ),
        (
            "/levels/0/layerInstances/2/autoLayerTiles/2/src/0",
            json!(99),
            ["cell 2,1", "levels[0].layerInstances[2].autoLayerTiles[2]"],
        ),
        (
            "/levels/0/layerInstances/2/__gridSize",
            json!(0),
            ["grid", "levels[0].layerInstances[2]"],
        ),
        ("/levels/0/fieldInstances/0/__value", json!(3), ["dusk", "levels[0].fieldInstances[0]"]),
        ("/levels/1/pxWid", json!("wide"), ["valid LDtk file: on line 1", "wide"]),
    ] {
        let mut project = project();
        *project.pointer_mut(keys).unwrap() = value;
        assert_fails(&words, |store| first(store, &project));
    }
}
