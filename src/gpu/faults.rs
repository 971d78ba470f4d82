//! Collects the errors of a device that we own, which wgpu would otherwise panic on.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;

#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    lost: Arc<AtomicBool>,
    first_error: Arc<Mutex<Option<String>>>,
}

impl Faults {
    pub fn watch(device: &wgpu::Device) -> Self {
        let faults = Self::default();
        let Self { lost, first_error } = faults.clone();
        device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let one_line = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            first_error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(one_line);
        }));
        faults
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// Polls the device. wgpu panics if the driver answers that the
    /// device is lost. So one that is known to be lost is not asked, and that panic is caught.
    pub fn poll(&self, device: &wgpu::Device, how: wgpu::PollType) -> Result<(), Error> {
        let lost = || Error::gpu("the device was lost");
        if self.is_lost() {
            return Err(lost());
        }
        match catch_unwind(AssertUnwindSafe(|| device.poll(how))) {
            Ok(Ok(_) | Err(wgpu::PollError::Timeout)) => Ok(()),
            Ok(Err(error)) => Err(Error::gpu(error)),
            Err(_) if self.is_lost() => Err(lost()),
            Err(other) => resume_unwind(other),
        }
    }

    /// The first error since the last call.
    pub fn take(&self) -> Result<(), Error> {
        self.first_error
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(Ok(()), |error| Err(Error::Gpu(error)))
    }
}
