//! What a layer shows under its cells: one of Tiled's images, or the backdrop of an LDtk level.

use crate::content::{Color, Sprite};
use crate::draw::{DrawList, WorldPoint, WorldRect};

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// The sprite, its corner, and whether it repeats across and down.
    pub image: Option<(Sprite, WorldPoint, [bool; 2])>,
    /// A rectangle that it is cut to, and the colour behind it there.
    pub frame: Option<(WorldRect, Color)>,
}

impl Picture {
    pub(super) fn draw(&self, draw: &mut DrawList, offset: WorldPoint, tint: Color) {
        let Some((WorldRect { x, y, width, height }, color)) = self.frame else {
            return self.draw_image(draw, offset, tint);
        };
        let rect = (x + offset.x, y + offset.y, width, height);
        draw.rect(rect, color.multiplied(tint));
        if self.image.is_some() {
            draw.clip(rect, |draw| self.draw_image(draw, offset, tint));
        }
    }

    fn draw_image(&self, draw: &mut DrawList, offset: WorldPoint, tint: Color) {
        let Some((image, corner, repeat)) = self.image else { return };
        if image.scale != [1.0; 2] {
            return draw.sprite(image.tint(tint), offset + corner);
        }
        let (seen, corner, size) =
            (draw.visible(), (offset + corner).snapped().to_array(), image.shown.map(f64::from));
        let [(x, width), (y, height)] = [0, 1].map(|i| {
            let copies = ((seen.corner().to_array()[i] - corner[i]) / size[i]).floor() - 1.0;
            match repeat[i] {
                true => (corner[i] + copies * size[i], seen.sides()[i] + 2.0 * size[i] + 2.0),
                false => (corner[i], size[i]),
            }
        });
        draw.repeat(image.tint(tint), (x, y, width, height));
    }
}
