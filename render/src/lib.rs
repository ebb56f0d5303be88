//! Renders XPilot and Bitfighter maps as SVG, PNG and an HTML report. The crate performs no I/O.
//!
//! 1. [`build_scene`] extracts the format-neutral scene of a document.
//! 2. [`RenderedScene`] converts the scene to a [`DisplayList`] in scene units. The live preview paints that list.
//! 3. [`AnnotatedImage`] projects the list onto a [`Canvas`] in pixels, and adds finding markers and a caption.
//! 4. [`encode_svg`] and [`encode_png`] encode the canvas.
//!
//! [`render_report`] lists many maps on one HTML page.
//!
//! ```
//! use maplint_formats::{Document, Format, Compression};
//! use maplint_render::{AnnotatedImage, build_scene, encode_png, encode_svg};
//!
//! let source = "mapName: Pit\nmapWidth: 3\nmapHeight: 2\nmapData: \\multiline: END\nx_x\nxxx\nEND\n";
//! let document = Document::parse(source.into(), Format::Xpilot, None, Compression::Plain)?;
//! let image = AnnotatedImage {
//!     scene: &build_scene(&document),
//!     text: document.text(),
//!     findings: &[],
//!     routes: None,
//!     file_name: "pit.xp",
//!     size_px: 200,
//!     has_caption: false,
//! };
//! let canvas = image.lay_out();
//! assert!(encode_svg(&canvas).contains("<title>Pit</title>"));
//! assert!(encode_png(&canvas)?.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, unreachable_pub)]

mod caption;
mod color;
mod display_list;
mod fairness;
mod findings;
mod layout;
mod legend;
mod objects;
mod outlines;
mod page;
mod palette;
mod path;
mod png;
mod png_cost;
mod projection;
mod report;
mod routes;
mod scene_renderer;
mod statistics;
mod svg;
mod symbols;
#[cfg(feature = "typescript")]
mod typescript;

pub use color::Rgba;
pub use display_list::{Canvas, DisplayList};
pub use findings::{LocatedFinding, locate_findings};
pub use layout::AnnotatedImage;
pub use legend::LegendEntry;
pub use objects::{build_scene, get_display_name, get_symbol_radius, is_area};
pub use page::Page;
pub use path::{Path, flatten_points};
pub use png::{PngError, encode_png};
pub use report::{ReportRow, render_report};
pub use routes::RouteOverlay;
pub use scene_renderer::RenderedScene;
pub use statistics::{TeamCounts, count_team_objects, format_summary, format_title};
pub use svg::encode_svg;
#[cfg(feature = "typescript")]
pub use typescript::{declare_typescript_type, generate_typescript};
