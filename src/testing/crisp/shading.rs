//! Tells an artist's shading from a filter's blends. With a palette of one hue, every colour lies
//! between two others, and tiles or dithering supply a rhythm.

use super::lines::Along;
use super::runs::is_blend;
use crate::content::Image;

/// The side of the squares that are examined, in screen pixels.
const SIDE: usize = 16;
/// At most this many squares are examined along each axis.
const MOST_SQUARES: usize = 40;
/// A square with more colours than this was not drawn with a palette.
const MOST_COLORS: usize = 16;

/// Whether the parts of a picture with colours in between commonly have hard edges on
/// neighbouring lines too. A filter that enlarges softens at least one of any two lines.
pub fn is_drawn(image: &Image) -> bool {
    let pictures = [0, 1].map(|axis| Along::new(image, axis));
    let [width, height] = image.size().sides().map(|side| side as usize);
    let starts = |length: usize| {
        let room = length.saturating_sub(SIDE + 1);
        (2..room).step_by(SIDE.max(room / MOST_SQUARES))
    };
    let (mut shaded, mut hard) = (0, 0);
    for (x, y) in starts(height).flat_map(|y| starts(width).map(move |x| (x, y))) {
        let [across, down] = [Square::of(pictures[0], x, y), Square::of(pictures[1], y, x)];
        if across.has_blend || down.has_blend {
            shaded += 1;
            let is_hard = across.has_hard_pair() || down.has_hard_pair();
            hard += usize::from(is_hard && has_palette(pictures[0], x, y));
        }
    }
    2 * hard > shaded
}

/// Whether a square has few colours. Compression noise that is cut off at black makes hard edges too.
fn has_palette(picture: Along<'_>, x: usize, y: usize) -> bool {
    let mut colors: [_; SIDE * SIDE] =
        std::array::from_fn(|i| u32::from_ne_bytes(picture.pixel(x + i % SIDE, y + i / SIDE)));
    colors.sort_unstable();
    colors.chunk_by(u32::eq).count() <= MOST_COLORS
}

/// One square, seen along one axis.
struct Square {
    has_blend: bool,
    /// A bit for each line with a hard edge: one with no third colour within two pixels.
    hard_lines: u32,
}

impl Square {
    fn of(picture: Along<'_>, first_line: usize, first_row: usize) -> Self {
        let mut square = Self { has_blend: false, hard_lines: 0 };
        for (row, i) in
            (first_row..first_row + SIDE).flat_map(|row| (0..SIDE).map(move |i| (row, i)))
        {
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| picture.pixel(first_line + i + at - 2, row));
            // A filter's faintest blends round to one of their two colours.
            let is_step = (0..4).any(|channel| b[channel].abs_diff(c[channel]) > 8);
            let is_hard = is_step && (a == b || a == c) && (d == b || d == c);
            square.hard_lines |= u32::from(is_hard) << i;
            square.has_blend |= is_blend(a, b, c);
        }
        square
    }

    fn has_hard_pair(&self) -> bool {
        self.hard_lines & self.hard_lines >> 1 != 0
    }
}
