//! Colours.

use super::Scalar;

/// A colour as written. The components are not scaled, and a fourth is the alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Color {
    /// What the components mean.
    pub space: ColorSpace,
    /// The first three components.
    pub components: [f64; 3],
    /// The fourth, if there is one.
    pub alpha: Option<f64>,
}

/// What a [`Color`]'s components mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// `rgb`, `hex` or no tag: red, green and blue, up to 255 or up to 1.
    Rgb,
    /// `hsv`: hue, saturation and value, each up to 1.
    Hsv,
    /// `hsv360`: hue up to 360, saturation and value up to 100.
    Hsv360,
}

impl ColorSpace {
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::Rgb => "rgb",
            Self::Hsv => "hsv",
            Self::Hsv360 => "hsv360",
        }
    }
}

impl Color {
    /// A colour without alpha.
    pub fn new(space: ColorSpace, components: [f64; 3]) -> Self {
        Self { space, components, alpha: None }
    }

    /// Red, green and blue from 0 to 255. RGB components that are all at most 1 count as fractions.
    pub fn to_rgb(self) -> [u8; 3] {
        let [first, second, third] = self.components;
        let fractions = match self.space {
            ColorSpace::Rgb if self.components.iter().all(|&part| part <= 1.0) => self.components,
            ColorSpace::Rgb => self.components.map(|part| part / 255.0),
            ColorSpace::Hsv => hsv_to_rgb(first, second, third),
            ColorSpace::Hsv360 => hsv_to_rgb(first / 360.0, second / 100.0, third / 100.0),
        };
        fractions.map(|fraction| (fraction * 255.0).round() as u8)
    }

    pub(crate) fn read(tag: &[u8], parts: &[Scalar<'_>]) -> Option<Self> {
        let (space, numbers): (_, Option<Vec<_>>) = match (&*tag.to_ascii_lowercase(), parts) {
            (b"hex", [digits]) => (ColorSpace::Rgb, hex_bytes(digits.bytes())),
            (b"rgb", _) => (ColorSpace::Rgb, decimals(parts)),
            (b"hsv", _) => (ColorSpace::Hsv, decimals(parts)),
            (b"hsv360", _) => (ColorSpace::Hsv360, decimals(parts)),
            _ => return None,
        };
        let numbers = numbers?;
        let (&components, rest) = numbers.split_first_chunk()?;
        (rest.len() <= 1).then(|| Self { space, components, alpha: rest.first().copied() })
    }
}

fn decimals(parts: &[Scalar<'_>]) -> Option<Vec<f64>> {
    parts.iter().map(|part| part.to_f64()).collect()
}

fn hex_bytes(digits: &[u8]) -> Option<Vec<f64>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let pairs = digits.strip_prefix(b"0x").unwrap_or(digits).chunks(2);
    pairs.map(|pair| Some(f64::from(digit(pair[0])? * 16 + digit(*pair.get(1)?)?))).collect()
}

fn hsv_to_rgb(hue: f64, saturation: f64, value: f64) -> [f64; 3] {
    [5.0, 3.0, 1.0].map(|phase: f64| {
        let sector = (phase + hue * 6.0).rem_euclid(6.0);
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    })
}
