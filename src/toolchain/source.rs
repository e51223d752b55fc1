//! Reads just enough of a Java source to tell what it declares and which other classes it may use.

use std::path::Path;
use std::{fs, io, iter};

use crate::formats::{decode, guessed_encoding};

/// A dotted name in parts, such as `a.b.C`.
pub type Name = Vec<String>;

pub struct Source {
    pub text: String,
    /// The encoding that it was read in, if that had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    pub package: Name,
    /// Each name in the code, in order.
    pub names: Vec<Name>,
    pub imports: Vec<Name>,
    /// The packages of imports that end in `.*`.
    pub wildcards: Vec<Name>,
    pub types: Vec<Declaration>,
}

/// A class, interface, enum or record.
pub struct Declaration {
    pub name: String,
    pub is_top_level: bool,
    pub is_concrete_class: bool,
    pub superclass: Option<Name>,
    /// Every name in its heading: its parents, even if the keyword before them is mistyped.
    pub parents: Vec<Name>,
}

#[derive(PartialEq)]
enum Token {
    Name(Name),
    Sign(char),
}

impl Token {
    fn name(&self) -> Option<&Name> {
        match self {
            Token::Name(name) => Some(name),
            Token::Sign(_) => None,
        }
    }

    fn is(&self, word: &str) -> bool {
        self.name().is_some_and(|name| name == &[word])
    }
}

impl Source {
    pub fn read(path: &Path) -> io::Result<Source> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let bytes = fs::read(path)?;
        let mut source = Source::parse(decode(&bytes));
        source.guessed_encoding = guessed_encoding(&bytes);
        Ok(source)
    }

    pub fn parse(text: String) -> Source {
        let tokens = tokens(&text);
        let mut source = Source {
            text,
            guessed_encoding: None,
            package: Name::new(),
            names: tokens.iter().filter_map(Token::name).cloned().collect(),
            imports: Vec::new(),
            wildcards: Vec::new(),
            types: Vec::new(),
        };
        let (mut depth, mut is_abstract) = (0, false);
        for (index, token) in tokens.iter().enumerate() {
            match (token, &tokens[index + 1..]) {
                (Token::Sign(sign @ ('{' | '}' | ';')), _) => {
                    depth += i32::from(*sign == '{') - i32::from(*sign == '}');
                    is_abstract = false;
                }
                (word, [Token::Name(name), ..]) if word.is("package") && index == 0 => {
                    source.package = name.clone();
                }
                (word, [Token::Name(name), Token::Sign('*'), ..]) if word.is("import") => {
                    source.wildcards.push(name.clone());
                }
                (word, [Token::Name(name), ..]) if word.is("import") => {
                    source.imports.push(name.clone());
                }
                (word, _) if word.is("abstract") => is_abstract = true,
                (word, [Token::Name(name), heading @ ..])
                    if ["class", "interface", "enum", "record"]
                        .iter()
                        .any(|keyword| word.is(keyword)) =>
                {
                    let parents = parents_in(heading);
                    let mut from_keyword = parents.iter().skip_while(|one| **one != ["extends"]);
                    source.types.push(Declaration {
                        name: name.concat(),
                        is_top_level: depth == 0,
                        is_concrete_class: word.is("class") && !is_abstract,
                        superclass: from_keyword.nth(1).cloned(),
                        parents,
                    });
                }
                _ => {}
            }
        }
        source
    }

    /// The path in a jar of a class in this source's package, without an ending.
    pub fn class_path(&self, class: &str) -> String {
        folder_name(&self.package) + class
    }

    pub fn declares(&self, class: &str) -> bool {
        self.types.iter().any(|own| own.name == class)
    }
}

/// A package as a jar has it: `a/b/`.
pub fn folder_name(package: &[String]) -> String {
    package.iter().map(|part| format!("{part}/")).collect()
}

/// The names up to a type's body, without type arguments, components and permitted subclasses.
fn parents_in(heading: &[Token]) -> Vec<Name> {
    let (mut depth, mut parents) = (0, Vec::new());
    for token in heading {
        match token {
            Token::Sign('{' | ';') => break,
            Token::Sign('<' | '(') => depth += 1,
            Token::Sign('>' | ')') => depth -= 1,
            _ if token.is("permits") => break,
            Token::Name(name) if depth == 0 => parents.push(name.clone()),
            _ => {}
        }
    }
    parents
}

/// Without comments and dots.
fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut after_dot = false;
    for (_, token) in words(text) {
        if token.starts_with(is_name_part) {
            match tokens.last_mut() {
                Some(Token::Name(name)) if after_dot => name.push(token.to_owned()),
                _ => tokens.push(Token::Name(vec![token.to_owned()])),
            }
        } else if token != "." {
            tokens.extend(token.chars().next().map(Token::Sign));
        }
        after_dot = token == ".";
    }
    tokens
}

/// Each literal, word and sign with its place, without comments.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let all = iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let (place, word) = (text.len() - rest.len(), &rest[..token_length(rest)]);
        rest = &rest[word.len()..];
        Some((place, word))
    });
    all.filter(|(_, word)| !word.starts_with("//") && !word.starts_with("/*"))
}

pub(super) fn is_name_part(c: char) -> bool {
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
