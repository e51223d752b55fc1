//! Java's `.properties` format, as people save it.

use std::collections::BTreeMap;
use std::str::Chars;

/// The keys and values of a robot's descriptor or a team file. Any bytes can be read.
#[derive(Debug, Default)]
pub(super) struct Properties(BTreeMap<String, String>);

impl Properties {
    pub fn parse(bytes: &[u8]) -> Properties {
        let text = decode(bytes).replace("\r\n", "\n");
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

    /// Whether blanks follow the value, which Java takes as part of it.
    pub fn has_trailing_blanks(&self, key: &str) -> bool {
        self.get(key).is_some() && self.0[key].ends_with(char::is_whitespace)
    }
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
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
