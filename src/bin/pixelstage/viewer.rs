//! The `view` command's scene: a file as the stage.

use std::path::Path;

use pixelstage::{Color, DrawList, Game, Image, Policy, Sprite};

use crate::arguments::Options;
use crate::scenes::{Scene, Source};

pub fn open(file: &Path, options: &Options) -> anyhow::Result<Source> {
    let (image, background) = (Image::load(file)?, options.background);
    Ok(Source {
        policy: Policy::letterbox(image.size()),
        file: Some(file.into()),
        make: Box::new(move |context| {
            Ok(Box::new(Viewer { picture: context.store.add_image(&image)?, background }))
        }),
    })
}

struct Viewer {
    picture: Sprite,
    background: Color,
}

impl Game for Viewer {
    fn draw(&mut self, draw: &mut DrawList, _between: f64) {
        draw.clear(self.background);
        draw.sprite(self.picture, (0, 0));
    }
}

impl Scene for Viewer {}
