//! Reads the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pixelstage::{Anchor, Color, Device, Insets, Scale, Size, Small};

pub const LAST_FRAME: u64 = 10_000_000;

pub const SCALES: &[(&str, Scale)] = &[
    ("integer", Scale::Integer),
    ("half", Scale::Half),
    ("auto", Scale::Auto),
    ("fit", Scale::Fit),
    ("stretch", Scale::Stretch),
];

pub const SMALLS: &[(&str, Small)] = &[("shrink", Small::Shrink), ("crop", Small::Crop)];

pub const ANCHORS: &[(&str, Anchor)] = &[
    ("center", Anchor::Center),
    ("top", Anchor::Top),
    ("bottom", Anchor::Bottom),
    ("left", Anchor::Left),
    ("right", Anchor::Right),
    ("top-left", Anchor::TopLeft),
    ("top-right", Anchor::TopRight),
    ("bottom-left", Anchor::BottomLeft),
    ("bottom-right", Anchor::BottomRight),
];

pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    let find = |name: String| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0))
        .try_map(move |name| find(name).ok_or("not a choice"))
}

fn numbers<const N: usize>(text: &str, separators: &[char]) -> Option<[u32; N]> {
    let numbers: Option<Vec<u32>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

pub fn size(text: &str) -> Result<Size, String> {
    let [width, height] = match text.trim().to_lowercase().as_str() {
        "720p" => [1280, 720],
        "1080p" => [1920, 1080],
        "1440p" => [2560, 1440],
        "4k" => [3840, 2160],
        text => {
            numbers(text, &['x', '×']).ok_or("write it as 1920x1080, 720p, 1080p, 1440p or 4k")?
        }
    };
    match [width, height].iter().all(|side| (1..=Size::MAX_SIDE).contains(side)) {
        true => Ok(Size::new(width, height)),
        false => Err(format!("use sides from 1 to {}", Size::MAX_SIDE)),
    }
}

pub fn frames(text: &str) -> Result<std::ops::Range<u64>, String> {
    let ends = text
        .split_once("..")
        .and_then(|(a, b)| Some(a.trim().parse().ok()?..b.trim().parse().ok()?));
    let frames = ends.filter(|frames| !frames.is_empty() && frames.end <= LAST_FRAME);
    frames.ok_or_else(|| {
        format!(
            "write it as 0..120, with the second number above the first and at most {LAST_FRAME}"
        )
    })
}

pub fn aspect(text: &str) -> Result<[u32; 2], &'static str> {
    numbers(text, &[':']).ok_or("write it as two whole numbers, such as 4:3")
}

pub fn insets(text: &str) -> Result<Insets, &'static str> {
    let [left, top, right, bottom] =
        numbers(text, &[',']).ok_or("write left, top, right and bottom, such as 177,0,177,63")?;
    Ok(Insets::new(left, top, right, bottom))
}

pub fn color(text: &str) -> Result<Color, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let rgb = u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 6 && !digits.starts_with('+'));
    rgb.map(Color::hex).ok_or("write six hexadecimal digits, such as 1d2b53")
}

pub fn device(name: &str) -> Result<Device, String> {
    let names = || Device::ALL.iter().map(|device| device.name).collect::<Vec<_>>().join(", ");
    Device::named(name).ok_or_else(|| format!("use one of {}", names()))
}

pub fn font_size(text: &str) -> Result<f32, String> {
    let size = text.parse().ok().filter(|size| (1.0..=1024.0).contains(size));
    size.ok_or_else(|| "give a number from 1 to 1024".into())
}
