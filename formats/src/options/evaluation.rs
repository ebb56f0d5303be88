//! Computes the effective value of an option: defaults, clamping and unit conversion.

use super::bounds::Bound;
use super::settings::Options;
use super::table::{OptionId, OptionInfo, ValueType};
use super::value::{ParseStatus, Value, parse_value};
use crate::Target;
use crate::text::decode_lossy;
use crate::xpilot::BLOCK_PIXELS;

/// The length in bytes to which the game truncates a map's name and author.
pub const MAX_NAME_LENGTH: usize = 79;

/// The frame rate that is in effect while `framesPerSecond` is unparsable and has not yet been set to its default.
const INITIAL_FRAME_RATE: f64 = 18.0;

impl Options {
    /// Returns the default of `option`, or `None` if the target lacks the option.
    pub fn get_default_value(&self, option: &OptionInfo) -> Option<Value> {
        let variant = option.get_variant(self.target)?;
        parse_value(variant.default.as_bytes(), variant.value_type, self.target).0
    }

    /// Returns the map's value of `option` or else its default, before clamping. `None` if the target lacks it.
    pub fn get_unclamped_value(&self, option: &OptionInfo) -> Option<Value> {
        self.find_effective_setting(option)
            .and_then(|setting| self.parse_setting_value(setting))
            .or_else(|| self.get_default_value(option))
    }

    /// Returns the effective value of `option`: clamped, and with seconds converted to frames.
    pub fn get_value(&self, option: &OptionInfo) -> Option<Value> {
        let variant = option.get_variant(self.target)?;
        let value = self.get_unclamped_value(option)?;
        let Some(number) = value.as_number() else { return Some(value) };
        let number = match option.id {
            OptionId::MaxRobots if number == -1.0 => self.world.base_count as f64,
            OptionId::MinRobots if number == -1.0 => self.get_number(OptionId::MaxRobots),
            _ => self.clamp_value(option, number),
        };
        Some(match variant.value_type {
            ValueType::Int => Value::Int(number as i32),
            ValueType::Seconds => Value::Int(self.convert_to_frames(option.id, number)),
            _ => Value::Real(number),
        })
    }

    /// Applies the bounds of `option` to `number`, as the game does without a warning.
    pub fn clamp_value(&self, option: &OptionInfo, number: f64) -> f64 {
        let Some(bounds) = option.get_variant(self.target).and_then(|variant| variant.bounds) else { return number };
        if !self.clamps_items && option.is_item_option() {
            return number;
        }
        let min = self.evaluate_bound(bounds.min);
        let max = self.evaluate_bound(bounds.max);
        match option.id {
            OptionId::RobotTeam if number < min || number > max => 0.0,
            OptionId::GameSpeed if number <= 0.0 => max,
            _ if number > max => max,
            _ if number < min => min,
            _ => number,
        }
    }

    fn evaluate_bound(&self, bound: Bound) -> f64 {
        match bound {
            Bound::Constant(number) => number,
            Bound::Option(id) => self.get_number(id),
            Bound::DiagonalPixels => self.compute_diagonal(1.0),
            Bound::DiagonalBlocks => self.compute_diagonal(BLOCK_PIXELS),
            Bound::MinGameSpeed => self.get_number(OptionId::FramesPerSecond) / 50.0,
        }
    }

    /// Returns the length of the world's diagonal in units of `unit_px`. Version 4.5.5 truncates it to an integer.
    fn compute_diagonal(&self, unit_px: f64) -> f64 {
        let length = (self.world.width_px / unit_px).ceil().hypot((self.world.height_px / unit_px).ceil());
        if self.target == Target::XpilotNg { length } else { length.trunc() }
    }

    fn convert_to_frames(&self, id: OptionId, seconds: f64) -> i32 {
        // The game converts these three before an unparsable frame rate falls back to its default.
        let is_converted_early = matches!(id, OptionId::CannonDeadTime | OptionId::TargetDeadTime | OptionId::WormTime);
        let frame_rate = if is_converted_early && self.is_unparsable(OptionId::FramesPerSecond) {
            INITIAL_FRAME_RATE
        } else {
            self.get_number(OptionId::FramesPerSecond)
        };
        // As on x86, a conversion that overflows yields `i32::MIN`.
        let frame_count = seconds as f32 * frame_rate as f32;
        if frame_count.abs() < i32::MAX as f32 { frame_count as i32 } else { i32::MIN }
    }

    /// Whether the effective setting of the option `id` exists and cannot be parsed.
    pub fn is_unparsable(&self, id: OptionId) -> bool {
        self.find_setting(id).is_some_and(|setting| self.get_parse_status(setting) == ParseStatus::Invalid)
    }

    /// Whether the server exits because `framesPerSecond` is less than 1 or, in NG, unparsable.
    pub fn has_fatal_frame_rate(&self) -> bool {
        let frame_rate = self.get_unclamped_value(OptionId::FramesPerSecond.info()).and_then(|value| value.as_number());
        frame_rate.is_some_and(|frame_rate| frame_rate < 1.0)
            || (self.target == Target::XpilotNg && self.is_unparsable(OptionId::FramesPerSecond))
    }

    /// Returns the value of the boolean option `id`, or false if the target lacks it.
    pub fn get_bool(&self, id: OptionId) -> bool {
        self.get_unclamped_value(id.info()) == Some(Value::Bool(true))
    }

    /// Returns the effective value of the numeric option `id`, or 0 if the target lacks it.
    pub fn get_number(&self, id: OptionId) -> f64 {
        self.get_value(id.info()).and_then(|value| value.as_number()).unwrap_or_default()
    }

    /// Returns the text of the option `id` (`mapName` or `mapAuthor`), truncated to [`MAX_NAME_LENGTH`] bytes.
    pub fn get_truncated_string(&self, id: OptionId) -> String {
        let option = id.info();
        let default = option.get_variant(self.target).map_or("", |variant| variant.default);
        let bytes = self.find_effective_setting(option).map_or(default.as_bytes(), |setting| &setting.text);
        decode_lossy(&bytes[..bytes.len().min(MAX_NAME_LENGTH)]).into_owned()
    }
}
