//! Scenes painted on the CPU: quickly, as a `pixels` user would, and plainly, to check the others.

use crate::scene::*;

/// Paints a frame of opaque, upright pieces into RGBA bytes.
pub fn paint(scene: &Scene, rgba: &mut [u8]) {
    if let Some(buffer) = scene.buffer() {
        return rgba.copy_from_slice(buffer);
    }
    let [width, height] = scene.case.canvas().map(|side| side as i32);
    let (canvas, atlas) = (rgba.as_chunks_mut::<4>().0, scene.atlas.as_chunks::<4>().0);
    canvas.fill([0, 0, 0, 255]);
    let mut blit = |Piece { source: [u, v], side, at }| {
        let ([x, y], side) = (at.map(|at| at as i32), side as i32);
        let (left, right) = (x.max(0), (x + side).min(width));
        if left >= right {
            return;
        }
        for row in y.max(0)..(y + side).min(height) {
            let from =
                &atlas[((v as i32 + row - y) * ATLAS as i32 + u as i32 + left - x) as usize..];
            let to = &mut canvas[(row * width + left) as usize..(row * width + right) as usize];
            for (to, from) in to.iter_mut().zip(from) {
                // A select of whole words, which the compiler vectorises.
                let [old, new] = [*to, *from].map(u32::from_le_bytes);
                *to = if new >> 31 == 1 { new } else { old }.to_le_bytes();
            }
        }
    };
    scene.parts().for_each(|(part, _)| scene.pieces(part, &mut blit));
}

/// The right picture, at the size of the case's target.
pub fn reference(scene: &Scene) -> Vec<[u8; 3]> {
    if let Some(buffer) = scene.buffer() {
        return buffer.chunks(4).map(|it| [it[0], it[1], it[2]]).collect();
    }
    let (size, zoom) = (scene.case.target(), scene.case.zoom() as f32);
    let mut target = Target::filled(size, scene.backdrop());
    for (part, tint) in scene.parts() {
        scene.pieces(part, |Piece { source, side, at }| {
            let centre = at.map(|at| at + side as f32 * zoom / 2.0);
            let place = Particle { centre, scale: zoom, alpha: 255, ..Particle::default() };
            target.stamp((&scene.atlas, ATLAS), (source, side), place, tint, false);
        });
        if part == Part::Light {
            let (mut lights, picture, side) =
                (Target::filled(size, AMBIENT), light_picture(), 2 * LIGHT_RADIUS);
            for &(centre, color) in &scene.lights {
                let place = Particle { centre, scale: 1.0, alpha: 255, ..Particle::default() };
                lights.stamp((&picture, side), ([0; 2], side), place, color, true);
            }
            for (level, light) in
                target.pixels.iter_mut().flatten().zip(lights.pixels.as_flattened())
            {
                *level = (f32::from(*level) * f32::from(*light) / 255.0).round() as u8;
            }
        }
    }
    for (particles, adds) in scene.particles.iter().zip([false, true]) {
        for particle in particles {
            target.stamp(
                (&scene.atlas, ATLAS),
                ([particle.index * SPRITE, 0], SPRITE),
                *particle,
                [255; 3],
                adds,
            );
        }
    }
    target.pixels
}

struct Target {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Target {
    fn filled(size: [u32; 2], color: [u8; 3]) -> Self {
        Self { size, pixels: vec![color; (size[0] * size[1]) as usize] }
    }

    /// Gives each pixel the texel under its centre, from a square of a picture.
    fn stamp(
        &mut self,
        (rgba, width): (&[u8], u32),
        (source, side): ([u32; 2], u32),
        place: Particle,
        tint: [u8; 3],
        adds: bool,
    ) {
        let (Particle { centre, scale, .. }, (sin, cos)) = (place, place.radians.sin_cos());
        let reach = side as f32 * scale * 0.75;
        let [columns, rows] = [0, 1].map(|i| {
            (centre[i] - reach) as u32..((centre[i] + reach + 1.0) as u32).min(self.size[i])
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let [across, down] = [x as f32 + 0.5 - centre[0], y as f32 + 0.5 - centre[1]];
            let [u, v] = [across * cos + down * sin, down * cos - across * sin]
                .map(|it| it / scale + side as f32 / 2.0);
            if [u, v].iter().all(|it| (0.0..side as f32).contains(it)) {
                let texel =
                    &rgba[((source[1] + v as u32) * width + source[0] + u as u32) as usize * 4..];
                let alpha = f32::from(texel[3]) * f32::from(place.alpha) / 65025.0;
                for (i, level) in
                    self.pixels[(y * self.size[0] + x) as usize].iter_mut().enumerate()
                {
                    let under = f32::from(*level) * if adds { 1.0 } else { 1.0 - alpha };
                    *level = (under + f32::from(texel[i]) * f32::from(tint[i]) / 255.0 * alpha)
                        .round() as u8;
                }
            }
        }
    }
}
