//! What systems read and draw on: a camera's layout and draw list, and the store.

use std::cell::Cell;

use bevy::prelude::*;
use pixelstage::{DrawList, Error, Hit, Layout, Store};

use crate::aim::{Aim, Framing};
use crate::place::Place;

/// The images, fonts and tile maps that a [`Canvas`] can draw.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct PixelStore(pub Store);

/// The canvas of a [`PixelCamera`](crate::PixelCamera), on the same entity.
#[derive(Component, Debug, Default)]
pub struct Canvas {
    pub(crate) frame: Option<Frame>,
    /// From the last `PostUpdate`, and so what the player sees until the next.
    pub(crate) aim: Option<Aim>,
    pub(crate) framing: Option<Framing>,
    error: Option<Error>,
}

#[derive(Debug)]
pub(crate) struct Frame {
    pub place: Place,
    pub list: DrawList,
    scene: pixelstage::Sprite,
    /// Whether the list draws the scene. If not, the scene goes under it.
    pub has_scene: bool,
}

impl Canvas {
    /// What the policy gets on the window. There is none while the window is minimised, or after
    /// an [`error`](Self::error) in the policy.
    pub fn layout(&self) -> Option<Layout> {
        self.frame.as_ref().map(|frame| frame.list.layout())
    }

    /// The canvas pixel at a position in the window's logical pixels, such as the cursor's.
    pub fn hit(&self, position: Vec2) -> Option<Hit> {
        let frame = self.frame.as_ref()?;
        Some(frame.list.layout().to_canvas(frame.place.pixel_at(position)))
    }

    /// Adds to this frame's draw list, which is shown over Bevy's scene and under the UI. Call it
    /// in `Last`, when the camera has moved. Without a layout, `draw` is not called.
    pub fn draw(&mut self, draw: impl FnOnce(&mut DrawList, &BevyScene)) {
        let Some(scene) = self.scene() else { return };
        let Some(frame) = &mut self.frame else { return };
        draw(&mut frame.list, &scene);
        frame.has_scene |= scene.is_drawn.get();
    }

    /// What was wrong with the last frame: a refused policy, or a mistake in the draw list. It is
    /// also logged.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    pub(crate) fn scene(&self) -> Option<BevyScene> {
        let [camera, remainder] =
            self.aim.as_ref().map(|aim| [aim.camera, aim.remainder]).unwrap_or_default();
        let sprite = self.frame.as_ref()?.scene;
        Some(BevyScene { sprite, camera, remainder, is_drawn: Cell::new(false) })
    }

    /// Keeps what has been drawn, if it was drawn for the same layout and scene.
    pub(crate) fn lay_out(&mut self, layout: Layout, place: Place, scene: pixelstage::Sprite) {
        match &mut self.frame {
            Some(frame) if (frame.list.layout(), frame.scene) == (layout, scene) => {
                frame.place = place;
            }
            frame => {
                *frame =
                    Some(Frame { place, list: DrawList::new(layout), scene, has_scene: false });
            }
        }
    }

    pub(crate) fn restart(&mut self) {
        if let Some(Frame { list, has_scene, .. }) = &mut self.frame {
            list.restart(list.layout());
            *has_scene = false;
        }
    }

    /// Logs an error once, however many frames repeat it.
    pub(crate) fn report(&mut self, error: Option<Error>) {
        if let Some(new) = error.as_ref().filter(|new| Some(*new) != self.error.as_ref()) {
            error!("pixelstage: {new}");
        }
        self.error = error;
    }
}

/// What Bevy's camera renders this frame, for use in a draw list.
#[derive(Debug)]
pub struct BevyScene {
    sprite: pixelstage::Sprite,
    camera: pixelstage::Camera,
    remainder: pixelstage::Camera,
    is_drawn: Cell<bool>,
}

impl BevyScene {
    /// The camera that sees what an orthographic Bevy camera sees, at a scale of 1 or less.
    /// Bevy's point `(x, y)` is `(x, -y)` under it.
    pub fn camera(&self) -> pixelstage::Camera {
        self.camera
    }

    /// Draws the scene here, and no longer under the whole list. It can then be lit, masked or
    /// given an effect. What was drawn before shows through a transparent clear colour.
    #[track_caller]
    pub fn draw(&self, draw: &mut DrawList) {
        self.is_drawn.set(true);
        draw.camera(self.remainder, |draw| draw.paste(self.sprite));
    }
}
