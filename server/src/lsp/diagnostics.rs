//! Converts findings and configuration errors to diagnostics.

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Position, Range, Url,
};
use maplint_formats::text::escape_control_chars;
use maplint_rules::{Finding, Label, Severity};

use super::capabilities::ClientSupport;
use super::open_file::OpenFile;
use crate::config::ConfigError;

/// Returns all current diagnostics of `file`.
pub(super) fn collect_diagnostics(file: &OpenFile, support: ClientSupport) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    if !file.document.is_checked() {
        return diagnostics;
    }
    if let Some(error) = &file.configuration.error {
        diagnostics.push(convert_config_error(error, support));
    }
    match file.document.collect_findings() {
        Ok(findings) => {
            diagnostics.extend(findings.iter().map(|finding| convert_finding(file, finding, support)));
            if let Some(error) = file.document.geometry_error() {
                diagnostics.push(create_file_error(format!("geometry not checked: {error}")));
            }
        }
        Err(error) => diagnostics.push(create_file_error(format!("not checked: {error}"))),
    }
    diagnostics
}

pub(super) fn convert_finding(file: &OpenFile, finding: &Finding, support: ClientSupport) -> Diagnostic {
    let mut positions = file.to_positions();
    let mut diagnostic = Diagnostic {
        range: positions.find_range(finding.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Info => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(finding.rule.name.into())),
        ..create_file_error(finding.message.clone())
    };
    if support.has_related_information && !finding.labels.is_empty() {
        let convert_label = |label: &Label| DiagnosticRelatedInformation {
            location: Location::new(file.uri.clone(), positions.find_range(label.span)),
            message: label.message.clone(),
        };
        diagnostic.related_information = Some(finding.labels.iter().map(convert_label).collect());
    }
    diagnostic
}

pub(super) fn format_config_error(error: &ConfigError) -> String {
    escape_control_chars(&format!("{error} (the default settings apply until this is fixed)")).into()
}

/// Each affected map gets this diagnostic, because an editor displays a message only briefly.
fn convert_config_error(error: &ConfigError, support: ClientSupport) -> Diagnostic {
    let mut diagnostic = create_file_error(format_config_error(error));
    if support.has_related_information
        && let Ok(uri) = Url::from_file_path(&error.path)
    {
        let position = Position::new(error.line as u32 - 1, 0);
        diagnostic.related_information = Some(vec![DiagnosticRelatedInformation {
            location: Location::new(uri, Range::new(position, position)),
            message: escape_control_chars(&error.message).into(),
        }]);
    }
    diagnostic
}

/// Creates an error at the start of the file.
fn create_file_error(message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("maplint".into()),
        message,
        ..Default::default()
    }
}
