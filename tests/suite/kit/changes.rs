//! What a failure says has changed, and masks.

use pixelstage::testing::{ChangeKind, Mismatch, Scenario};
use pixelstage::*;
use proptest::prelude::*;

use super::{Project, Still};
use crate::common::{BLUE, GREEN, RED, noise};
use crate::strategies::seeded;

fn changes(old: &Image, new: &Image) -> Vec<(ChangeKind, (i32, i32, u32, u32))> {
    let project = Project::new();
    project.store("a", old);
    match project.golden().check("a", new) {
        Err(Mismatch::Differs { changes, .. }) => {
            changes.iter().map(|it| (it.kind.clone(), it.area.to_tuple())).collect()
        }
        other => panic!("{other:?}"),
    }
}

/// A 14x10 thing at `at`. Each of it and the background is flat, of three colours, or of any.
fn scene(at: (i32, i32), styles: [u32; 2]) -> Image {
    Image::from_fn((120, 90), |x, y| {
        let (u, v) = (x as i32 - at.0, y as i32 - at.1);
        let is_thing = (0..14).contains(&u) && (0..10).contains(&v);
        let (style, grain) = if is_thing {
            (styles[0], noise(u as u32, 999 + v as u32))
        } else {
            (styles[1], noise(x, y))
        };
        let level = [0, grain.r % 3, grain.r][style as usize];
        Color::rgb(if is_thing { 200 } else { 20 }, level, 0)
    })
}

#[test]
fn a_move_is_named_whatever_the_thing_and_the_background() {
    proptest!(seeded(100), |(x in -30..30, y in -16..=16, styles in [0..3u32, 0..3u32])| {
        // Past the short steps, only a thing that has cleared its old place is followed.
        let x: i32 = if (17..23).contains(&i32::abs(x)) { x / 2 } else { x };
        prop_assume!((x, y) != (0, 0));
        let found = changes(&scene((50, 40), styles), &scene((50 + x, 40 + y), styles));
        prop_assert!(found.iter().all(|it| it.0 == ChangeKind::Moved(x, y)), "{found:?}");
    });
    let [old, new] = [50, 51].map(|x| scene((x, 40), [0, 0]));
    assert_eq!(changes(&old, &new), [(ChangeKind::Moved(1, 0), (50, 40, 15, 10))]);
}

#[test]
fn what_did_not_move_is_not_said_to() {
    let painted = |paint: &dyn Fn(u32, u32) -> Option<Color>| {
        Image::from_fn((60, 40), |x, y| paint(x, y).unwrap_or(BLUE))
    };
    let bar = |length: u32, color| {
        painted(&|x, y| ((5..5 + length).contains(&x) && y / 4 == 2).then_some(color))
    };
    let recolored = |from, to| ChangeKind::Recolored(vec![(from, to)]);
    assert_eq!(changes(&bar(20, RED), &bar(21, RED)), [(recolored(BLUE, RED), (25, 8, 1, 4))]);
    assert_eq!(changes(&bar(20, RED), &bar(20, GREEN)), [(recolored(RED, GREEN), (5, 8, 20, 4))]);
    let block = |left: u32, top: u32, right: u32| {
        painted(&|x, y| ((left..right).contains(&x) && (top..36).contains(&y)).then_some(RED))
    };
    assert!(matches!(
        changes(&block(3, 3, 55), &block(4, 4, 57))[..],
        [(ChangeKind::Recolored(_) | ChangeKind::Other, _)]
    ));
    // It jumps, and blinks as it does.
    let face = |left: u32, eye| {
        painted(&|x, y| {
            let x = x.checked_sub(left).filter(|x| *x < 8 && y / 8 == 2)?;
            Some(if (x, y) == (3, 19) { eye } else { noise(x, y) })
        })
    };
    assert!(changes(&face(4, RED), &face(40, GREEN)).iter().all(|it| it.0 == ChangeKind::Other));
    let art = |seed| painted(&|x, y| (x / 8 == 2 && y / 8 == 2).then(|| noise(x + seed, y)));
    assert_eq!(changes(&art(0), &art(500)), [(ChangeKind::Other, (16, 16, 8, 8))]);
    assert_eq!(changes(&art(0), &painted(&|_, _| None)), [(ChangeKind::Other, (16, 16, 8, 8))]);
    for seed in 1..40 {
        let letter = |seed: u32| {
            painted(&|x, y| {
                (x / 6 == 3 && y / 8 == 2 && noise(x + 50 * seed, y).r < 100).then_some(RED)
            })
        };
        let found = changes(&letter(0), &letter(seed));
        assert!(matches!(found[..], [(ChangeKind::Recolored(_), _)]), "{seed}: {found:?}");
    }
}

#[test]
fn a_scenario_tells_each_region_in_canvas_pixels_with_its_calls() {
    let scenario = |x: i32, color: Color| {
        let draw = move |draw: &mut DrawList| {
            draw.clear(BLUE);
            draw.rect((x, 4, 20, 9), RED);
            draw.circle((50, 26), 3, color);
        };
        Scenario::new(Policy::expand((64, 36)), move |_| Ok(Still(draw))).screens([(259, 151)])
    };
    let (project, clear) = (Project::new(), line!() - 6);
    scenario(4, GREEN).assert(&project.golden().updating(true), "a");
    let told = scenario(5, Color::WHITE).check(&project.golden(), "a").unwrap_err()[0].to_string();
    let call = |line| format!("{}:{}:18", file!(), clear + line);
    for (what, line) in
        [("84x36 at 16,16: moved 1 pixel right; ", 1), ("recoloured from #00ff00 to #ffffff; ", 2)]
    {
        let calls = format!("was drawn by {}, over {}", call(line), call(0));
        assert!(
            told.lines().any(|it| it.contains(what) && it.ends_with(&calls)),
            "{calls} in {told}"
        );
        assert!(project.report().contains(what));
    }
}

#[test]
fn a_mask_holds_on_every_screen_and_no_further() {
    let letterbox = Policy::letterbox((64, 36));
    for policy in [letterbox, Policy::expand((64, 36)), letterbox.with_scale(Scale::Fit)] {
        let scenario = |color: Color, width: i32| {
            let draw = move |draw: &mut DrawList| draw.rect((10, 5, width, 4), color);
            Scenario::new(policy, move |_| Ok(Still(draw))).screens([
                (259, 151),
                (400, 130),
                (130, 333),
                (45, 30),
            ])
        };
        let project = Project::new();
        let masked = project.golden().mask((10, 5, 8, 4));
        scenario(RED, 8).assert(&project.golden().updating(true), "a");
        scenario(GREEN, 8).assert(&masked, "a");
        assert_eq!(scenario(GREEN, 8).check(&project.golden(), "a").unwrap_err().len(), 4);
        assert!(scenario(GREEN, 9).check(&masked, "a").unwrap_err().len() >= 3);
        assert_eq!(scenario(GREEN, 11).check(&masked, "a").unwrap_err().len(), 4);
    }
}
