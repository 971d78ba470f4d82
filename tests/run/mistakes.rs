//! A game that makes mistakes under `run`, in a real window.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;

use pixelstage::*;

use crate::desktop::Desktop;

const RED: Color = Color::hex(0xff0000);

static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Log;

impl log::Log for Log {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("pixelstage")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            LOGGED.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

#[derive(Default)]
struct Seen {
    mistakes: Vec<Mistake>,
    picture: Option<Image>,
}

struct Clumsy {
    freed: Sprite,
    /// It has the freed one's place on the page.
    heir: Sprite,
    freed_canvas: Offscreen,
    canvas: Offscreen,
    /// Filled while its sprite was still there.
    kept: DrawList,
    capture: Option<Capture>,
    seen: Rc<RefCell<Seen>>,
}

impl Game for Clumsy {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        context.settings.policy = match context.tick % 2 {
            0 => Policy::expand((8, 1)).with_scale(Scale::Stretch),
            _ => Policy::letterbox((32_768, 32_768)),
        };
        if context.tick == 20 {
            self.capture = Some(context.capture(Subject::Canvas));
        }
        if let Some(picture) = self.capture.as_ref().and_then(Capture::image) {
            self.seen.borrow_mut().picture = Some(picture?);
            return Err("the game's own error".into());
        }
        assert!(context.tick < 6000, "the capture never came");
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.sorted(|draw| {
            draw.depth(3).sprite(self.heir, (0, 0));
            draw.depth(2).sprite(self.freed, (1, 0));
            draw.depth(1).point((2, 0), RED);
        });
        draw.offscreen(self.freed_canvas, |draw| draw.clear(Color::WHITE));
        draw.offscreen(self.canvas, |draw| {
            draw.clear(RED);
            draw.sprite(self.canvas.sprite().flash(Color::WHITE), (0, 0));
        });
        draw.sprite(self.canvas.sprite(), (4, 0));
        draw.pixels(&[0; 3]);
        draw.append(&self.kept);
    }

    fn mistake(&mut self, mistake: &Mistake) {
        self.seen.borrow_mut().mistakes.push(mistake.clone());
    }
}

pub fn play() {
    log::set_logger(&Log).unwrap();
    log::set_max_level(log::LevelFilter::Error);
    let seen = Rc::<RefCell<Seen>>::default();
    let (mut settings, shared) = (Settings::new("clumsy", Policy::letterbox((8, 1))), seen.clone());
    settings.size = Some(Size::new(64, 8));
    let result = run(settings, move |context| {
        let (store, dot) = (&mut *context.store, |color| Image::from_fn((1, 1), move |_, _| color));
        let [freed, gone] =
            [store.add_image(&dot(Color::WHITE))?, store.add_image(&dot(Color::WHITE))?];
        let (mut kept, freed_canvas) =
            (DrawList::new(context.layout), store.add_offscreen((1, 1))?);
        kept.sprite(gone, (5, 0));
        kept.point((6, 0), RED);
        [freed, gone, freed_canvas.sprite()].into_iter().try_for_each(|it| store.free_image(it))?;
        let (heir, canvas) = (store.add_image(&dot(RED))?, store.add_offscreen((1, 1))?);
        Ok(Clumsy { freed, heir, freed_canvas, canvas, kept, capture: None, seen: shared })
    });
    assert_eq!(format!("{result:?}"), "Err(the game's own error)");

    let Seen { mistakes, picture } = seen.take();
    let sound = |x, _| if x % 2 == 0 { RED } else { Color::BLACK };
    assert_eq!(picture.unwrap().rgba(), Image::from_fn((8, 1), sound).rgba());
    let messages: Vec<_> = mistakes.iter().map(Mistake::to_string).collect();
    assert_eq!([&messages[..], &["the game's own error".into()]].concat(), *LOGGED.lock().unwrap());
    assert!(mistakes.iter().all(|mistake| mistake.location.file() == file!()), "{messages:#?}");
    let count = |words: &str| messages.iter().filter(|message| message.contains(words)).count();
    let counts = ["was freed", "into itself", "3 bytes", "stretch", "32768x32768"].map(count);
    assert_eq!((counts, messages.len()), ([3, 1, 1, 1, 1], 7), "{messages:#?}");
}

pub fn check() {
    let desktop = Desktop::start();
    assert!(desktop.show(&mut crate::again_as("clumsy")).status().unwrap().success());
}
