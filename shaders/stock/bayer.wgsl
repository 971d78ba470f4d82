// A pixel's place in the 4x4 ordered dither, from 0 to 15.
fn bayer(at: vec2<i32>) -> i32 {
    let woven = at.x ^ at.y;
    return (woven & 1) * 8 + (at.y & 1) * 4 + (woven & 2) + ((at.y & 2) >> 1u);
}

