//! The values of `--output-format`, and the dispatch to their renderers.

use std::io::{self, Write};

use maplint_formats::{Text, json};
use maplint_rules::Finding;

use super::console::format_path;
use super::file_result::FileResult;
use super::serialized::SerializedFinding;
use super::summary::Summary;
use super::{ci, terminal};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    /// Each finding with its source lines
    Full,
    /// One line for each finding
    Concise,
    /// One array, with the edits of each fix
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// A code quality report for GitLab
    Gitlab,
}

impl OutputFormat {
    /// Whether the format contains the edits of each fix.
    pub fn includes_edits(self) -> bool {
        matches!(self, Self::Json | Self::Sarif)
    }

    /// Whether the format ends with a [`Summary`].
    pub fn has_summary(self) -> bool {
        matches!(self, Self::Full | Self::Concise)
    }

    /// Stores the output for `findings` in `result`. This is the step that needs `text`, and it runs in parallel.
    pub fn render_findings(
        self,
        result: &mut FileResult,
        text: &Text,
        findings: &[Finding],
        has_color: bool,
    ) -> io::Result<()> {
        let path = &result.path;
        let serialized = findings.iter().map(|finding| SerializedFinding::new(path, text, finding));
        match self {
            Self::Full => result.rendered_text = terminal::render_full(&format_path(path), text, findings, has_color)?,
            Self::Concise => {
                result.rendered_text = terminal::render_concise(&format_path(path), text, findings, has_color)?;
            }
            Self::Github => {
                let commands: String = serialized.map(|finding| ci::format_github_command(&finding)).collect();
                result.rendered_text = commands.into_bytes();
            }
            Self::Json | Self::Sarif | Self::Gitlab => result.serialized_findings = serialized.collect(),
        }
        Ok(())
    }

    /// Writes the output that [`Self::render_findings`] stored for each map, and the summary if the format has one.
    pub fn print_results(self, writer: &mut impl Write, summary: &Summary) -> io::Result<()> {
        for result in summary.results {
            writer.write_all(&result.rendered_text)?;
        }
        let findings: Vec<_> = summary.results.iter().flat_map(|result| &result.serialized_findings).collect();
        match self {
            Self::Full | Self::Concise if !summary.results.is_empty() => writeln!(writer, "{summary}"),
            Self::Full | Self::Concise | Self::Github => Ok(()),
            Self::Json => json::write_value(writer, &findings, 1),
            Self::Sarif => json::write_value(writer, &ci::build_sarif_log(&findings), 4),
            Self::Gitlab => json::write_value(writer, &ci::build_gitlab_report(&findings), 1),
        }
    }
}
