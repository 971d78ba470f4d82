//! Depth sorting, against the same calls made in the sorted order.

use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::strategies::seeded;

#[derive(Clone, Debug)]
enum Call {
    Depth(i8),
    /// Its kind, and a seed for its place and colour.
    Thing(u8, u32),
    Sorted(Vec<Call>),
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let leaf = prop_oneof![
        (-3..4i8).prop_map(Call::Depth),
        (0..7u8, any::<u32>()).prop_map(|(kind, seed)| Call::Thing(kind, seed)),
    ];
    let call = leaf.prop_recursive(2, 40, 12, |call| {
        prop::collection::vec(call, 0..12).prop_map(Call::Sorted)
    });
    prop::collection::vec(call, 0..30)
}

struct Art {
    /// On two pages.
    sprites: [Sprite; 2],
    offscreen: Offscreen,
}

impl Art {
    fn draw(&self, draw: &mut DrawList, kind: u8, seed: u32) {
        let (color, at) = (noise(seed, 0), (seed % 12, seed / 12 % 12));
        match kind {
            0 | 1 => draw.sprite(self.sprites[usize::from(kind)].tint(color), at),
            2 => draw.sprite(self.sprites[0].rotate(0.5), at),
            3 => draw.blend(Blend::Multiply, |draw| draw.circle(at, 3, color)),
            4 => draw.offscreen(self.offscreen, |draw| draw.clear(color)),
            5 => draw.sprite(self.offscreen.sprite(), at),
            _ => draw.rect_outline((at.0, at.1, 6, 6), color),
        }
    }

    fn draw_sorted(&self, draw: &mut DrawList, calls: &[Call]) {
        draw.sorted(|draw| {
            for call in calls {
                match call {
                    Call::Depth(depth) => drop(draw.depth(*depth)),
                    Call::Thing(kind, seed) => self.draw(draw, *kind, *seed),
                    Call::Sorted(inner) => self.draw_sorted(draw, inner),
                }
            }
        });
    }
}

/// Each thing, and the seed of the colour that the offscreen canvas had at its call.
fn in_order(calls: &[Call], cleared: &mut u32) -> Vec<(u8, u32, u32)> {
    let (mut depth, mut groups) = (0, Vec::new());
    for call in calls {
        match call {
            Call::Depth(next) => depth = *next,
            Call::Thing(4, seed) => *cleared = *seed,
            Call::Thing(kind, seed) => groups.push((depth, vec![(*kind, *seed, *cleared)])),
            Call::Sorted(inner) => groups.push((depth, in_order(inner, cleared))),
        }
    }
    groups.sort_by_key(|(depth, _)| *depth);
    groups.into_iter().flat_map(|(_, things)| things).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nested_scopes_draw_in_order_of_depth(calls in calls()) {
        let mut rig = Rig::new(18, 18);
        let sprites = [(5, 5), (2049, 5)].map(|size| rig.add(&Image::from_fn(size, noise)));
        let art = Art { sprites, offscreen: rig.renderer.store.add_offscreen((4, 4)).unwrap() };
        let expected = rig.frame(|draw| {
            for (kind, seed, cleared) in in_order(&calls, &mut 0) {
                art.draw(draw, 4, cleared);
                art.draw(draw, kind, seed);
            }
        });
        let sorted = rig.frame(|draw| {
            art.draw(draw, 4, 0);
            art.draw_sorted(draw, &calls);
        });
        assert_same(&sorted, &expected);
    }
}

#[test]
fn a_clear_inside_the_scope_happens_once() {
    let mut rig = Rig::new(3, 1);
    let offscreen = rig.renderer.store.add_offscreen((3, 1)).unwrap();
    let image = rig.frame(|draw| {
        draw.sorted(|draw| {
            draw.depth(9).rect((0, 0, 3, 1), Color::WHITE);
            draw.clear(BLUE);
            draw.depth(0).offscreen(offscreen, |draw| {
                draw.clear(Color::TRANSPARENT);
                draw.point((0, 0), RED);
                draw.depth(2).point((1, 0), GREEN);
            });
            draw.depth(1).point((0, 0), Color::WHITE);
            draw.depth(3).sprite(offscreen.sprite(), (0, 0));
        })
    });
    assert_pixels(&image, |x, _| [RED, GREEN, BLUE][x as usize]);
}

#[test]
fn each_sorted_actor_shows_the_offscreen_canvas_as_it_was_at_its_call() {
    let mut rig = Rig::new(3, 1);
    let scratch = rig.renderer.store.add_offscreen((1, 1)).unwrap();
    let image = rig.frame(|draw| {
        draw.sorted(|draw| {
            for (x, color, depth) in [(0, RED, 50), (1, GREEN, 10), (2, BLUE, 30)] {
                draw.offscreen(scratch, |draw| draw.clear(color));
                draw.depth(depth).sprite(scratch.sprite(), (x, 0));
            }
        })
    });
    assert_pixels(&image, |x, _| [RED, GREEN, BLUE][x as usize]);
    assert_eq!(rig.frame(|draw| draw.sprite(scratch.sprite(), (0, 0))).pixel(0, 0), BLUE);
}

#[test]
fn a_clear_in_a_sorted_offscreen_canvas_lies_under_every_depth() {
    let mut rig = Rig::new(2, 1);
    let canvas = rig.renderer.store.add_offscreen((2, 1)).unwrap();
    let image = rig.frame(|draw| {
        draw.offscreen(canvas, |draw| {
            draw.sorted(|draw| {
                draw.depth(9).point((1, 0), GREEN);
                draw.depth(0).clear(BLUE);
                draw.depth(-5).rect((0, 0, 1, 1), RED);
            })
        });
        draw.sprite(canvas.sprite(), (0, 0));
    });
    assert_pixels(&image, |x, _| [RED, BLUE][x as usize]);
}
