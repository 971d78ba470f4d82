//! The GPU's copy of the store: a texture for each plane.

use wgpu::{BindGroup, CommandEncoder, TextureFormat, TextureView};

use super::bindings::Bindings;
use super::device::size_of;
use super::picture::Picture;
use super::receipt::Losses;
use super::upload::{Texels, Uploader};
use crate::Error;
use crate::draw::Store;
use crate::draw::store::{Plane, PlaneKind};

pub(super) struct Mirrored {
    view: TextureView,
    pub bound: BindGroup,
    /// An offscreen canvas can also be drawn into.
    pub picture: Option<Picture>,
    /// New with each upload, and never that of another plane.
    pub version: u64,
}

#[derive(Default)]
pub(super) struct Mirror {
    planes: Vec<Option<Mirrored>>,
    last_version: u64,
    losses: Losses,
}

impl Mirror {
    /// The plane of a handle that has been checked, after [`sync`](Self::sync).
    pub fn plane(&self, index: u32) -> Result<&Mirrored, Error> {
        self.planes.get(index as usize).and_then(Option::as_ref).ok_or(Error::StaleHandle)
    }

    /// Sends what has changed, and says how many textures that made.
    pub fn sync(
        &mut self,
        store: &mut Store,
        bindings: &Bindings,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
    ) -> Result<u32, Error> {
        if self.losses.take() {
            store.resend_all();
        }
        if store.changed.is_empty() {
            return Ok(0);
        }
        let (receipt, mut made) = (self.losses.receipt(), 0);
        for index in store.changed.drain(..) {
            self.planes.resize_with(self.planes.len().max(index + 1), || None);
            let slot = &mut self.planes[index];
            let Some(plane) = store.planes.get_mut(index) else {
                *slot = None;
                continue;
            };
            Error::check_size("image or map", plane.size, bindings.max_side)?;
            let is_new = std::mem::take(&mut plane.is_new);
            slot.take_if(|old| is_new || size_of(old.view.texture()) != plane.size);
            made += u32::from(slot.is_none());
            let mirrored = slot.get_or_insert_with(|| Mirrored::new(bindings, plane));
            self.last_version += 1;
            mirrored.version = self.last_version;
            let texture = mirrored.view.texture();
            let width = plane.size.width as usize;
            for region in plane.unsent.drain() {
                let data = bytemuck::cast_slice(
                    &plane.words[region.y as usize * width + region.x as usize..],
                );
                uploader.texture(
                    encoder,
                    texture,
                    Texels { data, stride: width * 4, region, recurs: false },
                )?;
            }
        }
        receipt.send_with(encoder);
        Ok(made)
    }
}

impl Mirrored {
    fn new(bindings: &Bindings, plane: &Plane) -> Self {
        let texture = |format| bindings.texture(plane.size, format);
        let (bound, view, picture) = match plane.kind {
            PlaneKind::SharedPage(_) | PlaneKind::OwnPage => {
                let view = texture(bindings.own_format);
                (bindings.bind_nearest(&view), view, None)
            }
            PlaneKind::Cells => {
                let view = texture(TextureFormat::R32Uint);
                (bindings.bind_integers(&view), view, None)
            }
            PlaneKind::Offscreen => {
                let picture = Picture::new(bindings, plane.size, bindings.own_format);
                (picture.nearest.clone(), picture.view.clone(), Some(picture))
            }
        };
        Self { view, bound, picture, version: 0 }
    }
}
