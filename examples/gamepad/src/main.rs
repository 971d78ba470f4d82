//! A square that the arrows, a d-pad or a stick move: `cargo run -p pixelstage-gamepad`. On Linux
//! gilrs needs libudev.

mod pad;

use gilrs::Gilrs;
use pad::PadKeys;
use pixelstage::{Color, Context, DrawList, Error, Game, InputEvent, Key, Policy, WorldPoint};

struct Square {
    gilrs: Gilrs,
    pad_keys: PadKeys,
    at: WorldPoint,
    is_lit: bool,
}

impl Game for Square {
    fn feed_input(&mut self, events: &mut Vec<InputEvent>) {
        // After each event, so that a press and its release within one update are both seen.
        while self.gilrs.next_event().is_some() {
            let pads = || self.gilrs.gamepads().map(|(_, pad)| pad);
            self.pad_keys.follow(
                |button| pads().any(|pad| pad.is_pressed(button)),
                |axis| pads().map(|pad| pad.value(axis)).sum(),
                events,
            );
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let held = |key| f64::from(context.input.held(key));
        self.at += (
            held(Key::ArrowRight) - held(Key::ArrowLeft),
            held(Key::ArrowDown) - held(Key::ArrowUp),
        );
        self.is_lit = context.input.held(Key::Space);
        if context.input.pressed(Key::Escape) {
            context.exit();
        }
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _: f64) {
        draw.text(&format!("{} gamepads", self.gilrs.gamepads().count()), (4, 4));
        draw.rect(
            (self.at.x, self.at.y, 12, 12),
            Color::hex(if self.is_lit { 0xffd24a } else { 0x4a90d2 }),
        );
    }
}

fn main() -> Result<(), Error> {
    let gilrs = Gilrs::new().map_err(|error| error.to_string())?;
    pixelstage::run(Policy::letterbox((320, 180)), |_| {
        Ok(Square { gilrs, pad_keys: PadKeys::default(), at: (154, 84).into(), is_lit: false })
    })
}
