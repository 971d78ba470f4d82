//! Advice that depends on the cause or on the platform.

use std::io::{self, ErrorKind};

use super::Cause;

fn kind_of(cause: &Cause) -> Option<ErrorKind> {
    cause.downcast_ref().map(io::Error::kind)
}

pub(super) fn for_reading(cause: &Cause) -> &'static str {
    match kind_of(cause) {
        Some(ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory) => {
            "; check the path"
        }
        Some(ErrorKind::PermissionDenied) => "; check its permissions",
        Some(ErrorKind::Unsupported) => {
            "; there are no files here, so give the store its own with `set_files`"
        }
        _ => "",
    }
}

/// The reason too: the system's own message may name a temporary file.
pub(super) fn for_writing(cause: &Cause) -> String {
    let Some(kind) = kind_of(cause) else { return cause.to_string() };
    let remedy = match kind {
        ErrorKind::NotFound | ErrorKind::NotADirectory => "; make its folder first",
        ErrorKind::IsADirectory => "; name a file",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "; choose a file and folder that you can write to"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "; free some room",
        _ => "",
    };
    format!("{kind}{remedy}")
}

pub(super) fn for_no_adapter() -> &'static str {
    if cfg!(target_family = "wasm") {
        "turn on the browser's hardware acceleration, or use a newer one"
    } else if std::env::var_os("WGPU_ADAPTER_NAME").is_some() {
        "correct or unset WGPU_ADAPTER_NAME"
    } else if cfg!(target_os = "linux") {
        "install a GPU driver or a software one (Debian: mesa-vulkan-drivers libvulkan1 libegl1 \
         libgl1-mesa-dri), and check WGPU_BACKEND"
    } else {
        "install or update the GPU's driver, and check WGPU_BACKEND"
    }
}

/// An atlas can have thousands.
pub(super) fn for_names(known: &[String]) -> String {
    match known.split_at_checked(32) {
        _ if known.is_empty() => "there are none".into(),
        Some((first, rest @ [_, ..])) => format!("use one of {first:?} or {} others", rest.len()),
        _ => format!("use one of {known:?}"),
    }
}
