//! Wrong drawing calls and refused policies: who is told, and what is drawn.

use pixelstage::testing::{Playback, Scenario};
use pixelstage::*;

use crate::common::*;

#[track_caller]
fn refusal(rig: &mut Rig, draw: impl FnOnce(&mut DrawList)) -> Mistake {
    match rig.try_frame(draw) {
        Err(Error::Mistake(mistake)) => *mistake,
        other => panic!("{other:?} is no mistake"),
    }
}

#[test]
fn a_freed_asset_is_named_with_the_games_line_even_out_of_sight() {
    let (mut rig, folder) = (Rig::new(4, 4), tempfile::tempdir().unwrap());
    let path = folder.path().join("hero.png");
    Image::from_fn((4, 4), noise).save(&path).unwrap();
    let hero = rig.add(&Image::load(&path).unwrap());
    let (sheet, store) = (Sheet::new(hero, (2, 2)).unwrap(), &mut rig.renderer.store);
    let map = store.add_tile_map(&sheet, (1, 1), |_, _| None).unwrap();
    let level =
        TiledMap::load(store, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maps/old.tmx"))
            .unwrap();
    let (font, kept_level) = (Font::from_grid(&sheet, "a").unwrap(), level.clone());
    let (panel, tiers) = (
        NineSlice { sprite: hero, border: Insets::default() },
        Tiers::new((4, 4), [(1.0, hero)]).unwrap(),
    );
    store.free_image(hero).unwrap();
    level.free(store);
    let line = line!();
    let calls: [&dyn Fn(&mut DrawList); 9] = [
        &|draw| draw.sprite(hero, (999, 0)),
        &|draw| draw.sprite(hero.rotate(1), (999, 0)),
        &|draw| draw.repeat(hero, (999, 0, 1, 1)),
        &|draw| draw.nine_slice(panel, (999, 0, 1, 1)),
        &|draw| draw.text(Text::new("a").font(&font), (999, 0)),
        &|draw| draw.tiles(map, (999, 0)),
        &|draw| draw.tiered(&tiers, (999, 0)),
        &|draw| draw.paste(hero),
        &|draw| kept_level.draw(draw, Camera::at((999, 0)), 0.0),
    ];
    for (call, index) in calls.into_iter().zip(0..) {
        let mistake = refusal(&mut rig, call);
        assert_eq!((mistake.location.file(), mistake.location.line()), (file!(), line + 2 + index));
        assert!(
            mistake.to_string().contains(if index == 8 { "old.tmx" } else { "hero.png" }),
            "{mistake}"
        );
    }
}

#[test]
fn a_pair_of_scopes_that_cannot_work_is_a_mistake() {
    let (mut rig, effect) = (Rig::new(1, 1), Effect::scanlines(0.5).unwrap());
    let (canvas, part) =
        (rig.renderer.store.add_offscreen((1, 1)).unwrap(), DrawList::new(rig.layout()));
    let for_another_screen = DrawList::new(Layout::new(rig.view.policy, (2, 2)).unwrap());
    let calls: [&dyn Fn(&mut DrawList); 14] = [
        &|draw| draw.offscreen(canvas, |draw| draw.screen_effect(&effect)),
        &|draw| draw.overlay(|draw| draw.clip((0, 0, 1, 1), |draw| draw.canvas_effect(&effect))),
        &|draw| draw.offscreen(canvas, |draw| draw.pixels(&[0; 4])),
        &|draw| draw.clip((0, 0, 1, 1), |draw| draw.pixels(&[0; 4])),
        &|draw| draw.clip((0, 0, 1, 1), |draw| draw.append(&part)),
        &|draw| draw.camera(Camera::at((1, 0)), |draw| draw.append(&part)),
        &|draw| draw.blend(Blend::Add, |draw| draw.append(&part)),
        &|draw| draw.palette(&[(RED, RED)], |draw| draw.append(&part)),
        &|draw| draw.overlay(|draw| draw.append(&part)),
        &|draw| draw.append(&for_another_screen),
        &|draw| draw.effect(&effect, |draw| draw.append(&part)),
        &|draw| draw.effect(&effect, |draw| draw.canvas_effect(&effect)),
        &|draw| draw.mask(|_| (), |draw| draw.screen_effect(&effect)),
        &|draw| draw.lit(RED, |draw| draw.pixels(&[0; 4])),
    ];
    for call in calls {
        assert!(matches!(refusal(&mut rig, call).cause, Error::WrongScope { .. }));
    }
}

#[test]
fn past_the_quad_limit_recording_stops_growing() {
    let mistake = refusal(&mut Rig::new(1, 1), |draw| {
        (0..9_000_000).for_each(|_| draw.point((0, 0), RED));
        assert!(format!("{draw:?}").contains("quads: 8388608"));
    });
    assert!(matches!(mistake.cause, Error::TooMany { limit: 8_388_608, .. }));
    assert_eq!(mistake.location.file(), file!());
}

/// Draws a freed sprite on frame 5 alone.
struct Blunder(Sprite, u64);

impl Blunder {
    fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        let sprite = context.store.add_image(&Image::from_fn((1, 1), noise))?;
        context.store.free_image(sprite).map(|()| Self(sprite, 0))
    }
}

impl Game for Blunder {
    fn update(&mut self, _: &mut Context<'_>) -> Result<(), Error> {
        self.1 += 1;
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        if self.1 == 5 {
            draw.sprite(self.0, (0, 0));
        }
    }
}

#[test]
fn a_mistake_on_any_frame_fails_a_test() {
    headless();
    let scenario = Scenario::new(Policy::default(), Blunder::new).frames([9]);
    let message = scenario.for_each(|_, _, _| ()).unwrap_err().to_string();
    assert!(message.contains(file!()) && message.contains("1x1 image added at"), "{message}");
    let start = || Playback::new(Policy::default(), (320, 180), Blunder::new).unwrap();
    assert_eq!(mistake_in(start().advance(9)), Error::StaleHandle);
    assert!(std::panic::catch_unwind(|| start().advance(4).is_ok()).unwrap());
    assert!(std::panic::catch_unwind(|| start().advance(5).is_ok()).is_err());
}

/// Adds light to one more pixel of an offscreen canvas on each frame, and to the first on all.
struct Trail(Offscreen, u32);

impl Game for Trail {
    fn update(&mut self, _: &mut Context<'_>) -> Result<(), Error> {
        self.1 += 1;
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        let add =
            |draw: &mut DrawList| [0, self.1].map(|x| draw.point((x, 0), Color::hex(0x010000)));
        draw.offscreen(self.0, |draw| draw.blend(Blend::Add, add));
        draw.sprite(self.0.sprite(), (0, 0));
    }
}

#[test]
fn a_frame_does_not_depend_on_which_others_are_looked_at() {
    headless();
    let (policy, make) = (Policy::letterbox((32, 1)), |context: &mut Context<'_>| {
        Ok(Trail(context.store.add_offscreen((32, 1))?, 0))
    });
    let expected = |x, _| Color::rgb(if x == 0 { 32 } else { u8::from(x <= 30) }, 0, 0);
    for frames in [&[30][..], &[0, 30], &[3, 29, 30]] {
        let mut last = None;
        Scenario::new(policy, make)
            .frames(frames.to_vec())
            .for_each(|_, _, image| last = Some(image.clone()))
            .unwrap();
        assert_pixels(&last.unwrap(), expected);
    }
    let mut playback = Playback::new(policy, (32, 1), make).unwrap();
    playback.advance(30).unwrap().game();
    (0..2).for_each(|_| assert_pixels(&playback.screenshot().unwrap(), expected));
}
