//! The host API: the state of an open document, and the requests that it answers.

mod code_action;
mod code_action_builder;
mod detection;
mod distances;
mod encoded_buffer;
mod encoding;
mod geometry;
mod line_endings;
mod open_document;
mod options;
mod replica;
mod revision;
mod sibling_recorder;
mod transcoder;
mod view;

pub use code_action::{ActionBody, ActionEffect, ActionId, ActionKind, ActionOptions, CodeAction, HostCommand};
pub use distances::DistanceReport;
pub use encoding::StorageEncoding;
pub use geometry::GeometryReport;
pub use open_document::OpenDocument;
pub use options::{DocumentConfig, DocumentOptions};
pub use replica::{Replica, ReplicaUpdate};
pub use revision::Revision;
pub use view::{MapView, ResolvedLink};
