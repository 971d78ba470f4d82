//! Text files as people save them.

use std::borrow::Cow;

use super::fault::Fault;

/// Without a byte-order mark, and with each kind of line end as `\n`.
pub(crate) fn lossy(bytes: &[u8]) -> String {
    with_newlines(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}')).into()
}

/// With each kind of line end as `\n`.
pub(super) fn with_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Without a byte-order mark. It is for formats whose names reach the game, and must not be garbled.
pub(super) fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        Fault::invalid("it is not UTF-8 text").on_line(line)
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

#[cfg(any(feature = "tiled", feature = "ldtk", feature = "atlas"))]
pub(super) fn json<'a, T: serde::Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Fault> {
    serde_json::from_str(utf8(bytes)?).map_err(|error| {
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        let reason = if error.is_eof() { "it is cut short" } else { reason };
        Fault::invalid(format!("{reason} (column {})", error.column())).on_line(error.line())
    })
}

/// The first byte that says anything, which tells XML from JSON.
pub(super) fn opening(bytes: &[u8]) -> Option<u8> {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start().first().copied()
}

/// `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub(super) fn color(text: &str) -> Option<crate::content::Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255].into()),
        8 => Some([r, g, b, alpha].into()),
        _ => None,
    }
}
