//! Reading recorded input. `tests/run` records some in a window.

use pixelstage::testing::{Playback, Script};
use pixelstage::*;

use super::Project;
use crate::common::{assert_refused, assert_same, screenshot, succeed};

/// A file of the first version, which must mean the same for ever.
const VERSION_1: &str = include_str!("../../fixtures/input-version-1.txt");

/// Writes down all that it is given, and feeds itself a character before each update.
#[derive(Default)]
struct Witness(Vec<String>);

impl Game for Witness {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let (input, mut seen) = (context.input, Vec::new());
        seen.extend(input.typed().iter().map(|it| format!("{it:?}")));
        seen.extend(
            [Key::KeyA, Key::ShiftLeft]
                .iter()
                .filter(|it| input.released(**it))
                .map(|it| format!("up {it:?}")),
        );
        seen.extend((context.tick == 2).then(|| format!("{:?}", input.preedit())));
        seen.extend(
            (input.wheel().y != 0.0)
                .then(|| format!("wheel {} {}", input.wheel().x, input.wheel().y)),
        );
        seen.extend(input.pointer_events().iter().map(|it| format!("{:?}", it.phase)));
        seen.extend(
            input.pointers().iter().map(|it| format!("{:?} {},{}", it.id, it.stage.x, it.stage.y)),
        );
        self.0.push(seen.join(", "));
        Ok(())
    }

    fn draw(&mut self, _: &mut DrawList, _: f64) {}

    fn feed_input(&mut self, events: &mut Vec<InputEvent>) {
        events.push(InputEvent::Char('f'));
    }

    fn close_requested(&mut self) -> bool {
        self.0.push("close".into());
        false
    }
}

fn witnessed(text: &str, screen: Screen) -> Vec<String> {
    let script = Script::from_bytes(text.as_bytes()).unwrap();
    let mut playback =
        Playback::new(Policy::expand((320, 180)), screen, |_| Ok(Witness::default())).unwrap();
    std::mem::take(&mut playback.play(&script, script.length() + 1).unwrap().game().0)
}

#[test]
fn version_1_gives_the_same_input_on_every_screen_however_it_was_saved() {
    let expected = [
        "Key(ShiftLeft), Key(KeyA), Char('A')",
        "Key(KeyA), Char(' ')",
        "up KeyA, (\"か😀\", Some(3))",
        "wheel -0.5 2, Hover, Mouse 160,90",
        "Press(Primary), Mouse -1,179",
        "Release(Primary), Mouse 0,0",
        "Press(Secondary), Press(Middle), Mouse 7,7",
        "Release(Secondary), Release(Middle), Mouse 7,7",
        "Mouse 15,3",
        "Press(Primary), Touch(3) 319,0",
        "Cancel",
        "close",
        "up ShiftLeft",
        "",
        "",
        "Char('f')",
    ];
    for screen in Device::ALL.iter().map(|it| it.screen).chain([(111, 77).into()]) {
        assert_eq!(witnessed(VERSION_1, screen), expected, "{screen:?}");
    }
    let clean = VERSION_1.replace("\r\n", "\n");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', " \t\r\r"),
        clean.trim_end().into(),
    ] {
        assert_eq!(witnessed(&text, (320, 180).into()), expected);
    }
    assert_eq!(Script::from_bytes(clean.replace("14 end", "").as_bytes()).unwrap().length(), 12);
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_its_line() {
    for (text, words) in [
        ("", "does not start with `pixelstage input 1`"),
        ("pixelstage input 2\n0 jump", "version 2 of the format"),
        ("pixelstage input 1\n\n3 down Nothing", "on line 3, `3 down Nothing`"),
        ("pixelstage input 1\ndown KeyA", "frame's number"),
        ("pixelstage input 1\n1 move mouse NaN 2", "line 2"),
        ("pixelstage input 1\n1 char U+D800", "line 2"),
        ("pixelstage input 1\n1", "line 2"),
    ] {
        let message = Script::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_test_never_records_over_the_file_that_it_plays() {
    let project = Project::new();
    std::fs::write(project.path("bug.txt"), VERSION_1).unwrap();
    let mut settings = Settings::from(Policy::default());
    settings.record_input = Some(project.path("bug.txt"));
    Playback::new(settings, (320, 180), |_| Ok(Witness::default())).unwrap().advance(2).unwrap();
    assert_eq!(std::fs::read_to_string(project.path("bug.txt")).unwrap(), VERSION_1);
}

#[test]
fn the_command_line_replays_to_the_recordings_end() {
    let (project, flags) = (Project::new(), "--scene testcard --res 700x400");
    std::fs::write(
        project.path("play"),
        "pixelstage input 1\n2 down KeyG\n3 down F9\n3 down F12\n9 end",
    )
    .unwrap();
    succeed(&mut project.command(&format!("{flags} --replay play -o a.png")));
    assert_same(
        &Image::load(project.path("a.png")).unwrap(),
        &screenshot(&format!("{flags} --guides --frame 9")),
    );
    assert_refused(&mut project.command("--replay play -o play"), 2, &["is read"]);
    assert_refused(&mut project.command("--record play -o a.png"), 2, &["window"]);
    assert_eq!(project.files(""), ["a.png", "play"]);
}
