//! Writes a film to a file, holding two frames at a time.

use std::io::{BufWriter, Write};
use std::path::Path;

use super::apng::Apng;
use super::gif::{Gif, SHORTEST_DELAY};
use super::shot::Shot;
use crate::assets::saving;
use crate::content::Image;
use crate::{Cause, Error};

const MOST_FRAMES: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Gif,
    Apng,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Error> {
        match path.extension().map(|it| it.to_ascii_lowercase()).as_ref().and_then(|it| it.to_str())
        {
            Some("gif") => Ok(Self::Gif),
            Some("png" | "apng") => Ok(Self::Apng),
            _ => Err(Error::Write {
                path: path.into(),
                reason: "a film is a .gif or a .png file".into(),
            }),
        }
    }

    /// How many updates each frame must last, so that browsers do not slow the film down.
    pub fn stride(self, update_rate: f64) -> u64 {
        let most = match self {
            Self::Gif => 100.0 / f64::from(SHORTEST_DELAY),
            Self::Apng => 90.0,
        };
        (update_rate / most).ceil().max(1.0) as u64
    }

    /// Writes `count` frames, whole or not at all. `shoot` gives each in turn.
    pub fn write(
        self,
        path: &Path,
        count: u64,
        mut shoot: impl FnMut(u64) -> Result<Shot, Error>,
    ) -> Result<(), Error> {
        Error::check_count(
            "frames of one film",
            count.try_into().unwrap_or(usize::MAX),
            MOST_FRAMES,
        )?;
        if count == 0 {
            return Err(Error::NoFrames);
        }
        let failed = |reason| Error::Write { path: path.into(), reason };
        saving::write_with(path, |file| {
            let (mut file, mut shot) = (BufWriter::new(file), shoot(0)?);
            let (size, mut previous) = (shot.image.size(), None);
            let mut encoder = match self {
                Self::Gif => {
                    Encoder::Gif(Gif::new(&mut file, size).map_err(cause).map_err(failed)?)
                }
                Self::Apng => Encoder::Apng(
                    Apng::new(&mut file, size, count as u32).map_err(cause).map_err(failed)?,
                ),
            };
            for next in 1..=count {
                encoder.add(&shot, previous.as_ref()).map_err(failed)?;
                if next < count {
                    previous = Some(std::mem::replace(&mut shot, shoot(next)?).image);
                }
            }
            encoder.finish().and_then(|()| file.flush().map_err(cause)).map_err(failed)
        })
    }
}

fn cause(error: impl Into<Cause>) -> Cause {
    error.into()
}

enum Encoder<W: Write> {
    Gif(Gif<W>),
    Apng(Apng<W>),
}

impl<W: Write> Encoder<W> {
    fn add(&mut self, shot: &Shot, previous: Option<&Image>) -> Result<(), Cause> {
        match self {
            Self::Gif(gif) => gif.add(shot, previous).map_err(cause),
            Self::Apng(apng) => apng.add(shot, previous).map_err(cause),
        }
    }

    fn finish(self) -> Result<(), Cause> {
        match self {
            Self::Gif(gif) => gif.finish().map_err(cause),
            Self::Apng(apng) => apng.finish().map_err(cause),
        }
    }
}
