//! Aligns text in columns.

use std::fmt;

use maplint_formats::text::escape_control_chars;
use unicode_width::UnicodeWidthStr;

const COLUMN_GAP: usize = 3;

/// An indented table. The first column is aligned to the left, and the others to the right.
#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Appends a row. Control characters in `label` and `cells` are escaped.
    pub(super) fn add_row(&mut self, label: &str, cells: impl IntoIterator<Item = String>) {
        let texts = std::iter::once(label.to_owned()).chain(cells);
        self.rows.push(texts.map(|text| escape_control_chars(&text).into_owned()).collect());
    }

    fn measure_column(&self, index: usize) -> usize {
        self.rows.iter().filter_map(|row| row.get(index)).map(|cell| cell.width()).max().unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column_count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..column_count).map(|index| self.measure_column(index)).collect();
        for row in &self.rows {
            let mut line = format!("  {}{}", row[0], " ".repeat(widths[0] - row[0].width()));
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                line += &" ".repeat(COLUMN_GAP + width - cell.width());
                line += cell;
            }
            writeln!(formatter, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
