//! The typed form of the `range` columns of `options.tsv`.

use super::id::OptionId;

/// One end of the range to which the game clamps an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bound {
    Constant(f64),
    /// The effective value of another option.
    Option(OptionId),
    /// The length of the world's diagonal, in pixels.
    DiagonalPixels,
    /// The length of the world's diagonal, in blocks.
    DiagonalBlocks,
    /// The minimum of `gameSpeed`: `framesPerSecond` divided by 50.
    MinGameSpeed,
}

impl Bound {
    /// Parses one end of a range. An empty `text` is unbounded. Panics if `text` is not a valid bound.
    fn parse(text: &str) -> Self {
        match text {
            "" => Self::Constant(f64::INFINITY),
            "diagonal_px" => Self::DiagonalPixels,
            "diagonal_blocks" => Self::DiagonalBlocks,
            "framesPerSecond/50" => Self::MinGameSpeed,
            _ => match text.parse() {
                Ok(number) => Self::Constant(number),
                Err(_) => Self::Option(OptionId::from_name(text).expect("a bound is a number or an option name")),
            },
        }
    }
}

/// The inclusive range to which the game clamps an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) min: Bound,
    pub(super) max: Bound,
}

impl Bounds {
    /// Parses `min..max`, which a remark may follow.
    ///
    /// Returns `None` if `range` is empty, or if the game exits or generates a random map instead of clamping.
    pub(super) fn parse(range: &str) -> Option<Self> {
        if range.is_empty() || range.ends_with("else exit") || range.ends_with("random map") {
            return None;
        }
        let (min, max) = range.split([' ', ';']).next()?.split_once("..")?;
        Some(Self { min: Bound::parse(min), max: Bound::parse(max) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_resolves_option_names_and_ignores_remarks() {
        let expected = Bounds { min: Bound::MinGameSpeed, max: Bound::Option(OptionId::FramesPerSecond) };
        assert_eq!(Bounds::parse("framesPerSecond/50..framesPerSecond; 0 or less"), Some(expected));
    }

    #[test]
    fn parse_treats_a_missing_maximum_as_infinite() {
        let expected = Bounds { min: Bound::Constant(0.0), max: Bound::Constant(f64::INFINITY) };
        assert_eq!(Bounds::parse("0.."), Some(expected));
    }

    #[test]
    fn parse_returns_none_for_ranges_that_are_not_clamped() {
        for range in ["", "1.. else exit", "1..900 else random map"] {
            assert_eq!(Bounds::parse(range), None, "{range}");
        }
    }
}
