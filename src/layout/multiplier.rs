//! Picks the multiplier of each axis, as an exact fraction.

use super::{Policy, Scale, Small};

/// `screen` screen pixels show `canvas` canvas pixels. Both are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ratio {
    pub screen: i64,
    pub canvas: i64,
}

impl Ratio {
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(screen: i64, canvas: i64) -> Self {
        Self { screen, canvas }
    }

    pub fn to_f64(self) -> f64 {
        self.screen as f64 / self.canvas as f64
    }

    pub fn is_whole(self) -> bool {
        self.screen % self.canvas == 0
    }

    pub fn is_below(self, other: Self) -> bool {
        self.screen * other.canvas < other.screen * self.canvas
    }

    /// The largest ratio at which `canvas` fits in `room`.
    fn fitting(canvas: [i64; 2], room: [i64; 2]) -> Self {
        let [across, down] = [0, 1].map(|axis| Self::new(room[axis], canvas[axis]));
        if down.is_below(across) { down } else { across }
    }
}

pub(super) fn choose(policy: &Policy, room: [i64; 2]) -> [Ratio; 2] {
    let design = policy.design.sides();
    if let Some(aspect) = policy.aspect {
        return by_aspect(policy, room, aspect.sides());
    }
    let fit = Ratio::fitting(design, room);
    let both = match policy.scale {
        Scale::Stretch => return [0, 1].map(|axis| Ratio::new(room[axis], design[axis])),
        Scale::Fit => fit,
        Scale::Integer => nearest_step(policy, room, fit, 1),
        Scale::Half => nearest_step(policy, room, fit, 2),
        Scale::Auto => {
            let whole = nearest_step(policy, room, fit, 1);
            let wasteful = whole.is_below(Ratio::new(4 * fit.screen, 5 * fit.canvas));
            if wasteful { fit } else { whole }
        }
    };
    [both; 2]
}

fn max_scale(policy: &Policy) -> i64 {
    policy.max_scale.unwrap_or(u32::MAX).into()
}

/// The step of `1 / parts` nearest to `fit` at which min still fits. A tie goes to the smaller.
fn nearest_step(policy: &Policy, room: [i64; 2], fit: Ratio, parts: i64) -> Ratio {
    let largest = Ratio::fitting(policy.min.sides(), room);
    if largest.is_below(Ratio::ONE) {
        return match policy.small {
            Small::Shrink => largest,
            Small::Crop => Ratio::ONE,
        };
    }
    let most = (largest.screen * parts / largest.canvas).min(max_scale(policy) * parts);
    let nearest = (2 * fit.screen * parts + fit.canvas - 1) / (2 * fit.canvas);
    Ratio::new(nearest.clamp(parts, most), parts)
}

fn by_aspect(policy: &Policy, room: [i64; 2], aspect: [i64; 2]) -> [Ratio; 2] {
    let design = policy.design.sides();
    let largest = [0, 1].map(|axis| (room[axis] / design[axis]).min(max_scale(policy)));
    if largest.contains(&0) && policy.small == Small::Shrink {
        let unit = Ratio::fitting(aspect, room);
        return [0, 1]
            .map(|axis| Ratio::new(unit.screen * aspect[axis], unit.canvas * design[axis]));
    }
    let largest = largest.map(|multiplier| multiplier.max(1));
    let too_wide = largest[0] * design[0] * aspect[1] > largest[1] * design[1] * aspect[0];
    let (kept, free) = if too_wide { (1, 0) } else { (0, 1) };
    let below = largest[kept] * design[kept] * aspect[free] / (aspect[kept] * design[free]);
    let [low, high] = [below, below + 1].map(|multiplier| {
        let mut pair = largest;
        pair[free] = multiplier.clamp(1, largest[free]);
        pair
    });
    let error = |[x, y]: [i64; 2]| {
        ((x * design[0] * aspect[1]) as f64 / (y * design[1] * aspect[0]) as f64 - 1.0).abs()
    };
    let oblongness = |[x, y]: [i64; 2]| Ratio::new(x.max(y), x.min(y));
    let take_high = if (error(low) - error(high)).abs() <= 0.001 {
        oblongness(high).is_below(oblongness(low))
    } else {
        error(high) < error(low)
    };
    (if take_high { high } else { low }).map(|multiplier| Ratio::new(multiplier, 1))
}
