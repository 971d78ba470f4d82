//! Builds `tests/driver`, and has a program use it.

use std::path::PathBuf;
use std::process::Command;

use crate::common::succeed;

pub struct FailingDriver {
    manifest: PathBuf,
    _folder: tempfile::TempDir,
}

impl FailingDriver {
    pub fn build() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (library, manifest) =
            (folder.path().join("driver.so"), folder.path().join("driver.json"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/driver/driver.rs");
        succeed(
            Command::new("rustc")
                .args([source, "--edition=2024", "--crate-type=cdylib", "-o"])
                .arg(&library),
        );
        let described = serde_json::json!({"file_format_version": "1.0.0", "ICD": {"library_path": library, "api_version": "1.3.0"}});
        std::fs::write(&manifest, described.to_string()).unwrap();
        Self { manifest, _folder: folder }
    }

    pub fn environment(&self, shortcuts: &'static str) -> [(&str, &str); 4] {
        [
            ("VK_ICD_FILENAMES", self.manifest.to_str().unwrap()),
            ("WGPU_BACKEND", "vulkan"),
            // The layers are not made for a device that is gone.
            ("WGPU_VALIDATION", "0"),
            ("PIXELSTAGE_SHORTCUTS", shortcuts),
        ]
    }
}
