//! XPilot's options, which block maps and polygon maps share: their table, a map's settings and the effective values.

mod bounds;
pub mod edit;
mod evaluation;
mod export;
mod id;
pub mod recovery;
mod settings;
pub mod table;
pub mod value;

pub use evaluation::MAX_NAME_LENGTH;
pub(crate) use export::OptionsExport;
pub use settings::{Options, Setting, World};
pub use table::{OptionId, OptionInfo, OptionKey, Precondition, RetiredOption, ValueType, Variant};
pub use value::{ParseStatus, Value};
