//! Reads the little-endian values of an Aseprite file, never past its end.

use std::io::Read;

use crate::assets::fault::Fault;
use crate::layout::Size;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..count).ok_or_else(|| Fault::invalid("it is cut short"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N).map(|bytes| std::array::from_fn(|i| bytes[i]))
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i32, Fault> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    pub fn dword(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    /// Distances in pixels, cut to a range in which a few can be added.
    pub fn longs<const N: usize>(&mut self) -> Result<[i32; N], Fault> {
        let longs = self.take(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|i| i32::from_le_bytes(longs[i]).clamp(-1 << 24, 1 << 24)))
    }

    pub fn size(&mut self) -> Result<Size, Fault> {
        Ok(Size::new(self.word()?.into(), self.word()?.into()))
    }

    pub fn string(&mut self) -> Result<String, Fault> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    /// What follows a length that counts its own four bytes.
    pub fn block(&mut self) -> Result<Self, Fault> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }

    /// The rest as zlib data, which must give exactly `length` bytes.
    pub fn inflate(self, length: u64) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        let read =
            flate2::bufread::ZlibDecoder::new(self.0).take(length + 1).read_to_end(&mut bytes);
        match read {
            Ok(count) if count as u64 == length => Ok(bytes),
            _ => Err(Fault::invalid("its compressed pixels are damaged")),
        }
    }
}
