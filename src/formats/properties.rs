//! Java's `.properties` format, as people save it.

use std::collections::BTreeMap;
use std::str::Chars;

use super::text::decode_properties;

/// The keys and values of a robot's descriptor or a team file. Any bytes can be read.
#[derive(Debug, Default)]
pub struct Properties(BTreeMap<String, String>);

impl Properties {
    pub fn parse(bytes: &[u8]) -> Properties {
        let text = decode_properties(bytes).replace("\r\n", "\n");
        let mut lines = text.split(['\n', '\r']).map(str::trim_start);
        let mut entries = BTreeMap::new();
        while let Some(first) = lines.next() {
            if first.is_empty() || first.starts_with(['#', '!']) {
                continue;
            }
            let (mut line, mut last) = (first.to_owned(), first);
            while last.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
                line.pop();
                last = lines.next().unwrap_or_default();
                line.push_str(last);
            }
            let (key, value) = split(&line);
            entries.insert(unescape(key), unescape(value.trim_start()));
        }
        Properties(entries)
    }

    /// The value without blanks around it. An empty value counts as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(self.0.get(key)?.trim()).filter(|value| !value.is_empty())
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.0.insert(key.to_owned(), value.to_owned());
    }

    /// In ASCII, sorted by key, and without the blanks that classic would take as part of a value.
    pub fn to_bytes(&self) -> Vec<u8> {
        let line = |(key, value): (&String, &String)| {
            format!("{}={}\n", escape(key, " =:#!"), escape(value.trim(), ""))
        };
        self.0.iter().map(line).collect::<String>().into_bytes()
    }

    /// Whether blanks follow the value, which Java takes as part of it.
    pub fn has_trailing_blanks(&self, key: &str) -> bool {
        self.get(key).is_some() && self.0[key].ends_with(char::is_whitespace)
    }
}

/// A key ends at the first `=`, `:` or blank that is not escaped.
fn split(line: &str) -> (&str, &str) {
    let mut escaped = false;
    let end = line.find(|c: char| {
        let ends = !escaped && (c == '=' || c == ':' || c.is_whitespace());
        escaped = !escaped && c == '\\';
        ends
    });
    let (key, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start();
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest))
}

fn escape(text: &str, marks: &str) -> String {
    let spell = |unit: u16| match char::from_u32(unit.into()) {
        Some(c @ ' '..='~') if c == '\\' || marks.contains(c) => format!("\\{c}"),
        Some(c @ ' '..='~') => c.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(spell).collect()
}

/// Goes through UTF-16, because two `\u` escapes can make one character.
fn unescape(text: &str) -> String {
    let mut units = Vec::new();
    let mut chars = text.chars();
    while let Some(mut c) = chars.next() {
        if c == '\\' {
            c = match chars.next() {
                Some('u') => {
                    units.push(code_unit(&mut chars).unwrap_or(b'u'.into()));
                    continue;
                }
                Some('t') => '\t',
                Some('n') => '\n',
                Some('r') => '\r',
                Some('f') => '\x0c',
                Some(other) => other,
                None => break,
            };
        }
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}

fn code_unit(chars: &mut Chars) -> Option<u16> {
    let (digits, rest) = chars.as_str().split_at_checked(4)?;
    let unit = u16::from_str_radix(digits, 16).ok()?;
    *chars = rest.chars();
    Some(unit)
}
