//! Editor features, templates and reference for XPilot and Bitfighter maps.
//!
//! A host, such as the language server, keeps one [`OpenDocument`] per file and calls it with byte offsets. This crate
//! has no protocol types, does no I/O and reads no clock. It reaches a map's sibling files through [`FileSystem`].
//!
//! ```
//! use maplint_formats::{Format, Span};
//! use maplint_ide::{DocumentOptions, OpenDocument};
//!
//! let text = "GameType 10 8\nTeam Blue 0 0 1\nSpwan 0 0 0\n";
//! let mut document = OpenDocument::new(text.into(), DocumentOptions::new("arena.level", Format::Bitfighter));
//! let typo = Span::with_length(text.find("Spwan").unwrap(), 5);
//!
//! // The geometry rules are slow, so an interactive host runs them on a `Replica` in another thread instead.
//! document.check_geometry();
//! assert!(document.collect_findings()?.iter().any(|finding| finding.span == typo));
//!
//! document.apply_edit(typo, "Spawn");
//! let hover = document.view().unwrap().get_hover(typo.start).unwrap();
//! assert!(hover.text.to_plain_text().starts_with("Spawn"));
//! # Ok::<(), maplint_ide::CheckError>(())
//! ```

#![warn(missing_docs, unreachable_pub)]

mod error;
pub mod features;
mod file_system;
mod host;
pub mod preview;
pub mod reference;
pub mod summary;
pub mod templates;

pub use error::{CheckError, PanicError, catch_panic};
pub use file_system::{EmptyFileSystem, FileSystem, attach_file_system};
pub use host::{
    ActionBody, ActionEffect, ActionId, ActionKind, ActionOptions, CodeAction, DistanceReport, DocumentConfig,
    DocumentOptions, GeometryReport, HostCommand, MapView, OpenDocument, Replica, ReplicaUpdate, ResolvedLink,
    Revision, StorageEncoding,
};
