//! The `full` and `concise` formats.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{self, Diagnostic};
use codespan_reporting::term::termcolor::{Buffer, WriteColor};
use codespan_reporting::term::{self, Config, Styles};
use maplint_formats::Text;
use maplint_rules::{Applicability, Finding, Fix, Severity};

use super::excerpt::Excerpt;
use super::serialized::Range;

/// Renders each of `findings` as a header line, a source snippet and the titles of its fixes.
pub fn render_full(path: &str, text: &Text, findings: &[Finding], has_color: bool) -> io::Result<Vec<u8>> {
    let styles = Styles::default();
    let config = Config::default();
    let mut output = create_buffer(has_color);
    let mut snippet = create_buffer(has_color);
    for finding in findings {
        let excerpt = Excerpt::new(path, text, finding);
        let diagnostic = Diagnostic::new(to_codespan_severity(finding.severity))
            .with_labels(excerpt.labels.clone())
            .with_notes(finding.fixes.iter().map(format_fix_note).collect());
        snippet.clear();
        term::emit_to_write_style(&mut snippet, &config, &excerpt, &diagnostic).map_err(io::Error::other)?;

        // codespan-reporting has no `info` severity, so `write_header` replaces its one-line header.
        write_header(&mut output, &styles, finding)?;
        let body = snippet.as_slice().splitn(2, |&byte| byte == b'\n').nth(1);
        output.write_all(body.unwrap_or_default())?;
    }
    Ok(output.into_inner())
}

/// Renders each of `findings` as one line that starts with `path:line:column`.
pub fn render_concise(path: &str, text: &Text, findings: &[Finding], has_color: bool) -> io::Result<Vec<u8>> {
    let styles = Styles::default();
    let mut output = create_buffer(has_color);
    for finding in findings {
        let Range { line, column, .. } = Range::from_span(text, finding.span);
        write!(output, "{path}:{line}:{column}: ")?;
        write_header(&mut output, &styles, finding)?;
    }
    Ok(output.into_inner())
}

fn create_buffer(has_color: bool) -> Buffer {
    if has_color { Buffer::ansi() } else { Buffer::no_color() }
}

/// Writes the line `severity[rule]: message`.
fn write_header(output: &mut Buffer, styles: &Styles, finding: &Finding) -> io::Result<()> {
    output.set_color(styles.header(to_codespan_severity(finding.severity)))?;
    write!(output, "{}[{}]", finding.severity, finding.rule.name)?;
    output.set_color(&styles.header_message)?;
    write!(output, ": {}", finding.message)?;
    output.reset()?;
    writeln!(output)
}

fn to_codespan_severity(severity: Severity) -> diagnostic::Severity {
    match severity {
        Severity::Error => diagnostic::Severity::Error,
        Severity::Warning => diagnostic::Severity::Warning,
        Severity::Info => diagnostic::Severity::Note,
    }
}

fn format_fix_note(fix: &Fix) -> String {
    let kind = match fix.applicability {
        Applicability::Safe => "fix",
        Applicability::Unsafe => "unsafe fix",
        Applicability::Manual => "suggestion",
    };
    format!("{kind}: {}", fix.title)
}
