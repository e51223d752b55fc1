//! Words for commands that people copy into a shell.

use super::output::printable;

/// Spells a word so that a shell reads it back unchanged, and a terminal shows it harmlessly.
pub fn quote(word: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-/".contains(&byte);
    if !word.is_empty() && word.bytes().all(is_plain) {
        word.to_owned()
    } else if printable(word) == word {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        let spell = |byte| match is_plain(byte) {
            true => char::from(byte).to_string(),
            false => format!("\\{byte:03o}"),
        };
        format!("$'{}'", word.bytes().map(spell).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn bash_reads_each_word_back() {
        for word in [
            "a.B_1.0.jar",
            "",
            "~/it's a \"$(echo x)\" `echo y`; *\\!.jar",
            "戦車 {1,2}",
            "two\nlines'\u{1b}[2J\u{202e}7\\",
        ] {
            let quoted = quote(word);
            assert_eq!(printable(&quoted), quoted);
            let script = format!("printf '<%s>' {quoted}");
            let output = Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), format!("<{word}>"));
        }
    }
}
