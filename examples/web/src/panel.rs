//! The controls beside the game. They change only the address, which the game follows.

use std::cell::Cell;
use std::rc::Rc;

use clap::ValueEnum;
use pixelstage::{Layout, Size};
use web_sys::js_sys::Reflect;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, HtmlElement};

use crate::address::{Address, CANVASES};
use crate::look::EffectName;
use crate::policies;
use crate::scenes::{SceneName, multiplier};

fn how_to_play(scene: SceneName) -> &'static str {
    match scene {
        SceneName::World => {
            "Run with the arrows and jump with Space, or touch where the fox should go."
        }
        SceneName::Cave => "Carry the torch with the arrows, or touch where it should go.",
        SceneName::Talk => "Press Space or tap to read on.",
        SceneName::Shmup => {
            "Fly with the arrows and fire with Space, or use the stick and the button by touch."
        }
        SceneName::Board => {
            "Lead the water to every flower. Tap a channel to turn it, or use the arrows and Space."
        }
        SceneName::Testcard => {
            "Any scaling fault would show here. Point or touch to mark one pixel."
        }
    }
}

fn find(selector: &str) -> Option<Element> {
    web_sys::window()?.document()?.query_selector(selector).ok()?
}

fn names<T: ValueEnum>() -> Vec<String> {
    T::value_variants()
        .iter()
        .filter_map(|it| Some(it.to_possible_value()?.get_name().into()))
        .collect()
}

/// A page with no panel is left as it is.
pub fn fill(address: &Address) -> Option<()> {
    let (form, own) = (find("form")?, || [String::new()].into_iter());
    let policies = policies::all(Size::new(1, 1)).map(|(name, _)| name.to_owned());
    for (name, values) in [
        ("scene", names::<SceneName>()),
        ("policy", own().chain(policies).collect()),
        ("canvas", own().chain(CANVASES.map(|size| size.to_string())).collect()),
        ("effect", names::<EffectName>()),
    ] {
        let option = |value: &String| {
            let selected = if address.get(name).as_ref() == Some(value) { "selected" } else { "" };
            format!(
                "<option value='{value}' {selected}>{}",
                if value.is_empty() { "default" } else { value }
            )
        };
        find(&format!("[name={name}]"))?
            .set_inner_html(&String::from_iter(values.iter().map(option)));
    }
    find("[name=guides]")?.toggle_attribute_with_force("checked", address.look().guides).ok()?;
    find("#how")?.set_text_content(Some(how_to_play(address.scene())));

    let scene = address.scene() as u32;
    let by_pointer = Rc::new(Cell::new(false));
    for (name, is_pointer) in [("pointerdown", true), ("keydown", false)] {
        let by_pointer = by_pointer.clone();
        listen(&form, name, move |_| {
            by_pointer.set(is_pointer);
            None
        })?;
    }
    listen(&form, "change", move |event| {
        let control = JsValue::from(event.target()?);
        let property = |name: &str| Reflect::get(&control, &name.into()).ok();
        let (name, is_off) =
            (property("name")?.as_string()?, property("checked")?.as_bool() == Some(false));
        Address::read()?
            .set(&name, &if is_off { String::new() } else { property("value")?.as_string()? })?;
        // Back must find the panel as this page had it.
        if name == "scene" {
            Reflect::set(&control, &"selectedIndex".into(), &scene.into()).ok()?;
        }
        // Someone who steers the panel by keys needs the focus to stay there.
        find("canvas").filter(|_| by_pointer.get())?.unchecked_into::<HtmlElement>().focus().ok()
    })
}

pub fn show_layout(layout: &Layout) -> Option<()> {
    find("output")?.set_text_content(Some(&format!(
        "{} at {}",
        layout.canvas(),
        multiplier(layout)
    )));
    Some(())
}

fn listen(
    element: &Element,
    name: &str,
    listener: impl Fn(Event) -> Option<()> + 'static,
) -> Option<()> {
    let listener = Closure::<dyn Fn(Event)>::new(move |event| _ = listener(event));
    element.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref()).ok()
}
