//! A moving sprite in a window.

use pixelstage::{Color, Context, DrawList, Error, Game, Image, Policy, Sprite};

struct Walk {
    critter: Sprite,
    x: f64,
}

impl Game for Walk {
    fn update(&mut self, _: &mut Context) -> Result<(), Error> {
        self.x = (self.x + 1.0) % 336.0;
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        draw.clear(Color::hex(0x1d2b53));
        draw.sprite(self.critter, (self.x + between - 16.0, 82));
    }
}

fn main() -> Result<(), Error> {
    let image = Image::from_png(include_bytes!("../assets/critter.png"))?;
    pixelstage::run(Policy::letterbox((320, 180)), move |context| {
        Ok(Walk { critter: context.store.add_image(&image)?, x: 0.0 })
    })
}
