//! Plans users' effects, and binds what they and materials read.

use bytemuck::Zeroable;
use wgpu::{BindGroup, Buffer, TextureView};

use super::planner::Planner;
use super::subdivision::Subdivision;
use crate::content::{Color, Sprite};
use crate::draw::user_shader::MAX_IMAGES;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::user_bindings::Uniforms;
use crate::layout::{Rect, ScreenRect, Size};

const LABEL: &str = "pixelstage effect pass";

/// Where an effect's pixels lie on a subdivided canvas.
#[derive(Clone, Copy)]
pub(crate) enum PixelGrid<'a> {
    /// On the grid that is moved by this shift.
    Shifted([u16; 2]),
    /// On each texel's own grid, which this texture gives.
    OfEachTexel(&'a RenderTexture),
}

/// The picture that an effect reads.
#[derive(Clone, Copy)]
pub(crate) struct EffectInput<'a> {
    /// In the effect's pixels.
    pub size: Size,
    pub viewport: ScreenRect,
    pub scale: [f64; 2],
    pub origin: [i64; 2],
    pub opaque: bool,
    pub subdivision: Option<(&'a Subdivision, PixelGrid<'a>)>,
    /// The picture as it was on the last frame.
    pub last_frame: Option<&'a RenderTexture>,
}

impl<'a> EffectInput<'a> {
    pub fn unscaled(size: Size, opaque: bool) -> Self {
        Self {
            size,
            viewport: Rect::of_size(size),
            scale: [1.0; 2],
            origin: [0; 2],
            opaque,
            subdivision: None,
            last_frame: None,
        }
    }

    pub fn on_canvas(subdivision: &'a Subdivision, grid: PixelGrid<'a>) -> Self {
        Self { subdivision: Some((subdivision, grid)), ..Self::unscaled(subdivision.canvas, true) }
    }

    fn texels(&self) -> Size {
        self.subdivision.map_or(self.size, |(subdivision, _)| subdivision.size())
    }
}

impl Planner<'_> {
    /// Replaces `rect` of `texture` by the result of the effect of this index.
    pub fn effect_in_place(
        &mut self,
        texture: &RenderTexture,
        index: usize,
        input: EffectInput,
        rect: ScreenRect,
    ) {
        let before = self.borrow_copy(texture, input.texels(), Rect::of_size(input.texels()));
        self.draw_into(LABEL, texture, None);
        self.effect(index, &before, input, rect, Blending::Replace);
        self.give_back(before);
    }

    /// Runs each effect, by its index, over its rectangle or over everything, and gives the result.
    /// It leaves `texture` as it is, and takes two more at most.
    pub fn chain(
        &mut self,
        mut texture: RenderTexture,
        input: EffectInput,
        effects: impl Iterator<Item = (usize, Option<ScreenRect>)>,
    ) -> RenderTexture {
        let (whole, mut targets) = (Rect::of_size(input.texels()), [None, None]);
        for ((index, rect), turn) in effects.zip([0, 1].into_iter().cycle()) {
            let last_frame = self.remember(index, &texture, whole.size());
            let target: &RenderTexture =
                targets[turn].get_or_insert_with(|| self.borrow(whole.size()));
            match rect {
                Some(_) => self.copy(&texture, target, whole),
                None => self.draw_into(LABEL, target, Some(Color::TRANSPARENT)),
            }
            let input = EffectInput { last_frame: last_frame.as_ref(), ..input };
            self.effect(index, &texture, input, rect.unwrap_or(whole), Blending::Replace);
            texture = target.clone();
        }
        texture
    }

    /// Keeps `texture` for the next frame if the effect asks for that, and gives the last frame's.
    pub fn remember(
        &mut self,
        index: usize,
        texture: &RenderTexture,
        size: Size,
    ) -> Option<RenderTexture> {
        let effects = &self.frame.recording.effects;
        if !effects[index].reads_last_frame() {
            return None;
        }
        let place = effects[..index].iter().filter(|call| call.reads_last_frame()).count();
        let (last, next) = self.plan.history.textures(self.bindings, place, size);
        self.copy(texture, &next, Rect::of_size(size));
        last
    }

    /// Draws `rect` of the result of the effect of this index in the current pass.
    pub fn effect(
        &mut self,
        index: usize,
        texture: &RenderTexture,
        input: EffectInput,
        rect: ScreenRect,
        blending: Blending,
    ) {
        let call = &self.frame.recording.effects[index];
        let floats = |(x, y, width, height): (i32, i32, u32, u32)| {
            [x as f32, y as f32, width as f32, height as f32]
        };
        // Something must be bound for the grids even where the shader does not read them.
        let (parts, grid, grids) = match input.subdivision {
            None => ([1; 2], [0; 2], texture),
            Some((parts, PixelGrid::OfEachTexel(grids))) => (parts.parts(), [-1; 2], grids),
            Some((parts, PixelGrid::Shifted(shift))) => {
                (parts.parts(), [0, 1].map(|i| parts.index_of(i, shift[i]) as i32), texture)
            }
        };
        let last = input.texels().sides().map(|side| side - 1);
        let uniforms = Uniforms {
            viewport: floats(input.viewport.to_tuple()),
            rect: floats(call.rect.unwrap_or(Rect::of_size(input.size)).to_tuple()),
            size: input.size.sides().map(|side| side as f32),
            scale: input.scale.map(|scale| scale as f32),
            origin: input.origin.map(|origin| origin as i32),
            grid,
            texels: [parts[0], parts[1], last[0], last[1]].map(|it| it as i32),
            opaque: [input.opaque.into(); 4],
            ..Zeroable::zeroed()
        };
        let uniforms = self.add_uniforms(index, uniforms);
        let inputs = self.bind_inputs(index, uniforms, None);
        let pair = self
            .plan
            .user
            .bind_pair(self.bindings, [&grids.view, &input.last_frame.unwrap_or(texture).view]);
        let pipeline =
            self.pipelines.user(self.bindings, &call.shader.code, None, blending, self.format);
        self.quads(pipeline, [texture.nearest.clone(), pair, inputs].map(Some), [Quad::copy(rect)]);
    }

    pub fn bind_material(&mut self, index: usize, cells: Option<TextureView>) -> BindGroup {
        self.plan.material_uniforms.resize(self.frame.recording.effects.len(), None);
        let known = self.plan.material_uniforms[index].take();
        let uniforms = known.unwrap_or_else(|| self.add_uniforms(index, Zeroable::zeroed()));
        self.plan.material_uniforms[index] = Some(uniforms.clone());
        self.bind_inputs(index, uniforms, cells)
    }

    fn add_uniforms(&mut self, index: usize, uniforms: Uniforms) -> Buffer {
        let images = self.images_of(index).map(|image| {
            let Some(Sprite { source, shown, orientation, .. }) = image else { return [0; 8] };
            let [first, right, below] =
                [[0, 0], [1, 0], [0, 1]].map(|point| orientation.source_of(point, shown));
            let [across, down] =
                [right, below].map(|texel| [texel[0] - first[0], texel[1] - first[1]]);
            [
                source[0] + first[0],
                source[1] + first[1],
                shown[0],
                shown[1],
                across[0],
                across[1],
                down[0],
                down[1],
            ]
        });
        let values = self.frame.recording.effects[index].shader.values;
        self.plan.user.add(self.bindings, Uniforms { images, values, ..uniforms })
    }

    fn bind_inputs(
        &mut self,
        index: usize,
        uniforms: Buffer,
        cells: Option<TextureView>,
    ) -> BindGroup {
        let view_of = |image: Option<Sprite>| {
            self.store_textures.or_first(image.map(|it| it.handle.texture)).view.clone()
        };
        let images = self.images_of(index).map(view_of);
        self.plan.user.bind(self.bindings, uniforms, cells, images)
    }

    /// One that was freed reads as transparent.
    fn images_of(&self, index: usize) -> [Option<Sprite>; MAX_IMAGES] {
        let images = self.frame.recording.effects[index].shader.images;
        images.map(|image| {
            image.filter(|it| {
                !it.size().is_empty() && !self.frame.unsound.contains(&it.handle.serial)
            })
        })
    }
}
