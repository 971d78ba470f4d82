//! Scopes: each changes how its closure draws, and puts things back afterwards.

use super::DrawList;
use super::state::{Blend, State, Target};
use crate::Error;
use crate::content::{Color, Offscreen};
use crate::draw::{Camera, WorldRect};

impl DrawList {
    /// The most colours that one palette swap can hold.
    pub const MAX_SWAPS: usize = 256;

    /// Draws through `camera`, in place of the one outside.
    pub fn camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scope(State { camera, ..self.state }, draw)
    }

    /// Draws only inside `rect`, which is in the current camera's world, and inside any outer clip.
    pub fn clip<R>(&mut self, rect: impl Into<WorldRect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let window = self.bounds_of(rect.into()).intersect(self.state.window);
        self.scope(State { window, clipped: true, ..self.state }, draw)
    }

    /// Draws with another blend mode.
    pub fn blend<R>(&mut self, blend: Blend, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scope(State { blend, ..self.state }, draw)
    }

    /// Draws sprites and text with the first colour of each pair swapped for the second.
    /// Alpha is kept and takes no part in the match. The draw call goes on.
    pub fn palette<R>(&mut self, swaps: &[(Color, Color)], draw: impl FnOnce(&mut Self) -> R) -> R {
        if let Err(error) = Error::check_count("palette swaps", swaps.len(), Self::MAX_SWAPS) {
            self.fail(error);
        }
        let palette = [self.extras.len() as u32, swaps.len() as u32];
        self.extras.extend(swaps.iter().map(|(from, to)| [from.to_word(), to.to_word(), 0, 0]));
        self.scope(State { palette, ..self.state }, draw)
    }

    /// Draws into `canvas`, with 0,0 at its corner and no outer camera, clip or blend.
    pub fn offscreen<R>(&mut self, canvas: Offscreen, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.note(canvas.0.handle);
        self.draw_into(Target::Offscreen(canvas.0.handle.texture, canvas.0.size()), draw)
    }

    /// Draws over the presented canvas at the screen's resolution, in the same coordinates as on
    /// the canvas. Art is scaled up, and can lie and turn between its own pixels. It starts with no
    /// camera, clip or blend, and stays off the bars.
    pub fn overlay<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.draw_into(Target::Overlay, draw)
    }

    /// Like [`overlay`](Self::overlay), but in screen pixels, and able to reach into the bars.
    pub fn screen<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.draw_into(Target::Screen, draw)
    }

    fn draw_into<R>(&mut self, target: Target, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scope(State::new(target, &self.layout), draw)
    }

    fn scope<R>(&mut self, mut inner: State, draw: impl FnOnce(&mut Self) -> R) -> R {
        inner.derive(&self.layout);
        let outer = self.enter(inner);
        let result = draw(self);
        self.enter(outer);
        result
    }

    fn enter(&mut self, state: State) -> State {
        let previous = std::mem::replace(&mut self.state, state);
        if (state.destination, state.blend) != (previous.destination, previous.blend) {
            self.split();
        }
        previous
    }
}
