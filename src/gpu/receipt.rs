//! Notices work that was recorded and never submitted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub(super) struct Losses(Arc<AtomicBool>);

/// Counts as a loss unless it goes with an encoder, and that encoder is submitted.
pub(super) struct Receipt(Option<Arc<AtomicBool>>);

impl Losses {
    pub fn receipt(&self) -> Receipt {
        Receipt(Some(self.0.clone()))
    }

    /// Whether there has been one since the last call.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

impl Receipt {
    pub fn send_with(self, encoder: &wgpu::CommandEncoder) {
        encoder.on_submitted_work_done(|| self.settle());
    }

    fn settle(mut self) {
        self.0 = None;
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        if let Some(lost) = &self.0 {
            lost.store(true, Ordering::Relaxed);
        }
    }
}
