//! Writing to a terminal or a pipe.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::plain_text::steers_display;

pub const CANNOT_WRITE: &str = "cannot write to standard output";

/// Prints a line of results. If the reader has left, as `head` does, the line is dropped, so that
/// the command finishes its work and ends with its own status.
pub fn print(line: &str) -> anyhow::Result<()> {
    unless_unread(write_line(line), ()).context(CANNOT_WRITE)
}

fn unless_unread<T>(written: io::Result<T>, dropped: T) -> io::Result<T> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(dropped),
        written => written,
    }
}

/// Standard output as a stream, which drops what nobody reads as [`print()`] does.
pub struct StandardOutput;

impl StandardOutput {
    pub fn is_named_by(path: &Path) -> bool {
        path == Path::new("-")
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(io::stdout().flush(), ())
    }
}

/// Prints a line for which a closed pipe is an error: the command may have no end of its own, or the
/// line cannot be had again.
pub fn deliver(line: &str) -> anyhow::Result<()> {
    write_line(line).context(CANNOT_WRITE)
}

fn write_line(line: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{line}")?;
    stdout.flush()
}

/// Prints one line of JSON, in which every character that steers a terminal is escaped.
pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(&json_line(value)?)
}

pub fn json_line(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    // JSON's own escaping ends at U+001F. The rest can only stand inside strings.
    Ok(escape(&json, |c| format!("\\u{:04x}", u32::from(c))))
}

/// Prints a diagnostic, which may have several lines and quote a robot's text.
pub fn diagnose(message: &str) {
    let lines = message.lines();
    let lines: Vec<_> = lines.map(|l| printable(&l.replace('\t', " "))).collect();
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Makes text from a robot or a jar one harmless line, by spelling out its control characters.
pub fn printable(text: &str) -> String {
    escape(text, |c| c.escape_default().to_string())
}

fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_display(c) {
            escaped.push_str(&spell(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// A table without lines, whose columns are aligned by their width on the screen.
pub fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table.add_rows(rows.map(|row| row.into_iter().map(|cell| printable(&cell))));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table
}

/// A [`table`] as text, with all columns but the first aligned to the right.
pub fn table_of_figures(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = table(headings, rows);
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A count on standard error that clears itself, and is not drawn unless that is a terminal.
pub fn progress_bar(length: Option<u64>, unit: &'static str) -> ProgressBar {
    let bar = ProgressBar::no_length()
        .with_style(style("{pos} {msg} in {elapsed}"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear);
    if let Some(length) = length {
        show_time_left(&bar, length);
    }
    bar
}

/// Turns a count into a bar, once its end is known.
pub fn show_time_left(bar: &ProgressBar, length: u64) {
    bar.set_style(style("{bar:40} {pos}/{len} {msg}, {eta} left"));
    bar.set_length(length);
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well-formed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out_and_letters_kept() {
        assert_eq!(
            printable("\u{1b}[2JÅsa\r\n\u{9b}\u{202e}"),
            r"\u{1b}[2JÅsa\r\n\u{9b}\u{202e}"
        );
    }
}
