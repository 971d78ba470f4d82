// How far a row is moved. values[0].x is the phase, and values[1] the amplitude and the length.
// The wave is a parabola in whole numbers, since backends differ in their sines.
fn sway(row: i32) -> i32 {
    let per_row = i32(round(65536.0 / max(uniforms.values[1].y, 1.0)));
    let phase = (row * per_row + i32(fract(uniforms.values[0].x) * 65536.0)) & 0xffff;
    let x = 1024 - (phase >> 5u);
    return (((x * (1024 - abs(x))) >> 8u) * i32(round(uniforms.values[1].x * 16.0)) + 8192) >> 14u;
}

