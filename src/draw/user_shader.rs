//! What effects and materials share: a user's code, its uniforms and its images.

use std::sync::Arc;

use crate::Error;
use crate::content::Sprite;

pub(crate) const MAX_UNIFORMS: usize = 257;
pub(crate) const MAX_IMAGES: usize = 4;

#[derive(Clone)]
pub(crate) struct UserShader {
    /// Its address is the key to its pipelines.
    pub code: Arc<str>,
    pub names_last_frame: bool,
    pub values: [[f32; 4]; MAX_UNIFORMS],
    /// The values from here on are zero.
    count: usize,
    pub images: [Option<Sprite>; MAX_IMAGES],
}

impl UserShader {
    pub fn new(code: Arc<str>) -> Self {
        Self {
            code,
            names_last_frame: false,
            values: [[0.0; 4]; MAX_UNIFORMS],
            count: 0,
            images: [None; MAX_IMAGES],
        }
    }

    pub fn set_uniforms(&mut self, values: &[[f32; 4]]) -> Result<(), Error> {
        Error::check_count("uniforms", values.len(), MAX_UNIFORMS)?;
        self.values[..values.len()].copy_from_slice(values);
        self.count = self.count.max(values.len());
        Ok(())
    }

    pub fn set_images(&mut self, images: &[Sprite]) -> Result<(), Error> {
        Error::check_count("images for one shader", images.len(), MAX_IMAGES)?;
        self.images = std::array::from_fn(|index| images.get(index).copied());
        Ok(())
    }

    pub fn take_settings_of(&mut self, other: &Self) {
        (self.values, self.count, self.images) = (other.values, other.count, other.images);
    }

    /// Whether the two can share a draw call.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.code, &other.code)
            && self.values[..self.count] == other.values[..other.count]
            && self.images == other.images
    }
}
