//! The `view` command's scene: a file as the stage, scrolled by keys or dragging, and reloaded.

mod shown;
mod specimen;
mod watch;

use std::io::Write;
use std::path::{Path, PathBuf};

use pixelstage::{
    Button, Camera, Color, Context, DrawList, Error, Game, Key, Policy, Size, Store, WorldPoint,
};

use crate::arguments::{FontOptions, Options, WrongCall};
use crate::scenes::{Scene, Source, kit};
use shown::Shown;
use watch::Watch;

/// A window scrolls over a map with a side past this, in place of showing all of it.
const LARGEST_WHOLE_MAP: u32 = 8192;
const SCROLLING_STAGE: Size = Size::new(960, 540);
const PIXELS_PER_UPDATE: f64 = 4.0;

#[derive(Clone)]
struct Request {
    file: PathBuf,
    font: FontOptions,
    background: Color,
    frame: Option<u64>,
    /// Whether the stage has the file's size.
    whole: bool,
}

pub fn open(file: &Path, font: FontOptions, options: &Options) -> anyhow::Result<Source> {
    // The size is needed before there is a renderer, so this first copy is only measured.
    let shown = Shown::load(&mut Store::default(), file, &font)?;
    let specimen = if let Shown::Font(specimen) = &shown { Some(specimen) } else { None };
    let font_size = specimen.and_then(|specimen| specimen.describe_size());
    if font.size.is_some() && font_size.is_none() {
        return Err(WrongCall("--size is for TTF and OTF fonts: remove it".into()).into());
    }
    if font.text.is_some() && specimen.is_none() {
        return Err(WrongCall("--text is for fonts: remove it".into()).into());
    }
    if let Some(size) = font_size {
        writeln!(std::io::stdout(), "{size}")?;
    }
    let is_its_own_screen = font.text.is_some() || matches!(shown, Shown::Map(_));
    if let (Shown::Sprite(sprite), Some(frame)) = (&shown, options.frame) {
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
        Request { file: file.into(), font, background, frame, whole: fits && canvas.is_none() };
    Ok(Source {
        policy: Policy::letterbox(if fits { size } else { SCROLLING_STAGE }),
        files: shown.files().iter().cloned().chain([file.into()]).collect(),
        screen: if request.whole && is_its_own_screen { size } else { Source::SCREEN },
        make: Box::new(move |context| Ok(Box::new(Viewer::new(request.clone(), context.store)?))),
    })
}

struct Viewer {
    request: Request,
    shown: Shown,
    watch: Watch,
    /// Why the last reload failed.
    complaint: Option<String>,
    seconds: f64,
    /// From the file's corner to the stage's.
    scroll: WorldPoint,
    dragged_from: Option<WorldPoint>,
    /// How often T was pressed, to step through an Aseprite file's tags.
    tag: usize,
}

impl Viewer {
    fn new(request: Request, store: &mut Store) -> Result<Self, Error> {
        let mut watch = Watch::new(&request.file);
        let shown = Self::load(&request, store, &mut watch)?;
        let (complaint, scroll) = (None, WorldPoint::default());
        Ok(Self {
            request,
            shown,
            watch,
            complaint,
            seconds: 0.0,
            scroll,
            dragged_from: None,
            tag: 0,
        })
    }

    fn load(request: &Request, store: &mut Store, watch: &mut Watch) -> Result<Shown, Error> {
        let mut shown = Shown::load(store, &request.file, &request.font)?;
        watch.add(shown.files());
        // Parallax is relative to a camera, and a whole map has none.
        if let (Shown::Map(map), true) = (&mut shown, request.whole) {
            map.layers.iter_mut().for_each(|layer| layer.parallax = (1, 1).into());
        }
        Ok(shown)
    }

    fn reload(&mut self, store: &mut Store) {
        match Self::load(&self.request, store, &mut self.watch) {
            Ok(shown) => {
                std::mem::replace(&mut self.shown, shown).free(store);
                self.complaint = None;
            }
            Err(error) => {
                // The fault may be in a file that the last good load did not need.
                match &error {
                    Error::Missing { path, .. } => self.watch.add([path]),
                    Error::Decode { name, .. }
                    | Error::InFile { name, .. }
                    | Error::Unsupported { name, .. } => self.watch.add([name]),
                    _ => {}
                }
                let complaint = error.to_string();
                if self.complaint.as_ref() != Some(&complaint) {
                    let _ = writeln!(std::io::stderr(), "pixelstage: {complaint}");
                }
                self.complaint = Some(complaint);
            }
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
            Shown::Picture(picture) => draw.camera(camera, |draw| draw.sprite(*picture, (0, 0))),
            Shown::Sprite(sprite) => {
                let tag = (self.tag % (sprite.tags().count() + 1)).checked_sub(1);
                let tag = tag.and_then(|index| sprite.tags().nth(index));
                let frames = sprite.frames();
                let frame = match (self.request.frame, tag.map(|tag| sprite.animation(tag))) {
                    (Some(frame), _) => frames[(frame as usize).min(frames.len() - 1)],
                    (None, Some(Ok(animation))) => animation.at(self.seconds),
                    (None, _) => sprite.timeline().at(self.seconds),
                };
                draw.camera(camera, |draw| draw.sprite(frame, (0, 0)));
            }
            Shown::Map(map) => map.draw(draw, camera, self.seconds),
            Shown::Font(specimen) => specimen.draw(draw, camera),
        }
    }
}

impl Scene for Viewer {
    fn refresh(&mut self, context: &mut Context<'_>) -> Option<Policy> {
        self.steer(context);
        let before = self.shown.stage();
        if self.watch.has_changed() {
            self.reload(context.store);
        }
        let (size, policy) = (self.shown.stage(), context.settings.policy);
        let fits = size.fits_in(Size::new(LARGEST_WHOLE_MAP, LARGEST_WHOLE_MAP));
        let follows = self.request.whole && fits && policy == Policy::letterbox(before);
        (follows && size != before).then(|| Policy::letterbox(size))
    }
}

#[cfg(test)]
mod tests;
