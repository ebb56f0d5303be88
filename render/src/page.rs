//! The HTML document shared by the report and the preview.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// A self-contained HTML page. Its content security policy allows only its own style sheet and script, by hash.
///
/// `style`, `body` and `script` are inserted verbatim, so the caller must escape any map text in them.
#[derive(Debug)]
pub struct Page<'a> {
    /// The document title.
    pub title: &'a str,
    /// Whether the script may send requests to the page's own origin.
    pub can_connect: bool,
    /// CSS that is appended to the base style sheet.
    pub style: &'a str,
    /// The HTML content of the `body` element.
    pub body: &'a str,
    /// The source of a JavaScript module.
    pub script: &'a str,
}

#[derive(Template)]
#[template(path = "page.html")]
struct PageTemplate<'a> {
    page: &'a Page<'a>,
    style: &'a str,
    style_hash: String,
    script_hash: String,
}

impl Page<'_> {
    /// Renders the complete HTML document.
    pub fn to_html(&self) -> String {
        let style = &[include_str!("../assets/base.css"), self.style].concat();
        PageTemplate { page: self, style, style_hash: hash_source(style), script_hash: hash_source(self.script) }
            .to_string()
    }
}

/// Returns the Base64 SHA-256 of `source`. Browsers normalize CRLF, which a checkout may contain, before hashing.
fn hash_source(source: &str) -> String {
    BASE64_STANDARD.encode(Sha256::digest(source.replace('\r', "")))
}
