//! A `.properties` file that people edit, entry by entry, so that a message can name a line.

use super::properties::Properties;
use super::text::{decode_properties, typed_lines};

/// One key with its value.
#[derive(Debug)]
pub struct Setting {
    /// Where it starts, from 1.
    pub line: usize,
    pub key: String,
    /// Without escapes and the blanks around it.
    pub value: String,
}

/// Every entry in the file's order, repeated keys included.
pub fn settings(bytes: &[u8]) -> Vec<Setting> {
    let mut lines = typed_lines(&decode_properties(bytes))
        .into_iter()
        .peekable();
    let mut settings = Vec::new();
    while let Some((line, mut text)) = lines.next() {
        if text.starts_with(['#', '!']) {
            continue;
        }
        let mut last = line;
        while (text.len() - text.trim_end_matches('\\').len()) % 2 == 1 {
            text.pop();
            last += 1;
            text.extend(lines.next_if(|next| next.0 == last).map(|next| next.1));
        }
        let ends_key = |c: char| c == '=' || c == ':' || c.is_whitespace();
        let key = text.split(ends_key).next().unwrap_or_default();
        let entry = Properties::parse(text.as_bytes());
        settings.push(Setting {
            line,
            key: key.to_owned(),
            value: entry.get(key).unwrap_or_default().to_owned(),
        });
    }
    settings
}
