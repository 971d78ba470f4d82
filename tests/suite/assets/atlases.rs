//! Sprite atlases: each frame as it was before it was trimmed and turned.

use pixelstage::*;
use serde_json::json;

use super::{assert_empty, assert_fails, assert_shows, give, render, render_sprite};
use crate::common::{Rig, assert_same, noise};

/// 3x2 pixels at 1,2 in a frame of 6x5.
pub fn whole_frame() -> Image {
    Image::from_fn((6, 5), |x, y| {
        if (1..4).contains(&x) && (2..4).contains(&y) {
            noise(x - 1, y - 2)
        } else {
            Color::TRANSPARENT
        }
    })
}

/// Those pixels upright at 0,0, and turned at 4,1.
fn page(is_clockwise: bool) -> Image {
    Image::from_fn((6, 4), |x, y| match (x.checked_sub(4), y.checked_sub(1)) {
        (Some(x), Some(y)) if is_clockwise => noise(y, 1 - x),
        (Some(x), Some(y)) => noise(2 - y, x),
        _ => noise(x, y),
    })
}

/// Each has the frames `walk_10` upright and `walk_9` turned: its name, its text and its page.
pub fn forms() -> [(&'static str, String, Image); 6] {
    let frame = |name: &str, x: i32, rotated: bool| {
        json!({"filename": name, "frame": {"x": x, "y": x / 4, "w": 3, "h": 2}, "rotated": rotated, "pivot": {"x": 0.25, "y": 0.5},
            "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 5}})
    };
    let [upright, turned] = [frame("walk_10", 0, false), frame("walk_9", 4, true)];
    let trim = r#"frameX="-1" frameY="-2" frameWidth="6" frameHeight="5""#;
    let old = |place: &str, index| {
        format!(
            "walk\r\n  {place}\r\n  size: 3, 2\r\n  orig: 6, 5\r\n  offset: 1, 1\r\n  index: {index}\r\n"
        )
    };
    [
        ("array.json", json!({"frames": [upright, turned], "meta": {"image": "page.png"}}).to_string(), page(true)),
        ("hash.json", format!("\u{feff}{{\"frames\": {{\"walk_10\": {upright}, \"walk_9\": {turned}}}, \"meta\": {{\"image\": \"page.png\"}}}}"), page(true)),
        ("phaser.json", json!({"textures": [{"image": "page.png", "frames": [upright]}, {"image": ".\\page.png", "frames": [turned]}]}).to_string(), page(true)),
        ("sparrow.xml", format!(r#"<TextureAtlas imagePath="page.png"><SubTexture name="walk_10" x="0" y="0" width="3" height="2" {trim}/>
            <SubTexture name="walk_9" x="4" y="1" width="2" height="3" rotated="true" {trim}/></TextureAtlas>"#), page(true)),
        ("old.atlas.txt", format!("\r\npage.png\r\nfilter: Nearest,Nearest\r\n{}{}", old("rotate: false\r\n  xy: 0, 0", 10), old("rotate: true\r\n  xy: 4, 1", 9)), page(false)),
        ("new.atlas", "page.png\rsize:6,4\rwalk\nindex:10\nbounds:0,0,3,2\noffsets:1,1,6,5\n\npage.png\nwalk_9\nbounds:4,1,3,2\noffsets:1,1,6,5\nrotate:90\n".into(), page(false)),
    ]
}

pub fn load(
    store: &mut Store,
    name: &str,
    descriptor: &[u8],
    page: &Image,
) -> Result<Loaded<Atlas>, Error> {
    give(store, &[(name, descriptor), ("page.png", &page.to_png()?)]);
    Atlas::load(store, name)
}

#[test]
fn trimmed_and_turned_frames_keep_their_origin_in_every_format() {
    let mut rig = Rig::new(1, 1);
    for (name, descriptor, page) in forms() {
        let atlas = load(&mut rig.renderer.store, name, descriptor.as_bytes(), &page).unwrap();
        assert!(atlas.names().eq(["walk_10", "walk_9"]), "{name}");
        assert!(
            atlas
                .animation("walk")
                .unwrap()
                .frames()
                .eq(["walk_9", "walk_10"].map(|it| atlas.frame(it).unwrap()))
        );
        let plain = rig.add(&whole_frame());
        for frame in atlas.frames() {
            assert_shows(&render_sprite(&mut rig, *frame), &whole_frame(), 0);
            let [ours, expected] = [*frame, plain].map(|it| {
                render(&mut rig, (16, 16), |draw| {
                    draw.sprite(it.origin(Anchor::Bottom).flip_x(true).scale(2, 2), (8, 14))
                })
            });
            assert_same(&ours, &expected);
        }
        atlas.free(&mut rig.renderer.store);
        rig.renderer.store.free_image(plain).unwrap();
        assert_empty(&rig.renderer.store);
    }
}

#[test]
fn pivots_and_nine_patches_are_slices() {
    let (store, [(name, descriptor, page), ..]) = (&mut Store::default(), forms());
    let mut atlas = load(store, name, descriptor.as_bytes(), &page).unwrap();
    let plain = atlas.frames()[1];
    atlas.set_origin("pivot").unwrap();
    assert_eq!(atlas.frames()[1], plain.origin_pixel(1, 2));
    let patch = load(
        store,
        "a.atlas",
        b"page.png\ndot\nbounds:0,0,1,1\nbox\nbounds:0,0,6,4\nsplit:1,2,0,3",
        &page,
    )
    .unwrap();
    assert_eq!(patch.nine_slice("box").unwrap().border, Insets::new(1, 0, 2, 3));
}

#[test]
fn aseprites_sheet_has_its_tags_durations_and_slices_in_the_files_order() {
    let frame =
        |x: u32| json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100 * (x + 1)});
    let meta = json!({"image": "page.png", "frameTags": [{"name": "a", "from": 0, "to": 2, "direction": "pingpong_reverse"},
        {"name": "a", "from": 0, "to": 2, "direction": "forward", "repeat": "2"}],
        "slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 3, "y": 4}}]}]});
    let text = format!(
        r#"{{"frames": {{"z": {}, "y": {}, "x": {}}}, "meta": {meta}}}"#,
        frame(0),
        frame(1),
        frame(2)
    );
    let atlas = load(&mut Store::default(), "a.json", text.as_bytes(), &page(true)).unwrap();
    let [there_and_back, twice] = ["a", "a#2"].map(|tag| atlas.animation(tag).unwrap());
    assert!(there_and_back.frames().eq(["x", "y", "z", "y"].map(|it| atlas.frame(it).unwrap())));
    assert_eq!((twice.duration(), twice.at(9.0)), (1.2, atlas.frames()[2]));
    assert_eq!(atlas.slice("hit", 2).unwrap().pivot, Some((3, 4).into()));
}

#[test]
fn a_fault_gives_its_keys_or_its_line() {
    for (form, from, to, words) in [
        (0, "page.png", "gone.png", ["gone.png", "meta.image of array.json"]),
        (1, "\"x\":4", "\"x\":5", ["frames[\"walk_9\"]", "outside its 6x4 page"]),
        (2, "\"w\":6", "\"w\":60000", ["textures[0].frames[0]", "16384"]),
        (3, "x=\"4\"", "x=\"four\"", ["line 2", "four"]),
        (4, "xy: 4, 1", "xy: 4", ["line 13", "xy"]),
    ] {
        let (name, descriptor, page) = &forms()[form];
        assert_fails(&words, |store| {
            load(store, name, descriptor.replace(from, to).as_bytes(), page)
        });
    }
}
