//! High-resolution art with a version for each of several scales.

use super::Sprite;
use crate::Error;
use crate::layout::{Layout, Size};

/// One picture at several scales, for the overlay. Whichever is drawn has the same size on the stage.
///
/// ```
/// # use pixelstage::*;
/// # fn draw(draw: &mut DrawList, small: Sprite, large: Sprite) -> Result<(), Error> {
/// let coin = Tiers::new((54, 54), [(2.0, small), (4.0, large)])?;
/// draw.overlay(|draw| draw.tiered(&coin, (100, 40)));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tiers {
    size: Size,
    /// By rising scale, and never empty. Each sprite is already scaled to `size`.
    versions: Vec<(f64, Sprite)>,
}

impl Tiers {
    /// A scale that was written with three decimals still counts as the multiplier it stands for.
    const ROUNDING: f64 = 0.0005;

    /// Art that is `size` on the stage, from each version and the scale that it was made for.
    pub fn new(
        size: impl Into<Size>,
        versions: impl IntoIterator<Item = (f64, Sprite)>,
    ) -> Result<Self, Error> {
        let size = size.into();
        Error::check_size("tiered sprite", size, Size::MAX_SIDE)?;
        let mut versions: Vec<_> = versions.into_iter().collect();
        if versions.is_empty() || !versions.iter().all(|(scale, _)| *scale > 0.0) {
            let remedy = "give at least one version, each with a scale above 0";
            return Err(Error::OutOfRange { what: "list of tiers", remedy });
        }
        versions.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, sprite) in &mut versions {
            Error::check_size("tier", sprite.size(), Size::MAX_SIDE)?;
            let [x, y] = [0, 1].map(|i| size.sides()[i] as f64 / f64::from(sprite.shown[i]));
            *sprite = sprite.scale(x, y).filtered();
        }
        Ok(Self { size, versions })
    }

    /// Its size on the stage.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The smallest version that is not below the layout's multiplier, or else the largest.
    pub fn pick(&self, layout: &Layout) -> Sprite {
        let [across, down] = layout.scale();
        let needed = across.max(down) - Self::ROUNDING;
        let below = self.versions.partition_point(|(scale, _)| *scale < needed);
        self.versions[below.min(self.versions.len() - 1)].1
    }
}
