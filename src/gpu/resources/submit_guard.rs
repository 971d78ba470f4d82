//! Notices work that was recorded and never submitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub(crate) struct DroppedEncoders(Arc<AtomicBool>);

/// Counts as a dropped encoder unless it is sent with one that is then submitted.
pub(crate) struct SubmitGuard(Option<Arc<AtomicBool>>);

impl DroppedEncoders {
    pub fn guard(&self) -> SubmitGuard {
        SubmitGuard(Some(self.0.clone()))
    }

    /// Whether an encoder was dropped without being submitted since the last call.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

impl SubmitGuard {
    pub fn send_with(self, encoder: &wgpu::CommandEncoder) {
        encoder.on_submitted_work_done(|| self.disarm());
    }

    fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for SubmitGuard {
    fn drop(&mut self) {
        if let Some(lost) = &self.0 {
            lost.store(true, Ordering::Relaxed);
        }
    }
}
