//! A sketchpad records its play in a window, and the recording is played on other screens.

use pixelstage::testing::{Playback, Script};
use pixelstage::*;

use crate::again_as;
use crate::common::{RED, assert_same};
use crate::desktop::{Demo, Desktop, eventually};

fn policy() -> Policy {
    Policy::letterbox((64, 36))
}

/// Marks the pixels that the mouse has been over, and keeps a digest of everything else.
#[derive(Default)]
struct Sketchpad {
    marks: Vec<StagePoint>,
    digest: u32,
    is_replay: bool,
}

impl Game for Sketchpad {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let input = context.input;
        let unmarked =
            input.pointers().iter().map(|it| it.stage).find(|it| !self.marks.contains(it));
        self.marks.extend(unmarked);
        let seen = input.typed().len() + input.pointer_events().len() + input.wheel().y as usize;
        self.digest = self.digest.wrapping_add(seen as u32 * context.tick as u32);
        context.settings.title =
            format!("pixelstage {} at {}", self.marks.len(), context.layout.screen().size);
        if input.pressed(Key::KeyS) && !self.is_replay {
            context.save_film("last.gif", 2);
        }
        assert!(!input.pressed(Key::KeyX), "the bug, with {}", self.digest);
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.clear(Color::hex(self.digest));
        self.marks.iter().for_each(|mark| draw.point(*mark, RED));
    }

    fn feed_input(&mut self, events: &mut Vec<InputEvent>) {
        events.extend((self.digest == 0).then_some(InputEvent::Char('f')));
    }
}

pub fn play() {
    let mut settings = Settings::new("pixelstage", policy());
    (settings.size, settings.film_seconds) = (Some(Size::new(330, 190)), 1.0);
    settings.record_input = Some("play.txt".into());
    run(settings, |_| Ok(Sketchpad::default())).unwrap();
}

fn replay(script: &Script, frame: u64, screen: (u32, u32)) -> Playback<Sketchpad> {
    let mut playback = Playback::new(policy(), screen, |_| {
        Ok(Sketchpad { is_replay: true, ..Default::default() })
    })
    .unwrap();
    playback.play(script, frame).unwrap();
    playback
}

pub fn check() {
    let start = |desktop| {
        Demo::start_with(desktop, |folder| {
            let mut command = again_as("sketchpad");
            command.current_dir(folder);
            command
        })
    };
    let mut demo = start(Desktop::start());
    let title = |demo: &Demo| demo.xdotool("getwindowname @");
    demo.xdotool("windowactivate --sync @ mousemove --window @ 52 61 mousedown 1 sleep 0.1");
    demo.xdotool("mousemove --window @ 133 87 mouseup 1 click 5 key a sleep 0.2");
    // The mouse stays still, and is then over another pixel.
    demo.xdotool("windowsize @ 450 260");
    eventually("the resize", || title(&demo).contains("450x260").then_some(()));
    demo.press("s");
    let film = demo.folder.path().join("last.gif");
    assert_eq!(eventually("the film", || Image::load(&film).ok()).size(), Size::new(128, 72));

    // The file is whole after every update, with no need for the game to end.
    let recording = demo.folder.path().join("play.txt");
    eventually("a replay to show what the window does", || {
        let script = Script::load(&recording).ok()?;
        let replayed = replay(&script, script.length(), (450, 260)).screenshot().unwrap();
        (demo.desktop.pixels(&demo.window)? == replayed).then_some(())
    });
    demo.xdotool("keydown x");
    let status = eventually("the crash", || demo.process.0.try_wait().unwrap());
    let (script, text) =
        (Script::load(&recording).unwrap(), std::fs::read_to_string(&recording).unwrap());
    assert!(
        !status.success() && text.contains(" rest mouse ") && text.ends_with(" end\n"),
        "{text}"
    );

    let mut at_1x = replay(&script, script.length() - 1, (64, 36));
    let picture = at_1x.screenshot().unwrap();
    assert!(at_1x.game().marks.len() >= 3);
    let large = replay(&script, script.length() - 1, (64 * 9, 36 * 9)).screenshot().unwrap();
    assert_same(&Image::from_fn((64, 36), |x, y| large.pixel(9 * x, 9 * y)), &picture);
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    let crash = std::panic::catch_unwind(|| drop(replay(&script, script.length(), (1280, 720))));
    std::panic::set_hook(hook);
    let message = crash.unwrap_err().downcast::<String>().unwrap();
    assert!(demo.log().lines().any(|line| line == *message), "{message} in {}", demo.log());

    std::fs::write(&recording, "notes").unwrap();
    let mut again = again_as("sketchpad");
    let output = demo.desktop.show(again.current_dir(demo.folder.path())).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("is not a recording"), "{output:?}");
    assert_eq!(std::fs::read_to_string(&recording).unwrap(), "notes");
}
