//! Plans the conversion of an emulator's picture onto the canvas.

use super::planner::Planner;
use crate::Error;
use crate::draw::framebuffer::Shape;
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::shaders::Shader;
use crate::layout::Rect;

impl Planner<'_> {
    /// Stretches the picture over the stage, in the current pass.
    pub(super) fn framebuffer(&mut self, shape: Shape) -> Result<(), Error> {
        Error::check_size("framebuffer", shape.size, self.bindings.max_side)?;
        let [palette, picture] = self.plan.framebuffer.reserve(self.bindings, shape);
        let pipeline = self.pipeline(Shader::Framebuffer(shape.encoding), Blending::Replace);
        let stage = self.frame.layout.stage();
        let sizes = [shape.size.width, shape.size.height, stage.width, stage.height];
        let whole = Quad::copy(Rect::between(stage.start(), stage.end()));
        let quad = Quad { texels: sizes.map(|side| side as f32), ..whole };
        self.quads(pipeline, [Some(palette), Some(picture), None], [quad]);
        Ok(())
    }
}
