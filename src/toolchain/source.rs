//! Reads just enough of a Java source to tell its package and which other sources it may use.

use std::path::Path;
use std::{fs, io};

use crate::formats::decode;

pub struct Source {
    pub text: String,
    /// The dotted names in the code, in order. `a.b.C` is one name of three parts.
    pub names: Vec<Vec<String>>,
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Source> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(Source::parse(&decode(&fs::read(path)?)))
    }

    fn parse(text: &str) -> Source {
        let mut names: Vec<Vec<String>> = Vec::new();
        let mut after_dot = false;
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (token, tail) = rest.split_at(token_length(rest));
            rest = tail.trim_start();
            if token.starts_with(is_name_part) {
                match names.last_mut() {
                    Some(name) if after_dot => name.push(token.to_owned()),
                    _ => names.push(vec![token.to_owned()]),
                }
            }
            if !token.starts_with("//") && !token.starts_with("/*") {
                after_dot = token == ".";
            }
        }
        Source {
            text: text.to_owned(),
            names,
        }
    }

    pub fn package(&self) -> &[String] {
        match self.names.as_slice() {
            [keyword, package, ..] if keyword == &["package"] => package,
            _ => &[],
        }
    }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of the comment, literal, word, ellipsis or sign with which the text starts.
fn token_length(text: &str) -> usize {
    let length = if text.starts_with("//") {
        text.find(['\n', '\r'])
    } else if let Some(comment) = text.strip_prefix("/*") {
        comment.find("*/").map(|end| end + "/**/".len())
    } else if let Some(quote) = ["\"\"\"", "\"", "'"]
        .iter()
        .find(|quote| text.starts_with(**quote))
    {
        literal_length(text, quote)
    } else if text.starts_with(is_name_part) {
        text.find(|c| !is_name_part(c))
    } else if text.starts_with("...") {
        Some("...".len())
    } else {
        text.chars().next().map(char::len_utf8)
    };
    length.unwrap_or(text.len())
}

fn literal_length(text: &str, quote: &str) -> Option<usize> {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((index, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[index..].starts_with(quote) {
            return Some(index + quote.len());
        }
    }
    None
}
