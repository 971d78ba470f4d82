//! The verdict as one line for people.

use std::fmt;

use super::{Crispness, Verdict};
use crate::layout::Insets;

impl fmt::Display for Crispness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([across, down], [x, y], layers) = (self.scale, self.offset, self.layers);
        let scale =
            if across == down { format!("{across}x") } else { format!("{across}x by {down}x") };
        let first = self.places.first().copied().unwrap_or_default();
        let mut place = format!("{} at {},{}", first.size(), first.x, first.y);
        if self.places.len() > 1 {
            place += &format!(" and {} more", self.places.len() - 1);
        }
        let Insets { left, top, right, bottom } = self.bars;
        match self.verdict {
            Verdict::Crisp => {
                write!(f, "crisp at {scale}, offset {x},{y}, bars {left},{top},{right},{bottom}")?;
                if layers > 1 { write!(f, ", on {layers} layers") } else { Ok(()) }
            }
            Verdict::Uneven => write!(
                f,
                "pixels are uneven, at about {scale}, with odd sizes in {place}: scale by a whole number"
            ),
            Verdict::Blurred => write!(
                f,
                "pixels are blurred, at about {scale}, in {place}: scale by a whole number with \
                 nearest-neighbour sampling"
            ),
            Verdict::OffGrid => {
                write!(
                    f,
                    "pixels are off the grid of {scale} in {place}: draw on whole canvas pixels"
                )?;
                if self.may_be_layers {
                    write!(f, ", or allow {layers} layers if this is smooth scrolling")?;
                }
                Ok(())
            }
            Verdict::Compressed => write!(
                f,
                "there is a grid of {scale}, offset {x},{y}, and lossy compression hides the rest: \
                 take the screenshot as a PNG"
            ),
            Verdict::NoGrid => f.write_str(
                "there is no pixel grid coarser than 1: take the screenshot at 2x or more",
            ),
            Verdict::Flat => f.write_str(
                "the picture is too flat to show a pixel grid: use a frame with more in it",
            ),
        }
    }
}
