//! Adding, changing and freeing images, and frames that go wrong.

use pixelstage::testing::Headless;
use pixelstage::*;

use crate::common::*;
use crate::sprites::{boxed, orientation};

fn flat(size: (u32, u32), color: Color) -> Image {
    Image::from_fn(size, |_, _| color)
}

#[test]
fn the_atlas_grows_between_frames_and_keeps_every_image() {
    let (mut rig, mut sprites) = (Rig::new(40, 2), Vec::new());
    for i in 0..40 {
        let (width, height) = if i == 20 { (2100, 30) } else { (100 + 23 * i, 40 + 17 * i) };
        let sprite = rig.add(&Image::from_fn((width, height), |x, y| noise(x + i, y)));
        sprites.push((sprite, width - 1, height - 1));
        let image = rig.frame(|draw| {
            for (&(sprite, right, bottom), x) in sprites.iter().zip(0..) {
                draw.sprite(sprite.region(0, 0, 1, 1), (x, 0));
                draw.sprite(sprite.region(right, bottom, 1, 1), (x, 1));
            }
        });
        assert_pixels(
            &image,
            boxed((0, 0, i + 1, 2), |x, y| {
                noise(sprites[x as usize].1 * y + x, sprites[x as usize].2 * y)
            }),
        );
    }
}

#[test]
fn updating_a_region_sends_only_that_region() {
    let mut rig = Rig::new(8, 8);
    let sprite = rig.add(&Image::from_fn((8, 8), noise));
    let steady = [(); 2].map(|()| {
        (rig.frame(|draw| draw.sprite(sprite, (0, 0))), rig.view.stats().bytes_uploaded).1
    })[1];
    rig.renderer.store.update_image(sprite.region(2, 3, 4, 1), &flat((4, 1), RED)).unwrap();
    let image = rig.frame(|draw| draw.sprite(sprite, (0, 0)));
    assert_pixels(&image, |x, y| if (2..6).contains(&x) && y == 3 { RED } else { noise(x, y) });
    assert_eq!(rig.view.stats().bytes_uploaded, steady + 16);
    assert!(matches!(
        rig.renderer.store.update_image(sprite, &flat((9, 8), RED)),
        Err(Error::WrongSize { .. })
    ));
}

#[test]
fn a_stale_or_foreign_handle_is_an_error_and_never_another_image() {
    let mut rig = Rig::new(4, 4);
    let (stale, foreign) = (rig.add(&flat((4, 4), RED)), Rig::new(4, 4).add(&flat((4, 4), BLUE)));
    rig.renderer.store.free_image(stale).unwrap();
    let heir = rig.add(&flat((4, 4), GREEN));
    for bad in [stale, foreign] {
        for order in [[heir, bad], [bad, heir]] {
            assert_eq!(
                mistake_in(
                    rig.try_frame(|draw| order.iter().for_each(|it| draw.sprite(*it, (0, 0))))
                ),
                Error::StaleHandle
            );
        }
        assert_eq!(rig.renderer.store.free_image(bad), Err(Error::StaleHandle));
        assert_eq!(
            rig.renderer.store.update_image(bad, &flat((4, 4), RED)),
            Err(Error::StaleHandle)
        );
        assert_pixels(&rig.frame(|draw| draw.sprite(heir, (0, 0))), |_, _| GREEN);
    }
    rig.view.begin((4, 4)).unwrap().sprite(heir, (0, 0));
    rig.renderer.store.free_image(heir).unwrap();
    assert_eq!(mistake_in(headless().render(&mut rig.view, &mut rig.renderer)), Error::StaleHandle);
}

#[test]
fn an_oversized_image_is_an_error_that_names_size_and_limit() {
    let message =
        Rig::new(1, 1).renderer.store.add_image(&flat((16_385, 1), RED)).unwrap_err().to_string();
    assert!(message.contains("16385x1") && message.contains("16384"), "{message}");
}

#[test]
fn a_full_store_is_an_error_until_something_is_freed() {
    let mut rig = Rig::new(1, 1);
    let store = &mut rig.renderer.store;
    let filling: Vec<_> =
        std::iter::from_fn(|| store.add_offscreen((2048, 2048)).ok()).take(999).collect();
    assert_eq!(
        store.add_image(&flat((2048, 2048), RED)),
        Err(Error::StoreFull { limit_mib: 2048 })
    );
    filling.into_iter().for_each(|canvas| store.free_image(canvas.sprite()).unwrap());
    let sprite = rig.add(&flat((2048, 2048), RED));
    assert_pixels(&rig.frame(|draw| draw.sprite(sprite, (0, 0))), |_, _| RED);
}

#[test]
fn a_frame_that_breaks_a_rule_is_a_typed_error_and_the_next_is_sound() {
    let mut rig = Rig::on(Policy::letterbox((4, 4)), (8, 8));
    let canvas = rig.renderer.store.add_offscreen((4, 4)).unwrap();
    let itself =
        rig.try_frame(|draw| draw.offscreen(canvas, |draw| draw.sprite(canvas.sprite(), (0, 0))));
    assert_eq!(mistake_in(itself), Error::DrawnIntoItself);
    let swaps = rig.try_frame(|draw| draw.palette(&[(RED, RED); 257], |_| ()));
    assert!(matches!(mistake_in(swaps), Error::TooMany { limit: 256, .. }));
    assert_pixels(&rig.frame(|draw| draw.clear(GREEN)), |_, _| GREEN);
}

#[test]
fn wild_numbers_draw_nothing_and_harm_nothing() {
    let mut rig = Rig::on(Policy::letterbox((8, 8)), (24, 24));
    let (sprite, wide) = (rig.add(&flat((4, 4), RED)), rig.add(&flat((40, 4), RED)));
    let map = rig
        .renderer
        .store
        .add_tile_map(&Sheet::new(sprite, (4, 4)).unwrap(), (2, 2), |_, _| Some(0.into()))
        .unwrap();
    let panel = NineSlice { sprite, border: Insets::new(1, 1, 1, 1) };
    let everything_at = |draw: &mut DrawList, x: f64, y: f64| {
        [sprite, wide, sprite.rotate(1), sprite.scale(2, 2).origin(Anchor::Center)]
            .into_iter()
            .for_each(|it| draw.sprite(it, (x, y)));
        draw.repeat(sprite, (x, y, 4, 4));
        draw.nine_slice(panel, (x, y, 6, 6));
        draw.tiles(map, (x, y));
        draw.text("a語", (x, y));
        draw.rect_outline((x, y, 4, 4), RED);
        draw.circle((x, y), 3, RED);
        draw.line((x, y), (x + 3.0, y + 1.0), RED);
        draw.triangle([(x, y), (x + 3.0, y), (x, y + 3.0)], RED);
        draw.clip((x, y, 4, 4), |draw| {
            draw.camera(Camera::at((0.5, 0.5)).smooth(), |draw| draw.clear(RED))
        });
    };
    let wild = [
        f64::NAN,
        -f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        f64::MIN,
        1e19,
        -1e19,
        -6755399441055744.0,
        -1.3510798882111488e16,
        -1.3510798882111486e16,
        4294967296.0,
        -65536.0,
    ];
    let scene = |draw: &mut DrawList| {
        for value in wild {
            everything_at(draw, value, 1.0);
            everything_at(draw, 1.0, value);
            for camera in
                [Camera::at((value, 0)), Camera::at((0, value)).smooth().with_zoom(u32::MAX)]
            {
                draw.camera(camera, |draw| everything_at(draw, 1.0, 1.0));
            }
        }
        for size in [0.0, -3.0, f64::NAN, f64::NEG_INFINITY] {
            draw.rect((5, 5, size, 2), RED);
            draw.rect_outline((5, 5, 4, size), RED);
            draw.ellipse((5, 5, size, 2), RED);
            draw.repeat(sprite, (5, 5, 2, size));
            draw.nine_slice(panel, (5, 5, size, 4));
            draw.circle_outline((4, 4), size - 1.0, RED);
        }
        for bad in [
            sprite.scale(0, 1),
            sprite.scale(f64::NAN, 1),
            sprite.rotate(f64::INFINITY),
            sprite.scale(0, 0).rotate(1),
            sprite.region(9, 9, 1, 1),
        ] {
            draw.sprite(bad, (2, 2));
        }
        draw.point((0, 0), GREEN);
    };
    let expected = boxed((0, 0, 3, 3), |_, _| GREEN);
    assert_pixels(&rig.frame(scene), &expected);
    assert_pixels(&rig.frame(|draw| draw.overlay(scene)), &expected);
}

#[test]
fn two_prepares_before_one_submit_each_draw_their_own_data() {
    let mut rig = Rig::new(2, 1);
    let (sprite, target) =
        (rig.add(&flat((1, 1), RED)), headless().texture((2, 2), Headless::FORMAT).unwrap());
    let (frames, view) =
        ([[RED, GREEN], [BLUE, Color::WHITE]], target.create_view(&Default::default()));
    let image = headless().read_after(&target, |encoder| {
        for ([texel, solid], y) in frames.into_iter().zip(0..) {
            rig.renderer.store.update_image(sprite, &flat((1, 1), texel))?;
            let draw = rig.view.begin((2, 1))?;
            draw.pixels(flat((2, 1), solid).rgba());
            draw.sprite(sprite, (0, 0));
            rig.view.prepare(&mut rig.renderer, encoder)?;
            let attachment = wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            rig.view.render_at(&mut pass, ScreenPoint::new(0, y), ScreenRect::new(0, 0, 2, 2));
        }
        Ok(())
    });
    assert_pixels(&image.unwrap(), |x, y| frames[y as usize][x as usize]);
}

#[test]
fn images_survive_an_encoder_that_was_never_submitted() {
    let mut rig = Rig::new(4, 4);
    let sprite = rig.add(&Image::from_fn((4, 4), noise));
    rig.view.begin((4, 4)).unwrap().sprite(sprite, (0, 0));
    let mut dropped = headless().connection().device.create_command_encoder(&Default::default());
    rig.view.prepare(&mut rig.renderer, &mut dropped).unwrap();
    drop(dropped);
    assert_pixels(&rig.frame(|draw| draw.sprite(sprite, (0, 0))), noise);
}

#[test]
fn a_host_moves_to_a_new_device_with_one_call() {
    let doomed = Headless::open(headless().connection().adapter.get_info().backend.into()).unwrap();
    let (mut renderer, mut view) =
        (doomed.renderer(), View::new(Policy::letterbox((16, 16)), Headless::FORMAT));
    let sprite = renderer.store.add_image(&Image::from_fn((4, 4), noise)).unwrap();
    let map = renderer
        .store
        .add_tile_map(&Sheet::new(sprite, (2, 2)).unwrap(), (4, 4), |x, _| Some(x.into()))
        .unwrap();
    let (canvas, effect) =
        (renderer.store.add_offscreen((2, 2)).unwrap(), Effect::scanlines(0.5).unwrap());
    let begin = |view: &mut View| {
        let draw = view.begin((48, 48)).unwrap();
        draw.tiles(map, (0, 0));
        draw.sprite(sprite.rotate(1), (9, 9));
        draw.sprite(canvas.sprite(), (14, 14));
        draw.screen_effect(&effect);
    };
    begin(&mut view);
    let before = doomed.render(&mut view, &mut renderer).unwrap();
    begin(&mut view);
    view.list().offscreen(canvas, |draw| draw.clear(RED));
    doomed.render(&mut view, &mut renderer).unwrap();

    doomed.connection().device.destroy();
    begin(&mut view);
    assert!(matches!(doomed.render(&mut view, &mut renderer), Err(Error::Gpu(_))));
    renderer.move_to(&headless().connection().device, &headless().connection().queue);
    begin(&mut view);
    assert_same(&headless().render(&mut view, &mut renderer).unwrap(), &before);
}

#[test]
fn dragging_a_window_edge_seldom_makes_a_texture() {
    let (mut rig, mut made) = (Rig::on(Policy::reflow((32, 18), 1), (64, 64)), 0);
    for side in (100..300).chain((100..300).rev()) {
        rig.screen = (side, side / 2).into();
        assert_pixels(&rig.frame(|draw| draw.clear(RED)), |_, _| RED);
        made += rig.view.stats().textures_made;
    }
    assert!(made <= 10, "{made} textures in 400 frames");
}

#[test]
fn an_update_shows_as_given_in_every_orientation_and_an_empty_one_does_nothing() {
    let mut rig = Rig::new(8, 8);
    let sprite = rig.add(&flat((8, 8), RED));
    for flags in 0..8 {
        let part = sprite.region(1, 2, 5, 3).orient(orientation(flags));
        let Size { width, height } = part.size();
        let store = &mut rig.renderer.store;
        store.update_image(part, &Image::from_fn((width, height), noise)).unwrap();
        store.update_image(sprite.region(8, 0, 4, 4), &flat((0, 4), BLUE)).unwrap();
        store.update_image(sprite.region(0, 8, 4, 4), &flat((4, 0), BLUE)).unwrap();
        assert_pixels(
            &rig.frame(|draw| draw.sprite(part, (0, 0))),
            boxed((0, 0, width, height), noise),
        );
    }
}

#[test]
fn a_store_that_is_swapped_out_and_back_shows_its_own_pixels() {
    let (mut rig, mut elsewhere, mut other) = (Rig::new(2, 1), Rig::new(2, 1), Store::default());
    let (own, others) =
        (rig.add(&flat((1, 1), RED)), other.add_image(&flat((1, 1), BLUE)).unwrap());
    let canvas = rig.renderer.store.add_offscreen((1, 1)).unwrap();
    rig.frame(|draw| draw.offscreen(canvas, |draw| draw.clear(GREEN)));
    let both = |draw: &mut DrawList| {
        draw.sprite(own, (0, 0));
        draw.sprite(canvas.sprite(), (1, 0));
    };
    for _ in 0..2 {
        std::mem::swap(&mut rig.renderer.store, &mut other);
        assert_eq!(rig.frame(|draw| draw.sprite(others, (0, 0))).pixel(0, 0), BLUE);
        std::mem::swap(&mut rig.renderer.store, &mut other);
        assert_pixels(&rig.frame(both), |x, _| [RED, GREEN][x as usize]);
    }

    // Another renderer takes an edit, which this one must not miss.
    std::mem::swap(&mut rig.renderer.store, &mut elsewhere.renderer.store);
    elsewhere.renderer.store.update_image(own, &flat((1, 1), BLUE)).unwrap();
    assert_pixels(&elsewhere.frame(both), |x, _| [BLUE, Color::BLACK][x as usize]);
    std::mem::swap(&mut rig.renderer.store, &mut elsewhere.renderer.store);
    assert_pixels(&rig.frame(both), |x, _| [BLUE, Color::BLACK][x as usize]);
}

#[test]
fn the_built_in_font_cannot_be_freed() {
    let mut rig = Rig::new(1, 1);
    let glyph = Font::builtin().glyph('A').unwrap().sprite.unwrap();
    assert_eq!(rig.renderer.store.free_image(glyph), Err(Error::BuiltinFreed));
    assert_pixels(&rig.frame(|draw| draw.point((0, 0), RED)), |_, _| RED);
}
