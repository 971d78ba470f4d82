//! The demo's scenes in a browser. `?scene=NAME` chooses one, `&expand` fills the viewport and
//! `&frame=N` holds that frame still. `?sampler` tries the shaders that no scene uses.

mod sampler;
#[path = "../../../src/bin/pixelstage/scenes/mod.rs"]
#[allow(unused, reason = "the command line uses more of it")]
mod scenes;

use clap::ValueEnum;
use pixelstage::{Context, DrawList, Error, Game, Layout, Policy};
use scenes::{Scene, SceneName};
use web_sys::UrlSearchParams;

/// A scene that notes its layout and the last tap on the page's root element.
struct Page {
    scene: Box<dyn Scene>,
    holds_still: bool,
}

fn note(name: &str, value: &str) {
    if let Some(root) = web_sys::window().and_then(|it| it.document()?.document_element()) {
        let _ = root.set_attribute(name, value);
    }
}

fn link_scenes() -> Option<()> {
    let names = SceneName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    let links = names.map(|it| format!("<a href='?scene={0}'>{0}</a>", it.get_name()));
    let menu = web_sys::window()?.document()?.query_selector("nav").ok()??;
    menu.set_inner_html(&links.collect::<String>());
    Some(())
}

fn note_layout(layout: &Layout) {
    note("data-screen", &layout.screen().size.to_string());
    note("data-safe", &format!("{:?}", layout.safe().to_tuple()));
}

impl Game for Page {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        if let Some(tap) = context.input.taps().last() {
            note("data-tap", &format!("{},{}", tap.canvas.x, tap.canvas.y));
        }
        if self.holds_still { Ok(()) } else { self.scene.update(context) }
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        self.scene.draw(draw, if self.holds_still { 1.0 } else { between });
    }

    fn layout_changed(&mut self, layout: &Layout) {
        note_layout(layout);
        self.scene.layout_changed(layout);
    }

    fn device_replaced(&mut self) {
        note("data-device", "replaced");
        self.scene.device_replaced();
    }
}

fn main() -> Result<(), Error> {
    console_error_panic_hook::set_once();
    let search = web_sys::window().and_then(|it| it.location().search().ok()).unwrap_or_default();
    let query = |name| UrlSearchParams::new_with_str(&search).ok()?.get(name);
    if query("sampler").is_some() {
        return pixelstage::run(sampler::policy(), sampler::Sampler::new);
    }
    let name = query("scene").and_then(|name| SceneName::from_str(&name, false).ok());
    let source = name.unwrap_or_default().source();
    let policy = query("expand").map_or(source.policy, |_| Policy::expand(source.policy.design()));
    let held_frame: Option<u16> = query("frame").and_then(|frame| frame.parse().ok());
    if held_frame.is_none() {
        link_scenes();
    }
    pixelstage::run(policy, move |context| {
        note("data-backend", context.connection.adapter.get_info().backend.to_str());
        note_layout(&context.layout);
        let mut scene = (source.make)(context)?;
        for tick in 0..held_frame.unwrap_or(0) {
            context.tick = tick.into();
            scene.update(context)?;
        }
        Ok(Page { scene, holds_still: held_frame.is_some() })
    })
}
