//! A glyph's outline, as a font draws it.

use skrifa::outline::OutlinePen;
use zeno::{Command, Point};

use crate::content::font::InkBox;

/// Its y grows downward.
#[derive(Default)]
pub(super) struct Path {
    pub commands: Vec<Command>,
}

impl Path {
    pub fn contours(&mut self) -> impl Iterator<Item = &mut [Command]> {
        self.commands.chunk_by_mut(|_, next| !matches!(next, Command::MoveTo(_)))
    }

    /// The box around its points, if that is not empty.
    pub fn bounds(&self) -> Option<InkBox> {
        let points = self.commands.iter().flat_map(|command| match *command {
            Command::MoveTo(to) | Command::LineTo(to) => [Some(to), None, None],
            Command::QuadTo(a, to) => [Some(a), Some(to), None],
            Command::CurveTo(a, b, to) => [a, b, to].map(Some),
            Command::Close => [None; 3],
        });
        let boxes = points.flatten().map(|Point { x, y }| InkBox { start: [x, y], end: [x, y] });
        boxes.reduce(InkBox::union).filter(|it| it.start[0] < it.end[0] && it.start[1] < it.end[1])
    }
}

/// The distinct places on one axis of the points that an outline passes through.
pub(super) fn places(commands: &[Command], axis: usize) -> Vec<f32> {
    let ends = commands.iter().filter_map(|command| match command {
        Command::MoveTo(to)
        | Command::LineTo(to)
        | Command::QuadTo(_, to)
        | Command::CurveTo(.., to) => Some([to.x, to.y][axis]),
        Command::Close => None,
    });
    let mut places: Vec<f32> = ends.collect();
    places.sort_by(f32::total_cmp);
    places.dedup();
    places
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x, -y)
}

impl OutlinePen for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::MoveTo(point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.commands.push(Command::LineTo(point(x, y)));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.commands.push(Command::QuadTo(point(cx, cy), point(x, y)));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.commands.push(Command::CurveTo(point(ax, ay), point(bx, by), point(x, y)));
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
