//! The file names of references. Users keep these files, so the rules here must never change.

use std::fmt::Write;

use crate::layout::{Insets, Screen};

/// Leaves room in a file system's 255 bytes for the longest suffix.
pub(super) const LONGEST_PART: usize = 200;

/// The path of `name` below the folder of references, without `.png`. A `/` makes a folder.
/// Each of `tags` follows an `@`.
pub(super) fn stem(name: &str, tags: &[&str]) -> Option<String> {
    let mut stem = name.split('/').map(escape).collect::<Vec<_>>().join("/");
    tags.iter().for_each(|tag| stem.extend(["@", &escape(tag)]));
    let is_sound = !name.split('/').any(str::is_empty)
        && stem.split('/').all(|part| part.len() <= LONGEST_PART);
    is_sound.then_some(stem)
}

/// The tag of a screen that is not a named device.
pub(super) fn screen_tag(Screen { size, insets, dpi }: Screen) -> String {
    let mut tag = format!("{}x{}", size.width, size.height);
    if insets != Insets::default() {
        let Insets { left, top, right, bottom } = insets;
        tag += &format!("_insets-{left}-{top}-{right}-{bottom}");
    }
    tag + &dpi.map_or(String::new(), |dpi| format!("_dpi-{dpi}"))
}

/// Keeps only what means the same on every file system, some of which ignore case, and writes
/// any other byte as `%xx`. No two texts give the same result.
fn escape(part: &str) -> String {
    let mut escaped = String::new();
    for (i, byte) in part.bytes().enumerate() {
        if is_plain(byte) && !(i == 0 && is_windows_device(part)) {
            escaped.push(byte.into());
        } else {
            let _ = write!(escaped, "%{byte:02x}");
        }
    }
    escaped
}

fn is_windows_device(part: &str) -> bool {
    matches!(part, "con" | "prn" | "aux" | "nul")
        || matches!(
            part.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// Whether [`stem`] could have made this, so that it cannot lead out of a folder.
pub(super) fn is_stem(text: &str) -> bool {
    let is_allowed = |byte| is_plain(byte) || matches!(byte, b'%' | b'@');
    text.split('/').all(|part| {
        (1..=LONGEST_PART).contains(&part.len())
            && part.bytes().all(is_allowed)
            && !is_windows_device(part)
    })
}

fn is_plain(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')
}
