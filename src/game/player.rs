//! A game with its renderer, view and input. A window and a test drive it in the same way.

use super::{Context, Game, Input, InputEvent, Settings};
use crate::Error;
use crate::gpu::{Connection, Renderer, TargetFormat, View};
use crate::layout::{Layout, LayoutError, Screen};

pub(crate) struct Player<G> {
    pub game: G,
    pub shell: Shell,
}

/// Everything around the game.
pub(crate) struct Shell {
    pub connection: Connection,
    pub renderer: Renderer,
    pub view: View,
    pub settings: Settings,
    pub screen: Screen,
    pub frame_rate: f64,
    pub exiting: bool,
    pub tick: u64,
    /// The last layout that there was.
    pub layout: Layout,
    input: Input,
}

impl Shell {
    fn context(&mut self) -> Context<'_> {
        Context {
            store: &mut self.renderer.store,
            input: &self.input,
            settings: &mut self.settings,
            layout: self.layout,
            tick: self.tick,
            frame_rate: self.frame_rate,
            connection: &self.connection,
            view: &mut self.view,
            exiting: &mut self.exiting,
        }
    }
}

/// There is none while the screen, or what the insets leave of it, is empty.
fn lay_out(settings: &Settings, screen: Screen) -> Result<Option<Layout>, Error> {
    let insets = settings.insets.unwrap_or(screen.insets);
    let screen = Screen { insets, dpi: settings.dpi.or(screen.dpi), ..screen };
    settings.policy.check()?;
    match Layout::new(settings.policy, screen) {
        Err(LayoutError::InsetsCoverScreen { .. }) => Ok(None),
        Err(_) if screen.size.is_empty() => Ok(None),
        layout => Ok(Some(layout?)),
    }
}

impl<G: Game> Player<G> {
    pub fn new(
        connection: Connection,
        format: TargetFormat,
        settings: Settings,
        screen: Screen,
        make_game: impl FnOnce(&mut Context<'_>) -> Result<G, Error>,
    ) -> Result<Self, Error> {
        let unscaled = || Layout::new(settings.policy, settings.policy.design());
        let mut shell = Shell {
            renderer: Renderer::new(&connection.device, &connection.queue),
            view: View::new(settings.policy, format),
            layout: lay_out(&settings, screen)?.map_or_else(unscaled, Ok)?,
            connection,
            settings,
            screen,
            frame_rate: 0.0,
            exiting: false,
            tick: 0,
            input: Input::default(),
        };
        Ok(Self { game: make_game(&mut shell.context())?, shell })
    }

    /// The pointer is mapped by the layout that the player was looking at.
    pub fn input(&mut self, event: InputEvent) {
        self.shell.input.apply(event, &self.shell.layout);
    }

    pub fn update(&mut self) -> Result<(), Error> {
        self.follow_layout()?;
        self.game.update(&mut self.shell.context())?;
        self.shell.input.end_update();
        self.shell.tick += 1;
        Ok(())
    }

    /// Has the game draw the view's next frame.
    pub fn draw(&mut self, between: f64) -> Result<(), Error> {
        let layout = self.follow_layout()?;
        let Shell { view, settings, .. } = &mut self.shell;
        (view.policy, view.bars) = (settings.policy, settings.bars);
        let list = view.begin(layout.map(|layout| layout.screen()).unwrap_or_default())?;
        if layout.is_some() {
            self.game.draw(list, between);
        }
        Ok(())
    }

    fn follow_layout(&mut self) -> Result<Option<Layout>, Error> {
        let layout = lay_out(&self.shell.settings, self.shell.screen)?;
        if let Some(changed) = layout.filter(|layout| *layout != self.shell.layout) {
            self.shell.layout = changed;
            self.shell.input.remap(&changed);
            self.game.layout_changed(&changed);
        }
        Ok(layout)
    }
}
