//! Which of the browser's own responses to input a game's canvas prevents. winit can prevent only all
//! of them or none, and all would take reloading, zooming and the address bar from the player.

use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, HtmlCanvasElement, KeyboardEvent, MouseEvent};

/// Besides characters, these would scroll the page or leave it.
const GAME_KEYS: [&str; 9] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "PageUp",
    "PageDown",
    "Home",
    "End",
    "Backspace",
];

pub(super) fn listen(
    canvas: &HtmlCanvasElement,
    name: &str,
    listener: impl Fn(Event) + 'static,
) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(Event)>::new(listener).into_js_value();
    canvas.add_event_listener_with_callback(name, listener.unchecked_ref())
}

pub(super) fn prevent(canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
    let prevent_if = |name, is_the_games: fn(&Event) -> bool| {
        listen(canvas, name, move |event| {
            if is_the_games(&event) {
                event.prevent_default()
            }
        })
    };
    prevent_if("keydown", |event| {
        let key: &KeyboardEvent = event.unchecked_ref();
        let is_plain = !(key.ctrl_key() || key.meta_key() || key.alt_key());
        is_plain && (key.key().chars().count() == 1 || GAME_KEYS.contains(&&*key.key()))
    })?;
    // With Control the wheel zooms.
    prevent_if("wheel", |event| !event.unchecked_ref::<MouseEvent>().ctrl_key())?;
    // The middle button would start to scroll.
    prevent_if("mousedown", |event| event.unchecked_ref::<MouseEvent>().button() == 1)?;
    prevent_if("touchstart", |_| true)?;
    prevent_if("contextmenu", |_| true)?;
    // A touch that is prevented moves no focus.
    let focused = canvas.clone();
    listen(canvas, "pointerdown", move |_| drop(focused.focus()))
}
