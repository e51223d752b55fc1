//! Text files as people save them.

/// The lines that are not blank, trimmed, each with its number from 1. Any line end will do.
pub fn typed_lines(bytes: &[u8]) -> Vec<(usize, String)> {
    let text = decode(bytes).replace("\r\n", "\n");
    // Files that were joined have byte-order marks in the middle.
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let lines = (1..).zip(text.split(['\n', '\r']));
    lines
        .map(|(number, line)| (number, line.trim_matches(is_blank).to_owned()))
        .filter(|(_, line)| !line.is_empty())
        .collect()
}

/// UTF-16 if a byte-order mark says so, else UTF-8, else Latin-1.
pub fn decode(bytes: &[u8]) -> String {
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
