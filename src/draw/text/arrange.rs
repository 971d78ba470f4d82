//! Lays text out: takes it through each step, and puts its lines and clusters in their places.

use std::cell::Cell;
use std::ops::Range;

use super::cluster::{Cluster, Clusters, Kind, Picture};
use super::graphemes::Builder;
use super::layout::{TextLayout, TextLine};
use super::lines::{self, Break};
#[cfg(feature = "shaping")]
use super::shaping;
use super::style::{Content, Span, Text};
use crate::layout::Size;

/// Memory for text that is laid out and not kept.
#[derive(Default)]
struct Scratch {
    layout: TextLayout,
    joined: String,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// The memory of a text with more clusters is given back.
const MAX_KEPT: usize = 1 << 18;

impl Text<'_> {
    /// Lays it out, to keep.
    pub fn layout(&self) -> TextLayout {
        self.with_layout(TextLayout::clone)
    }

    /// The advance of the widest line, and the height of all lines. Shadow and outline are extra.
    pub fn measure(&self) -> Size {
        self.with_layout(TextLayout::size)
    }

    #[inline]
    pub(crate) fn with_layout<R>(&self, look: impl FnOnce(&TextLayout) -> R) -> R {
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let Scratch { layout, joined } = &mut *scratch;
        self.arrange(layout, joined);
        let result = look(layout);
        layout.clusters.clear();
        layout.lines.clear();
        joined.clear();
        SCRATCH.set((layout.clusters.all.capacity() <= MAX_KEPT).then_some(scratch));
        result
    }

    /// Both are empty to start with.
    fn arrange(&self, layout: &mut TextLayout, joined: &mut String) {
        let only;
        let (string, spans) = match self.content {
            Content::Plain(string) => {
                only = [Span::new(string)];
                (string, &only[..])
            }
            Content::Spans(spans) => {
                joined.extend(spans.iter().map(|span| span.string));
                (&joined[..], spans)
            }
        };
        (layout.backing, layout.revealed) = (self.backing, self.revealed);
        self.find_glyphs(&mut layout.clusters, string, spans);
        let all = &mut layout.clusters.all;
        let fits = |pen: f64, it: &Cluster| {
            Some(pen + f64::from(it.advance.abs() + it.kerning.abs()))
                .filter(|pen| *pen <= self.wrap)
        };
        if self.wrap.is_finite() && all.iter().try_fold(0.0, fits).is_none() {
            lines::find_opportunities(all, string);
        }
        self.add_lines(layout);
    }

    fn find_glyphs(&self, clusters: &mut Clusters, string: &str, spans: &[Span]) {
        #[cfg(feature = "shaping")]
        let levels = shaping::levels(string);
        #[cfg(feature = "shaping")]
        let level = |index: usize| levels.get(index).map_or(0, |level| level.number());
        #[cfg(not(feature = "shaping"))]
        let level = |_| 0;
        clusters.end = string.len();
        let (mut builder, mut start) = (Builder::new(clusters, self), 0);
        for span in spans {
            builder.add_span(self, span, start, level);
            start += span.string.len();
        }
        #[cfg(feature = "shaping")]
        shaping::shape(clusters, string);
    }

    fn add_lines(&self, layout: &mut TextLayout) {
        let mut start = 0;
        loop {
            let rest = &layout.clusters.all[start..];
            layout.ends_open = !rest.iter().any(Cluster::is_counted);
            let mut end = lines::first_break(rest, self.wrap);
            let is_last = layout.lines.len() + 1 >= self.max_lines;
            if is_last && rest[end.length..].iter().any(|cluster| cluster.kind == Kind::Ink) {
                end = self.cut_short(&mut layout.clusters, start);
            }
            let range = start..start + end.length;
            start = range.end;
            let is_closed = layout.clusters.all[range.clone()]
                .last()
                .is_some_and(|it| it.kind == Kind::LineEnd);
            self.add_line(layout, range, end);
            if is_last || start == layout.clusters.all.len() && !is_closed {
                layout.clusters.end = layout.clusters.index_of(start);
                return layout.clusters.all.truncate(start);
            }
        }
    }

    /// Ends the text with as much of the line from `start` as leaves room for an ellipsis.
    fn cut_short(&self, clusters: &mut Clusters, start: usize) -> Break {
        let ellipsis = Builder::new(clusters, self).ellipsis();
        let kept = lines::fitting(&clusters.all[start..], self.wrap - f64::from(ellipsis.advance));
        let line = &clusters.all[start..=start + kept.saturating_sub(1)];
        let level = line.iter().map(|cluster| cluster.level).min().unwrap_or(0);
        clusters.end = clusters.index_of(start + kept);
        clusters.all.truncate(start + kept);
        clusters.all.push(Cluster { index: clusters.end, level, kerning: 0.0, ..ellipsis });
        Break { shown: kept + 1, length: kept + 1, is_hyphenated: false }
    }

    #[inline]
    fn add_line(&self, layout: &mut TextLayout, range: Range<usize>, end: Break) {
        let clusters = &mut layout.clusters;
        let line = &mut clusters.all[range.clone()];
        for (number, cluster) in line.iter_mut().enumerate() {
            let is_hyphen = end.is_hyphenated && number + 1 == end.shown;
            if number >= end.shown || cluster.kind == Kind::SoftHyphen && !is_hyphen {
                cluster.hide();
            }
        }
        let width = place_across(line);
        let left = (-width * f64::from(self.align as u8) / 2.0) as i64 as f64;
        if left != 0.0 {
            line.iter_mut().for_each(|cluster| cluster.x += left);
        }
        let [ascent, descent] = extents(clusters, range.clone());
        let top = layout.lines.last().map_or(0.0, |line| line.rect.y + line.rect.height);
        layout.lines.push(TextLine {
            range: clusters.index_of(range.start)..clusters.index_of(range.end),
            rect: (left, top, width, ascent + descent).into(),
            baseline: top + ascent,
            clusters: range,
        });
    }
}

/// Gives each cluster its place from the line's left edge, and the line's width.
#[inline]
fn place_across(line: &mut [Cluster]) -> f64 {
    if let Some(first) = line.first_mut() {
        first.kerning = 0.0;
    }
    let mut pen = 0.0;
    #[cfg_attr(not(feature = "shaping"), allow(unused_mut))]
    let mut place = |cluster: &mut Cluster| {
        cluster.x = pen + f64::from(cluster.kerning);
        pen = cluster.x + f64::from(cluster.advance);
    };
    #[cfg(feature = "shaping")]
    if let Some(order) = shaping::visual_order(line) {
        order.into_iter().for_each(|number| place(&mut line[number]));
        return pen;
    }
    line.iter_mut().for_each(place);
    pen
}

/// How far a line reaches above and below its baseline: as far as the text's font, and any other
/// font or sprite on it.
#[inline]
fn extents(clusters: &Clusters, line: Range<usize>) -> [f64; 2] {
    let of_font = |index: u32| {
        let font = &clusters.fonts[index as usize];
        [font.baseline().into(), f64::from(font.line_height()) - f64::from(font.baseline())]
    };
    let mut extents = of_font(0);
    if clusters.fonts.len() > 1 || !clusters.sprites.is_empty() {
        for cluster in &clusters.all[line] {
            let [mut ascent, descent] = of_font(cluster.font);
            if let [piece] = clusters.pieces_of(cluster)
                && let Picture::Inline(_) = piece.picture
            {
                ascent = ascent.max((-piece.offset[1]).into());
            }
            extents = [extents[0].max(ascent), extents[1].max(descent)];
        }
    }
    extents
}
