//! One scale or device that art is resized for, and the table of sizes.

use std::io::{self, Write};

use pixelstage::{Anchor, Error, Image, Layout, LayoutError, Policy, Screen, ScreenRect, Size};

pub struct Target {
    /// What follows the `@` in a file's name.
    pub name: String,
    scale: [f64; 2],
    pub layout: Option<Layout>,
}

pub struct Tier {
    pub image: Image,
    /// What to say after its size.
    pub note: String,
}

fn pixels(points: f64, scale: f64) -> u32 {
    ((points * scale).round() as u32).max(1)
}

impl Target {
    pub fn at(scale: f64) -> Self {
        Self { name: format!("{scale}x"), scale: [scale; 2], layout: None }
    }

    pub fn on(name: String, policy: Policy, screen: Screen) -> Result<Self, LayoutError> {
        let layout = Layout::new(policy, screen)?;
        Ok(Self { name, scale: layout.scale(), layout: Some(layout) })
    }

    pub fn resize(&self, master: &Image, master_scale: f64, crop: bool) -> Result<Tier, Error> {
        let Size { width, height } = master.size();
        let points = [width, height].map(|side| f64::from(side) / master_scale);
        let enlarged = self.scale.iter().any(|scale| *scale > master_scale);
        let note = if enlarged { ", enlarged from the master" } else { "" };
        let Some(layout) = self.layout.filter(|_| crop) else {
            let size = (pixels(points[0], self.scale[0]), pixels(points[1], self.scale[1]));
            return Ok(Tier {
                image: master.resample((0, 0, width, height), size)?,
                note: note.into(),
            });
        };
        // The master's corner and size in screen pixels, with the stage placed on it by the anchor.
        let (design, stage) = (layout.policy().design(), layout.to_screen(layout.stage()));
        let spare = [points[0] - f64::from(design.width), points[1] - f64::from(design.height)];
        let (shares, stage) = (shares(layout.policy().anchor()), [stage.x, stage.y]);
        let corner = [0, 1].map(|i| f64::from(stage[i]) - spare[i] * shares[i] * self.scale[i]);
        let [left, top] = corner.map(|at| at.round() as i32);
        let covered = ScreenRect::new(
            left,
            top,
            pixels(points[0], self.scale[0]),
            pixels(points[1], self.scale[1]),
        );
        let screen = layout.screen().size;
        let seen = covered.intersect(layout.viewport()).intersect(ScreenRect::new(
            0,
            0,
            screen.width,
            screen.height,
        ));
        let [across, down] = self.scale.map(|scale| master_scale / scale);
        let (x, y) =
            ((f64::from(seen.x) - corner[0]) * across, (f64::from(seen.y) - corner[1]) * down);
        let region = (x, y, f64::from(seen.width) * across, f64::from(seen.height) * down);
        let note = format!(", for screen pixel {},{}{note}", seen.x, seen.y);
        Ok(Tier { image: master.resample(region, seen.size())?, note })
    }
}

/// How much of a background's spare width and height lies before the stage.
fn shares(anchor: Anchor) -> [f64; 2] {
    let halves = ScreenRect::new(0, 0, 2, 2).place(anchor, (0, 0), 0);
    [halves.x, halves.y].map(|halves| f64::from(halves) / 2.0)
}

/// One figure where both axes agree.
fn across_and_down([across, down]: [String; 2]) -> String {
    if across == down { across } else { format!("{across}x{down}") }
}

pub fn print_table(out: &mut impl Write, targets: &[Target], points: &[f64]) -> io::Result<()> {
    let width = targets.iter().map(|target| target.name.len()).fold(4, usize::max);
    let mut row = |name: &str, cells: Vec<String>| {
        write!(out, "{name:width$}")?;
        cells.iter().try_for_each(|cell| write!(out, "  {cell:>10}"))?;
        writeln!(out)
    };
    let heads = ["screen", "scale", "canvas"].map(String::from).into_iter();
    row("tier", heads.chain(points.iter().map(|points| format!("{points} pt"))).collect())?;
    for Target { name, scale, layout } in targets {
        let size = |size: Option<Size>| size.map_or("-".into(), |size| size.to_string());
        let mut cells = vec![
            size(layout.map(|layout| layout.screen().size)),
            across_and_down(scale.map(|scale| ((scale * 1e4).round() / 1e4).to_string())),
            size(layout.map(|layout| layout.canvas())),
        ];
        let in_pixels =
            |points: &f64| across_and_down(scale.map(|it| pixels(*points, it).to_string()));
        cells.extend(points.iter().map(in_pixels));
        row(name, cells)?;
    }
    Ok(())
}
