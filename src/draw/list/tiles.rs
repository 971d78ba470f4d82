//! Drawing a tile map as one quad.

use super::DrawList;
use super::affine::Inverse;
use super::batch::Batch;
use super::instance::{Affine, Extra};
use crate::Error;
use crate::content::{Handle, Store, TileMap};
use crate::draw::WorldPoint;
use crate::layout::Region;

/// A drawn map whose animation frames are still to be looked up in the store.
pub(super) struct MapDraw {
    map: Handle,
    seconds: f64,
    first_extra: usize,
}

/// A map that is drawn at 1x.
pub(crate) struct UnscaledMap<'a> {
    /// In map pixels.
    pub shown: Region,
    /// Where that lies on the target.
    pub corner: [i64; 2],
    pub tint: u32,
    pub animation_frames: &'a [Extra],
}

impl DrawList {
    /// Draws `map` with its top left corner at `position`, in a draw call of its own.
    pub fn tiles(&mut self, map: TileMap, position: impl Into<WorldPoint>) {
        let transform = self.state.transform;
        let corner = transform.snap_to_grid(position.into().to_array());
        let (size, tile, cells) = (map.size().sides(), map.tile.sides(), map.cells.sides());
        let start = [0, 1].map(|i| if map.repeat[i] { f64::MIN } else { corner[i] });
        let end = [0, 1].map(|i| if map.repeat[i] { f64::MAX } else { corner[i] + size[i] as f64 });
        let visible = transform.bounds(start, end).intersect(self.state.clip);
        if visible.is_empty() {
            return;
        }
        // The shader counts from the first visible cell, which keeps its numbers small.
        let first = [0, 1].map(|i| transform.world_at(visible.start)[i] - corner[i]);
        let cell =
            [0, 1].map(|i| (first[i].div_euclid(tile[i] as f64) as i64).rem_euclid(cells[i]));
        let within = [0, 1].map(|i| first[i].rem_euclid(tile[i] as f64));
        let Some(affine) =
            Inverse::upright(within, transform.scale.map(f64::recip)).to_affine(visible)
        else {
            return;
        };
        self.split();
        self.note(map.handle);
        self.use_image(map.tileset);
        self.open.map = Some(map.handle);
        self.open.features.affine = true;
        let first_extra = self.extras.len();
        self.map_draws.push(MapDraw { map: map.handle, seconds: map.seconds, first_extra });
        let (corner, size) = (cell.map(|cell| cell as u16), tile.map(|side| side as u16));
        self.push_with_extra(visible, Affine { corner, size, ..affine }, map.tint);
        self.split();
    }

    /// What a finished batch shows, if that is one map at 1x.
    pub(crate) fn unscaled_map(&self, batch: &Batch) -> Option<UnscaledMap<'_>> {
        let ([quad], Some(_)) = (self.instances_of(batch), batch.map) else { return None };
        let affine: &Affine = &bytemuck::cast_slice(&self.extras[quad.source.index()..][..3])[0];
        let one = 1 << affine.fraction_bits;
        let [x, y] = [0, 1].map(|i| {
            i32::from(affine.corner[i]) * i32::from(affine.size[i]) + affine.start[i] / one
        });
        (affine.across == [one, 0] && affine.down == [0, one]).then(|| UnscaledMap {
            shown: Region::new(x, y, quad.size[0].into(), quad.size[1].into()),
            corner: quad.corner.map(i64::from),
            tint: quad.tint,
            animation_frames: &self.extras[affine.table[0] as usize..][..affine.table[1] as usize],
        })
    }

    pub(super) fn play_tile_animations(&mut self, store: &Store) -> Result<(), Error> {
        for MapDraw { map, seconds, first_extra } in self.map_draws.drain(..) {
            let animations = store.tile_animations(map)?;
            let table = [self.extras.len(), animations.len()].map(|it| it as u32);
            let affine: &mut [Affine] =
                bytemuck::cast_slice_mut(&mut self.extras[first_extra..][..3]);
            affine[0].table = table;
            let frames = animations.iter().map(|animation| animation.at(seconds));
            self.extras.extend(frames.map(|source| -> Extra { [source.0, 0, 0, 0] }));
        }
        for batch in &mut self.batches {
            if let Some(map) = batch.map {
                batch.features.animation = !store.tile_animations(map)?.is_empty();
            }
        }
        Ok(())
    }
}
