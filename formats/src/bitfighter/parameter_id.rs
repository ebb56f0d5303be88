//! The identifiers of the parameters of directives.

macro_rules! define_parameter_ids {
    ($($variant:ident = $name:literal,)*) => {
        /// Identifies a parameter. Directives that have a parameter of the same name share its id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ParameterId {
            $(
                #[doc = concat!("The parameter `", $name, "`.")]
                $variant,
            )*
        }

        impl ParameterId {
            /// The name that messages, hints and the reference pages show.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }


    };
}

define_parameter_ids! {
    Arguments = "arguments",
    Blue = "blue",
    Delay = "Delay",
    Destructible = "D",
    Features = "features",
    File = "file",
    FlagReturn = "flag return",
    Global = "Global",
    Green = "green",
    HalfHeight = "half height",
    HalfWidth = "half width",
    Heal = "heal",
    Health = "health",
    Id = "id",
    Ignored = "ignored",
    KeyedSize = "Size",
    KeyedTeam = "Team",
    Minutes = "minutes",
    MinutesClosed = "minutes closed",
    Name = "name",
    Players = "players",
    Points = "points",
    PointsPerMinute = "points per minute",
    Red = "red",
    Redistribution = "redistribution",
    Rotate = "Rotate",
    Rotation = "rotation",
    Scale = "scale",
    Score = "score",
    Script = "script",
    Seconds = "seconds",
    SecondsOpen = "seconds open",
    Setting = "setting",
    Size = "size",
    Slip = "slip",
    SnapEnabled = "SnapEnabled",
    SpawnLock = "SpawnLock",
    Speed = "speed",
    Team = "team",
    Text = "text",
    ToX = "to x",
    ToY = "to y",
    Version = "version",
    Weapon = "weapon",
    Width = "width",
    X = "x",
    Y = "y",
}
