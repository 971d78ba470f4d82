//! The binary without a window.

use pixelstage::*;

use crate::common::*;

#[test]
fn the_test_card_matches_its_golden_images() {
    for (name, flags) in [
        ("letterbox", "--res 683x384 --bars 55a09e"),
        ("expand", "--res 401x251 --expand --frame 75"),
        ("bounded", "--res 860x360 --max 400x200 --frame 200"),
        ("cropped", "--res 200x200 --small crop --frame 250"),
    ] {
        golden()
            .assert(&format!("testcard/{name}"), &screenshot(&format!("--scene testcard {flags}")));
    }
}

#[test]
fn view_shows_a_png_over_the_background_and_between_the_bars() {
    let folder = tempfile::tempdir().unwrap();
    let art = |x, y| if x == y { Color::TRANSPARENT } else { noise(x, y) };
    Image::from_fn((5, 4), art).save(folder.path().join("art.png")).unwrap();
    succeed(
        binary(folder.path()).args(
            "--res 19×13 view art.png --bars 55a09e --background #102030 --screenshot out.png"
                .split(' '),
        ),
    );
    assert_pixels(&Image::load(folder.path().join("out.png")).unwrap(), |x, y| match (x, y) {
        (2..17, 0..12) if (x - 2) / 3 == y / 3 => Color::hex(0x102030),
        (2..17, 0..12) => noise((x - 2) / 3, y / 3),
        _ => Color::hex(0x55a09e),
    });
    assert_refused(
        binary(folder.path()).args(["view", "art.png", "--screenshot", "./art.png"]),
        2,
        &["art.png", "another"],
    );
}

#[test]
fn res_has_several_spellings_and_a_default() {
    let layout = |res| succeed(binary(".".as_ref()).args(["layout", "--json", "--res", res]));
    for (spelling, plain) in [
        ("1920X1080", "1920x1080"),
        ("1920×1080", "1080p"),
        ("720p", "1280x720"),
        ("1440P", "2560x1440"),
        ("4K", "3840x2160"),
    ] {
        assert_eq!(layout(spelling), layout(plain));
    }
    assert_eq!(screenshot("").size(), Size::new(1280, 720));
}

#[test]
fn a_wrong_call_is_one_line_and_status_two() {
    for (flags, words) in [
        ("--res 0x0", &["0x0", "from 1 to"][..]),
        ("--res 99999x99999", &["99999x99999", "32768"]),
        ("--res 4294967296x1", &["1920x1080"]),
        ("--res abc", &["abc", "1920x1080"]),
        ("--min 400x300 --max 320x200", &["400x300", "min <= design <= max"]),
        ("layout --max 400x200 --expand", &["--max", "--expand"]),
        ("layout --scale stretch --expand", &["stretch", "remove"]),
        ("layout --scale fit --min 300x170", &["fit", "remove min"]),
        ("layout --scale auto --max-scale 3", &["max scale"]),
        ("layout --scale half --aspect 4:3", &["aspect", "integer"]),
        ("--scale sharp", &["sharp", "integer, half"]),
        ("--bars red", &["red", "hexadecimal"]),
        ("--device nokia", &["nokia", "iphone-15"]),
        ("--res 720p layout --device ipad", &["--res", "--device"]),
        ("--res 100x100 --insets 60,0,60,0 --inside-insets", &["60,0,60,0", "smaller"]),
        ("--rez 720p", &["--rez", "--res"]),
        ("view", &["FILE"]),
    ] {
        assert_refused(binary(".".as_ref()).args(flags.split(' ')), 2, words);
    }
}

#[test]
fn any_other_failure_is_one_line_and_status_one() {
    let folder = tempfile::tempdir().unwrap();
    let png = Image::from_fn((9, 9), noise).to_png().unwrap();
    std::fs::write(folder.path().join("broken.png"), &png[..png.len() / 2]).unwrap();
    let call = |flags: &str| {
        let mut command = binary(folder.path());
        command.args(flags.split(' '));
        command
    };
    assert_refused(&mut call("view missing.png"), 1, &["missing.png", "check the path"]);
    assert_refused(&mut call("view broken.png"), 1, &["broken.png", "PNG"]);
    assert_refused(&mut call("--screenshot nowhere/out.png"), 1, &["nowhere/out.png", "folder"]);
    assert_refused(&mut call("--screenshot ."), 1, &["cannot write"]);
    assert_refused(
        call("--screenshot out.png").env("WGPU_BACKEND", "noop").env_remove("WGPU_ADAPTER_NAME"),
        1,
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
    assert_refused(call("--screenshot out.png").env("WGPU_ADAPTER_NAME", "abacus"), 1, &["abacus"]);
    #[cfg(target_os = "linux")]
    assert_refused(&mut call("--res 720p"), 1, &["cannot open a window", "DISPLAY"]);
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        1,
        "a failure left a file behind"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn gl_3_3_is_exact_or_refused_where_wgpu_would_bind_the_wrong_textures() {
    let folder = tempfile::tempdir().unwrap();
    let on_gl_3_3 = || {
        let mut command = binary(folder.path());
        command.args(["--effect", "dither", "--screenshot", "out.png"]).env("WGPU_BACKEND", "gl");
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
        command
    };
    assert_refused(&mut on_gl_3_3(), 1, &["OpenGL 3.3", "WGPU_BACKEND"]);
    succeed(on_gl_3_3().env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader"));
    assert_same(
        &Image::load(folder.path().join("out.png")).unwrap(),
        &screenshot("--effect dither"),
    );
}

#[test]
fn the_layout_table_shows_which_displays_a_design_size_suits() {
    let table = |flags: &str| succeed(binary(".".as_ref()).arg("layout").args(flags.split(' ')));
    let row = |table: &str, name: &str| {
        let line = table.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        row(&table("--canvas 1280x720"), "1080p"),
        "1080p 1920x1080 1.5x 1x 1280x720 55.6% +0.0% yes 54.4%"
    );
    let quarter_hd = table("--canvas 960x540");
    assert_eq!(
        row(&quarter_hd, "1440p"),
        "1440p 2560x1440 2.667x 2x 960x540 43.8% +0.0% yes 20.0%"
    );
    assert!(quarter_hd.contains("59.0% of players"), "{quarter_hd}");
    assert_eq!(
        row(&table("--max 400x200"), "ultrawide "),
        "ultrawide 3440x1440 8x 8x 400x180 7.0% +25.0% yes 2.9%"
    );
    let json: serde_json::Value = serde_json::from_str(&table("--expand --json")).unwrap();
    assert_eq!(json["full_even_percent"], 94.1);
}

#[test]
fn a_sheet_shows_the_file_and_guides_on_twelve_devices() {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn((32, 18), |_, _| RED).save(folder.path().join("red.png")).unwrap();
    assert!(
        succeed(binary(folder.path()).args(["sheet", "red.png"])).contains("pixelstage-sheet.png")
    );
    let sheet = Image::load(folder.path().join("pixelstage-sheet.png")).unwrap();
    // Counts the runs of red across the middle of each row of devices.
    let has_red = |x: u32, y: u32| (0..40).any(|down| sheet.pixel(x, y + down) == RED);
    let rows = (0..).map(|row| 24 + 54 + 170 + row * 438).take_while(|y| *y < sheet.size().height);
    let stages: usize = rows
        .map(|y| (1..sheet.size().width).filter(|x| has_red(*x, y) && !has_red(x - 1, y)).count())
        .sum();
    assert_eq!(stages, 12);
}
