//! One frame of a film, and the part of it that is new.

use crate::content::Image;
use crate::layout::ScreenRect;

pub(crate) struct Shot {
    pub image: Image,
    pub seconds: f64,
}

impl Shot {
    /// The box around what differs from `previous`. Neither format has an empty frame.
    pub(super) fn changed_since(&self, previous: Option<&Image>) -> ScreenRect {
        let size = self.image.size();
        let Some(previous) = previous else { return ScreenRect::of_size(size) };
        let [old, new] = [previous, &self.image].map(|it| it.pixels().chunks(size.width as usize));
        let rows = old.zip(new).zip(0..).filter(|((old, new), _)| old != new);
        let spans = rows.filter_map(|((old, new), y)| {
            let differs = |(old, new)| old != new;
            let [first, last] =
                [old.iter().zip(new).position(differs)?, old.iter().zip(new).rposition(differs)?];
            Some(ScreenRect::new(first as i32, y, (last + 1 - first) as u32, 1))
        });
        spans.reduce(ScreenRect::span).unwrap_or(ScreenRect::new(0, 0, 1, 1))
    }
}

pub(super) fn pixels_in(image: &Image, area: ScreenRect) -> impl Iterator<Item = &[u8; 4]> {
    let rows = image.pixels().chunks(image.size().width as usize).skip(area.y as usize);
    rows.take(area.height as usize)
        .flat_map(move |row| &row[area.x as usize..area.right() as usize])
}
