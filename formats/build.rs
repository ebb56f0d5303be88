//! Generates the `OptionId` enum from the first column of `options.tsv`.

use std::path::Path;
use std::{env, fs, io};

const TABLE_PATH: &str = "src/options/options.tsv";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={TABLE_PATH}");
    let mut variants = String::new();
    let mut values = String::new();
    let mut name_arms = String::new();
    for row in fs::read_to_string(TABLE_PATH)?.lines().skip(1) {
        let name = row.split('\t').next().unwrap_or(row);
        let variant = name[..1].to_uppercase() + &name[1..];
        variants += &format!("    /// The option `{name}`.\n    {variant},\n");
        values += &format!("Self::{variant}, ");
        name_arms += &format!("{name:?} => Some(Self::{variant}),\n");
    }
    let source = format!(
        "/// Identifies an XPilot option. The discriminant is the option's index in the table.\n\
         #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         pub enum OptionId {{\n{variants}}}\n\n\
         impl OptionId {{\n    pub(super) const ALL: &[Self] = &[{values}];\n\n\
         /// Returns the option whose canonical name is exactly `name`.\n\
         pub fn from_name(name: &str) -> Option<Self> {{\nmatch name {{\n{name_arms}_ => None,\n}}\n}}\n}}\n"
    );
    let output_directory = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts");
    fs::write(Path::new(&output_directory).join("option_id.rs"), source)
}
