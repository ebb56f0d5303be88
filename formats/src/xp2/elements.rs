//! The schema: every element and attribute of a polygon map.
//!
//! The parser, the rules, the editor features and the generated reference all read it.

use crate::options::table::list_options;
use crate::options::{OptionInfo, OptionKey};

/// An element type. The discriminant is its index in [`ELEMENTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "`ELEMENTS` documents each element")]
pub enum Tag {
    Offset,
    Polygon,
    Option,
    Style,
    XPilotMap,
    GeneralOptions,
    Scale,
    Edgestyle,
    Bmpstyle,
    Polystyle,
    Decor,
    Base,
    Fuel,
    Ball,
    BallArea,
    BallTarget,
    Target,
    Cannon,
    Wormhole,
    FrictionArea,
    Check,
    Grav,
    ItemConcentrator,
    AsteroidConcentrator,
}

impl Tag {
    /// The schema entry of this tag.
    pub fn element(self) -> &'static Element {
        &ELEMENTS[self as usize]
    }

    /// The element name in its canonical letter case.
    pub fn name(self) -> &'static str {
        self.element().name
    }

    /// Whether the element defines the behavior of the polygons inside it.
    pub const fn is_group(self) -> bool {
        use Tag::*;
        matches!(self, BallArea | BallTarget | Target | Cannon | Wormhole | FrictionArea)
    }
}

/// The kind of a style. Each kind has its own namespace of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StyleKind {
    /// Declared by `Polystyle`.
    Polygon,
    /// Declared by `Edgestyle`.
    Edge,
    /// Declared by `Bmpstyle`.
    Bitmap,
}

impl StyleKind {
    /// Every kind, in discriminant order.
    pub const ALL: [Self; 3] = [Self::Polygon, Self::Edge, Self::Bitmap];

    /// The element that declares a style of this kind.
    pub const fn tag(self) -> Tag {
        [Tag::Polystyle, Tag::Edgestyle, Tag::Bmpstyle][self as usize]
    }

    /// The maximum number of declarations that the server accepts. Clients support one fewer.
    pub const fn capacity(self) -> usize {
        [256, 255, 256][self as usize]
    }
}

/// The schema of an element.
#[derive(Debug, PartialEq)]
pub struct Element {
    /// The element type.
    pub tag: Tag,
    /// The name in its canonical letter case.
    pub name: &'static str,
    /// A Markdown description for users.
    pub summary: &'static str,
    /// The attributes that the server accepts.
    pub attributes: &'static [AttributeInfo],
    /// The valid child elements. The server enforces few of these constraints.
    pub children: &'static [Tag],
}

impl Element {
    /// Looks up `name` case-insensitively, as the server does.
    pub fn from_name(name: &[u8]) -> Option<&'static Self> {
        ELEMENTS.iter().find(|element| name.eq_ignore_ascii_case(element.name.as_bytes()))
    }

    /// Looks up the attribute `name` case-insensitively.
    pub fn find_attribute(&self, name: &[u8]) -> Option<&'static AttributeInfo> {
        self.attributes.iter().find(|attribute| name.eq_ignore_ascii_case(attribute.name.as_bytes()))
    }

    /// Whether the element is normally written with an end tag.
    pub fn is_container(&self) -> bool {
        !self.children.is_empty() && self.tag != Tag::Base
    }
}

/// The schema of an attribute.
#[derive(Debug, PartialEq)]
pub struct AttributeInfo {
    /// The name in its canonical letter case.
    pub name: &'static str,
    /// The value type.
    pub kind: ValueKind,
    /// A description of the default value, or `None` if the attribute is required.
    pub default: Option<&'static str>,
    /// A Markdown description for users.
    pub summary: &'static str,
}

/// The type of an attribute value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// An integer number of clicks, which `Scale` multiplies.
    Clicks,
    /// A decimal integer.
    Integer,
    /// A team number.
    Team,
    /// An angle, in 128ths of a turn.
    Direction,
    /// A floating-point number.
    Real,
    /// A hexadecimal `RRGGBB` color.
    Color,
    /// A keyword from a list of (keyword, description) pairs.
    Word(&'static [(&'static str, &'static str)]),
    /// The id of the style that the element declares.
    Declares(StyleKind),
    /// The id of a previously declared style.
    Refers(StyleKind),
    /// The name of an option.
    OptionName,
    /// A value whose type depends on the element's `name` attribute.
    OptionValue,
    /// Arbitrary text.
    Text,
}

impl ValueKind {
    /// Returns a Markdown phrase that describes the accepted values.
    pub fn describe(self) -> String {
        match self {
            Self::Clicks => "clicks, 64 to a pixel".into(),
            Self::Integer => "a whole number".into(),
            Self::Team => "a team, 0 to 9".into(),
            Self::Direction => "a direction, 0 to 127".into(),
            Self::Real => "a number".into(),
            Self::Color => "a colour, RRGGBB".into(),
            Self::Word(words) => words.iter().map(|(word, _)| format!("`{word}`")).collect::<Vec<_>>().join(", "),
            Self::Declares(_) => "a new id".into(),
            Self::Refers(kind) => format!("the id of an earlier `{}`", kind.tag().name()),
            Self::OptionName => "an option's name".into(),
            Self::OptionValue | Self::Text => "text".into(),
        }
    }
}

/// A setting that an `Option` inside a `Base` or `Cannon` can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LocalOption {
    /// The initial count of an item.
    Item(&'static OptionInfo),
    /// A cannon's aiming skill.
    Smartness,
    /// A cannon's shot speed.
    ShotSpeed,
}

impl LocalOption {
    /// Looks up `name` case-insensitively for an `owner` element. In a `Cannon`, a `cannon` prefix is optional.
    pub fn from_name(owner: Tag, name: &[u8]) -> Option<Self> {
        let lowercase_name = name.to_ascii_lowercase();
        let mut name = lowercase_name.as_slice();
        if owner == Tag::Cannon {
            name = name.strip_prefix(b"cannon").unwrap_or(name);
        }
        match (owner, name) {
            (Tag::Cannon, b"smartness") => Some(Self::Smartness),
            (Tag::Cannon, b"shotspeed") => Some(Self::ShotSpeed),
            _ if name.starts_with(b"initial") => OptionKey::from_bytes(name).get_option().map(Self::Item),
            _ => None,
        }
    }

    /// Lists the options that are valid inside an `owner` element, each once.
    pub fn list_for_owner(owner: Tag) -> impl Iterator<Item = Self> {
        let names = ["smartness", "shotSpeed"].into_iter().chain(list_options().iter().map(|option| option.name));
        let mut options = Vec::new();
        for name in names.filter(|name| !name.starts_with("cannon")) {
            if let Some(option) = Self::from_name(owner, name.as_bytes())
                && !options.contains(&option)
            {
                options.push(option);
            }
        }
        options.into_iter()
    }

    /// The option name in its canonical letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Item(option) => option.name,
            Self::Smartness => "smartness",
            Self::ShotSpeed => "shotSpeed",
        }
    }

    /// A Markdown description for users.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Item(_) => {
                "How many of this item it starts with. On a base the server stores this and never uses it."
            }
            Self::Smartness => "How well this cannon aims, from 0 to 3.",
            Self::ShotSpeed => "The speed of this cannon's shots.",
        }
    }
}

const fn required(name: &'static str, kind: ValueKind, summary: &'static str) -> AttributeInfo {
    AttributeInfo { name, kind, default: None, summary }
}

const fn optional(name: &'static str, kind: ValueKind, default: &'static str, summary: &'static str) -> AttributeInfo {
    AttributeInfo { name, kind, default: Some(default), summary }
}

const fn element(
    tag: Tag,
    name: &'static str,
    summary: &'static str,
    attributes: &'static [AttributeInfo],
    children: &'static [Tag],
) -> Element {
    Element { tag, name, summary, attributes, children }
}

use StyleKind::{Bitmap, Edge, Polygon as Fill};
use ValueKind::*;

const X: AttributeInfo = required("x", Clicks, "Distance from the left of the map. Left out, it is -1.");
const Y: AttributeInfo = required("y", Clicks, "Distance from the bottom of the map. Left out, it is -1.");
const TEAM: AttributeInfo = optional("team", Team, "no team", "The team that owns it. 65535 means no team.");
const DIR: AttributeInfo = optional("dir", Direction, "32", "Which way it faces: 0 right, 32 up, 64 left, 96 down.");
const ID_SUMMARY: &str = "The name by which later elements use this style. Letter case counts.";

const WORMHOLE_TYPES: &[(&str, &str)] = &[
    ("normal", "Both an entrance and an exit."),
    ("in", "An entrance only."),
    ("out", "An exit only."),
    ("fixed", "Always sends a ship to its own `x` and `y`."),
];
const GRAV_TYPES: &[(&str, &str)] = &[
    ("pos", "Pushes away, given a negative force."),
    ("neg", "Attracts, given a positive force."),
    ("cwise", "Swirls clockwise, given a positive force."),
    ("acwise", "Swirls anticlockwise, given a negative force."),
    ("up", "Pushes up, given a positive force."),
    ("down", "Pushes down, given a negative force."),
    ("left", "Pushes left, given a negative force."),
    ("right", "Pushes right, given a positive force."),
];

/// All elements in [`Tag`] order, which puts the most frequent first to shorten lookups by name.
#[rustfmt::skip]
pub static ELEMENTS: &[Element] = &[
    element(Tag::Offset, "Offset", "One edge of a polygon, relative to the corner before it.", &[
        required("x", Clicks, "How far the edge goes to the right. Left out, it is -1, not 0."),
        required("y", Clicks, "How far the edge goes up. Left out, it is -1, not 0."),
        optional("style", Refers(Edge), "unchanged",
            "The style of this edge and of all later ones in the polygon. `internal` edges do not collide."),
    ], &[]),
    element(Tag::Polygon, "Polygon",
        "A wall, or the shape of the group around it. Its offsets run anticlockwise and add up to (0, 0).", &[
        X, Y, required("style", Refers(Fill), "How the polygon is drawn."),
    ], &[Tag::Offset, Tag::Style]),
    element(Tag::Option, "Option",
        "Sets a server option, or a setting of one cannon. Of two for the same option, the first wins.", &[
        required("name", OptionName, "The option to set. Letter case does not count."),
        required("value", OptionValue, "Its value."),
    ], &[]),
    element(Tag::Style, "Style", "How a target's or cannon's polygon looks once it is destroyed.", &[
        required("state", Word(&[("destroyed",
            "After it has been shot down.")]), "When the style applies. Letter case counts."),
        required("id", Refers(Fill), "The style to draw it in."),
    ], &[]),
    element(Tag::XPilotMap, "XPilotMap",
        "The whole map. Nothing may come before it, not even an XML declaration or a blank line.", &[
        optional("version", Real, "0", "The format's version. Anything but 1 to 1.2 makes the server warn."),
    ], &[
        Tag::GeneralOptions, Tag::Scale, Tag::Edgestyle, Tag::Bmpstyle, Tag::Polystyle, Tag::Polygon, Tag::Decor,
        Tag::Base, Tag::Fuel, Tag::Ball, Tag::BallArea, Tag::BallTarget, Tag::Target, Tag::Cannon, Tag::Wormhole,
        Tag::FrictionArea, Tag::Check, Tag::Grav, Tag::ItemConcentrator, Tag::AsteroidConcentrator,
    ]),
    element(Tag::GeneralOptions, "GeneralOptions",
        "Holds the options. The world is made when it closes, so it has to come before polygons and objects.",
        &[], &[Tag::Option]),
    element(Tag::Scale, "Scale",
        "Multiplies all later positions and offsets, but not the map's size. Replaces any earlier scale.", &[
        required("value", Real, "The factor: 64 lets you write pixels. It has to be the first attribute."),
    ], &[]),
    element(Tag::Edgestyle, "Edgestyle", "Declares how edges are drawn.", &[
        required("id", Declares(Edge), ID_SUMMARY),
        optional("width", Integer, "0", "The line's width. -1 hides it, but it still collides."),
        optional("color", Color, "0", "The line's colour, without `#`."),
        optional("style", Integer, "0", "1 and 2 are dashed, and anything else is solid."),
    ], &[]),
    element(Tag::Bmpstyle, "Bmpstyle", "Declares a texture.", &[
        required("id", Declares(Bitmap), ID_SUMMARY),
        required("filename", Text, "The image that clients load. Only 29 bytes are kept."),
        optional("scalable", Word(&[("yes",
            "Scales with the view."), ("no", "Keeps its size.")]), "no", "Whether the image scales with the view."),
        optional("flags", Text, "nothing", "Map editors write this, and the server ignores it."),
    ], &[]),
    element(Tag::Polystyle, "Polystyle", "Declares how polygons are drawn.", &[
        required("id", Declares(Fill), ID_SUMMARY),
        optional("color", Color, "0", "The fill colour, without `#`."),
        required("defedge", Refers(Edge), "The style that a polygon's edges start with. It cannot be `internal`."),
        optional("texture", Refers(Bitmap), "the first bitmap", "The texture, used with flag 2."),
        optional("flags", Integer, "0", "The sum of 1 filled, 2 textured, 4 invisible and 8 not on radar."),
    ], &[]),
    element(Tag::Decor, "Decor",
        "Its polygons are only drawn: nothing collides with them, and they need not be closed.", &[], &[Tag::Polygon]),
    element(Tag::Base, "Base", "Where the centre of a ship starts. A map needs at least one.", &[
        X, Y, required("team", Team, "The team that starts here. It is required even without team play."), DIR,
        optional("order", Integer, "0", "Free bases of the lowest order fill first."),
    ], &[Tag::Option]),
    element(Tag::Fuel, "Fuel",
        "A fuel station. It is not solid, and its team matters only with `teamFuel`.", &[X, Y, TEAM], &[]),
    element(Tag::Ball, "Ball", "A ball, which other teams try to steal.", &[
        X, Y, TEAM, optional("style", Refers(Fill), "the client's choice", "How the ball is drawn."),
    ], &[]),
    element(Tag::BallArea, "BallArea", "Its polygons are solid to everything except balls.", &[], &[Tag::Polygon]),
    element(Tag::BallTarget, "BallTarget",
        "Its polygons are a goal. Only balls touch it, and it scores only in team play.", &[TEAM], &[Tag::Polygon]),
    element(Tag::Target, "Target", "Its polygons are a target that can be shot down.", &[
        optional("x", Clicks, "-1", "Where the explosion is, from the left of the map."),
        optional("y", Clicks, "-1", "Where the explosion is, from the bottom of the map."),
        TEAM,
    ], &[Tag::Polygon]),
    element(Tag::Cannon, "Cannon",
        "A cannon that fires from its position. Its polygons are what can be hit.",
        &[X, Y, DIR, TEAM], &[Tag::Polygon, Tag::Option]),
    element(Tag::Wormhole, "Wormhole", "Its polygons are the entrance, and its position is where ships arrive.", &[
        X, Y, optional("type", Word(WORMHOLE_TYPES), "normal", "Which way ships pass through it."),
    ], &[Tag::Polygon]),
    element(Tag::FrictionArea, "FrictionArea", "Its polygons slow the ships inside them. They are not solid.", &[
        optional("friction", Real, "0", "From -1 to 1. A negative value speeds ships up."),
    ], &[Tag::Polygon]),
    element(Tag::Check, "Check",
        "A checkpoint. They are raced in the order of the file, and need `timing`.", &[X, Y], &[]),
    element(Tag::Grav, "Grav", "A source of gravity that reaches 350 pixels.", &[
        X, Y, required("type", Word(GRAV_TYPES), "The shape of the field. The sign of `force` gives its sense."),
        optional("force", Real, "0", "The strength. It should be negative for `pos`, `acwise`, `down` and `left`."),
    ], &[]),
    element(Tag::ItemConcentrator, "ItemConcentrator", "Makes items appear near it.", &[X, Y], &[]),
    element(Tag::AsteroidConcentrator, "AsteroidConcentrator", "Makes asteroids appear near it.", &[X, Y], &[]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tag_discriminant_indexes_its_element() {
        for element in ELEMENTS {
            assert_eq!(format!("{:?}", element.tag), element.tag.name());
        }
    }
}
