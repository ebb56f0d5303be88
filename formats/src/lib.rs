//! Parses XPilot and Bitfighter maps, and loads them exactly as the games do.
//!
//! A [`Document`] holds the bytes and the syntax of one file. It loads a format-specific [`Map`], which builds a
//! format-neutral [`scene::Scene`]. Malformed input is loaded as the game would load it, so parsing fails only with a
//! [`LimitError`]. This crate does no I/O.
//!
//! A game gets the walls and bases of a map in any format like this:
//!
//! ```
//! use maplint_formats::scene::SceneDetail;
//! use maplint_formats::{Compression, Document, Format, LoadMode};
//!
//! let source = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nPolyWall 0 0 90 0 90 90\nSpawn 0 -50 20\n";
//! let document = Document::parse(source.into(), Format::Bitfighter, None, Compression::Plain)?;
//! let scene = document.map(LoadMode::Exact).build_scene(SceneDetail::Analysis);
//!
//! let walls: Vec<_> = scene.solids.iter().map(|solid| &solid.outline).collect();
//! let bases: Vec<_> = scene.spawns().collect();
//! assert_eq!(walls[0].len(), 3);
//! assert_eq!(bases[0].position.to_string(), "(-50, 20)");
//! # Ok::<(), maplint_formats::LimitError>(())
//! ```
//!
//! The walls of an XPilot block map are the cells of [`scene::Scene::grid`] instead.

#![warn(missing_docs, unreachable_pub)]

pub mod bitfighter;
mod buffer;
mod document;
mod game_mode;
pub mod geometry;
pub mod json;
mod limits;
mod load_options;
pub mod number;
pub mod options;
pub mod scene;
pub mod spelling;
mod target;
pub mod text;
pub mod xp2;
pub mod xpilot;

pub use buffer::{Buffer, Change, ParseOptions};
pub use document::{Document, Map};
pub use game_mode::GameMode;
pub use limits::{LimitError, MAX_BYTES};
pub use load_options::{Compression, LoadMode};
pub use target::{Format, Game, Target};
pub use text::{Edit, EditHistory, Span, Text};
