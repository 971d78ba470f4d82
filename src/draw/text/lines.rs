//! Decides where lines end.

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::cluster::{Cluster, Kind};

/// Marks the clusters that Unicode lets a line start with.
pub(super) fn find_opportunities(clusters: &mut [Cluster], text: &str) {
    let mut number = 0;
    for (index, kind) in linebreaks(text) {
        // No grapheme is shorter than a byte, so in ASCII the first guess is right.
        let Some(here) = clusters.get(number).map(|cluster| cluster.index) else { return };
        let guess = number + index.saturating_sub(here);
        number = match clusters.get(guess) {
            Some(cluster) if cluster.index == index => guess,
            _ => number + clusters[number..].iter().take_while(|it| it.index < index).count(),
        };
        if let Some(cluster) = clusters.get_mut(number).filter(|cluster| cluster.index == index) {
            cluster.may_start_line = kind == BreakOpportunity::Allowed;
        }
    }
}

/// How a line ends, in clusters from its start.
#[derive(Clone, Copy)]
pub(super) struct Break {
    /// The rest of its clusters take no room.
    pub shown: usize,
    pub length: usize,
    /// Whether it ends in a soft hyphen that shows.
    pub is_hyphenated: bool,
}

#[inline(always)]
fn room_for(cluster: &Cluster, is_first: bool) -> f64 {
    match cluster.kind {
        Kind::SoftHyphen => 0.0,
        _ => f64::from(cluster.advance + if is_first { 0.0 } else { cluster.kerning }),
    }
}

/// The end of the line that `clusters` start with. Spaces never break a line: they hang past it.
#[inline]
pub(super) fn first_break(clusters: &[Cluster], width: f64) -> Break {
    let at = |shown, length| Break { shown, length, is_hyphenated: false };
    if width.is_infinite() {
        let end = clusters.iter().position(|cluster| cluster.kind == Kind::LineEnd);
        return end.map_or(at(clusters.len(), clusters.len()), |end| at(end, end + 1));
    }
    let (mut pen, mut ink_end, mut opportunity, mut last_resort) = (0.0, 0, None, None);
    for (number, cluster) in clusters.iter().enumerate() {
        if cluster.kind == Kind::LineEnd {
            return at(if pen > width { ink_end } else { number }, number + 1);
        }
        if cluster.may_start_line && ink_end > 0 && !cluster.is_joined {
            let before = &clusters[number - 1];
            if before.kind != Kind::SoftHyphen {
                opportunity = Some(at(ink_end, number));
            } else if pen + f64::from(before.advance) <= width {
                opportunity = Some(Break { is_hyphenated: true, ..at(number, number) });
            }
        }
        if cluster.kind == Kind::Ink && !cluster.is_joined && (pen > 0.0 || ink_end > 0) {
            last_resort = Some(at(ink_end, number));
        }
        pen += room_for(cluster, number == 0);
        if cluster.kind == Kind::Ink {
            if let Some(found) = opportunity.or(last_resort).filter(|_| pen > width) {
                return found;
            }
            ink_end = number + 1;
        }
    }
    at(if pen > width { ink_end } else { clusters.len() }, clusters.len())
}

/// How many clusters fit in `width` before the paragraph ends, without the last spaces.
pub(super) fn fitting(clusters: &[Cluster], width: f64) -> usize {
    let (mut pen, mut ink_end) = (0.0, 0);
    for (number, cluster) in clusters.iter().enumerate() {
        pen += room_for(cluster, number == 0);
        if pen > width || cluster.kind == Kind::LineEnd {
            break;
        }
        let is_whole = clusters.get(number + 1).is_none_or(|next| !next.is_joined);
        if cluster.kind == Kind::Ink && is_whole {
            ink_end = number + 1;
        }
    }
    ink_end
}
