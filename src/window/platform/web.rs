//! Browsers. The canvas fills the page's `#pixelstage` element, or else the viewport.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use web_sys::js_sys::{Function, Reflect};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Document, Element, HtmlCanvasElement};
use winit::application::ApplicationHandler;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

use super::{dpi, no_window, web_defaults};
use crate::Error;
use crate::game::Settings;
use crate::gpu::Connection;
use crate::layout::{Insets, Screen, Size};

const CONTAINER: &str = "pixelstage";

/// Out of the flow and sized by its frame, the canvas cannot grow with its own pixel count.
const CANVAS: &str = "position:absolute;left:0;top:0;width:100%;height:100%;outline:none;\
    image-rendering:pixelated;touch-action:none;user-select:none;-webkit-user-select:none;\
    -webkit-touch-callout:none;-webkit-tap-highlight-color:transparent";
/// Padding does not move the canvas. It is how a script gets to read `env()`.
const VIEWPORT_FRAME: &str = "position:fixed;left:0;top:0;right:0;bottom:0;padding:\
    env(safe-area-inset-top) env(safe-area-inset-right) \
    env(safe-area-inset-bottom) env(safe-area-inset-left)";
const INNER_FRAME: &str = "position:relative;width:100%;height:100%";
const MESSAGE: &str =
    "position:relative;margin:0;padding:2em;font:16px/1.5 sans-serif;color:#fff;background:#222";

/// The browser keeps the app, and runs it after this has returned.
pub fn run_loop<A: ApplicationHandler + 'static>(
    event_loop: EventLoop<()>,
    app: A,
) -> Result<Option<A>, Error> {
    event_loop.spawn_app(app);
    Ok(None)
}

/// `run` has long returned, so the page says what went wrong.
pub fn report(error: &Error) {
    let text = match error {
        Error::NoAdapter(_) => {
            let offer =
                if cfg!(feature = "webgl") { "neither WebGPU nor WebGL2" } else { "no WebGPU" };
            format!(
                "This browser offers {offer}: turn on its hardware acceleration, or use a newer one."
            )
        }
        error => error.to_string(),
    };
    web_sys::console::error_1(&text.as_str().into());
    if let Ok(message) = parent().and_then(|(parent, _)| add(&parent, "p", MESSAGE)) {
        let _ = message.set_attribute("role", "alert");
        message.set_text_content(Some(&text));
    }
}

fn document() -> Result<Document, JsValue> {
    Ok(web_sys::window().and_then(|it| it.document()).ok_or("there is no document")?)
}

/// Where the game goes, and the style of its frame there.
fn parent() -> Result<(Element, &'static str), JsValue> {
    let document = document()?;
    Ok(match document.get_element_by_id(CONTAINER) {
        Some(container) => (container, INNER_FRAME),
        None => (document.body().ok_or("the page has no body yet")?.into(), VIEWPORT_FRAME),
    })
}

fn add(parent: &Element, tag: &str, style: &str) -> Result<Element, JsValue> {
    let element = document()?.create_element(tag)?;
    // A content security policy can forbid the style attribute, but not this.
    element.unchecked_ref::<web_sys::HtmlElement>().style().set_css_text(style);
    parent.append_child(&element)?;
    Ok(element)
}

/// wgpu does not notice when a WebGL context is lost.
#[derive(Clone, Copy, PartialEq)]
enum WebGl {
    Fine,
    Lost,
    Restored,
}

/// A canvas, and what the browser knows about it.
pub struct Pane {
    pub window: Arc<Window>,
    /// The page decides the size.
    pub asked: Option<Size>,
    frame: Element,
    canvas: HtmlCanvasElement,
    is_handheld: bool,
    webgl: Rc<Cell<WebGl>>,
}

impl Pane {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        _: &Settings,
    ) -> Result<Self, Error> {
        let webgl = Rc::new(Cell::new(WebGl::Fine));
        let (frame, canvas) = make_canvas(&webgl).map_err(|error| {
            no_window(error.as_string().unwrap_or_else(|| format!("{error:?}")))
        })?;
        let attributes = attributes.with_canvas(Some(canvas.clone())).with_prevent_default(false);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        let coarse = web_sys::window().and_then(|it| it.match_media("(pointer: coarse)").ok()?);
        Ok(Self {
            window,
            asked: None,
            frame,
            canvas,
            is_handheld: coarse.is_some_and(|it| it.matches()),
            webgl,
        })
    }

    /// WebGL takes a flat varying from a triangle's last vertex, which Metal and Direct3D cannot do, so
    /// the browser rewrites the indices of each draw. Ours are the same at every vertex. The extension
    /// is there only where the first one is faster.
    pub fn tune(&self, connection: &Connection) {
        let take_first_vertex = || {
            let call = |object: &JsValue, method: &str, argument: &JsValue| {
                Reflect::get(object, &method.into())?
                    .dyn_into::<Function>()?
                    .call1(object, argument)
            };
            let context = call(&self.canvas, "getContext", &"webgl2".into())?;
            let extension = call(&context, "getExtension", &"WEBGL_provoking_vertex".into())?;
            call(
                &extension,
                "provokingVertexWEBGL",
                &Reflect::get(&extension, &"FIRST_VERTEX_CONVENTION_WEBGL".into())?,
            )
        };
        if connection.adapter.get_info().backend == wgpu::Backend::Gl {
            let _ = take_first_vertex();
        }
    }

    /// After Back, the focus is on whatever led away from the page.
    pub fn resume(&self) {
        self.window.focus_window();
    }

    /// The screen as it is now, given the size that winit last reported.
    pub fn measure(&self, reported: Size) -> Screen {
        let ratio = self.window.scale_factor();
        // The browser's own count of device pixels knows how the edges were rounded. But it comes
        // late at the start and on a resize, and ignores the ratio that developer tools emulate.
        let side = |reported: u32, css: i32| match f64::from(css) * ratio {
            estimate if (estimate - f64::from(reported)).abs() <= ratio / 2.0 + 1.0 => reported,
            estimate => estimate.round() as u32,
        };
        let size = Size::new(
            side(reported.width, self.frame.client_width()),
            side(reported.height, self.frame.client_height()),
        );
        let style = web_sys::window().and_then(|it| it.get_computed_style(&self.frame).ok()?);
        let [left, top, right, bottom] =
            ["padding-left", "padding-top", "padding-right", "padding-bottom"].map(|name| {
                let css = style.as_ref().and_then(|style| style.get_property_value(name).ok());
                let css = css.and_then(|it| it.trim_end_matches("px").parse().ok()).unwrap_or(0.0);
                // A partly hidden pixel is hidden, but the printed value is not exact.
                f64::ceil(css * ratio - 0.05) as u32
            });
        Screen {
            size,
            insets: Insets::new(left, top, right, bottom),
            dpi: dpi(ratio, self.is_handheld),
        }
    }

    /// Whether drawing must wait for the browser to give the device back.
    pub fn device_is_away(&self) -> bool {
        self.webgl.get() == WebGl::Lost
    }

    /// Whether the device came back empty since the last call.
    pub fn device_came_back(&self) -> bool {
        let restored = self.webgl.get() == WebGl::Restored;
        if restored {
            self.webgl.set(WebGl::Fine);
        }
        restored
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        self.frame.remove();
    }
}

fn make_canvas(webgl: &Rc<Cell<WebGl>>) -> Result<(Element, HtmlCanvasElement), JsValue> {
    let (parent, style) = parent()?;
    let frame = add(&parent, "div", style)?;
    let canvas = add(&frame, "canvas", CANVAS)?.unchecked_into();
    web_defaults::prevent(&canvas)?;
    for (name, state) in
        [("webglcontextlost", WebGl::Lost), ("webglcontextrestored", WebGl::Restored)]
    {
        let webgl = webgl.clone();
        web_defaults::listen(&canvas, name, move |event| {
            // This is what asks the browser to restore a lost context.
            event.prevent_default();
            webgl.set(state);
        })?;
    }
    Ok((frame, canvas))
}
