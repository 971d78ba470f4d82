//! The last seconds of a running game, kept as PNGs of its canvas. Other threads do the packing and
//! the writing, so that the game drops no frame.

use std::collections::VecDeque;
use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use super::file::Format;
use super::shot::Shot;
use crate::Error;
use crate::content::{Color, Image};
use crate::error::log_or_print;
use crate::gpu::{Capture, Subject, View};
use crate::layout::Size;

const MOST_SECONDS: f64 = 600.0;
/// Frames on their way from the GPU, and as many again waiting to be packed.
const MOST_WAITING: usize = 8;

/// A film that is being written. Dropping this does not stop that.
#[derive(Clone, Debug, Default)]
pub struct Saving(Arc<Progress>);

#[derive(Debug, Default)]
struct Progress {
    /// The bits of a fraction.
    done: AtomicU64,
    result: OnceLock<Result<(), Error>>,
}

impl Saving {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.0.done.load(Ordering::Relaxed))
    }

    /// How it ended, once it has.
    pub fn result(&self) -> Option<Result<(), Error>> {
        self.0.result.get().cloned()
    }

    fn end(&self, result: Result<(), Error>) {
        if let Err(error) = &result {
            log_or_print(error);
        }
        self.reach(1.0);
        let _ = self.0.result.set(result);
    }

    fn reach(&self, fraction: f64) {
        self.0.done.store(fraction.to_bits(), Ordering::Relaxed);
    }
}

/// A picture, and the game's time that it shows.
type Kept = (f64, Arc<[u8]>);
type Job = Box<dyn FnOnce(&mut Archive) + Send>;

/// What the packing thread holds.
#[derive(Default)]
struct Archive {
    frames: VecDeque<Kept>,
    writers: Vec<JoinHandle<()>>,
}

#[derive(Default)]
pub(crate) struct Reel {
    /// The game's time in seconds.
    now: f64,
    last_shot: Option<f64>,
    seconds_kept: f64,
    waiting: VecDeque<(f64, Capture)>,
    packer: Option<(SyncSender<Job>, JoinHandle<()>)>,
}

impl Reel {
    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds;
    }

    /// Takes a picture of the frame that was begun on `view`, and keeps the last `seconds`.
    pub fn shoot(&mut self, view: &mut View, seconds: f64) {
        if seconds.is_nan() || seconds <= 0.0 || cfg!(target_family = "wasm") {
            return;
        }
        let (jobs, _) = self.packer.get_or_insert_with(|| {
            let (jobs, queue) = sync_channel::<Job>(MOST_WAITING);
            let thread = std::thread::spawn(move || {
                let mut archive = Archive::default();
                queue.into_iter().for_each(|job| job(&mut archive));
                archive.writers.into_iter().for_each(|writer| drop(writer.join()));
            });
            (jobs, thread)
        });
        let seconds = seconds.min(MOST_SECONDS);
        self.seconds_kept = seconds;
        let arrived =
            self.waiting.iter().rposition(|it| it.1.is_ready()).map_or(0, |last| last + 1);
        // A lost device's never arrive, and must not pile up.
        for (time, capture) in
            self.waiting.drain(..arrived.max(self.waiting.len().saturating_sub(MOST_WAITING)))
        {
            let _ = jobs
                .send(Box::new(move |archive| keep(&mut archive.frames, time, &capture, seconds)));
        }
        if self.last_shot.replace(self.now) != Some(self.now) {
            self.waiting.push_back((self.now, view.capture(Subject::Canvas)));
        }
    }

    pub fn save(&mut self, path: &Path, multiplier: u32, update_rate: f64) -> Saving {
        let (path, saving) = (path.to_owned(), Saving::default());
        let Some((jobs, _)) = &self.packer else {
            let remedy = "set `Settings::film_seconds` first, outside a browser";
            saving.end(Err(Error::WrongScope { what: "no frames were kept for a film", remedy }));
            return saving;
        };
        let (progress, waiting, seconds) =
            (saving.clone(), self.waiting.clone(), self.seconds_kept);
        let _ = jobs.send(Box::new(move |archive| {
            let mut frames = archive.frames.clone();
            waiting.iter().for_each(|(time, capture)| keep(&mut frames, *time, capture, seconds));
            archive.writers.retain(|writer| !writer.is_finished());
            archive.writers.push(std::thread::spawn(move || {
                progress.end(write(
                    frames.make_contiguous(),
                    &path,
                    multiplier,
                    update_rate,
                    &progress,
                ));
            }));
        }));
        saving
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.packer.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl fmt::Debug for Reel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reel").finish_non_exhaustive()
    }
}

fn keep(frames: &mut VecDeque<Kept>, time: f64, capture: &Capture, seconds: f64) {
    if let Some(Ok(png)) = capture.image().map(|image| image?.to_png()) {
        frames.push_back((time, png.into()));
        frames.drain(..frames.partition_point(|frame| frame.0 < time - seconds));
    }
}

/// Each frame is the last picture that was taken by its time.
fn write(
    kept: &[Kept],
    path: &Path,
    multiplier: u32,
    update_rate: f64,
    saving: &Saving,
) -> Result<(), Error> {
    let format = Format::of(path)?;
    let step = format.stride(update_rate) as f64 / update_rate;
    let ((start, _), (end, last)) = kept.first().zip(kept.last()).ok_or(Error::NoFrames)?;
    let canvas = Image::from_png(last)?.size();
    let size = Size::new(
        canvas.width.saturating_mul(multiplier),
        canvas.height.saturating_mul(multiplier),
    );
    Error::check_size("film", size, Image::MAX_SIDE)?;
    // Far below a frame, and far above what adding up the time has lost.
    let slack = step / 1000.0;
    let count = ((end - start + slack) / step) as u64 + 1;
    format.write(path, count, |index| {
        saving.reach(index as f64 / count as f64);
        let taken = kept.partition_point(|frame| frame.0 <= start + index as f64 * step + slack);
        let picture = Image::from_png(&kept[taken.saturating_sub(1)].1)?;
        // A canvas that had another size is centred.
        let [left, top] =
            [0, 1].map(|i| ((picture.size().sides()[i] - canvas.sides()[i]) / 2) as i32);
        let image = Image::from_fn(size, |x, y| {
            let (x, y) = (
                (x / multiplier).wrapping_add_signed(left),
                (y / multiplier).wrapping_add_signed(top),
            );
            Color { a: 255, ..picture.pixel(x, y) }
        });
        Ok(Shot { image, seconds: step })
    })
}
