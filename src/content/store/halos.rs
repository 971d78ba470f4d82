//! Glyphs grown by one pixel, so that an outline is one quad and not eight copies. Each is made when
//! it is first drawn, beside its glyph on the same page, and lasts until that changes.

use etagere::AllocId;

use super::Store;
use super::texture::{CpuTexture, TextureKind};
use crate::layout::{Region, Size};

/// Each write to a page looks through its halos.
const MOST_ON_PAGE: usize = 4096;
/// Larger ones would take the room of the game's own images.
const LONGEST_SIDE: u32 = 64;

/// Where the eight copies of an outline lie, in the order that they are drawn.
pub(crate) const AROUND: [[i8; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

#[derive(Clone, Copy)]
pub(crate) struct Halo {
    pub corner: [i32; 2],
    /// Otherwise it has the colour of one of its glyph's texels, and is right only in black.
    pub is_one_color: bool,
    allocation: AllocId,
}

/// By their glyphs' corners and sizes.
pub(super) type Halos = foldhash::HashMap<[u16; 4], Option<Halo>>;

fn region_of([x, y, width, height]: [u16; 4]) -> Region {
    Region::new(x.into(), y.into(), width.into(), height.into())
}

impl Store {
    /// A glyph has none if it is translucent anywhere, or if its page has no room.
    #[inline]
    pub(crate) fn halo(&mut self, texture: u32, corner: [u16; 2], size: [u16; 2]) -> Option<Halo> {
        let glyph = [corner[0], corner[1], size[0], size[1]];
        let halos = &self.textures.get(texture as usize)?.halos;
        match halos.get(&glyph) {
            Some(known) => *known,
            None if halos.len() >= MOST_ON_PAGE => None,
            None => {
                let halo = self.add_halo(texture, region_of(glyph));
                self.textures[texture as usize].halos.insert(glyph, halo);
                halo
            }
        }
    }

    #[cold]
    fn add_halo(&mut self, texture: u32, glyph: Region) -> Option<Halo> {
        let page = &mut self.textures[texture as usize];
        let size = Size::new(glyph.width + 2, glyph.height + 2);
        let TextureKind::SharedPage(packer) = &mut page.kind else { return None };
        if glyph.size().longest_side() > LONGEST_SIDE {
            return None;
        }
        let (mut grown, mut color, mut is_one_color) = (vec![0; size.area() as usize], None, true);
        for (x, y) in (0..glyph.height).flat_map(|y| (0..glyph.width).map(move |x| (x, y))) {
            let at = (glyph.y as u32 + y) * page.size.width + glyph.x as u32 + x;
            match *page.words.get(at as usize)? {
                0 => continue,
                texel if texel >> 24 == 255 => is_one_color &= *color.get_or_insert(texel) == texel,
                _ => return None,
            }
            for [across, down] in AROUND.map(|offset| offset.map(|it| (it + 1) as u32)) {
                grown[((y + down) * size.width + x + across) as usize] = color?;
            }
        }
        let room = packer.allocate(size)?;
        let [x, y] = room.rectangle.min.into();
        self.write(texture, Region::new(x, y, size.width, size.height), |y, row| {
            row.copy_from_slice(&grown[y as usize * row.len()..][..row.len()]);
        });
        Some(Halo { corner: [x, y], is_one_color, allocation: room.id })
    }
}

impl CpuTexture {
    /// Frees those of the glyphs that reach into `region`.
    pub(super) fn forget_halos(&mut self, region: Region) {
        let TextureKind::SharedPage(packer) = &mut self.kind else { return };
        let stale =
            self.halos.extract_if(|glyph, _| !region_of(*glyph).intersect(region).is_empty());
        for halo in stale.filter_map(|(_, halo)| halo) {
            packer.release(halo.allocation);
        }
    }
}
