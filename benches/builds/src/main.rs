//! A square that crosses the window, in whichever renderer's feature is on.

#[cfg(feature = "pixelstage-webgpu")]
fn main() -> Result<(), pixelstage::Error> {
    use pixelstage::*;

    struct Walk(Sprite, f64);

    impl Game for Walk {
        fn update(&mut self, _: &mut Context) -> Result<(), Error> {
            self.1 = (self.1 + 1.0) % 320.0;
            Ok(())
        }

        fn draw(&mut self, draw: &mut DrawList, _: f64) {
            draw.sprite(self.0, (self.1, 82));
        }
    }

    run(Policy::letterbox((320, 180)), |context| {
        Ok(Walk(context.store.add_image(&Image::from_fn((16, 16), |_, _| Color::WHITE))?, 0.0))
    })
}

#[cfg(feature = "macroquad")]
fn main() {
    use macroquad::prelude::*;

    macroquad::Window::new("minimal", async {
        let square = Texture2D::from_rgba8(16, 16, &[255; 1024]);
        for x in (0..320u16).cycle() {
            draw_texture(&square, x.into(), 82.0, WHITE);
            next_frame().await;
        }
    });
}

#[cfg(feature = "bevy")]
fn main() -> bevy::app::AppExit {
    use bevy::prelude::*;

    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn(Sprite::from_color(Color::WHITE, Vec2::splat(16.0)));
        })
        .add_systems(Update, |mut square: Single<&mut Transform, With<Sprite>>| {
            square.translation.x = (square.translation.x + 1.0) % 320.0;
        })
        .run()
}
