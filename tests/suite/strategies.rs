//! Seeded random inputs. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer or another run.

use pixelstage::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    let asked = Config::default();
    Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { asked.cases } else { cases },
        rng_seed: if asked.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            asked.rng_seed
        },
        failure_persistence: None,
        max_shrink_iters: 400,
        ..asked
    }
}

pub fn anchors() -> impl Strategy<Value = Anchor> {
    use Anchor::*;
    prop::sample::select(
        &[TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight][..],
    )
}

/// Every kind of policy, with design sides up to `side`.
pub fn policies(side: u32) -> impl Strategy<Value = Policy> {
    let sizes = (1..=side, 1..=side, 50..=100u32, 100..200u32);
    (sizes, 0..12, anchors(), 1..6u32, any::<[bool; 2]>()).prop_map(
        |((w, h, less, more), kind, anchor, n, [crop, inside])| {
            let percent = |share: u32| ((w * share).div_ceil(100), (h * share).div_ceil(100));
            let bounded = Policy::bounded((w, h), percent(less), percent(more));
            let policy = match kind {
                0 => Policy::letterbox((w, h)),
                1 => Policy::expand((w, h)),
                2 => bounded,
                3 => bounded.with_scale(Scale::Half),
                4 => bounded.with_scale(Scale::Auto),
                5 => Policy::fit((w, h)),
                6 => Policy::fill((w, h), percent(more), anchor),
                7 => Policy::expand((w, h)).with_scale(Scale::Fit),
                8 => Policy::board((w, h)),
                9 => Policy::reflow((w, h), n),
                10 => Policy::letterbox((w, h)).with_scale(Scale::Stretch),
                _ => Policy::letterbox((w, h)).with_aspect(n + 1, 3),
            };
            let pan = StagePoint::new((w / n) as i32, 0);
            let policy = if crop { policy.with_small(Small::Crop).pan_to(pan) } else { policy };
            if inside { policy.inside_insets() } else { policy }.with_anchor(anchor)
        },
    )
}

/// Screens with sides up to `side`, half of them with insets.
pub fn screens(side: u32) -> impl Strategy<Value = Screen> {
    (1..=side, 1..=side, [0..20u32, 0..20, 0..20, 0..20], any::<bool>()).prop_map(
        |(w, h, percent, notched)| {
            let [left, top, right, bottom] = percent.map(|it| it * u32::from(notched));
            Screen {
                insets: Insets::new(
                    w * left / 100,
                    h * top / 100,
                    w * right / 100,
                    h * bottom / 100,
                ),
                ..(w, h).into()
            }
        },
    )
}
