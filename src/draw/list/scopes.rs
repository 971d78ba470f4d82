//! Scopes: each changes how its closure draws, and puts things back afterwards.

use super::command::{Blend, SurfaceKind};
use super::draw_list::DrawList;
use super::recording::MAX_QUADS;
use super::state::{State, Swaps, Target};
use crate::content::{Color, Offscreen, Sprite};
use crate::draw::{Camera, WorldRect};
use crate::layout::Area;

impl DrawList {
    /// The most colours that one palette swap can hold.
    pub const MAX_SWAPS: usize = 256;

    /// Draws through `camera`, in place of the one outside.
    pub fn camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scope(State { camera, ..self.state }, draw)
    }

    /// Draws only inside `rect` and any outer clip. It covers the pixels that [`rect`](Self::rect)
    /// would here, so it moves with the current camera, whatever cameras are used inside it.
    pub fn clip<R>(&mut self, rect: impl Into<WorldRect>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let window = self.state.window_within(self.bounds_of(rect.into()), &self.layout);
        self.scope(State { window, clipped: true, ..self.state }, draw)
    }

    /// Draws with another blend mode.
    pub fn blend<R>(&mut self, blend: Blend, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scope(State { blend, ..self.state }, draw)
    }

    /// Draws sprites and text with the first colour of each pair swapped for the second, a text's
    /// own colour too. Alpha is kept and takes no part in the match. The draw call goes on.
    #[track_caller]
    pub fn palette<R>(&mut self, swaps: &[(Color, Color)], draw: impl FnOnce(&mut Self) -> R) -> R {
        let extras = self.recording.extras.len() + swaps.len();
        if !self.allows("palette swaps", swaps.len(), Self::MAX_SWAPS)
            || !self.allows("palette swaps in one frame", extras, 4 * MAX_QUADS)
        {
            return draw(self);
        }
        let palette = self.add_swaps(swaps.iter());
        let not_of_white = swaps.iter().filter(|swap| swap.0.with_alpha(255) != Color::WHITE);
        let swaps_white = not_of_white.clone().count() < swaps.len();
        let ink_palette = if swaps_white { self.add_swaps(not_of_white) } else { palette };
        self.scope(State { palette, ink_palette, ..self.state }, draw)
    }

    /// Draws into `canvas`, with no scope from outside it. 0,0 is its corner, unless
    /// it is used [as the canvas](Offscreen::as_canvas).
    #[track_caller]
    pub fn offscreen<R>(&mut self, canvas: Offscreen, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (Offscreen { sprite, as_canvas }, first_effect) =
            (canvas, self.recording.effects.len());
        self.note(sprite.handle);
        let target = Target::Offscreen { canvas: sprite.handle, size: sprite.size(), as_canvas };
        let result = self.draw_into(target, draw);
        self.run_offscreen_effects(sprite.handle, first_effect);
        result
    }

    /// Draws `sprite` unzoomed at the canvas's corner, moved by the current camera's remainder.
    /// That puts back what was drawn under this camera into an offscreen canvas that was used
    /// [as the canvas](Offscreen::as_canvas).
    #[track_caller]
    pub fn paste(&mut self, sprite: Sprite) {
        let layout = self.layout;
        let (remainder, corner) = match self.state.target {
            Target::Screen | Target::Offscreen { as_canvas: false, .. } => Default::default(),
            _ => {
                let scale = |i: usize| layout.axes[i].ratio.to_f64();
                let remainder =
                    [0, 1].map(|i| self.state.camera.split(i, &layout).1 as f64 / scale(i));
                (remainder, layout.area(Area::Canvas).corner())
            }
        };
        self.for_caller(|draw| {
            draw.camera(Camera::at(remainder).smooth(), |draw| draw.sprite(sprite, corner))
        });
    }

    /// Draws over the presented canvas at the screen's resolution, in the same coordinates as on
    /// the canvas. Art is scaled up, and can lie and turn between its own pixels. It starts with no
    /// scope from outside it, and stays off the bars.
    pub fn overlay<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.draw_into(Target::Overlay, draw)
    }

    /// Like [`overlay`](Self::overlay), but in screen pixels, and able to reach into the bars.
    pub fn screen<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.draw_into(Target::Screen, draw)
    }

    /// The colour that the palette makes of `color`.
    pub(crate) fn swapped(&self, color: Color) -> Color {
        let [first, count] = self.state.palette.map(|it| it as usize);
        let mut swaps = self.recording.extras[first..][..count].iter();
        let swap = swaps.find(|swap| (swap[0] ^ color.to_word()) & 0x00ff_ffff == 0);
        swap.map_or(color, |swap| Color::from(swap[1].to_le_bytes()).with_alpha(color.a))
    }

    /// Gives `draw` the colour that glyphs are to be tinted with, for text of `color`.
    #[track_caller]
    pub(crate) fn ink(&mut self, color: Color, draw: impl FnOnce(&mut Self, Color)) {
        if self.state.palette[1] == 0 || color.with_alpha(255) == Color::WHITE {
            return self.for_caller(|list| draw(list, color));
        }
        let (tint, inner) =
            (self.swapped(color), State { palette: self.state.ink_palette, ..self.state });
        self.for_caller(|list| list.scope(inner, |list| draw(list, tint)));
    }

    fn add_swaps<'a>(&mut self, swaps: impl Iterator<Item = &'a (Color, Color)>) -> Swaps {
        let (first, extras) = (self.recording.extras.len(), &mut self.recording.extras);
        extras.extend(swaps.map(|(from, to)| [from.to_word(), to.to_word(), 0, 0]));
        [first as u32, (extras.len() - first) as u32]
    }

    fn draw_into<R>(&mut self, target: Target, draw: impl FnOnce(&mut Self) -> R) -> R {
        let mut fresh = State::new(target, &self.layout);
        // A lit scope that is open on this target lights all that goes there, so it needs the normals.
        if self.group_on(fresh.destination.into()).is_some_and(|group| group.is_lit) {
            fresh.surface = SurfaceKind::Lit;
        }
        self.scope(fresh, draw)
    }

    pub(super) fn scope<R>(&mut self, mut inner: State, draw: impl FnOnce(&mut Self) -> R) -> R {
        inner.derive(&self.layout);
        let outer = self.enter(inner);
        let result = draw(self);
        self.enter(outer);
        result
    }

    pub(super) fn enter(&mut self, state: State) -> State {
        let previous = std::mem::replace(&mut self.state, state);
        if (state.destination, state.key()) != (previous.destination, previous.key()) {
            self.split();
        }
        previous
    }
}
