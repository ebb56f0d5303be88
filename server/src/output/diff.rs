//! The unified diff that `--diff` prints.

use std::path::Path;
use std::time::{Duration, Instant};

use maplint_formats::text::escape_control_chars;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, capture_diff_slices_deadline, group_diff_ops};

use super::console::format_portable_path;

/// After this duration, the diff is approximated: it stays correct, but may not be minimal.
const DIFF_TIMEOUT: Duration = Duration::from_secs(1);
const CONTEXT_LINE_COUNT: usize = 2;

/// Formats a unified diff. `patch` can apply it unless it contains control characters, which are escaped.
pub fn format_diff(path: &Path, old_bytes: &[u8], new_bytes: &[u8]) -> Vec<u8> {
    if old_bytes == new_bytes {
        return Vec::new();
    }
    let old_lines = split_lines(old_bytes);
    let new_lines = split_lines(new_bytes);
    let deadline = Instant::now() + DIFF_TIMEOUT;
    let operations = capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, Some(deadline));
    let mut diff = format!("--- {0}\n+++ {0}\n", escape_control_chars(&format_portable_path(path))).into_bytes();
    for hunk in group_diff_ops(operations, CONTEXT_LINE_COUNT) {
        diff.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old_lines, &new_lines)) {
            diff.extend(change.tag().to_string().bytes());
            append_escaped_line(&mut diff, change.value());
        }
    }
    diff
}

fn split_lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Appends `line` to `diff`, with control characters other than tabs and the line terminator escaped.
fn append_escaped_line(diff: &mut Vec<u8>, line: &[u8]) {
    let content = line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n")).unwrap_or(line);
    for chunk in content.utf8_chunks() {
        diff.extend(escape_control_chars(chunk.valid()).replace('␉', "\t").bytes());
        // Printable Latin-1 is preserved, and the C1 control codes below 0xA0 are replaced.
        diff.extend(chunk.invalid().iter().map(|&byte| if byte < 0xA0 { b'?' } else { byte }));
    }
    let terminator = &line[content.len()..];
    diff.extend(if terminator.is_empty() { b"\n\\ No newline at end of file\n" } else { terminator });
}
