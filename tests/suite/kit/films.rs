//! Films, read back by another decoder.

use std::io::Cursor;
use std::path::Path;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder};
use pixelstage::film::Saving;
use pixelstage::testing::{Playback, Scenario, Script};
use pixelstage::*;

use super::Project;
use crate::common::{
    assert_near, assert_pixels, assert_refused, assert_same, noise, screenshot, succeed,
};

/// Each frame as it is shown, and its milliseconds.
fn frames_of(path: &Path) -> Vec<(Image, f64)> {
    let file = Cursor::new(std::fs::read(path).unwrap());
    let frames = match path.extension().unwrap() == "gif" {
        true => GifDecoder::new(file).unwrap().into_frames(),
        false => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    let read = |frame: image::Frame| {
        let ((numerator, denominator), pixels) =
            (frame.delay().numer_denom_ms(), frame.into_buffer());
        (
            Image::new(pixels.dimensions(), pixels.into_raw()).unwrap(),
            f64::from(numerator) / f64::from(denominator),
        )
    };
    frames.map(Result::unwrap).map(read).collect()
}

/// Shows `paint` of its tick, and saves its last seconds when S is pressed.
struct Painter {
    paint: fn(u64, u32, u32) -> Color,
    tick: u64,
    film: std::path::PathBuf,
    saving: Option<Saving>,
}

impl Painter {
    fn of(paint: fn(u64, u32, u32) -> Color) -> Result<Self, Error> {
        Ok(Self { paint, tick: 0, film: Default::default(), saving: None })
    }
}

impl Game for Painter {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.tick += 1;
        if context.input.pressed(Key::KeyS) {
            self.saving = Some(context.save_film(&self.film, 2));
        }
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.pixels(
            Image::from_fn(draw.layout().canvas(), |x, y| (self.paint)(self.tick, x, y)).rgba(),
        );
    }
}

/// A dot runs over a still picture, and rests on some frames.
fn runner(tick: u64, x: u32, y: u32) -> Color {
    let step = (tick - tick % 5 / 3) as u32;
    if (x, y) == (step % 32, step / 32) { Color::WHITE } else { noise(x / 4, y / 4) }
}

#[test]
fn a_film_has_the_games_pictures_and_its_speed_at_any_rate() {
    let project = Project::new();
    let cases = [
        (60.0, "gif", 2),
        (60.0, "png", 1),
        (50.0, "gif", 1),
        (60.0988, "png", 1),
        (240.0, "png", 3),
        (240.0, "gif", 5),
        (7.0, "gif", 1),
    ];
    for (rate, format, stride) in cases {
        let (mut settings, path) =
            (Settings::from(Policy::expand((32, 16))), project.path(&format!("a.{format}")));
        settings.set_update_rate(rate);
        Scenario::new(settings, |_| Painter::of(runner)).film(7..127, 3, &path).unwrap();
        let (frames, mut elapsed) = (frames_of(&path), 0.0);
        assert_eq!(frames.len() as u64, 120 / stride);
        for ((image, delay), tick) in frames.iter().zip((7..).step_by(stride as usize)) {
            assert_eq!(image.size(), Size::new(96, 48));
            assert_pixels(image, |x, y| runner(tick, x / 3, y / 3));
            elapsed += delay;
            let (due, slack) = (
                (tick + stride - 7) as f64 * 1e3 / rate,
                if format == "gif" { 5.01 } else { 0.01 },
            );
            assert!(
                (elapsed - due).abs() < slack && *delay > 10.0,
                "{rate} {format}: {elapsed} for {due}"
            );
        }
    }
}

#[test]
fn a_gif_is_exact_whenever_256_colours_hold_a_frame() {
    fn paint(tick: u64, x: u32, y: u32) -> Color {
        match tick / 2 {
            0 | 1 => noise(x % 16 + 99 * tick as u32, y),
            2 => Color::rgb(8 * x as u8, 16 * y as u8, 0),
            // Its left half is as in the frame before, which could not be exact.
            _ => Color::rgb(8 * x.min(15) as u8, 16 * y as u8, 0),
        }
    }
    let project = Project::new();
    Scenario::new(Policy::letterbox((32, 16)), |_| Painter::of(paint))
        .film(0..8, 4, project.path("a.gif"))
        .unwrap();
    let frames = frames_of(&project.path("a.gif"));
    for (index, tolerance) in [0, 0, 48, 0].into_iter().enumerate() {
        assert_near(&frames[index].0, tolerance, |x, y| paint(2 * index as u64, x / 4, y / 4));
    }
}

#[test]
fn a_running_game_saves_its_last_seconds() {
    let project = Project::new();
    let mut settings = Settings::from(Policy::letterbox((32, 16)));
    let mut playback =
        Playback::new(settings.clone(), (200, 100), |_| Painter::of(runner)).unwrap();
    let saving = playback.play(&Script::new().press(0, Key::KeyS), 1).unwrap().game().saving.take();
    assert!(saving.unwrap().result().unwrap().unwrap_err().to_string().contains("film_seconds"));
    settings.film_seconds = 0.51;
    let mut playback = Playback::new(settings, (200, 100), |_| Painter::of(runner)).unwrap();
    playback.game().film = project.path("last.png");
    let saving = playback
        .play(&Script::new().press(100, Key::KeyS), 110)
        .unwrap()
        .game()
        .saving
        .take()
        .unwrap();
    drop(playback);
    assert_eq!((saving.result(), saving.progress()), (Some(Ok(())), 1.0));
    let frames = frames_of(&project.path("last.png"));
    assert_eq!(frames.len(), 31);
    for ((image, delay), tick) in frames.iter().zip(70..) {
        assert_pixels(image, |x, y| runner(tick, x / 2, y / 2));
        assert!((delay - 1e3 / 60.0).abs() < 0.01);
    }
}

#[test]
fn each_frame_of_the_commands_apng_is_that_frames_screenshot() {
    let project = Project::new();
    for flags in ["--scene world --res 700x400", "--scene shmup --res 640x360 --effect lcd"] {
        succeed(&mut project.command(&format!("{flags} --frames 30..33 -o a.png")));
        let frames = frames_of(&project.path("a.png"));
        assert_eq!(frames.len(), 3);
        for ((image, _), frame) in frames.iter().zip(30..) {
            assert_same(image, &screenshot(&format!("{flags} --frame {frame}")));
        }
    }
    let film = std::fs::read(project.path("a.png")).unwrap();
    for (arguments, code, word) in [
        ("--frames 5..5 -o a.png", 2, "0..120"),
        ("--frames 0..5", 2, "-o"),
        ("--frames 0..5 -o a.mp4", 2, ".gif"),
        ("--frames 0..5 --frame 1 -o a.png", 2, "not both"),
        ("--frame 1 -o a.gif", 2, ".png"),
        ("view a.png --frames 0..5 -o a.png", 2, "is read"),
        ("--frames 0..2000000 -o a.png", 1, "limit"),
    ] {
        assert_refused(&mut project.command(arguments), code, &[word]);
    }
    assert_eq!(
        (project.files(""), std::fs::read(project.path("a.png")).unwrap()),
        (vec!["a.png".into()], film)
    );
}
