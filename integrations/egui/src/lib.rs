//! A pixel-perfect canvas as an egui widget. It draws in egui's own render pass, so there is no
//! texture for egui to resample, and it is exact at any pixels per point.
//!
//! Make one [`Host`], and a [`Stage`] for each view.
//!
//! ```
//! use pixelstage_egui::Stage;
//! use pixelstage_egui::pixelstage::{Color, Error};
//!
//! fn show(ui: &mut egui::Ui, stage: &mut Stage) -> Result<egui::Response, Error> {
//!     stage.show(ui, ui.available_size(), |draw, _, pointer| {
//!         if let Some(hit) = pointer {
//!             draw.circle(hit.stage, 3, Color::WHITE);
//!         }
//!     })
//! }
//! ```

mod host;
mod stage;

pub use host::Host;
pub use pixelstage::{self, Policy};
pub use stage::Stage;

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "eframe"))]
#[doc = include_str!("../../../docs/egui.md")]
struct Manual;
