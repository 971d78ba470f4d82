//! Shapes, against a test of each pixel by itself.

use pixelstage::*;
use proptest::prelude::*;

use crate::common::*;
use crate::model::{in_ellipse, in_triangle, on_line, on_rim};
use crate::strategies::seeded;

/// Translucent, so that a pixel covered twice shows.
const INK: Color = Color::WHITE.with_alpha(100);

#[track_caller]
fn check(rig: &mut Rig, draw: impl FnOnce(&mut DrawList), covers: impl Fn([i64; 2]) -> bool) {
    let inked = |x: u32, y: u32| {
        if covers([x.into(), y.into()]) { Color::hex(0x646464) } else { Color::BLACK }
    };
    assert_pixels(&rig.frame(draw), inked);
}

fn at([x, y]: [i64; 2]) -> (f64, f64) {
    (x as f64, y as f64)
}

#[test]
fn lines_and_triangles_cover_their_pixels_once() {
    let rig = std::cell::RefCell::new(Rig::new(32, 32));
    let point = || [-8..40i64, -8..40i64];
    proptest!(seeded(100), |(a in point(), b in point(), c in point())| {
        let rig = &mut rig.borrow_mut();
        check(rig, |draw| draw.line(at(a), at(b), INK), |p| on_line(a, b, p));
        check(rig, |draw| draw.line(at(b), at(a), INK), |p| on_line(a, b, p));
        let on_edge = |p| on_line(a, b, p) || on_line(b, c, p) || on_line(c, a, p);
        check(rig, |draw| draw.triangle_outline([a, b, c].map(at), INK), on_edge);
        check(rig, |draw| draw.triangle([a, b, c].map(at), INK), |p| on_edge(p) || in_triangle([a, b, c], p));
    });
}

#[test]
fn rectangles_and_ellipses_cover_their_pixels_once() {
    let rig = std::cell::RefCell::new(Rig::new(32, 32));
    proptest!(seeded(100), |(x in -8..20i64, y in -8..20i64, w in -2..36i64, h in -2..36i64)| {
        let (rig, rect) = (&mut rig.borrow_mut(), (x as f64, y as f64, w as f64, h as f64));
        let in_box = |p: [i64; 2]| (x..x + w).contains(&p[0]) && (y..y + h).contains(&p[1]);
        check(rig, |draw| draw.rect(rect, INK), in_box);
        check(rig, |draw| draw.rect_outline(rect, INK), |p| on_rim(in_box, p));
        let in_oval = |p: [i64; 2]| in_ellipse([w, h], [p[0] - x, p[1] - y]);
        check(rig, |draw| draw.ellipse(rect, INK), in_oval);
        check(rig, |draw| draw.ellipse_outline(rect, INK), |p| on_rim(in_oval, p));
    });
}

#[test]
fn a_circle_is_the_pixels_within_half_a_pixel_of_its_radius() {
    let mut rig = Rig::new(32, 32);
    for radius in 0..18i64 {
        let inside =
            |p: [i64; 2]| 4 * ((p[0] - 15).pow(2) + (p[1] - 16).pow(2)) <= (2 * radius + 1).pow(2);
        check(&mut rig, |draw| draw.circle((15, 16), radius as f64, INK), inside);
        check(
            &mut rig,
            |draw| draw.circle_outline((15, 16), radius as f64, INK),
            |p| on_rim(inside, p),
        );
    }
}

#[test]
fn a_huge_shape_costs_only_its_visible_rows() {
    let mut rig = Rig::new(32, 32);
    check(&mut rig, |draw| draw.line((-1e12, -1e12), (1e12, 1e12), INK), |[x, y]| x == y);
    assert_eq!(rig.view.stats().instances, 32);
    check(&mut rig, |draw| draw.circle((16, 16), 1e30, INK), |_| true);
    check(
        &mut rig,
        |draw| draw.triangle([(-1e12, 5.0), (1e12, 5.0), (0.0, 1e12)], INK),
        |[_, y]| y >= 5,
    );
    check(
        &mut rig,
        |draw| draw.rect((-1e300, 3, f64::INFINITY, 2), INK),
        |[_, y]| y == 3 || y == 4,
    );
}
