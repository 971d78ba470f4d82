//! The demo's scenes in a browser. The address has the panel's choices, and `&frame=N` holds that
//! frame still. `?sampler` tries the shaders that no scene uses.

mod address;
#[path = "../../../src/bin/pixelstage/look.rs"]
#[allow(unused, reason = "the command line uses more of it")]
mod look;
mod panel;
#[path = "../../../src/bin/pixelstage/policies.rs"]
mod policies;
mod sampler;
#[path = "../../../src/bin/pixelstage/scenes/mod.rs"]
#[allow(unused, reason = "the command line uses more of it")]
mod scenes;

use address::Address;
use look::Styler;
use pixelstage::{Context, DrawList, Error, Game, Layout, Policy};
use scenes::Scene;

/// A scene that follows the address, and notes its layout and input on the page's root element.
struct Page {
    scene: Box<dyn Scene>,
    holds_still: bool,
    own_policy: Policy,
    /// The address's query, and what it asks for.
    search: String,
    policy: Policy,
    styler: Styler,
}

fn note(name: &str, value: &str) {
    if let Some(root) = web_sys::window().and_then(|it| it.document()?.document_element()) {
        let _ = root.set_attribute(name, value);
    }
}

fn note_layout(layout: &Layout) {
    panel::show_layout(layout);
    note("data-screen", &layout.screen().size.to_string());
    note("data-safe", &format!("{:?}", layout.safe().to_tuple()));
}

impl Game for Page {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        if let Some(tap) = context.input.taps().last() {
            note("data-tap", &format!("{},{}", tap.canvas.x, tap.canvas.y));
        }
        if let Some(typed) = context.input.typed().last() {
            note("data-typed", &format!("{typed:?}"));
        }
        if std::mem::replace(&mut self.search, address::search()) != self.search
            && let Some(address) = Address::read()
        {
            (self.policy, self.styler) =
                (address.policy(self.own_policy), Styler::new(address.look())?);
        }
        context.settings.policy = self.scene.panned(self.policy, &context.layout);
        if self.holds_still { Ok(()) } else { self.scene.update(context) }
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        self.styler
            .draw(draw, |draw| self.scene.draw(draw, if self.holds_still { 1.0 } else { between }));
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
    let address = Address::read().ok_or("the page has no address")?;
    if address.get("sampler").is_some() {
        return pixelstage::run(sampler::policy(), sampler::Sampler::new);
    }
    panel::fill(&address);
    let source = address.scene().source();
    let (policy, styler) = (address.policy(source.policy), Styler::new(address.look())?);
    let held_frame: Option<u16> = address.get("frame").and_then(|frame| frame.parse().ok());
    pixelstage::run(policy, move |context| {
        note("data-backend", context.connection.adapter.get_info().backend.to_str());
        note_layout(&context.layout);
        let mut scene = (source.make)(context)?;
        for tick in 0..held_frame.unwrap_or(0) {
            context.tick = tick.into();
            scene.update(context)?;
        }
        Ok(Page {
            scene,
            holds_still: held_frame.is_some(),
            own_policy: source.policy,
            search: address::search(),
            policy,
            styler,
        })
    })
}
