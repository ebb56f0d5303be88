//! The host-independent protocol of the live preview: the page, and the messages that it receives.
//!
//! A VS Code panel delivers the messages with `postMessage`, and a browser polls for them over HTTP.

mod hit_targets;
mod model;
mod position;
mod routes;
#[cfg(test)]
mod typescript;

use maplint_render::Page;
pub use model::{Payload, PreviewUpdate, build_payload, build_payload_with_analysis};
pub use position::Position;
pub use routes::RouteUpdate;

/// Renders the preview page. It contains no map data.
pub fn render_page() -> String {
    let page = Page {
        title: "maplint preview",
        can_connect: true,
        style: include_str!("assets/preview.css"),
        body: include_str!("assets/preview.html"),
        script: include_str!("assets/preview.bundle.js"),
    };
    page.to_html()
}
