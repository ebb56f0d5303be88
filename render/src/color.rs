//! Colors with opacity.

use std::fmt;

use maplint_formats::scene::Color;
use serde::{Serialize, Serializer};

/// A color with opacity. It is displayed and serialized in CSS hexadecimal notation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba {
    pub(crate) rgb: Color,
    /// From 0 (transparent) to 1 (opaque).
    pub(crate) opacity: f64,
}

impl Rgba {
    pub(crate) const fn from_rgb(rgb: Color) -> Self {
        Self { rgb, opacity: 1.0 }
    }

    /// Converts `0xRRGGBB` to an opaque color.
    pub(crate) const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self::from_rgb([red, green, blue])
    }

    pub(crate) const fn scale_opacity(self, factor: f64) -> Self {
        Self { opacity: self.opacity * factor, ..self }
    }

    pub(crate) fn scale_brightness(self, factor: f64) -> Self {
        Self { rgb: self.rgb.map(|channel| (f64::from(channel) * factor) as u8), ..self }
    }

    pub(crate) fn to_alpha_byte(self) -> u8 {
        (self.opacity * 255.0) as u8
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if self.opacity < 1.0 {
            write!(f, "{:02x}", self.to_alpha_byte())?;
        }
        Ok(())
    }
}

impl Serialize for Rgba {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
