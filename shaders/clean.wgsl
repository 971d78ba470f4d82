// Clean rotation, after RotSprite: the texel at a position of the sprite as Scale2x would enlarge it
// three times over. Only 15 texels around that position matter, so only those are enlarged. There
// is no loop or array, since drivers keep those in memory and not in registers.

// A texel and its four neighbours, each packed in a word.
struct Plus {
    middle: u32,
    left: u32,
    right: u32,
    up: u32,
    down: u32,
}

fn clean_word(quad: AffineQuad, point: vec2<i32>) -> u32 {
    let bytes = vec4<u32>(round(sprite_texel(quad, point) * 255.0));
    let is_inside = all(vec2<u32>(point) < vec2<u32>(halves(quad.region.y)));
    return dot(bytes, vec4(1u, 0x100u, 0x10000u, 0x1000000u)) * u32(is_inside);
}

fn plus_at(quad: AffineQuad, centre: vec2<i32>, mirror: vec2<i32>, offset: vec2<i32>) -> Plus {
    return Plus(
        clean_word(quad, centre + mirror * offset),
        clean_word(quad, centre + mirror * (offset - vec2(1, 0))),
        clean_word(quad, centre + mirror * (offset + vec2(1, 0))),
        clean_word(quad, centre + mirror * (offset - vec2(0, 1))),
        clean_word(quad, centre + mirror * (offset + vec2(0, 1))),
    );
}

// Scale2x's rule for one quarter of the middle texel.
fn quarter_of(plus: Plus, right: bool, down: bool) -> u32 {
    let beside = select(plus.left, plus.right, right);
    let is_corner = beside == select(plus.up, plus.down, down) && plus.left != plus.right && plus.up != plus.down;
    return select(plus.middle, beside, is_corner);
}

// The plus around a quarter of `own`, from the two texels that the quarter touches.
fn finer_plus(own: Plus, beside: Plus, stacked: Plus, right: bool, down: bool) -> Plus {
    let inner = vec2(quarter_of(own, !right, down), quarter_of(own, right, !down));
    let outer = vec2(quarter_of(beside, !right, down), quarter_of(stacked, right, !down));
    return Plus(
        quarter_of(own, right, down),
        select(outer.x, inner.x, right),
        select(inner.x, outer.x, right),
        select(outer.y, inner.y, down),
        select(inner.y, outer.y, down),
    );
}

fn clean_texel(quad: AffineQuad, position: vec2<i32>) -> vec4<f32> {
    let bits = quad.start.z & 255u;
    let centre = position >> vec2(bits);
    let eighth = position >> vec2(max(bits, 3u) - 3u);
    // Mirrored, so that the position is in its texel's lower right quarter.
    let mirror = ((eighth >> vec2(1u)) & vec2(2)) - 1;
    let second = (eighth & vec2(2)) - 1 == mirror;
    let third = 2 * (eighth & vec2(1)) - 1 == mirror;

    let own = plus_at(quad, centre, mirror, vec2(0, 0));
    let right = plus_at(quad, centre, mirror, vec2(1, 0));
    let down = plus_at(quad, centre, mirror, vec2(0, 1));
    let diagonal = plus_at(quad, centre, mirror, vec2(1, 1));
    var beside = finer_plus(own, plus_at(quad, centre, mirror, vec2(-1, 0)), down, false, true);
    var stacked = finer_plus(own, right, plus_at(quad, centre, mirror, vec2(0, -1)), true, false);
    if second.x {
        beside = finer_plus(right, own, diagonal, false, true);
    }
    if second.y {
        stacked = finer_plus(down, diagonal, own, true, false);
    }
    let last = finer_plus(finer_plus(own, right, down, true, true), beside, stacked, second.x, second.y);
    return color_of(quarter_of(last, third.x, third.y));
}
