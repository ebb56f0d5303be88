//! The output of `check --statistics`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use maplint_formats::json;
use maplint_rules::Applicability;
use serde::Serialize;

use super::file_result::{FileResult, inflect_fix};
use super::format::OutputFormat;

/// The counts for one rule at one severity.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Statistic {
    rule: &'static str,
    severity: &'static str,
    count: usize,
    /// The sum of `safe_fixable` and `unsafe_fixable`.
    fixable: usize,
    safe_fixable: usize,
    unsafe_fixable: usize,
}

/// Prints the finding count of each rule and severity, in descending order of count.
pub fn print_statistics(writer: &mut impl Write, results: &[FileResult], format: OutputFormat) -> io::Result<()> {
    let mut by_rule = BTreeMap::new();
    for finding in results.iter().flat_map(|result| &result.finding_kinds) {
        let empty = Statistic { rule: finding.rule.name, severity: finding.severity.name(), ..Statistic::default() };
        let statistic = by_rule.entry((finding.rule.name, finding.severity)).or_insert(empty);
        statistic.count += 1;
        statistic.safe_fixable += usize::from(finding.applicability == Some(Applicability::Safe));
        statistic.unsafe_fixable += usize::from(finding.applicability == Some(Applicability::Unsafe));
        statistic.fixable = statistic.safe_fixable + statistic.unsafe_fixable;
    }
    let mut rows: Vec<Statistic> = by_rule.into_values().collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.count));
    if format == OutputFormat::Json {
        return json::write_value(writer, &rows, 1);
    }
    for row in rows {
        let fixable = match (row.safe_fixable, row.unsafe_fixable) {
            (0, 0) => String::new(),
            (safe_count, 0) => format!(" ({safe_count} safe {})", inflect_fix(safe_count)),
            (0, unsafe_count) => format!(" ({unsafe_count} unsafe {})", inflect_fix(unsafe_count)),
            (safe_count, unsafe_count) => format!(" ({safe_count} safe and {unsafe_count} unsafe fixes)"),
        };
        writeln!(writer, "{:>6}  {:<7}  {}{fixable}", row.count, row.severity, row.rule)?;
    }
    Ok(())
}
