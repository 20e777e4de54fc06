//! Rows and columns, as aligned text or CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use modlang::base::text::printable;
use unicode_width::UnicodeWidthStr;

/// A wider cell pushes its row out of line, so that one long name does not pad every other row.
const WIDEST_COLUMN: usize = 60;

#[derive(Debug, Default)]
pub struct Table {
    rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub enum Cell {
    /// Aligned left. It may come from a user.
    Text(String),
    /// Aligned right. It is ours, so a spreadsheet may read it as a number.
    Number(String),
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn shown(&self) -> Cow<'_, str> {
        let (Self::Text(text) | Self::Number(text)) = self;
        printable(text)
    }

    /// A spreadsheet would run text that starts like a formula.
    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) if text.starts_with(['=', '+', '-', '@']) => {
                format!("'{}", self.shown())
            }
            _ => self.shown().into(),
        }
    }
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { rows: vec![header.into_iter().map(Cell::text).collect()] }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// A column that holds a number is aligned right, heading and all.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns = vec![(0, false); self.rows.iter().map(Vec::len).max().unwrap_or(0)];
        for row in &self.rows {
            for (cell, (width, numeric)) in row.iter().zip(&mut columns) {
                *width = cell.shown().width().min(WIDEST_COLUMN).max(*width);
                *numeric |= matches!(cell, Cell::Number(_));
            }
        }
        for row in &self.rows {
            let cells = row.iter().zip(&columns).map(|(cell, &(width, numeric))| {
                let text = cell.shown();
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if numeric { padding + &text } else { text.into_owned() + &padding }
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Through memory, since the csv crate hides a closed pipe inside its own error.
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row.iter().map(Cell::for_spreadsheet))?;
        }
        writer.flush()?;
        out.write_all(writer.get_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        let mut table = Table::new(["name", "value"]);
        table.push([Cell::text("=A1,\x1b"), Cell::number(-5)]);
        let (mut text, mut csv) = (Vec::new(), Vec::new());
        table.write_text(&mut text).unwrap();
        table.write_csv(&mut csv).unwrap();
        assert_eq!(text, b"name        value\n=A1,\\u{1b}     -5\n");
        assert_eq!(csv, b"name,value\n\"'=A1,\\u{1b}\",-5\n");
    }
}
