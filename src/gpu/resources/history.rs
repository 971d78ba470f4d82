//! The last frame's pictures, for the screen effects that read them.

use super::bindings::Bindings;
use super::render_texture::RenderTexture;
use crate::layout::Size;

#[derive(Default)]
pub(crate) struct History {
    /// One for each such effect, in their order.
    pictures: Vec<Option<Pair>>,
    made: u32,
}

struct Pair {
    last: RenderTexture,
    next: RenderTexture,
    has_last: bool,
    has_next: bool,
}

impl History {
    /// The last frame's picture if it had one of this size, and the texture to keep this frame's in.
    pub fn textures(
        &mut self,
        bindings: &Bindings,
        place: usize,
        size: Size,
    ) -> (Option<RenderTexture>, RenderTexture) {
        self.pictures.resize_with(self.pictures.len().max(place + 1), || None);
        self.pictures[place].take_if(|pair| pair.next.size() != size);
        let pair = self.pictures[place].get_or_insert_with(|| {
            self.made += 2;
            let [last, next] = [(); 2].map(|()| {
                RenderTexture::new(bindings, "pixelstage last frame", size, bindings.own_format)
            });
            Pair { last, next, has_last: false, has_next: false }
        });
        pair.has_next = true;
        (pair.has_last.then(|| pair.last.clone()), pair.next.clone())
    }

    /// Says how many textures were made since the last call.
    pub fn end_frame(&mut self) -> u32 {
        for slot in &mut self.pictures {
            slot.take_if(|pair| !std::mem::take(&mut pair.has_next));
            if let Some(pair) = slot {
                std::mem::swap(&mut pair.last, &mut pair.next);
                pair.has_last = true;
            }
        }
        std::mem::take(&mut self.made)
    }
}
