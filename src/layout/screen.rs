//! Screens, their notches, and a table of well-known ones.

use super::Size;

/// Screen pixels along each edge that a notch, a rounded corner or a system bar may hide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Insets {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Insets {
    /// Insets in the order left, top, right, bottom.
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self { left, top, right, bottom }
    }
}

/// The target in physical pixels. A [`Size`] or `(width, height)` converts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Screen {
    /// The whole target, insets included.
    pub size: Size,
    /// What may be hidden along the edges.
    pub insets: Insets,
    /// Pixels per inch, where known. Under `run` it is what the system's scale factor stands for: 96 on a
    /// desktop and 160 on a phone, times that factor.
    pub dpi: Option<u32>,
}

impl From<Size> for Screen {
    fn from(size: Size) -> Self {
        Self { size, ..Self::default() }
    }
}

impl From<(u32, u32)> for Screen {
    fn from(size: (u32, u32)) -> Self {
        Size::from(size).into()
    }
}

impl From<Device> for Screen {
    fn from(device: Device) -> Self {
        device.screen
    }
}

/// A named screen. Insets come from third-party device tables, not from the makers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// Lower case with hyphens, such as `iphone-15`.
    pub name: &'static str,
    /// Its size, insets and density.
    pub screen: Screen,
    /// Percent of primary displays in the Steam hardware survey of July 2025, for monitors.
    pub steam_share: Option<f64>,
}

const fn handheld(name: &'static str, size: [u32; 2], insets: [u32; 4], dpi: u32) -> Device {
    let insets = Insets::new(insets[0], insets[1], insets[2], insets[3]);
    let screen = Screen { size: Size::new(size[0], size[1]), insets, dpi: Some(dpi) };
    Device { name, screen, steam_share: None }
}

const fn monitor(name: &'static str, width: u32, height: u32, share: f64) -> Device {
    let insets = Insets::new(0, 0, 0, 0);
    let screen = Screen { size: Size::new(width, height), insets, dpi: None };
    Device { name, screen, steam_share: Some(share) }
}

impl Device {
    /// Monitors by their share of players, then laptops, handhelds, tablets and phones.
    pub const ALL: &'static [Device] = &[
        monitor("1080p", 1920, 1080, 54.4),
        monitor("1440p", 2560, 1440, 20.0),
        monitor("4k", 3840, 2160, 4.6),
        monitor("1600p", 2560, 1600, 4.6),
        monitor("ultrawide", 3440, 1440, 2.9),
        monitor("768p", 1366, 768, 2.8),
        monitor("1200p", 1920, 1200, 1.8),
        monitor("wxga-plus", 1440, 900, 0.9),
        monitor("900p", 1600, 900, 0.9),
        monitor("ultrawide-1080p", 2560, 1080, 0.8),
        monitor("super-ultrawide", 5120, 1440, 0.4),
        handheld("macbook-pro-14", [3024, 1964], [0, 64, 0, 0], 254),
        handheld("steam-deck", [1280, 800], [0; 4], 215),
        handheld("switch", [1280, 720], [0; 4], 237),
        handheld("ipad", [2048, 1536], [0; 4], 264),
        handheld("ipad-mini-6", [2266, 1488], [0, 48, 0, 40], 326),
        handheld("iphone-8", [1334, 750], [0; 4], 326),
        handheld("iphone-se", [1334, 750], [0; 4], 326),
        handheld("iphone-15", [2556, 1179], [177, 0, 177, 63], 460),
        handheld("iphone-15-portrait", [1179, 2556], [0, 177, 0, 102], 460),
        handheld("iphone-16-pro-max", [2868, 1320], [186, 0, 186, 63], 460),
        handheld("iphone-16-pro-max-portrait", [1320, 2868], [0, 186, 0, 102], 460),
        handheld("pixel-8", [2400, 1080], [131, 0, 0, 0], 428),
    ];

    /// Finds a device, ignoring case, spaces and punctuation: `iPhone 15` is `iphone-15`.
    pub fn named(name: &str) -> Option<Device> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        Self::ALL.iter().copied().find(|device| letters(device.name).eq(letters(name)))
    }
}
