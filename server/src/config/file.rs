//! The contents of `maplint.toml`. These types are also the source of its JSON schema.

use std::borrow::Cow;
use std::collections::BTreeMap;

use maplint_formats::Target;
use maplint_rules::{RULES, Rule, RuleLevel, Severity};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::patterns::Patterns;

/// Settings for maplint. The nearest maplint.toml above a map applies to it.
#[derive(Default, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "maplint.toml")]
pub struct ConfigFile {
    /// The game versions that the maps target, at most one for each game.
    #[serde(default)]
    pub targets: Targets,
    /// Maps to skip, as patterns relative to this file.
    #[serde(default)]
    pub exclude: Patterns,
    /// `maplint check` exits with 1 if a finding is at least this severe. The default is `error`.
    #[schemars(with = "Option<SeveritySchema>")]
    pub fail_on: Option<Severity>,
    /// Rules to disable, or to report with another severity.
    #[serde(default)]
    pub rules: Rules,
    /// Rule levels for specific maps. Later entries have precedence.
    #[serde(default)]
    pub overrides: Vec<Override>,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// The maps that this applies to, as patterns relative to this file.
    pub files: Patterns,
    pub rules: Rules,
}

/// The values of `fail-on` and of the severity flags, in ascending order.
pub const SEVERITIES: [Severity; 3] = [Severity::Info, Severity::Warning, Severity::Error];

/// The schema of [`SEVERITIES`].
struct SeveritySchema;

impl JsonSchema for SeveritySchema {
    fn schema_name() -> Cow<'static, str> {
        "SeverityName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": SEVERITIES.map(Severity::name) })
    }
}

/// A `rules` table: the level of each rule, by rule name.
#[derive(Default)]
pub struct Rules(pub BTreeMap<&'static str, RuleLevel>);

/// The values of a `rules` table.
pub const RULE_LEVELS: [RuleLevel; 4] = [
    RuleLevel::Off,
    RuleLevel::Fixed(Severity::Info),
    RuleLevel::Fixed(Severity::Warning),
    RuleLevel::Fixed(Severity::Error),
];

/// Returns the name of `level`. `maplint.toml` accepts only those of [`RULE_LEVELS`].
pub fn get_level_name(level: RuleLevel) -> &'static str {
    match level {
        RuleLevel::Default => "default",
        RuleLevel::Off => "off",
        RuleLevel::Fixed(severity) => severity.name(),
    }
}

/// The schema of [`RULE_LEVELS`].
struct LevelSchema;

impl JsonSchema for LevelSchema {
    fn schema_name() -> Cow<'static, str> {
        "Level".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": RULE_LEVELS.map(get_level_name) })
    }
}

impl JsonSchema for Rules {
    fn schema_name() -> Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let level = generator.subschema_for::<LevelSchema>();
        let build_property =
            |rule: &&Rule| (rule.name, json_schema!({ "description": rule.summary, "allOf": [level] }));
        let properties: BTreeMap<_, _> = RULES.iter().map(build_property).collect();
        json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}

/// A list of targets with at most one version of each game.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Targets(pub Vec<Target>);

impl TryFrom<Vec<String>> for Targets {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let targets: Vec<Target> = names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
        validate_targets(&targets)?;
        Ok(Self(targets))
    }
}

impl JsonSchema for Targets {
    fn schema_name() -> Cow<'static, str> {
        "Targets".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "enum": Target::ALL.map(Target::name) }, "maxItems": 2 })
    }
}

/// Fails if `targets` contains two different versions of one game.
pub fn validate_targets(targets: &[Target]) -> Result<(), String> {
    for first in targets {
        if let Some(second) = targets.iter().find(|&other| other != first && other.game() == first.game()) {
            return Err(format!("`{first}` and `{second}` are versions of the same game; specify only one of them"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod schema_tests {
    use super::ConfigFile;

    #[test]
    fn docs_are_current() {
        let schema =
            schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<ConfigFile>();
        let expected = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/maplint.schema.json");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &expected).unwrap();
        }
        let is_current = std::fs::read_to_string(path).is_ok_and(|actual| actual == expected);
        assert!(is_current, "{path} is out of date: run `UPDATE_DOCS=1 cargo test docs_are_current`");
    }
}
