//! What errors say, and what they keep.

use std::error::Error as _;
use std::{fmt, io};

use pixelstage::testing::Playback;
use pixelstage::*;

use crate::common::*;

#[derive(Debug)]
struct NoSave(io::Error);

impl fmt::Display for NoSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the save is gone")
    }
}

impl std::error::Error for NoSave {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0)
    }
}

fn read_save() -> Result<(), NoSave> {
    Err(NoSave(io::Error::other("the disk is out")))
}

struct Saver;

impl Game for Saver {
    fn update(&mut self, _: &mut Context<'_>) -> Result<(), Error> {
        Ok(read_save()?)
    }

    fn draw(&mut self, _: &mut DrawList, _: f64) {}
}

#[test]
fn a_games_own_error_passes_through_with_its_type_and_source() {
    headless();
    let start = |make: fn(&mut Context<'_>) -> Result<Saver, Error>| {
        Playback::new(Policy::default(), (320, 180), make)
    };
    let from_update = start(|_| Ok(Saver)).unwrap().advance(1).unwrap_err();
    let from_constructor = start(|_| Ok(read_save().map(|()| Saver)?)).unwrap_err();
    for error in [from_update, from_constructor] {
        assert_eq!(error.to_string(), "the save is gone");
        assert_eq!(format!("{error:?}"), "the save is gone: the disk is out");
        assert!(error.source().unwrap().is::<NoSave>());
    }
    assert_eq!(Error::from("in words").to_string(), "in words");
    let boxed: Box<dyn std::error::Error + Send + Sync> = Error::NoFrames.into();
    assert_eq!(Error::from(boxed), Error::NoFrames);
}

#[test]
fn main_prints_the_message_and_not_the_variant() {
    let policy = Policy::expand((8, 8)).with_scale(Scale::Stretch);
    let error = Error::from(policy.check().unwrap_err());
    assert_eq!(error, Error::Layout(LayoutError::BoundsWithStretch));
    assert_eq!(format!("{error:?}"), LayoutError::BoundsWithStretch.to_string());
}

#[test]
fn a_files_error_keeps_its_name_and_its_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let missing = Image::load(path("gone.png")).unwrap_err();
    let source = missing.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::NotFound);

    Image::from_fn((16_385, 1), noise).save(path("wide.png")).unwrap();
    let map = r#"<map orientation="orthogonal" width="99999" height="1" tilewidth="4" tileheight="4">
        <layer width="99999" height="1"><data encoding="csv">0</data></layer></map>"#;
    std::fs::write(path("wide.tmx"), map).unwrap();
    let of_map = TiledMap::load(&mut Store::default(), path("wide.tmx")).unwrap_err();
    for (error, name) in
        [(Image::load(path("wide.png")).unwrap_err(), "wide.png"), (of_map, "wide.tmx")]
    {
        assert!(error.to_string().contains(name), "{error}");
        assert!(matches!(error.source().unwrap().downcast_ref(), Some(Error::TooLarge { .. })));
    }
}

#[test]
fn a_remedy_is_given_only_where_it_is_the_right_one() {
    let jpeg = Image::from_png(b"\xff\xd8\xff\xe0\0\x10JFIF\0").unwrap_err().to_string();
    assert_eq!(jpeg, "the data uses the JPEG format, which is not supported: save it as PNG");
    let png = Image::from_fn((2, 2), noise).to_png().unwrap();
    let other = Aseprite::from_bytes(&mut Store::default(), &png).unwrap_err().to_string();
    assert_eq!(other, "the data is not a valid Aseprite file: it does not start as one");
    #[cfg(target_os = "linux")]
    {
        let full = Image::from_fn((2, 2), noise).save("/dev/full").unwrap_err().to_string();
        assert!(full.ends_with("free some room"), "{full}");
    }
}

#[test]
fn a_shader_error_speaks_wgsl() {
    let message = |body: &str| {
        let wgsl = format!("fn effect(at: vec2<i32>) -> vec4<f32> {{\n{body}\n}}");
        Effect::new(&wgsl).unwrap_err().to_string()
    };
    for (body, wanted) in [
        ("return 1u;", "line 2: `effect` does not return the type that it declares"),
        ("return source(at).rgb + source(at);", "type vec3<f32>) and (a value of type vec4<f32>)"),
        ("if at.x { discard; } return source(at);", "condition is not a boolean scalar"),
        ("return vec4(select(1.0, 2.0, at.x));", "got i32"),
        ("let v = array(1, 2); return vec4(f32(v[5]));", "index 5 is out of bounds"),
        ("var x: f64; return source(at);", "not every backend has"),
    ] {
        let message = message(body);
        assert!(message.ends_with(wanted) && !message.contains(['[', '{']), "{message}");
    }
    for wgsl in
        ["", "fn effect() {}", "fn effect(at: vec2<f32>) -> vec4<f32> { return vec4(1.0); }"]
    {
        assert_eq!(
            Effect::new(wgsl).unwrap_err().to_string(),
            "the shader does not compile: it must define fn effect(at: vec2<i32>) -> vec4<f32>"
        );
    }
}
