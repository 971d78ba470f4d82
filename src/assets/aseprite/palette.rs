//! The palette chunks of an Aseprite file, new and old.

use super::reader::Reader;
use crate::assets::fault::Fault;

/// Palette entries and their new colours.
pub(super) type Recolors = Vec<(u8, [u8; 4])>;

pub(super) fn read_palette(mut chunk: Reader<'_>, recolors: &mut Recolors) -> Result<(), Fault> {
    let (_count, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.take(8)?;
    for index in first..=last.min(255) {
        let (flags, color) = (chunk.word()?, chunk.array()?);
        recolors.push((index as u8, color));
        if flags & 1 != 0 {
            chunk.string()?;
        }
    }
    Ok(())
}

pub(super) fn read_old_palette(
    mut chunk: Reader<'_>,
    six_bit: bool,
    recolors: &mut Recolors,
) -> Result<(), Fault> {
    let mut index = 0u8;
    for _ in 0..chunk.word()? {
        index = index.wrapping_add(chunk.byte()?);
        // A count of 0 means 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|it| if six_bit { it << 2 | it >> 4 } else { it });
            recolors.push((index, [r, g, b, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}
