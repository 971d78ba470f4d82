//! Blends pictures with Aseprite's own arithmetic. `ah-asefile` offers that only for whole files,
//! so it is given one: a single RGBA frame with a layer for each picture.

use crate::assets::loading::Fault;
use crate::content::Image;
use crate::layout::Size;

/// A picture to blend over those before it.
pub(super) struct Ply {
    pub image: Image,
    pub corner: [i32; 2],
    pub mode: u16,
    /// The layer's and the cel's.
    pub opacities: [u8; 2],
}

pub(super) fn flatten(size: Size, plies: &[Ply]) -> Result<Image, Fault> {
    let mut file = words(&[0, 0, 0xa5e0, 1, size.width as u16, size.height as u16, 32, 1]);
    file.resize(128, 0);
    // The frame's length need only be large enough.
    file.extend(words(&[u16::MAX, u16::MAX, 0xf1fa, 2 * plies.len() as u16, 0, 0, 0, 0]));
    for (index, Ply { image, corner, mode, opacities }) in (0..).zip(plies) {
        add_chunk(&mut file, &[&words(&[0x2004, 1, 0, 0, 0, 0, *mode, opacities[0].into(), 0, 0])]);
        let [x, y] = corner.map(|at| at as u16);
        let [width, height] = image.size().sides().map(|side| side as u16);
        let cel = words(&[0x2005, index, x, y, opacities[1].into(), 0, 0, 0, 0, width, height]);
        add_chunk(&mut file, &[&cel, image.rgba()]);
    }
    let file = ah_asefile::AsepriteFile::read(&file[..]).map_err(Fault::invalid)?;
    Ok(Image::new(size, file.frame(0).image().into_raw())?)
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn add_chunk(file: &mut Vec<u8>, parts: &[&[u8]]) {
    file.extend((4 + parts.iter().map(|part| part.len() as u32).sum::<u32>()).to_le_bytes());
    parts.iter().for_each(|part| file.extend_from_slice(part));
}
