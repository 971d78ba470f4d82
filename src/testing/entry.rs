//! One failure, as the report's page has it. The page's script makes a viewer of these.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::changes::{Change, counted};
use super::difference::Difference;
use super::records::{OUTPUT, REFERENCES, portable};
use crate::Error;
use crate::content::Image;
use crate::layout::ScreenRect;

pub(super) const HEAD: &str = include_str!("../../assets/report.html");

#[derive(Default)]
pub(super) struct Entry {
    pub title: String,
    pub test: String,
    pub summary: String,
    /// Each kind of picture, with its PNG file.
    pub pictures: Vec<(&'static str, Vec<u8>)>,
    pub area: Option<ScreenRect>,
    pub changes: Vec<Change>,
    pub other_regions: usize,
    /// The words of the command that accepts it, if there is one.
    pub command: Vec<String>,
}

impl Entry {
    pub fn new(
        title: &str,
        expected: Option<&Image>,
        actual: Option<&Image>,
        difference: Option<&Difference>,
    ) -> Result<Self, Error> {
        let images = [
            ("expected", expected),
            ("actual", actual),
            ("diff", difference.map(|it| &it.picture)),
        ];
        let pictures = images
            .into_iter()
            .filter_map(|(kind, image)| Some(image?.to_png().map(|png| (kind, png))));
        Ok(Self {
            title: title.into(),
            summary: summary(expected, actual, difference),
            pictures: pictures.collect::<Result<_, _>>()?,
            area: difference.map(|it| it.area),
            ..Self::default()
        })
    }

    pub fn html(&self) -> String {
        let boxed = |area: ScreenRect| {
            format!(" data-box='{} {} {} {}'", area.x, area.y, area.width, area.height)
        };
        let changes = self
            .changes
            .iter()
            .map(|it| format!("<li{}>{}</li>", boxed(it.area), escape(&it.to_string())));
        let rest = format!("<li>and {}</li>", counted(self.other_regions as u64, "smaller region"));
        let changes = String::from_iter(changes.chain((self.other_regions > 0).then_some(rest)));
        let words = String::from_iter(
            self.command.iter().map(|word| format!("<kbd>{}</kbd> ", escape(word))),
        );
        let images = String::from_iter(self.pictures.iter().map(|(kind, png)| {
            format!(
                "<img alt={kind} loading=lazy src='data:image/png;base64,{}'>",
                BASE64_STANDARD.encode(png)
            )
        }));
        let [title, test, summary] =
            [&self.title, &self.test, &self.summary].map(|text| escape(text));
        let area = self.area.map(boxed).unwrap_or_default();
        format!(
            "<section><h2>{title} <small>{test}</small></h2><p{area}>{summary}</p><ol>{changes}</ol>{words}{images}</section>\n"
        )
    }
}

/// How two pictures differ, in a few words.
pub(super) fn summary(
    expected: Option<&Image>,
    actual: Option<&Image>,
    difference: Option<&Difference>,
) -> String {
    match (expected.map(Image::size), actual.map(Image::size), difference) {
        (None, Some(size), _) => format!("new, {size}"),
        (_, None, _) => "gone".into(),
        (Some(old), Some(new), _) if old != new => format!("was {old}, and is {new}"),
        (.., Some(Difference { count, area, .. })) => {
            format!(
                "differs in {}, within {} at {},{}",
                counted(*count, "pixel"),
                area.size(),
                area.x,
                area.y
            )
        }
        (.., None) => "differs".into(),
    }
}

/// The page quotes the words for a shell, and changes the folder of failures if it was moved.
pub(super) fn accept_command(references: &Path, output: &Path, stem: &str) -> Vec<String> {
    let flags = [("--references", references, REFERENCES), ("--failures", output, OUTPUT)];
    let flags = flags.into_iter().filter(|(_, path, usual)| portable(path) != *usual);
    let flags = flags.map(|(flag, path, _)| format!("{flag}={}", portable(path)));
    let name =
        stem.starts_with('-').then(|| "--".into()).into_iter().chain([format!("{stem}.png")]);
    ["pixelstage", "golden", "accept"]
        .map(String::from)
        .into_iter()
        .chain(flags)
        .chain(name)
        .collect()
}

fn escape(text: &str) -> String {
    let entity = |c: char| if "&<>\"'".contains(c) { format!("&#{};", c as u32) } else { c.into() };
    text.chars().map(entity).collect()
}
