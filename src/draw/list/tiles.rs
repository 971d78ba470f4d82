//! Drawing a tile map as one quad.

use super::draw_list::DrawList;
use super::instance::Affine;
use super::inverse::Inverse;
use crate::content::TileMap;
use crate::draw::WorldPoint;

impl DrawList {
    /// Draws `map` with its top left corner at `position`, in a draw call of its own.
    #[track_caller]
    pub fn tiles(&mut self, map: TileMap, position: impl Into<WorldPoint>) {
        self.note(map.handle);
        self.note(map.tileset);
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
        if self.read_from(map.tileset) {
            self.open.map = Some((map.handle, map.seconds));
            let features = &mut self.open.key.features;
            (features.affine, features.tiles) = (true, true);
            let (corner, size) = (cell.map(|cell| cell as u16), tile.map(|side| side as u16));
            let tint = map.tint.premultiplied().to_word() & self.state.tint_mask;
            self.push_with_extra(visible, Affine { corner, size, ..affine }, tint);
            self.split();
        }
    }
}
