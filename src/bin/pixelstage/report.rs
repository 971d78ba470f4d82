//! The `layout` command: the numbers for one screen, or a table over common displays.

use std::io::Write;

use pixelstage::{Device, Layout, Policy, Rect, Screen};
use serde_json::{Value, json};

use crate::arguments::Options;
use crate::scenes::multiplier;

pub fn print(options: &Options, as_json: bool) -> anyhow::Result<()> {
    let policy = options.policy.policy(Policy::default())?;
    let text = match options.screen.screen()? {
        Some(screen) if as_json => numbers(&Layout::new(policy, screen)?).to_string(),
        Some(screen) => describe(&Layout::new(policy, screen)?),
        None => {
            let row = |device: &Device| {
                let insets = options.screen.insets.unwrap_or(device.screen.insets);
                Layout::new(policy, Screen { insets, ..device.screen })
                    .map(|layout| Row::new(*device, layout))
            };
            let rows = Device::ALL.iter().map(row).collect::<Result<Vec<_>, _>>()?;
            if as_json { table_numbers(&rows).to_string() } else { table(&rows) }
        }
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn numbers(layout: &Layout) -> Value {
    let number = |value: f64| if value.fract() == 0.0 { json!(value as u32) } else { json!(value) };
    json!({
        "scale": layout.scale().map(number),
        "canvas": [layout.canvas().width, layout.canvas().height],
        "viewport": layout.viewport().to_tuple(),
        "stage": layout.stage().to_tuple(),
        "safe": layout.safe().to_tuple(),
    })
}

fn describe(layout: &Layout) -> String {
    fn placed<S: Copy + Default>(rect: Rect<S>) -> String {
        format!("{} at {},{}", rect.size(), rect.x, rect.y)
    }
    format!(
        "screen    {}\nscale     {}\ncanvas    {}\nviewport  {}\nstage     {}\nsafe      {}",
        layout.screen().size,
        multiplier(layout),
        layout.canvas(),
        placed(layout.viewport()),
        placed(layout.stage()),
        placed(layout.safe()),
    )
}

struct Row {
    device: Device,
    layout: Layout,
    /// The multiplier at which the stage would just fit.
    fit: f64,
    bars_percent: f64,
    extra_world_percent: f64,
}

impl Row {
    fn new(device: Device, layout: Layout) -> Self {
        let (screen, design) = (layout.screen().size, layout.policy().design());
        let bars: u64 = layout.bars().iter().map(|bar| bar.size().area()).sum();
        let (viewport, canvas) = (layout.viewport(), layout.canvas());
        // Only a cropped canvas has a viewport that is partly off the screen.
        let seen =
            canvas.area() as f64 * (screen.area() - bars) as f64 / viewport.size().area() as f64;
        Self {
            device,
            layout,
            fit: (f64::from(screen.width) / f64::from(design.width))
                .min(f64::from(screen.height) / f64::from(design.height)),
            bars_percent: 100.0 * bars as f64 / screen.area() as f64,
            extra_world_percent: rounded(100.0 * (seen / design.area() as f64 - 1.0)) + 0.0,
        }
    }

    fn is_full_and_even(&self) -> bool {
        self.bars_percent == 0.0 && self.layout.is_pixel_perfect()
    }
}

fn players<'a>(rows: impl Iterator<Item = &'a Row>) -> f64 {
    rounded(rows.filter_map(|row| row.device.steam_share).sum()) + 0.0
}

fn table(rows: &[Row]) -> String {
    let line = |[name, screen, fit, scale, canvas, bars, world, even, players]: [&str; 9]| {
        let line = format!(
            "{name:<27}{screen:<11}{fit:<8}{scale:<18}{canvas:<11}{bars:>6}{world:>13}{even:>6}{players:>9}"
        );
        line.trim_end().to_owned() + "\n"
    };
    let mut text = line([
        "display",
        "screen",
        "fit",
        "multiplier",
        "canvas",
        "bars",
        "extra world",
        "even",
        "players",
    ]);
    for row in rows {
        text += &line([
            row.device.name,
            &row.layout.screen().size.to_string(),
            &format!("{}x", rounded(row.fit)),
            &multiplier(&row.layout),
            &row.layout.canvas().to_string(),
            &format!("{:.1}%", row.bars_percent),
            &format!("{:+.1}%", row.extra_world_percent),
            if row.layout.is_pixel_perfect() { "yes" } else { "no" },
            &row.device.steam_share.map_or(String::new(), |share| format!("{share:.1}%")),
        ]);
    }
    format!(
        "{text}\n{:.1}% of players get a full, even picture: no bars, and every pixel the same size.\n\
         These displays are {:.1}% of the Steam hardware survey of July 2025.",
        players(rows.iter().filter(|row| row.is_full_and_even())),
        players(rows.iter()),
    )
}

fn table_numbers(rows: &[Row]) -> Value {
    let display = |row: &Row| {
        let (mut value, screen) = (numbers(&row.layout), row.layout.screen().size);
        value["name"] = json!(row.device.name);
        value["screen"] = json!([screen.width, screen.height]);
        value["fit"] = json!(row.fit);
        value["bars_percent"] = json!(row.bars_percent);
        value["extra_world_percent"] = json!(row.extra_world_percent);
        value["players_percent"] = json!(row.device.steam_share);
        value
    };
    json!({
        "displays": rows.iter().map(display).collect::<Vec<_>>(),
        "full_even_percent": players(rows.iter().filter(|row| row.is_full_and_even())),
    })
}
