//! The images of a map, its tilesets cut from them, and where Tiled puts a tile.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiled::{FillMode, Tileset};

use super::convert;
use crate::assets::loading::{Budget, Fault, Loading};
use crate::content::{Animation, Color, Image, Orientation, Sheet, Sprite};
use crate::draw::{WorldPoint, WorldRect};
use crate::layout::Size;
use crate::level::layer::Stamp;

/// Seconds enough to stand for ever.
const FOR_EVER: f64 = 1e9;

pub(super) struct Art<'a, 'b> {
    pub loading: &'a mut Loading<'b>,
    /// Whether the layer in hand has a tint.
    pub tinted: bool,
    /// By path, transparent colour and `tinted`.
    images: HashMap<(PathBuf, Option<Color>, bool), Sprite>,
    frames: Budget,
}

impl<'a, 'b> Art<'a, 'b> {
    pub fn new(loading: &'a mut Loading<'b>) -> Self {
        let frames = Budget::new("frames of tiles and tile objects", 1 << 22);
        Self { loading, tinted: false, images: HashMap::new(), frames }
    }

    pub fn image(&mut self, image: &tiled::Image, wanted_by: &Path) -> Result<Sprite, Fault> {
        let key =
            |tinted| (image.source.clone(), image.transparent_colour.map(convert::color), tinted);
        if let Some(sprite) = self.images.get(&key(self.tinted)) {
            return Ok(*sprite);
        }
        let pixels = self.pixels(image, wanted_by)?;
        let sprite = self.loading.add_image(&pixels)?;
        self.images.insert(key(self.tinted), sprite);
        if !is_translucent(&pixels) {
            self.images.insert(key(!self.tinted), sprite);
        }
        Ok(sprite)
    }

    fn pixels(&mut self, image: &tiled::Image, wanted_by: &Path) -> Result<Image, Fault> {
        let file = self.loading.read_png(&image.source, wanted_by)?;
        let clear = image.transparent_colour.map(convert::color);
        let whiten = self.tinted && is_translucent(&file);
        if clear.is_none() && !whiten {
            return Ok(file);
        }
        Ok(Image::from_fn(file.size(), |x, y| match file.pixel(x, y) {
            color if Some(color) == clear => Color::TRANSPARENT,
            color if whiten => over_white(color),
            color => color,
        }))
    }

    /// A sheet of these tiles of a collection, which all have the size `cell`.
    pub fn pack(&mut self, set: &Tileset, ids: &[u32], cell: Size) -> Result<Sheet, Fault> {
        // Tiles may be parts of one image, which is then decoded once.
        let (mut tiles, mut last) = (Vec::new(), None::<(tiled::Image, Image)>);
        for tile in ids.iter().filter_map(|id| set.get_tile(*id)) {
            if let (Some(image), Some(part)) = (&tile.image, tile.image_rect) {
                let (_, whole) = match &mut last {
                    Some(known) if known.0 == *image => known,
                    _ => last.insert((image.clone(), self.pixels(image, &set.source)?)),
                };
                let (left, top) = (part.x as u32, part.y as u32);
                tiles.push(Image::from_fn(cell, |x, y| whole.pixel(left + x, top + y)));
            }
        }
        let side = tiles.len().isqrt() as u32 + 1;
        let sheet = Image::from_fn((side * cell.width, side * cell.height), |x, y| {
            let tile = tiles.get((y / cell.height * side + x / cell.width) as usize);
            tile.map_or(Color::TRANSPARENT, |tile| tile.pixel(x % cell.width, y % cell.height))
        });
        Ok(Sheet::new(self.loading.add_image(&sheet)?, cell)?)
    }

    /// There is none for a collection of images.
    pub fn sheet(&mut self, set: &Tileset) -> Result<Option<Sheet>, Fault> {
        let Some(image) = &set.image else { return Ok(None) };
        let (whole, tile) = (self.image(image, &set.source)?, (set.tile_width, set.tile_height));
        let sheet = Sheet::with_gaps(whole, tile, set.margin, set.spacing);
        let too_small = |_| format!("the image of the tileset {:?} holds no whole tile", set.name);
        sheet.map(Some).map_err(too_small).map_err(Fault::invalid)
    }

    pub fn tile(&mut self, set: &Tileset, id: u32) -> Result<Sprite, Fault> {
        let missing = || Fault::invalid(format!("the tileset {:?} has no tile {id}", set.name));
        if let Some(sheet) = self.sheet(set)? {
            return sheet.cell(id).map_err(|_| missing());
        }
        let tile = set.get_tile(id).ok_or_else(missing)?;
        let whole = self.image(tile.image.as_ref().ok_or_else(missing)?, &set.source)?;
        let part = tile.image_rect.unwrap_or_default();
        let sprite =
            whole.region(part.x as u32, part.y as u32, part.width as u32, part.height as u32);
        if sprite.size().is_empty() { Err(missing()) } else { Ok(sprite) }
    }

    /// The tiles that tile `id` shows in turn, and their seconds.
    pub fn frames(&mut self, set: &Tileset, id: u32) -> Result<Vec<(u32, f64)>, Fault> {
        let mut frames = Vec::new();
        if let Some(tile) = set.get_tile(id) {
            for frame in tile.animation.iter().flatten() {
                // Tiled stops on a frame that has no duration.
                let stops = frame.duration == 0;
                frames.push((
                    frame.tile_id,
                    if stops { FOR_EVER } else { f64::from(frame.duration) / 1e3 },
                ));
                if stops {
                    break;
                }
            }
        }
        if frames.is_empty() {
            frames.push((id, FOR_EVER));
        }
        self.frames.spend(frames.len() as u64)?;
        Ok(frames)
    }

    /// A tile stretched over `place`, flipped, and then turned by `degrees` about 0,0.
    pub fn stamp(
        &mut self,
        (set, id): (&Tileset, u32),
        place: WorldRect,
        orientation: Orientation,
        degrees: f64,
    ) -> Result<Stamp, Fault> {
        let mut frames = Vec::new();
        for (id, seconds) in self.frames(set, id)? {
            let (sprite, corner) = stretch(self.tile(set, id)?, set, place, orientation);
            frames.push((turn(sprite, corner, degrees), seconds));
        }
        Ok(Animation::new(frames)?)
    }
}

fn is_translucent(image: &Image) -> bool {
    image.pixels().iter().any(|pixel| (1..255).contains(&pixel[3]))
}

/// Tiled tints a translucent pixel as if it lay on white, and then gives it its alpha back.
fn over_white(color: Color) -> Color {
    let Color { r, g, b, a } = color.premultiplied();
    Color::rgba(r + (255 - a), g + (255 - a), b + (255 - a), a)
}

pub(super) fn sides(size: Size) -> [f64; 2] {
    [size.width.into(), size.height.into()]
}

/// The sprite and its top left corner. A tile on its side keeps the bottom left corner of `place`.
fn stretch(
    tile: Sprite,
    set: &Tileset,
    place: WorldRect,
    orientation: Orientation,
) -> (Sprite, WorldPoint) {
    let (own, offset) = (sides(tile.size()), [set.offset_x, set.offset_y].map(f64::from));
    let mut scale = [0, 1].map(|i| place.sides()[i] / own[i]);
    if set.fill_mode == FillMode::PreserveAspectFit {
        scale = [scale[0].min(scale[1]); 2];
    }
    let [width, height] = orientation.swap(place.sides());
    let centre = place.corner() + (width / 2.0, place.height - height / 2.0);
    let shown = WorldPoint::from(orientation.swap([0, 1].map(|i| own[i] * scale[i])));
    let [across, down] = orientation.swap(scale);
    let corner = centre + [0, 1].map(|i| offset[i] * scale[i]) - shown * 0.5;
    (tile.orient(orientation).scale(across, down), corner)
}

/// The pivot goes on the texel corner nearest to 0,0, so that snapping moves the picture least.
fn turn(mut sprite: Sprite, corner: WorldPoint, degrees: f64) -> (Sprite, WorldPoint) {
    if degrees == 0.0 {
        return (sprite, corner);
    }
    let texels = [0, 1].map(|i| (-corner.to_array()[i] / sprite.scale[i]).round().clamp(-1e6, 1e6));
    let WorldPoint { x, y } = corner + [0, 1].map(|i| texels[i] * sprite.scale[i]);
    let (sin, cos) = degrees.to_radians().sin_cos();
    sprite.pivot = texels.map(|texels| 2 * texels as i32);
    (sprite.rotate(degrees.to_radians()), WorldPoint::new(x * cos - y * sin, x * sin + y * cos))
}
