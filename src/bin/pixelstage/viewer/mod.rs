//! The `view` command's scene: a file as the stage, scrolled by keys or dragging, and reloaded.

mod shown;
mod specimen;

use std::io::Write;
use std::path::{Path, PathBuf};

use pixelstage::{
    Button, Camera, Color, Context, DrawList, Error, Game, Key, Policy, Reload, Size, Store,
    WorldPoint,
};

use crate::arguments::{Options, ViewOptions, WrongCall};
use crate::scenes::{Scene, Source, kit};
use shown::Shown;

/// A window scrolls over a map with a side past this, in place of showing all of it.
const LARGEST_WHOLE_MAP: u32 = 8192;
const SCROLLING_STAGE: Size = Size::new(960, 540);
const PIXELS_PER_UPDATE: f64 = 4.0;

#[derive(Clone)]
struct Request {
    file: PathBuf,
    view: ViewOptions,
    background: Color,
    frame: Option<u64>,
    /// Whether the stage has the file's size.
    whole: bool,
}

pub fn open(file: &Path, view: ViewOptions, options: &Options) -> anyhow::Result<Source> {
    // The size is needed before there is a renderer, so this first copy is only measured.
    let shown = Shown::load(&mut Store::default(), file, &view, options.frame)?;
    let specimen = if let Shown::Font(specimen) = &shown { Some(specimen) } else { None };
    let font_size = specimen.and_then(|specimen| specimen.describe_size());
    if view.size.is_some() && font_size.is_none() {
        return Err(WrongCall("--size is for TTF and OTF fonts: remove it".into()).into());
    }
    if view.text.is_some() && specimen.is_none() {
        return Err(WrongCall("--text is for fonts: remove it".into()).into());
    }
    if view.level.is_some() && !matches!(shown, Shown::Level(_)) {
        return Err(
            WrongCall("--level is for LDtk projects and Tiled worlds: remove it".into()).into()
        );
    }
    if let Some(size) = font_size {
        writeln!(std::io::stdout(), "{size}")?;
    }
    let is_its_own_screen =
        view.text.is_some() || matches!(shown, Shown::Level(_) | Shown::World(_));
    if let Shown::Frames(ref sprite, Some(frame)) = shown
        && sprite.timeline().duration() > 0.0
    {
        let last = sprite.frames().len() - 1;
        if frame > last as u64 {
            let name = file.display();
            return Err(WrongCall(format!("{name} has no frame {frame}: use 0 to {last}")).into());
        }
    }
    let (size, canvas) = (shown.stage(), options.policy.canvas);
    let largest = if options.screenshot.is_some() { Size::MAX_SIDE } else { LARGEST_WHOLE_MAP };
    let fits = !is_its_own_screen || size.fits_in(Size::new(largest, largest));
    if !fits && canvas.is_none() && options.screenshot.is_some() {
        anyhow::bail!("{} is {size}, too large to show whole: give --canvas", file.display());
    }
    let (background, frame) = (options.background, options.frame);
    let request =
        Request { file: file.into(), view, background, frame, whole: fits && canvas.is_none() };
    Ok(Source {
        policy: Policy::letterbox(if fits { size } else { SCROLLING_STAGE }),
        files: shown.files().into(),
        screen: if request.whole && is_its_own_screen { size } else { Source::SCREEN },
        make: Box::new(move |context| Ok(Box::new(Viewer::new(request.clone(), context)?))),
    })
}

struct Viewer {
    request: Request,
    shown: Shown,
    /// The stage that suited the file when the policy was last looked at.
    stage: Size,
    seconds: f64,
    /// From the file's corner to the stage's.
    scroll: WorldPoint,
    dragged_from: Option<WorldPoint>,
    /// How often T was pressed, to step through the tags.
    tag: usize,
}

impl Viewer {
    fn new(request: Request, context: &mut Context<'_>) -> Result<Self, Error> {
        context.settings.follow_files = true;
        let shown = Shown::load(context.store, &request.file, &request.view, request.frame)?;
        let (stage, scroll) = (shown.stage(), WorldPoint::default());
        let mut viewer =
            Self { request, shown, stage, seconds: 0.0, scroll, dragged_from: None, tag: 0 };
        viewer.flatten_parallax();
        Ok(viewer)
    }

    /// Parallax is relative to a camera, and a whole map has none.
    fn flatten_parallax(&mut self) {
        let levels = self.shown.levels().iter_mut().filter(|_| self.request.whole);
        for layer in levels.flat_map(|level| &mut level.layers) {
            (layer.parallax, layer.scale) = ((1, 1).into(), 1.0);
        }
    }

    fn steer(&mut self, context: &Context<'_>) {
        let hurries = context.input.held(Key::ShiftLeft) || context.input.held(Key::ShiftRight);
        let speed = PIXELS_PER_UPDATE * if hurries { 4.0 } else { 1.0 };
        let mut scroll = self.scroll + kit::arrows(context.input) * speed;
        let pointer = context.input.pointers().iter().find(|it| it.is_down(Button::Primary));
        let at = pointer.map(|pointer| context.layout.to_canvas(pointer.screen).stage.into());
        if let (Some(from), Some(to)) = (std::mem::replace(&mut self.dragged_from, at), at) {
            scroll += from - to;
        }
        let (bounds, stage) = (self.shown.bounds(), context.layout.stage());
        let within = |at: f64, length: f64, seen: u32| at.min(length - f64::from(seen)).max(0.0);
        self.scroll.x = within(scroll.x, bounds.width, stage.width);
        self.scroll.y = within(scroll.y, bounds.height, stage.height);
        if context.input.pressed(Key::KeyT) {
            (self.tag, self.seconds) = (self.tag + 1, 0.0);
        }
    }
}

impl Game for Viewer {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.seconds += context.step();
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, _between: f64) {
        draw.clear(self.request.background);
        let camera = Camera::at(self.shown.bounds().corner() + self.scroll);
        match &self.shown {
            Shown::Frames(sprite, asked_for) => {
                let tag = (self.tag % (sprite.tags().count() + 1)).checked_sub(1);
                let tag = tag.and_then(|index| sprite.tags().nth(index));

                let frame = match (*asked_for, tag.map(|tag| sprite.animation(tag))) {
                    (Some(frame), _) => shown::frame_of(sprite, frame),
                    (None, Some(Ok(animation))) => animation.at(self.seconds),
                    (None, _) => sprite.timeline().at(self.seconds),
                };
                draw.camera(camera, |draw| draw.sprite(frame, (0, 0)));
            }
            Shown::Level(level) => level.draw(draw, camera, self.seconds),
            Shown::World(world) => world.draw(draw, camera, self.seconds),
            Shown::Font(specimen) => specimen.draw(draw, camera),
        }
    }

    fn reloaded(&mut self, reload: &Reload) {
        if let Err(error) = &reload.result {
            let _ = writeln!(std::io::stderr(), "pixelstage: {error}");
        }
        if let Shown::Font(specimen) = &mut self.shown {
            specimen.lay_out();
        }
        self.flatten_parallax();
    }
}

impl Scene for Viewer {
    fn refresh(&mut self, context: &mut Context<'_>) -> Option<Policy> {
        self.steer(context);
        let (size, policy) = (self.shown.stage(), context.settings.policy);
        let before = std::mem::replace(&mut self.stage, size);
        let fits = size.fits_in(Size::new(LARGEST_WHOLE_MAP, LARGEST_WHOLE_MAP));
        let follows = self.request.whole && fits && policy == Policy::letterbox(before);
        (follows && size != before).then(|| Policy::letterbox(size))
    }
}

#[cfg(test)]
mod tests;
