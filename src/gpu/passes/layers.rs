//! Groups the things on the canvas into layers: neighbours that lie on one grid are drawn at the
//! canvas's resolution, and then painted onto the screen together.

use std::ops::Range;

use crate::content::Store;
use crate::draw::Blend;
use crate::draw::list::{
    Action, Backdrop, Command, Destination, FineRect, Instance, Placement, Resolved,
};
use crate::layout::{CanvasRect, Size};

/// How a layer is painted over those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerBlend {
    /// The bottom layer, which holds the backdrop.
    Opaque,
    Over,
    /// It has a second texture, for how much of each channel shows through. Alpha alone cannot say
    /// that once something in it has multiplied, screened, erased or replaced.
    Shaded,
    /// One quad that multiplies, and may do so by more than 1.
    Multiply,
    /// The sum of what its quads subtract.
    Subtract,
    /// No picture: its first command is a step, to be taken between the layers around it.
    Step,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub placement: Placement,
    pub blend: LayerBlend,
    /// Its batches, with any commands for other targets that come between them.
    pub commands: Range<usize>,
    /// All that was drawn on, so that a small layer is cheap to keep and to paint.
    pub used: CanvasRect,
    /// The texture that it is drawn in, and where its pixel 0,0 lies there.
    pub sheet: usize,
    pub offset: [i32; 2],
    /// Whether the layers before it must be painted before the ones after it are drawn.
    pub starts_sheet: bool,
    /// With this it has nothing on its sheet.
    pub lone: Option<LoneSprite>,
}

/// The one sprite that is the whole of a layer.
#[derive(Clone, Copy)]
pub(crate) struct LoneSprite {
    pub page: u32,
    /// The texel that its first pixel shows.
    pub first: [i32; 2],
    pub mirrored: [bool; 2],
}

/// The canvas and the pixel more that a shifted layer shows.
pub(crate) fn with_margin(canvas: Size, max_side: u32) -> Size {
    Size::new((canvas.width + 1).min(max_side), (canvas.height + 1).min(max_side))
}

impl Layer {
    pub fn bottom(canvas: Size, shift: [u16; 2]) -> Self {
        Self {
            placement: Placement { shift, clip: FineRect::of_size(canvas), stretch: None },
            blend: LayerBlend::Opaque,
            commands: 0..0,
            used: CanvasRect::of_size(with_margin(canvas, u32::MAX)),
            sheet: 0,
            offset: [0; 2],
            starts_sheet: false,
            lone: None,
        }
    }

    /// The store's texture that it is painted from, in place of its sheet.
    pub fn page(&self) -> Option<u32> {
        self.lone.map(|sprite| sprite.page)
    }
}

/// Fills `layers`, from the bottom up. There is always one.
pub(crate) fn group(frame: &mut Resolved, store: &Store, layers: &mut Vec<Layer>) {
    let mut layer = Layer::bottom(frame.layout.canvas(), [0; 2]);
    // A flat colour looks the same under any shift, so the first things can bring their own.
    let mut is_blank = matches!(frame.recording.backdrop, None | Some(Backdrop::Color(_)));
    // Where the layer holds added light. That is cut off at white only when it meets the layers
    // below, so whatever covers it must come after that, in another layer.
    let mut added: Option<CanvasRect> = None;
    layers.clear();
    for index in 0..frame.commands.len() {
        let mut start = |layer: &mut Layer, placement, blend, used| {
            let next = Layer {
                placement,
                blend,
                commands: index..index,
                used,
                starts_sheet: false,
                ..*layer
            };
            layer.commands.end = index;
            layers.push(std::mem::replace(layer, next));
        };
        let (batch, placement) = match &mut frame.commands[index] {
            Command::Step { destination: Destination::Canvas(placement), step, .. } => {
                start(&mut layer, *placement, LayerBlend::Step, CanvasRect::default());
                // Lights read the normals of what was painted, and an effect may read an offscreen canvas.
                let has_images = |effect: &mut u32| {
                    frame.recording.effects[*effect as usize].shader.images[0].is_some()
                };
                layer.starts_sheet = frame.has_surfaces
                    && matches!(step.action, Action::BeginLights(_))
                    || step.effect().is_some_and(has_images);
                is_blank = false;
                continue;
            }
            Command::Draw(batch) => match batch.destination {
                Destination::Canvas(placement) => (batch, placement),
                _ => continue,
            },
            _ => continue,
        };
        if std::mem::take(&mut is_blank)
            && (placement.clip, placement.stretch) == (layer.placement.clip, None)
        {
            layer.placement = placement;
        }
        if (layer.blend, layer.placement) == (LayerBlend::Opaque, placement) {
            continue;
        }
        let quads = &frame.instances[batch.instances.start as usize..batch.instances.end as usize];
        let used = quads.iter().map(Instance::rect).reduce(CanvasRect::span).unwrap_or_default();
        let (blend, glows) = (batch.key.blend, store.holds_added_light(batch.page));
        let wanted = match blend {
            Blend::Normal | Blend::Add => LayerBlend::Over,
            Blend::Multiply if glows => LayerBlend::Multiply,
            Blend::Subtract => LayerBlend::Subtract,
            _ => LayerBlend::Shaded,
        };
        let can_join = match (layer.blend, wanted) {
            (LayerBlend::Over | LayerBlend::Shaded, LayerBlend::Over | LayerBlend::Shaded) => {
                blend == Blend::Add || added.is_none_or(|it| it.intersect(used).is_empty())
            }
            (own, _) => (own, wanted) == (LayerBlend::Subtract, LayerBlend::Subtract),
        };
        if !can_join || layer.placement != placement || batch.stands_apart {
            start(&mut layer, placement, wanted, used);
            added = None;
        }
        layer.used = layer.used.span(used);
        if blend == Blend::Add || glows {
            added = Some(added.unwrap_or(used).span(used));
        }
        match wanted {
            LayerBlend::Multiply => batch.key.blend = Blend::Normal,
            LayerBlend::Subtract => batch.key.is_gathered = true,
            LayerBlend::Shaded => layer.blend = wanted,
            _ => {}
        }
    }
    layer.commands.end = frame.commands.len();
    layers.push(layer);
}
