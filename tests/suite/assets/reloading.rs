//! A running game follows its files, and what it holds stays valid.

use std::path::PathBuf;

use pixelstage::testing::Playback;
use pixelstage::*;

use super::make::aseprite::{dot, file, plain_layer, slice, tags};
use super::{
    BACKGROUND, assert_empty, atlases, copy_of_maps, edit, fonts, render, render_map, render_sprite,
};
use crate::common::{BLUE, GREEN, RED, Rig, assert_pixels, assert_same, noise};

struct Desk {
    rig: Rig,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new() -> Self {
        let (mut rig, folder) = (Rig::new(1, 1), copy_of_maps());
        rig.renderer.store.set_files(Folder::new(folder.path()));
        Self { rig, folder }
    }

    fn store(&mut self) -> &mut Store {
        &mut self.rig.renderer.store
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Gives the message of each reload that follows, which is empty for a good one.
    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
        std::fs::write(self.path(name), bytes).unwrap();
        let reloads = self.store().reload().into_iter();
        reloads.map(|it| it.result.err().map_or(String::new(), |error| error.to_string())).collect()
    }

    /// The colour that it puts at its position.
    fn color(&mut self, sprite: Sprite) -> Color {
        render(&mut self.rig, (1, 1), |draw| draw.sprite(sprite, (0, 0))).pixel(0, 0)
    }
}

fn png(size: (u32, u32), seed: u32) -> Vec<u8> {
    Image::from_fn(size, |x, y| noise(x, y + seed)).to_png().unwrap()
}

#[test]
fn the_cells_of_a_sheet_stay_valid_when_it_grows_shrinks_or_is_half_written() {
    let mut desk = Desk::new();
    desk.save("a.png", png((4, 2), 0));
    let (loaded, image) =
        (Sprite::load(desk.store(), "a.png").unwrap(), Image::load(desk.path("a.png")).unwrap());
    let cells = [*loaded, desk.rig.add(&image)]
        .map(|whole| Sheet::new(whole, (2, 2)).unwrap().cell(1).unwrap());
    for (size, seed) in [((4, 2), 1), ((4000, 6), 2), ((3, 1), 3), ((4, 2), 4)] {
        assert_eq!(desk.save("a.png", png(size, seed)), ["", ""]);
        let complaints = desk.save("a.png", &png(size, 9)[..50]);
        assert!(
            complaints.len() == 2
                && complaints.iter().all(|it| it.contains("a.png is not a valid PNG")),
            "{complaints:?}"
        );
        assert!(desk.store().reload().is_empty());
        assert_eq!(loaded.size(), size.into());
        assert_pixels(&render_sprite(&mut desk.rig, *loaded), |x, y| noise(x, y + seed));
        for cell in cells {
            let expected = |x, y| {
                if x + 2 < size.0 && y < size.1 { noise(x + 2, y + seed) } else { BACKGROUND }
            };
            assert_pixels(&render_sprite(&mut desk.rig, cell), expected);
        }
    }
    loaded.free(desk.store());
    desk.store().free_image(cells[1]).unwrap();
    assert_empty(desk.store());
    assert!(desk.save("a.png", png((4, 2), 5)).is_empty());
}

/// A frame for each colour, with that colour at the pivot `x`.
fn strip(colors: &[Color], x: i32, walk: [i32; 2]) -> Vec<u8> {
    let mut frames = Vec::from_iter(colors.iter().map(|color| vec![dot(0, x, *color)]));
    let feet = slice("feet", &[[0, 0, 0, 2, 1, 0, 0, 1, 1, x, 0]]);
    frames[0].splice(..0, [plain_layer(), tags(&[("walk", walk, 0, 0)]), feet]);
    file([x + 2, 1], 32, 1, &frames)
}

#[test]
fn an_animation_gains_a_frame_though_its_file_was_dropped() {
    let mut desk = Desk::new();
    desk.save("a.ase", strip(&[Color::BLACK, RED, GREEN], 0, [1, 2]));
    let mut hero = Aseprite::load(desk.store(), "a.ase").unwrap();
    hero.set_origin("feet").unwrap();
    let walk = hero.animation("walk").unwrap();
    let (once, mapped, second) =
        (walk.clone().once(), walk.map(|it| it.flip_y(true)), walk.at(0.2));

    assert_eq!(
        desk.save("a.ase", strip(&[Color::BLACK, Color::WHITE, GREEN, BLUE, RED], 0, [2, 4])),
        [""]
    );
    assert_eq!(Vec::from_iter(walk.frames().map(|it| desk.color(it))), [GREEN, BLUE, RED]);
    assert_eq!(Vec::from_iter(mapped.frames().map(|it| desk.color(it))), [GREEN, BLUE]);
    assert_eq!((desk.color(second), desk.color(once.at(9.0)), walk.duration()), (BLUE, RED, 1.2));

    assert_eq!(desk.save("a.ase", strip(&[BLUE, RED], 3, [0, 1])), [""]);
    assert_eq!((hero.frames().len(), desk.color(hero.frames()[1])), (2, RED));
    drop(hero);
    assert_eq!(desk.save("a.ase", strip(&[GREEN], 1, [0, 0])), [""]);
    assert_eq!(Vec::from_iter(walk.frames().map(|it| desk.color(it))), [GREEN]);
}

#[test]
fn a_frame_is_followed_by_its_name_when_an_atlas_is_packed_again() {
    let mut desk = Desk::new();
    desk.save("page.png", png((4, 1), 0));
    desk.save("a.atlas", "page.png\ncat\nbounds:0,0,1,1\ndog\nbounds:1,0,1,1\n");
    let atlas = Atlas::load(desk.store(), "a.atlas").unwrap();
    let [cat, dog] = ["cat", "dog"].map(|name| atlas.frame(name).unwrap());
    assert_eq!(desk.save("a.atlas", "page.png\nant\nbounds:2,0,1,1\ncat\nbounds:3,0,1,1\n"), [""]);
    assert_eq!(
        [cat, dog, atlas.frames()[0]].map(|it| desk.color(it)),
        [noise(3, 0), noise(1, 0), noise(2, 0)]
    );
    // The first frame is good, and must not change before the second is found to be bad.
    assert!(
        desk.save("a.atlas", "page.png\ncat\nbounds:0,0,1,1\nant\nbounds:9,0,1,1\n")[0]
            .contains("line 4")
    );
    assert_eq!(desk.color(cat), noise(3, 0));
    let [(_, descriptor, page), ..] = atlases::forms();
    assert!(desk.save("a.atlas", descriptor)[0].contains("outside"));
    assert_eq!(desk.save("page.png", page.to_png().unwrap()), [""]);
}

#[test]
fn a_level_follows_each_of_its_files_and_leaves_nothing_behind() {
    let mut desk = Desk::new();
    let mut level = Level::load(desk.store(), "infinite.tmx").unwrap();
    let (mut clone, entries) = (level.clone(), format!("{:?}", desk.store()));
    let tile = level.tilesets[0].tile(0).unwrap().sprite(0.0).unwrap();
    for seed in 0..3 {
        assert_eq!(desk.save("sets/ground.png", png((16, 8), seed)), [""]);
        assert_eq!(
            (desk.color(tile), format!("{:?}", desk.store())),
            (noise(0, seed), entries.clone())
        );
    }
    let mut fresh = Level::load(desk.store(), "infinite.tmx").unwrap();
    let expected = render_map(&mut desk.rig, &mut fresh, 0.0);
    fresh.free(desk.store());
    assert_same(&render_map(&mut desk.rig, &mut level, 0.0), &expected);
    assert_same(&render_map(&mut desk.rig, &mut clone, 0.0), &expected);

    level.name = "edited".into();
    assert!(
        desk.save("sets/ground.png", png((16, 8), 2)).is_empty(),
        "the same bytes are no change"
    );
    edit(&desk.path("sets/ground.tsx"), |text| text.replace("ground.png", "new.png"));
    assert!(desk.store().reload()[0].result.is_err() && level.name == "edited");
    assert_eq!(
        (desk.save("sets/new.png", png((16, 8), 7)), &*level.name),
        (vec![String::new()], "infinite")
    );
    level.free(desk.store());
    assert_empty(desk.store());
}

#[test]
fn a_font_keeps_its_fallbacks_and_a_kept_layout_stays_valid() {
    let mut desk = Desk::new();
    desk.save("a.bdf", fonts::BDF);
    let mut font = Font::load_bdf(desk.store(), "a.bdf").unwrap();
    font.add_fallback(Font::builtin());
    let lay_out = |font: &Font| Text::new("語語ж").font(font).layout();
    let kept = lay_out(&font);
    let before = render(&mut desk.rig, (40, 20), |draw| draw.text_layout(&kept, (0, 0)));
    assert_eq!(desk.save("a.bdf", fonts::BDF.replace("DWIDTH 10", "DWIDTH 13")), [""]);
    assert_eq!(lay_out(&font).size().width, kept.size().width + 6);
    assert_same(&render(&mut desk.rig, (40, 20), |draw| draw.text_layout(&kept, (0, 0))), &before);
    font.free(desk.store());
    assert_empty(desk.store());
}

struct Shaded {
    effect: Loaded<Effect>,
    material: Loaded<Material>,
    complaints: Vec<String>,
}

impl Game for Shaded {
    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.material(&self.material, |draw| draw.rect((0, 0, 1, 1), Color::WHITE));
        draw.canvas_effect(&self.effect);
    }

    fn reloaded(&mut self, reload: &Reload) {
        self.complaints.extend(reload.result.as_ref().err().map(Error::to_string));
    }
}

#[test]
fn one_setting_makes_a_running_game_follow_its_shaders() {
    let mut desk = Desk::new();
    let effect =
        |body| format!("fn effect(at: vec2<i32>) -> vec4<f32> {{\n return source(at) {body}; }}");
    let material =
        |color| format!("fn material(pixel: Pixel) -> vec4<f32> {{ return vec4({color}, 1.0); }}");
    desk.save("e.wgsl", effect(""));
    desk.save("m.wgsl", material("1.0, 0.0, 0.0"));
    let mut playback = Playback::new(Policy::letterbox((1, 1)), (1, 1), |context| {
        context.settings.follow_files = true;
        let mut effect = Effect::load(context.store, desk.path("e.wgsl"))?;
        effect.set_uniforms(&[[0.0, 0.0, 1.0, 0.0]])?;
        Ok(Shaded {
            effect,
            material: Material::load(context.store, desk.path("m.wgsl"))?,
            complaints: Vec::new(),
        })
    })
    .unwrap();
    for (name, text, color) in [
        ("m.wgsl", material("0.0, 1.0, 0.0"), GREEN),
        ("e.wgsl", effect("+ uniforms.values[0]"), Color::hex(0x00ffff)),
        ("e.wgsl", effect("+ nothing"), Color::hex(0x00ffff)),
    ] {
        desk.save(name, text);
        assert_eq!(playback.advance(24).unwrap().screenshot().unwrap().pixel(0, 0), color);
    }
    let [complaint] = &playback.game().complaints[..] else { panic!("not one complaint") };
    assert!(complaint.contains("e.wgsl") && complaint.contains("line 2"), "{complaint}");
}
