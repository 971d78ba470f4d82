//! An options screen, which says in its title what it has seen.

use pixelstage::*;

use crate::again_as;
use crate::common::{RED, assert_pixels};
use crate::desktop::{Demo, Desktop, Wayland, eventually};

#[derive(Default)]
struct Options {
    name: String,
    row: (i32, i32),
    closes: u32,
}

impl Game for Options {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let (input, largest) = (context.input, context.window_sizes().last());
        for typed in input.typed() {
            match typed {
                Typed::Char(character) => self.name.push(*character),
                Typed::Key(Key::Backspace) => drop(self.name.pop()),
                Typed::Key(Key::F1) => context.settings.size = largest,
                Typed::Key(Key::F2) => context.settings.size = Some(Size::new(600, 400)),
                Typed::Key(Key::F3) => context.settings.fullscreen ^= true,
                Typed::Key(_) => {}
            }
        }
        self.row = (self.row.0 + input.wheel_steps().0, self.row.1 + input.wheel_steps().1);
        let (Self { name, row, closes }, Screen { size, dpi, .. }) =
            (self, context.layout.screen());
        context.settings.title =
            format!("pixelstage [{name}] {row:?} {size} {dpi:?} closes {closes}");
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.clear(RED);
    }

    fn close_requested(&mut self) -> bool {
        self.closes += 1;
        self.closes > 1
    }
}

pub fn play(vsync: bool) {
    let mut settings = Settings::new("pixelstage", Policy::letterbox((300, 200)));
    let image = Image::from_fn((16, 16), crate::common::noise);
    (settings.size, settings.vsync) = (Some(Size::new(300, 200)), vsync);
    (settings.icon, settings.cursor) =
        (Some(image.clone()), Some(Cursor { image, hotspot: (1, 2) }));
    settings.text_field = Some(StageRect::new(10, 10, 100, 12));
    run(settings, |_| Ok(Options::default())).unwrap();
}

fn start() -> Demo {
    // xdotool maps a key that the layout lacks only for a moment, which a busy game would miss.
    let desktop = Desktop::start();
    desktop.run("setxkbmap us -variant intl");
    Demo::start_with(desktop, |_| {
        let mut command = again_as("options");
        command.env("WINIT_X11_SCALE_FACTOR", "1.5");
        command
    })
}

#[track_caller]
fn wait_for_title(demo: &Demo, words: &str) {
    eventually(words, || demo.xdotool("getwindowname @").contains(words).then_some(()));
}

pub fn check_input() {
    let demo = start();
    wait_for_title(&demo, "[]");
    demo.press("Z o x BackSpace ctrl+c dead_diaeresis e Tab");
    wait_for_title(&demo, "[Zoë]");
    // The server repeats it until all three are gone.
    demo.xdotool("keydown BackSpace");
    wait_for_title(&demo, "[]");
    demo.xdotool(
        "keyup BackSpace mousemove --window @ 9 9 click 5 click 5 click 5 click 4 click 6",
    );
    // A real wheel is an axis. winit counts one that is buttons, as here, on both press and release.
    wait_for_title(&demo, "(-2, 4)");
}

pub fn check_window() {
    let mut demo = start();
    wait_for_title(&demo, "300x200 Some(144)");
    let icon =
        demo.desktop.run(&format!("xprop -id {} -notype -len 16 32c _NET_WM_ICON", demo.window));
    assert!(icon.contains("= 256, 256"), "{icon}");
    // The second size is set in fullscreen.
    for (keys, size) in [("F1", "1200x800"), ("F3", "1440x900"), ("F2 F3", "600x400")] {
        demo.press(keys);
        wait_for_title(&demo, size);
    }
    let is_drawn =
        |image: &Image| image.size() == Size::new(600, 400) && image.pixel(599, 399) == RED;
    assert_pixels(
        &eventually("the frame", || demo.desktop.pixels(&demo.window).filter(is_drawn)),
        |_, _| RED,
    );
    let close = format!("wmctrl -i -c {}", demo.window);
    demo.desktop.run(&close);
    wait_for_title(&demo, "closes 1");
    demo.desktop.run(&close);
    assert!(eventually("the end", || demo.process.0.try_wait().unwrap()).success());
}

pub fn check_wayland() {
    let wayland = Wayland::start();
    // On GL, wgpu has no way but vsync.
    let trace = wayland.trace(again_as("uncapped").env("WGPU_BACKEND", "vulkan"), 200);
    // The window's own frame is on other surfaces, and asks for no callbacks.
    assert!(trace.matches(".frame(new id").count() < 20, "{trace}");
}
