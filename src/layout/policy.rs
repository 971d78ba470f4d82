//! What a game asks for, and the combinations that are refused.

use super::call_site::CallSite;
use super::{Anchor, Insets, Size, StagePoint};

/// How the multiplier is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scale {
    /// 1, 2, 3…: every canvas pixel is the same size.
    #[default]
    Integer,
    /// 1, 1.5, 2…
    Half,
    /// `Integer`, unless that is below 80% of `Fit`; then `Fit`.
    Auto,
    /// The largest multiplier at which the stage fits.
    Fit,
    /// The stage fills the screen, with a multiplier for each axis.
    Stretch,
}

/// What happens on a screen too small for the smallest canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Small {
    /// Scale down by area average, so that nothing is hidden.
    #[default]
    Shrink,
    /// Stay at 1x and cut the canvas off at the screen's edges. See [`Policy::pan_to`].
    Crop,
}

/// Why there is no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LayoutError {
    #[error("the {what} {size} is out of range: use sides from 1 to {}", Size::MAX_SIDE)]
    OutOfRange { what: &'static str, size: Size },
    #[error("the insets {},{},{},{} leave nothing of the screen {screen}: use smaller insets", insets.left, insets.top, insets.right, insets.bottom)]
    InsetsCoverScreen { screen: Size, insets: Insets },
    #[error("min {min} is larger than the design size {design}: keep min <= design <= max")]
    MinAboveDesign { min: Size, design: Size },
    #[error("max {max} is smaller than the design size {design}: keep min <= design <= max")]
    MaxBelowDesign { max: Size, design: Size },
    #[error("stretch always shows exactly the stage: remove min, max and expand")]
    BoundsWithStretch,
    #[error("an aspect fixes the shape of the whole picture: remove min, max and expand")]
    BoundsWithAspect,
    #[error("a resolution divides up exactly the stage: remove min, max and expand")]
    BoundsWithResolution,
    #[error("fit always shows the whole stage, so a min has no effect: remove min")]
    MinWithFit,
    #[error("a max scale limits whole or half steps only: remove it, or use integer or half")]
    MaxScaleWithoutSteps,
    #[error("a max scale of 0 leaves no picture: use 1 or more")]
    ZeroMaxScale,
    #[error("an aspect picks a whole multiplier for each axis: use the integer scale")]
    AspectWithoutInteger,
}

/// What a game asks for: how the multiplier is picked, and the bounds within which the canvas
/// follows the screen. Start from a named constructor and adjust it.
///
/// ```
/// use pixelstage::{Layout, Policy};
///
/// let policy = Policy::letterbox((320, 180)).with_max((400, 200));
/// let layout = Layout::new(policy, (3440, 1440))?;
/// assert_eq!(layout.scale(), [8.0, 8.0]);
/// assert_eq!(layout.canvas(), (400, 180).into());
/// # Ok::<(), pixelstage::LayoutError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Policy {
    pub(super) design: Size,
    pub(super) min: Size,
    pub(super) max: Option<Size>,
    pub(super) scale: Scale,
    pub(super) max_scale: Option<u32>,
    pub(super) small: Small,
    pub(super) aspect: Option<Size>,
    pub(super) resolution: Option<Size>,
    pub(super) anchor: Anchor,
    pub(super) inside_insets: bool,
    pub(super) pan: Option<StagePoint>,
    pub(crate) built_at: CallSite,
}

impl Policy {
    /// Exactly the stage at a whole multiplier, with bars around it.
    #[track_caller]
    pub fn letterbox(design: impl Into<Size>) -> Self {
        let design = design.into();
        Self {
            design,
            min: design,
            max: Some(design),
            scale: Scale::Integer,
            max_scale: None,
            small: Small::Shrink,
            aspect: None,
            resolution: None,
            anchor: Anchor::Center,
            inside_insets: false,
            pan: None,
            built_at: CallSite::here(),
        }
    }

    /// A whole multiplier, and more of the world in place of bars.
    #[track_caller]
    pub fn expand(design: impl Into<Size>) -> Self {
        Self { max: None, ..Self::letterbox(design) }
    }

    /// A whole multiplier, with a canvas between `min` and `max`. Bars appear only past `max`.
    #[track_caller]
    pub fn bounded(design: impl Into<Size>, min: impl Into<Size>, max: impl Into<Size>) -> Self {
        Self::letterbox(design).with_min(min).with_max(max)
    }

    /// Exactly the stage, as large as fits, with centred bars.
    #[track_caller]
    pub fn fit(design: impl Into<Size>) -> Self {
        Self::letterbox(design).with_scale(Scale::Fit)
    }

    /// The whole stage as large as fits, with art in the margins up to `max`.
    #[track_caller]
    pub fn fill(design: impl Into<Size>, max: impl Into<Size>, anchor: Anchor) -> Self {
        Self::fit(design).with_max(max).with_anchor(anchor)
    }

    /// For a static board with art tiers: half steps up to 5x, and no bars.
    #[track_caller]
    pub fn board(design: impl Into<Size>) -> Self {
        Self::expand(design).with_scale(Scale::Half).with_max_scale(5)
    }

    /// The board is the screen: whole steps up to `max_scale`, then the canvas grows.
    #[track_caller]
    pub fn reflow(design: impl Into<Size>, max_scale: u32) -> Self {
        Self::expand(design).with_max_scale(max_scale)
    }

    /// Lets the canvas be as small as `min`, where that allows a nearer multiplier.
    #[track_caller]
    pub fn with_min(self, min: impl Into<Size>) -> Self {
        Self { min: min.into(), ..self.touched() }
    }

    /// Lets the canvas grow up to `max`.
    #[track_caller]
    pub fn with_max(self, max: impl Into<Size>) -> Self {
        Self { max: Some(max.into()), ..self.touched() }
    }

    /// Sets how the multiplier is chosen.
    #[track_caller]
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self.touched() }
    }

    /// Stops whole or half steps at `max_scale`.
    #[track_caller]
    pub fn with_max_scale(self, max_scale: u32) -> Self {
        Self { max_scale: Some(max_scale), ..self.touched() }
    }

    /// Sets what happens on a screen too small for the smallest canvas.
    #[track_caller]
    pub fn with_small(self, small: Small) -> Self {
        Self { small, ..self.touched() }
    }

    /// Shapes the whole picture as near to `across`:`down` as whole multipliers allow.
    #[track_caller]
    pub fn with_aspect(self, across: u32, down: u32) -> Self {
        Self { aspect: Some(Size::new(across, down)), ..self.touched() }
    }

    /// Keeps the viewport that the design size gets, and divides it into `resolution` pixels, as a
    /// console's video modes do. The canvas and the stage then have that size.
    #[track_caller]
    pub fn with_resolution(self, resolution: impl Into<Size>) -> Self {
        Self { resolution: Some(resolution.into()), ..self.touched() }
    }

    /// Sets where the stage sits in a larger canvas. `Top` puts all extra height at the bottom.
    #[track_caller]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self.touched() }
    }

    /// Lays out the screen less its insets, so that no notch covers the picture.
    #[track_caller]
    pub fn inside_insets(self) -> Self {
        Self { inside_insets: true, ..self.touched() }
    }

    /// Under [`Small::Crop`], keeps `point` as near the screen's centre as the canvas allows.
    /// It counts in pixels of the design size, whatever the resolution.
    #[track_caller]
    pub fn pan_to(self, point: StagePoint) -> Self {
        Self { pan: Some(point), ..self.touched() }
    }

    #[track_caller]
    fn touched(self) -> Self {
        Self { built_at: CallSite::here(), ..self }
    }

    /// The size of the stage, unless it has a [resolution](Self::with_resolution).
    pub fn design(&self) -> Size {
        self.design
    }

    /// The smallest canvas.
    pub fn min(&self) -> Size {
        self.min
    }

    /// The largest canvas, if there is a bound.
    pub fn max(&self) -> Option<Size> {
        self.max
    }

    /// Where the stage sits in a larger canvas.
    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// Says why the policy is refused, if it is. Every layout checks this too.
    pub fn check(&self) -> Result<(), LayoutError> {
        let Self { design, min, scale, .. } = *self;
        check_range("design size", design)?;
        check_range("min", min)?;
        self.aspect.map_or(Ok(()), |aspect| check_range("aspect", aspect))?;
        self.resolution.map_or(Ok(()), |size| check_range("resolution", size))?;
        let bounded = min != design || self.max != Some(design);
        let stepped = matches!(scale, Scale::Integer | Scale::Half);
        let max = self.max.unwrap_or(design);
        let refusals = [
            (!min.fits_in(design), LayoutError::MinAboveDesign { min, design }),
            (!design.fits_in(max), LayoutError::MaxBelowDesign { max, design }),
            (bounded && scale == Scale::Stretch, LayoutError::BoundsWithStretch),
            (bounded && self.aspect.is_some(), LayoutError::BoundsWithAspect),
            (bounded && self.resolution.is_some(), LayoutError::BoundsWithResolution),
            (min != design && scale == Scale::Fit, LayoutError::MinWithFit),
            (self.max_scale.is_some() && !stepped, LayoutError::MaxScaleWithoutSteps),
            (self.max_scale == Some(0), LayoutError::ZeroMaxScale),
            (self.aspect.is_some() && scale != Scale::Integer, LayoutError::AspectWithoutInteger),
        ];
        refusals.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, why)| Err(why))
    }
}

impl Default for Policy {
    /// A letterboxed 320x180.
    #[track_caller]
    fn default() -> Self {
        Self::letterbox((320, 180))
    }
}

pub(super) fn check_range(what: &'static str, size: Size) -> Result<(), LayoutError> {
    if size.is_empty() || size.longest_side() > Size::MAX_SIDE {
        return Err(LayoutError::OutOfRange { what, size });
    }
    Ok(())
}
