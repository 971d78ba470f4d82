//! Text that has been laid out, and what can be asked of it.

use std::ops::Range;

use super::cluster::{Cluster, Clusters, Kind};
use super::style::Backing;
use crate::content::font::InkBox;
use crate::draw::world::{WorldPoint, WorldRect};
use crate::layout::Size;

/// One line of a [`TextLayout`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    /// Its bytes in the text, with the spaces or the line break that end it.
    pub range: Range<usize>,
    /// Its box, from the drawing position.
    pub rect: WorldRect,
    /// How far below the drawing position its letters stand.
    pub baseline: f64,
    pub(crate) clusters: Range<usize>,
}

/// Text that [`Text::layout`](super::Text::layout) has laid out once, to keep and to draw with
/// [`DrawList::text_layout`](crate::DrawList::text_layout). It borrows nothing.
///
/// An index counts bytes in the text, or in its spans' strings one after another. Boxes and points
/// are in pixels from the drawing position.
#[derive(Clone, Debug, Default)]
pub struct TextLayout {
    pub(crate) clusters: Clusters,
    pub(super) lines: Vec<TextLine>,
    /// Whether the last line is only the place for a caret, in no text or after a last line break.
    pub(super) ends_open: bool,
    pub(crate) backing: Backing,
    pub(crate) revealed: usize,
}

impl TextLayout {
    /// The advance of the widest line, and the height of all lines. Shadow and outline are extra.
    pub fn size(&self) -> Size {
        let width = self.lines().iter().fold(0.0, |widest, line| line.rect.width.max(widest));
        let height = self.lines().last().map_or(0.0, |line| line.rect.y + line.rect.height);
        Size::new(width.ceil() as u32, height as u32)
    }

    /// The box around the glyphs and sprites, which can reach out of their lines.
    pub fn ink(&self) -> Option<WorldRect> {
        let clusters = &self.clusters;
        let boxes = self.lines.iter().flat_map(|line| {
            self.clusters_of(line).iter().flat_map(move |cluster| {
                let pen = [cluster.x as f32, line.baseline as f32];
                clusters
                    .pieces_of(cluster)
                    .iter()
                    .filter_map(move |it| Some(clusters.ink(it)?.moved(pen)))
            })
        });
        let InkBox { start, end } = boxes.reduce(InkBox::union)?;
        Some((start[0], start[1], end[0] - start[0], end[1] - start[1]).into())
    }

    /// Its lines, from the top.
    pub fn lines(&self) -> &[TextLine] {
        &self.lines[..self.lines.len() - usize::from(self.ends_open)]
    }

    /// How many graphemes there are to reveal. A space, a line break and a sprite are one each.
    pub fn graphemes(&self) -> usize {
        self.clusters.all.iter().filter(|cluster| cluster.is_counted()).count()
    }

    /// From now on draws only this many graphemes, each where it is in the whole text.
    pub fn reveal(&mut self, graphemes: usize) {
        self.revealed = graphemes;
    }

    /// The box of the grapheme that holds the byte at `index`: its advance by its line's height.
    pub fn char_box(&self, index: usize) -> Option<WorldRect> {
        let (cluster, line) = self.cluster_at(index).filter(|_| index < self.clusters.end)?;
        Some(WorldRect { x: cluster.x, width: cluster.advance.into(), ..line.rect })
    }

    /// A box one pixel wide for the caret before the grapheme at `index`, or after the last one.
    pub fn caret(&self, index: usize) -> WorldRect {
        let is_past = index >= self.clusters.end;
        let found = self.cluster_at(index.max(self.clusters.index_of(0)));
        let (x, rect) = match found.filter(|_| !(is_past && self.ends_open)) {
            Some((cluster, line)) => {
                let is_after = is_past && cluster.index < self.clusters.end;
                let is_right = is_after != cluster.is_right_to_left();
                (cluster.x + if is_right { cluster.advance.into() } else { 0.0 }, line.rect)
            }
            None => {
                self.lines.last().map_or_else(Default::default, |line| (line.rect.x, line.rect))
            }
        };
        WorldRect { x, width: 1.0, ..rect }
    }

    /// The index of the grapheme under `point`, if there is one.
    pub fn index_at(&self, point: impl Into<WorldPoint>) -> Option<usize> {
        let point = point.into();
        let line = self.line_at(point.y).filter(|line| line.rect.contains(point))?;
        let mut clusters = self.clusters_of(line).iter();
        let under = clusters.rfind(|it| (0.0..it.advance.into()).contains(&(point.x - it.x)));
        under.map(|cluster| cluster.index)
    }

    /// The index whose [`caret`](Self::caret) is nearest to `point`, for a click in a text field.
    pub fn caret_index(&self, point: impl Into<WorldPoint>) -> usize {
        let point = point.into();
        let Some(line) = self.line_at(point.y) else { return 0 };
        let starts = self.clusters_of(line).iter().filter(|it| it.is_counted()).map(|it| it.index);
        let ends_text = line.clusters.end == self.clusters.all.len()
            && self.clusters_of(line).last().is_none_or(|last| last.kind != Kind::LineEnd);
        let distance = |index: &usize| (self.caret(*index).x - point.x).abs();
        let indices = starts.chain(ends_text.then_some(self.clusters.end));
        indices.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(line.range.start)
    }

    /// Cuts it into pages of whole lines that fit `height`, with at least one line on each. A page
    /// starts at the top and counts its own graphemes, and its indices are still the whole text's.
    pub fn pages(&self, height: u32) -> Vec<Self> {
        let (mut pages, mut rest) = (Vec::new(), self.lines());
        while let Some(first) = rest.first() {
            let bottom = first.rect.y + f64::from(height);
            let fit = rest.partition_point(|line| line.rect.y + line.rect.height <= bottom);
            let lines;
            (lines, rest) = rest.split_at(fit.max(1));
            pages.push(self.page(lines));
        }
        pages
    }

    fn page(&self, lines: &[TextLine]) -> Self {
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let moved = |line: &TextLine| TextLine {
            range: line.range.clone(),
            rect: WorldRect { y: line.rect.y - first.rect.y, ..line.rect },
            baseline: line.baseline - first.rect.y,
            clusters: line.clusters.start - first.clusters.start
                ..line.clusters.end - first.clusters.start,
        };
        Self {
            clusters: self.clusters.part(first.clusters.start..last.clusters.end),
            lines: lines.iter().map(moved).collect(),
            ends_open: false,
            backing: self.backing,
            revealed: usize::MAX,
        }
    }

    #[inline]
    pub(crate) fn clusters_of(&self, line: &TextLine) -> &[Cluster] {
        &self.clusters.all[line.clusters.clone()]
    }

    /// The last cluster that starts at or before `index`.
    fn cluster_at(&self, index: usize) -> Option<(&Cluster, &TextLine)> {
        let number = self.clusters.all.partition_point(|it| it.index <= index).checked_sub(1)?;
        let line = self.lines.partition_point(|line| line.clusters.end <= number);
        Some((&self.clusters.all[number], self.lines.get(line)?))
    }

    /// The nearest line.
    fn line_at(&self, y: f64) -> Option<&TextLine> {
        self.lines.get(self.lines.partition_point(|line| line.rect.y <= y).saturating_sub(1))
    }
}
