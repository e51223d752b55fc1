//! The cells of a web page's tables.

use html5gum::{Token, Tokenizer};

/// The page's title, and the rows of each table. A cell with a link has only the text of that.
pub fn title_and_tables(page: &str) -> (String, Vec<Vec<Vec<String>>>) {
    let (mut title, mut tables, mut rows, mut row) =
        (String::new(), Vec::new(), Vec::new(), Vec::new());
    // The text since a cell or the title began, and that of the first link in it.
    let (mut text, mut link) = (String::new(), None);
    for Ok(token) in Tokenizer::new(page) {
        match token {
            Token::String(part) => text += &String::from_utf8_lossy(&part),
            Token::StartTag(tag) if matches!(&tag.name[..], b"td" | b"th" | b"title") => {
                (text, link) = (String::new(), None);
            }
            Token::EndTag(tag) => match &tag.name[..] {
                b"title" if title.is_empty() => title.clone_from(&text),
                b"a" if link.is_none() => link = Some(text.clone()),
                b"td" | b"th" => row.push(link.take().unwrap_or_else(|| text.clone())),
                b"tr" => rows.push(std::mem::take(&mut row)),
                b"table" => tables.push(std::mem::take(&mut rows)),
                _ => {}
            },
            _ => {}
        }
    }
    (title, tables)
}
