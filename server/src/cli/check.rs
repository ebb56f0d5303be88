//! The `maplint check` command.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use maplint_formats::{Document, LimitError};
use maplint_rules::{Applicability, Finding, FixScope, RULES, Rule, RuleLevel, Settings, Severity};

use super::exit_status::ExitStatus;
use super::inputs::{ConfigOptions, Input, LoadedMap};
use super::selection::{PathOptions, Selection};
use crate::config::SEVERITIES;
use crate::output::{self, FileResult, FixCounts, OutputFormat, OutputStream, Summary};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    paths: PathOptions,
    /// Apply the safe fixes, which never change what the game loads
    #[arg(long, help_heading = "Fixes")]
    fix: bool,
    /// With --fix or --diff, include the fixes that change what the game loads
    #[arg(long, help_heading = "Fixes")]
    unsafe_fixes: bool,
    /// Write nothing; show what --fix would change, and exit with 1 if it would change anything
    #[arg(long, help_heading = "Fixes", conflicts_with_all = ["statistics", "output_format"])]
    diff: bool,
    /// Run only these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::parse, help_heading = "Rules")]
    select: Vec<&'static Rule>,
    /// Do not run these rules
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Rule::parse, help_heading = "Rules")]
    ignore: Vec<&'static Rule>,
    /// Exit with 1 if a finding is at least this severe [default: error]
    #[arg(long, value_name = "SEVERITY", value_parser = build_severity_parser(), help_heading = "Rules")]
    fail_on: Option<Severity>,
    /// Omit findings that are less severe than this
    #[arg(long, value_name = "SEVERITY", value_parser = build_severity_parser(), default_value = "info")]
    #[arg(help_heading = "Rules")]
    min_severity: Severity,
    /// How to print findings
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: OutputFormat,
    /// Count the findings of each rule, instead of listing them
    #[arg(long, help_heading = "Output")]
    statistics: bool,
    /// When to use color; `auto` respects NO_COLOR
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    color: ColorChoice,
    #[command(flatten)]
    config: ConfigOptions,
}

fn build_severity_parser() -> impl TypedValueParser<Value = Severity> {
    PossibleValuesParser::new(SEVERITIES.map(Severity::name))
        .try_map(|name| SEVERITIES.into_iter().find(|severity| severity.name() == name).ok_or("unknown severity"))
}

impl Arguments {
    /// Whether the output lists findings, instead of a diff or statistics.
    fn lists_findings(&self) -> bool {
        !self.diff && !self.statistics
    }
}

/// The result of checking one map.
struct Outcome {
    result: FileResult,
    /// The error from writing the fixed map. `result` then describes the unfixed map.
    write_error: Option<anyhow::Error>,
}

/// Runs `maplint check`.
pub fn run_check(arguments: &Arguments) -> Result<ExitStatus> {
    let mut selection = Selection::resolve(&arguments.paths, &arguments.config)?;
    let is_stdin = selection.is_stdin();
    // As a filter, the command writes the map to standard output and the findings to standard error.
    let is_filter = arguments.fix && !arguments.diff && is_stdin;
    let stream = if is_filter {
        OutputStream::new(io::stderr(), arguments.color)
    } else {
        OutputStream::new(io::stdout(), arguments.color)
    };
    let has_color = stream.has_color;
    let mut results = Vec::new();
    for processed in selection.process_inputs(|input| check_input(input, arguments, has_color)) {
        match processed.result {
            Ok(outcome) => {
                results.push(outcome.result);
                selection.errors.extend(outcome.write_error);
            }
            Err(error) => selection.errors.push(error),
        }
    }
    if is_filter {
        selection.print_filtered_stdin();
    }

    let Selection { skipped, mut errors, .. } = selection;
    let summary = Summary {
        results: &results,
        skipped: &skipped,
        includes_unsafe_fixes: arguments.unsafe_fixes,
        has_errors: !errors.is_empty(),
    };
    // A broken pipe must not change the exit status.
    if let Err(error) = print_results(stream.writer, &summary, arguments)
        && !output::is_broken_pipe(&error)
    {
        errors.push(anyhow!(error).context("cannot print the findings"));
    }
    errors.iter().for_each(output::print_error);
    if results.is_empty() && errors.is_empty() && !is_stdin {
        output::warn_no_maps(&arguments.paths.get_roots());
    } else if arguments.diff {
        output::print_message(summary.describe_diff());
    }
    let has_summary = arguments.output_format.has_summary() && arguments.lists_findings() && !results.is_empty();
    if !has_summary && !is_filter {
        output::print_skipped(&skipped);
    }

    if !errors.is_empty() {
        return Ok(ExitStatus::Error);
    }
    let is_failing = if arguments.diff {
        results.iter().any(|result| result.applied_fix_count > 0)
    } else {
        results.iter().any(|result| result.is_failing)
    };
    Ok(if is_failing { ExitStatus::Findings } else { ExitStatus::Success })
}

fn print_results(writer: impl Write, summary: &Summary, arguments: &Arguments) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(output::BUFFER_CAPACITY, writer);
    if arguments.diff {
        for result in summary.results {
            writer.write_all(&result.rendered_text)?;
        }
    } else if arguments.statistics {
        output::print_statistics(&mut writer, summary.results, arguments.output_format)?;
    } else {
        arguments.output_format.print_results(&mut writer, summary)?;
    }
    writer.flush()
}

/// Lints one map, after fixing it for `--fix` or `--diff`. Returns `None` if `input` is not a map.
fn check_input(input: &Input, arguments: &Arguments, has_color: bool) -> Result<Option<Outcome>> {
    let Some(LoadedMap { mut document, mut settings }) = input.load_map()? else { return Ok(None) };
    apply_rule_selection(&mut settings, arguments);
    let mut outcome = Outcome { result: FileResult::new(&input.path), write_error: None };
    if arguments.fix || arguments.diff {
        document = fix_document(input, document, &settings, arguments, &mut outcome)?;
    }

    let format = arguments.output_format;
    let format_path = || input.path.display().to_string();
    let result = &mut outcome.result;
    settings.is_uncapped = arguments.statistics;
    if format.includes_edits() && !arguments.statistics {
        settings.fix_scope = FixScope::All;
    }
    let mut findings = maplint_rules::lint(&document, &settings).with_context(format_path)?;
    if format.has_summary() && !arguments.statistics {
        result.remaining_fixes = count_fixes(&document, &settings, &findings).with_context(format_path)?;
    }
    findings.retain(|finding| finding.severity >= arguments.min_severity);
    let fail_on = arguments.fail_on.or(input.config().fail_on()).unwrap_or(Severity::Error);
    result.is_failing = findings.iter().any(|finding| finding.severity >= fail_on);
    result.finding_kinds = findings.iter().map(Into::into).collect();
    if arguments.lists_findings() {
        format.render_findings(result, document.text(), &findings, has_color)?;
    }
    Ok(Some(outcome))
}

/// Applies `--select` and `--ignore` to the configured rule levels. `--select` enables a rule that is configured off.
fn apply_rule_selection(settings: &mut Settings, arguments: &Arguments) {
    for rule in RULES.iter() {
        let is_selected = arguments.select.contains(rule);
        let is_included = is_selected || arguments.select.is_empty() || *rule == maplint_rules::SKIPPED_CHECKS_RULE;
        if !is_included || arguments.ignore.contains(rule) {
            settings.levels.insert(rule.name, RuleLevel::Off);
        } else if is_selected && !settings.is_enabled(rule) {
            settings.levels.remove(rule.name);
        }
    }
}

/// Applies the fixes to `document`, and writes the map or, for `--diff`, stores the diff in `outcome`.
///
/// Returns the fixed document, or `document` itself if the map could not be written.
fn fix_document(
    input: &Input,
    document: Document,
    settings: &Settings,
    arguments: &Arguments,
    outcome: &mut Outcome,
) -> Result<Document> {
    let path = input.path.display();
    let applicability = if arguments.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
    let fixed = maplint_rules::apply_fixes(&document, settings, applicability).with_context(|| path.to_string())?;
    ensure!(fixed.has_converged, "{path}: not rewritten: the fixes did not converge; please report this bug");
    let fixed_document = fixed.document.as_ref().unwrap_or(&document);
    if arguments.diff {
        outcome.result.rendered_text =
            output::format_diff(&input.path, document.text().bytes(), fixed_document.text().bytes());
    } else if fixed.fix_count > 0
        && let Err(error) = input.replace_map(&document, fixed_document)
    {
        outcome.write_error = Some(error);
        return Ok(document);
    }
    outcome.result.applied_fix_count = fixed.fix_count;
    Ok(fixed.document.unwrap_or(document))
}

/// Counts the default fixes of `findings` and of the findings beyond a rule's cap, since `--fix` applies those too.
fn count_fixes(document: &Document, settings: &Settings, findings: &[Finding]) -> Result<FixCounts, LimitError> {
    let has_capped_fixes = |rule: &&Rule| {
        let rule_findings = findings.iter().filter(|finding| finding.rule == *rule);
        rule_findings.clone().count() >= Settings::MAX_FINDINGS_PER_RULE
            && FixCounts::from_findings(rule_findings).get_total() > 0
    };
    if findings.len() >= Settings::MAX_FINDINGS_PER_RULE && RULES.iter().any(has_capped_fixes) {
        let uncapped_settings = Settings { is_uncapped: true, ..settings.clone() };
        return Ok(FixCounts::from_findings(&maplint_rules::lint(document, &uncapped_settings)?));
    }
    Ok(FixCounts::from_findings(findings))
}
