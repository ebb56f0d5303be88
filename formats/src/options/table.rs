//! The table of XPilot options (`options.tsv`), and of keys that no supported version accepts (`retired.tsv`).

use std::sync::LazyLock;

use foldhash::HashMap;

use super::bounds::{Bound, Bounds};
pub use super::id::OptionId;
use crate::Target;
use crate::spelling::FuzzyMatcher;

impl OptionId {
    /// Returns the option's row in the table.
    pub fn info(self) -> &'static OptionInfo {
        &OPTIONS[self as usize]
    }

    /// Returns the option's canonical name, such as `mapWidth`.
    pub fn name(self) -> &'static str {
        self.info().name
    }
}

impl std::fmt::Display for OptionId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// The type to which the game converts an option's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// `yes`, `on` or `true`, or `no`, `off` or `false`.
    Bool,
    /// A 32-bit integer in C syntax.
    Int,
    /// A floating-point number.
    Real,
    /// A duration that is written in seconds and stored as a frame count.
    Seconds,
    /// Two integers, written `x,y`.
    Position,
    /// A string, or a type that maplint does not interpret.
    Text,
}

impl ValueType {
    /// Returns a noun phrase for the type, for use in messages.
    pub const fn describe(self) -> &'static str {
        match self {
            Self::Bool => "yes or no",
            Self::Int => "a whole number",
            Self::Real => "a number",
            Self::Seconds => "a number of seconds",
            Self::Position => "a position, written x,y",
            Self::Text => "text",
        }
    }
}

/// The definition of an option in one version of the game.
#[derive(Debug)]
pub struct Variant {
    name: &'static str,
    alias: Option<&'static str>,
    /// The type to which the text is converted.
    pub value_type: ValueType,
    /// The unparsed default value.
    pub default: &'static str,
    /// The valid range as display text: `min..max`, optionally followed by a remark. Empty if there is none.
    pub range: &'static str,
    /// False if only the server's command line or defaults file may set the option.
    pub is_settable_by_map: bool,
    /// The parsed `range`, if the game clamps values to it.
    pub(super) bounds: Option<Bounds>,
}

impl Variant {
    /// Parses the columns of one version. Returns `None` if that version lacks the option.
    fn parse([names, type_name, default, range, map_may_set]: [&'static str; 5]) -> Option<Self> {
        let value_type = match type_name {
            "" => return None,
            "bool" => ValueType::Bool,
            "int" => ValueType::Int,
            "real" => ValueType::Real,
            "seconds" => ValueType::Seconds,
            "position" => ValueType::Position,
            _ => ValueType::Text,
        };
        let mut names = names.splitn(2, ' ');
        Some(Self {
            name: names.next()?,
            alias: names.next(),
            value_type,
            default,
            range,
            is_settable_by_map: map_may_set == "yes",
            bounds: Bounds::parse(range),
        })
    }

    /// Iterates over the primary name and the alias, if there is one.
    pub fn iter_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.alias)
    }

    /// The primary name in this version.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns the option that caps this item count, as `maxMines` caps `initialMines`.
    pub fn get_cap(&self) -> Option<OptionId> {
        match self.bounds? {
            Bounds { min: Bound::Constant(_), max: Bound::Option(id) } => Some(id),
            _ => None,
        }
    }

    /// Whether the maximum is the length of the world's diagonal.
    pub fn is_bounded_by_diagonal(&self) -> bool {
        self.bounds.is_some_and(|bounds| matches!(bounds.max, Bound::DiagonalPixels | Bound::DiagonalBlocks))
    }
}

/// The value that a boolean option must have for another option to take effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precondition {
    /// The boolean option.
    pub option: OptionId,
    /// The required value of `option`.
    pub value: bool,
}

impl Precondition {
    /// Parses `name=yes` or `name=no`. Returns `None` for an empty column, and panics on an unknown name.
    fn parse(column: &str) -> Option<Self> {
        let (name, value) = column.split_once('=')?;
        let option = OptionId::from_name(name).expect("the `needs` column names an option");
        Some(Self { option, value: value == "yes" })
    }
}

/// One row of the option table.
#[derive(Debug)]
pub struct OptionInfo {
    /// The key of this row.
    pub id: OptionId,
    /// The canonical name, which is independent of the version.
    pub name: &'static str,
    /// The section of the reference manual.
    pub group: &'static str,
    /// The unit of the value, or an empty string.
    pub unit: &'static str,
    /// A one-sentence description.
    pub description: &'static str,
    /// The condition without which this option has no effect.
    pub precondition: Option<Precondition>,
    classic: Option<Variant>,
    ng: Option<Variant>,
}

impl OptionInfo {
    fn parse(id: OptionId, row: [&'static str; 15]) -> Self {
        let [name, group, unit, needs, variants @ .., meaning] = row;
        let (variants, _) = variants.as_chunks();
        Self {
            id,
            name,
            group,
            unit,
            description: meaning,
            precondition: Precondition::parse(needs),
            classic: Variant::parse(variants[0]),
            ng: Variant::parse(variants[1]),
        }
    }

    /// Returns the definition in `target`, or `None` if that version lacks the option.
    pub fn get_variant(&self, target: Target) -> Option<&Variant> {
        if target == Target::XpilotNg { self.ng.as_ref() } else { self.classic.as_ref() }
    }

    /// Whether this is an item or asteroid option. The game clamps all of those in one step.
    pub(super) fn is_item_option(&self) -> bool {
        self.group == "items" || self.name.starts_with("cannonInitial") || self.name.starts_with("asteroid")
    }
}

impl PartialEq for OptionInfo {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// A key that occurs in real maps although neither version accepts it.
#[derive(Debug, PartialEq)]
pub struct RetiredOption {
    /// The key, in its conventional letter case.
    pub name: &'static str,
    /// True for a common misspelling, and false for an option of an old or forked server.
    pub is_typo: bool,
    /// The canonical name of the current option with the same purpose.
    pub replacement: Option<&'static str>,
}

impl RetiredOption {
    fn parse([name, kind, replacement]: [&'static str; 3]) -> Self {
        Self { name, is_typo: kind == "typo", replacement: (replacement != "-").then_some(replacement) }
    }
}

/// The result of looking up the key of a setting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionKey {
    /// A key that at least one version accepts.
    Known {
        /// The option that the key names.
        option: &'static OptionInfo,
        /// The matching name or alias, in the table's letter case. Each version accepts only its own spellings.
        spelling: &'static str,
    },
    /// A key in `retired.tsv`.
    RetiredOption(&'static RetiredOption),
    /// A key in neither table.
    Unknown,
}

/// The size of the buffer for a normalized key, which exceeds the length of every name in the tables.
const MAX_KEY_LENGTH: usize = 48;

impl OptionKey {
    /// Looks up `key` as the game does, ignoring letter case and white space.
    pub fn from_bytes(key: &[u8]) -> Self {
        let mut normalized = [0; MAX_KEY_LENGTH];
        let mut length = 0;
        for byte in key.iter().filter(|&&byte| !crate::text::is_space(byte)) {
            let Some(slot) = normalized.get_mut(length) else { return Self::Unknown };
            *slot = byte.to_ascii_lowercase();
            length += 1;
        }
        KEYS_BY_LOWERCASE_NAME.get(&normalized[..length]).copied().unwrap_or(Self::Unknown)
    }

    /// Returns the option that this key names in any version.
    pub fn get_option(self) -> Option<&'static OptionInfo> {
        match self {
            Self::Known { option, .. } => Some(option),
            _ => None,
        }
    }

    /// Returns the option and its definition in `target`, if `target` accepts this spelling.
    pub fn resolve_in_target(self, target: Target) -> Option<(&'static OptionInfo, &'static Variant)> {
        let Self::Known { option, spelling } = self else { return None };
        let variant = option.get_variant(target)?;
        (variant.name == spelling || variant.alias == Some(spelling)).then_some((option, variant))
    }
}

/// Splits each line of `table` after the header at its tabs. Missing columns are empty.
fn split_rows<const COLUMN_COUNT: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; COLUMN_COUNT]> {
    table.lines().skip(1).map(|line| {
        let mut tab_offsets = memchr::memchr_iter(b'\t', line.as_bytes());
        let mut start = 0;
        std::array::from_fn(|_| {
            let end = tab_offsets.next().unwrap_or(line.len());
            let column = &line[start..end];
            start = line.len().min(end + 1);
            column
        })
    })
}

static OPTIONS: LazyLock<Vec<OptionInfo>> = LazyLock::new(|| {
    let rows = split_rows(include_str!("options.tsv"));
    OptionId::ALL.iter().zip(rows).map(|(&id, row)| OptionInfo::parse(id, row)).collect()
});

static RETIRED_OPTIONS: LazyLock<Vec<RetiredOption>> =
    LazyLock::new(|| split_rows(include_str!("retired.tsv")).map(RetiredOption::parse).collect());

static KEYS_BY_LOWERCASE_NAME: LazyLock<HashMap<Vec<u8>, OptionKey>> = LazyLock::new(|| {
    let mut keys = HashMap::with_capacity_and_hasher(2 * OPTIONS.len(), Default::default());
    for retired in RETIRED_OPTIONS.iter() {
        keys.insert(retired.name.as_bytes().to_ascii_lowercase(), OptionKey::RetiredOption(retired));
    }
    for option in list_options() {
        for spelling in option.classic.iter().chain(&option.ng).flat_map(Variant::iter_names) {
            keys.insert(spelling.as_bytes().to_ascii_lowercase(), OptionKey::Known { option, spelling });
        }
    }
    keys
});

/// Returns all options, indexed by [`OptionId`].
pub fn list_options() -> &'static [OptionInfo] {
    &OPTIONS
}

/// Returns the option that has `name` as its canonical name, or as its name or alias in any version.
///
/// # Panics
///
/// Panics if `name` is not in the table. Use [`OptionKey::from_bytes`] for a key from a map.
pub fn get_option(name: &str) -> &'static OptionInfo {
    if let Some(id) = OptionId::from_name(name) {
        return id.info();
    }
    OptionKey::from_bytes(name.as_bytes()).get_option().unwrap_or_else(|| panic!("`{name}` is not in options.tsv"))
}

/// Returns the spelling in `target` that is closest to the unknown `key`, and its option.
pub fn suggest_option(key: &str, target: Target) -> Option<(&'static str, &'static OptionInfo)> {
    static CLASSIC: LazyLock<FuzzyMatcher<&OptionInfo>> = LazyLock::new(|| build_matcher(Target::XpilotClassic));
    static NG: LazyLock<FuzzyMatcher<&OptionInfo>> = LazyLock::new(|| build_matcher(Target::XpilotNg));
    let matcher = if target == Target::XpilotNg { &NG } else { &CLASSIC };
    matcher.find_closest_match(key)
}

fn build_matcher(target: Target) -> FuzzyMatcher<'static, &'static OptionInfo> {
    let list_spellings = |option: &'static OptionInfo| {
        option.get_variant(target).into_iter().flat_map(Variant::iter_names).map(move |name| (name, option))
    };
    FuzzyMatcher::new(list_options().iter().flat_map(list_spellings))
}
