//! The page's state, which is all in its address. A value that is not known counts as left out.

use clap::ValueEnum;
use pixelstage::{Policy, Size};
use web_sys::UrlSearchParams;
use web_sys::wasm_bindgen::JsValue;

use crate::look::Look;
use crate::policies;
use crate::scenes::SceneName;

pub const CANVASES: [Size; 6] = [
    Size::new(160, 144),
    Size::new(240, 160),
    Size::new(256, 224),
    Size::new(320, 180),
    Size::new(480, 270),
    Size::new(640, 360),
];

pub struct Address(UrlSearchParams);

pub fn search() -> String {
    web_sys::window().and_then(|it| it.location().search().ok()).unwrap_or_default()
}

impl Address {
    pub fn read() -> Option<Self> {
        UrlSearchParams::new_with_str(&search()).ok().map(Self)
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.get(name)
    }

    /// An empty value takes the name out. Another scene is another page, so that Back leads here.
    pub fn set(&self, name: &str, value: &str) -> Option<()> {
        if value.is_empty() {
            self.0.delete(name)
        } else {
            self.0.set(name, value)
        }
        let (window, url) = (web_sys::window()?, format!("?{}", self.0.to_string()));
        match name {
            "scene" => window.location().assign(&url).ok(),
            _ => window.history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&url)).ok(),
        }
    }

    pub fn scene(&self) -> SceneName {
        self.choice("scene")
    }

    pub fn look(&self) -> Look {
        Look { guides: self.0.has("guides"), effect: self.choice("effect"), ..Look::default() }
    }

    /// As on the command line, another canvas starts again from a letterbox.
    pub fn policy(&self, own: Policy) -> Policy {
        let canvas = CANVASES.into_iter().find(|size| Some(size.to_string()) == self.get("canvas"));
        let named = policies::all(canvas.unwrap_or(own.design()))
            .into_iter()
            .find(|(name, _)| Some(*name) == self.get("policy").as_deref());
        named.map(|(_, policy)| policy).or(canvas.map(Policy::letterbox)).unwrap_or(own)
    }

    fn choice<T: ValueEnum + Default>(&self, name: &str) -> T {
        self.get(name).and_then(|value| T::from_str(&value, false).ok()).unwrap_or_default()
    }
}
