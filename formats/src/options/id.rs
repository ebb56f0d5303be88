//! The `OptionId` enum, which `build.rs` generates from `options.tsv`.

include!(concat!(env!("OUT_DIR"), "/option_id.rs"));
