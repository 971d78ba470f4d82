//! Shapes as runs of pixels, row by row. Any row can be asked for by itself, so the cost of a
//! shape follows what is visible of it.

/// The columns from the first up to but not including the second.
pub(super) type Span = [i64; 2];

pub(super) const NO_SPAN: Span = [0, 0];

/// A line with both ends included. It has the same pixels from either end.
pub(super) struct Line {
    top: [i64; 2],
    across: i64,
    down: i64,
}

impl Line {
    pub fn new(a: [i64; 2], b: [i64; 2]) -> Self {
        let (top, bottom) = if (a[1], a[0]) <= (b[1], b[0]) { (a, b) } else { (b, a) };
        Self { top, across: bottom[0] - top[0], down: bottom[1] - top[1] }
    }

    #[inline]
    pub fn row(&self, y: i64) -> Span {
        let (row, run, down) = (y - self.top[1], self.across.abs(), self.down);
        if row < 0 || row > down {
            return NO_SPAN;
        }
        let steps = |half_rows: i64, bias: i64| {
            let total = i128::from(half_rows) * i128::from(run) + i128::from(bias);
            // Only far-off ends need the wide division, which is several times as slow.
            match i64::try_from(total) {
                Ok(total) => total / (2 * down),
                Err(_) => (total / i128::from(2 * down)) as i64,
            }
        };
        let [first, last] = if run >= down {
            let first = if row == 0 { 0 } else { steps(2 * row - 1, 2 * down - 1) };
            [first, if row == down { run } else { steps(2 * row + 1, 2 * down - 1) - 1 }]
        } else {
            [steps(2 * row, down); 2]
        };
        let x = self.top[0];
        if self.across < 0 { [x - last, x - first + 1] } else { [x + first, x + last + 1] }
    }
}

/// The pixels of a box whose centres are in the ellipse that touches its sides.
pub(super) fn ellipse_row([width, height]: [i64; 2], y: i64) -> Span {
    if y < 0 || y >= height {
        return NO_SPAN;
    }
    // Exact while width × height is below 2^26, and the same on every machine past that.
    let (w, h, from_middle) = (width as f64, height as f64, (2 * y + 1 - height) as f64);
    let reach = ((w * w * (h * h - from_middle * from_middle)).sqrt() / h) as i64;
    let first = ((width - reach) / 2).min((width - 1) / 2);
    [first, width - first]
}

/// The pixels of a convex shape's `row` that have a side on the outside.
pub(super) fn rim(above: Span, row: Span, below: Span) -> [Span; 3] {
    let inner =
        [(row[0] + 1).max(above[0]).max(below[0]), (row[1] - 1).min(above[1]).min(below[1])];
    if inner[0] < inner[1] {
        [[row[0], inner[0]], [inner[1], row[1]], NO_SPAN]
    } else {
        [row, NO_SPAN, NO_SPAN]
    }
}

/// The same pixels with none covered twice. With `fill`, the gaps between them too.
pub(super) fn join(mut spans: [Span; 3], fill: bool) -> [Span; 3] {
    spans.sort_unstable();
    let (mut joined, mut count) = ([NO_SPAN; 3], 0);
    for span in spans.into_iter().filter(|span| *span != NO_SPAN) {
        if count > 0 && (fill || span[0] <= joined[count - 1][1]) {
            joined[count - 1][1] = joined[count - 1][1].max(span[1]);
        } else {
            joined[count] = span;
            count += 1;
        }
    }
    joined
}
