//! A robot's sources, with other values in its fields. The files on the disk are never changed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use memchr::memmem;
use serde::Serialize;

use super::setting::Field;
use crate::jar::{Contestant, Package, Robot};

/// Sources' texts, by their paths.
pub type Texts = BTreeMap<PathBuf, String>;

/// A part of a text, and what takes its place.
type Edit = (Range<usize>, String);

/// The length of a placeholder, which has room for any number.
const WIDTH: usize = 32;

/// Lines of a source, before and after tuning.
#[derive(PartialEq, Serialize)]
pub struct Change {
    pub file: String,
    /// The number of the first.
    pub line: usize,
    pub old: String,
    pub new: String,
}

/// The sources of a template, which is compiled once and then takes any values.
///
/// javac copies a constant into all code that uses it, so each field reads its value from a text
/// instead, which can be replaced in the class. The field moves to the top of its class, since a
/// constant has its value before any initialiser runs. Its old value stays as another constant.
pub fn of_template(texts: &Texts, fields: &[Field]) -> Texts {
    edited(texts, fields, |place, field| {
        let declared = &field.declared;
        let (heading, name, primitive) = (&declared.heading, &declared.name, declared.primitive);
        let read = format!(
            "({primitive}) java.lang.Double.parseDouble(\"{}\")",
            placeholder(place)
        );
        let value = &texts[&field.path][field.value.clone()];
        let insert = |at: usize, text: String| (at..at, text);
        vec![
            insert(
                declared.first_static,
                format!("{heading} {name} = {read}; "),
            ),
            insert(declared.name_at + name.len(), "$moved".to_owned()),
            (field.value.clone(), format!("({primitive}) 0")),
            insert(
                declared.end,
                format!(" static final {primitive} {name}$original = {value}; "),
            ),
        ]
    })
}

/// A field's value in the source, if that is a constant.
pub fn original(template: &Robot, field: &Field) -> Option<f64> {
    let name = format!("{}$original", field.declared.name);
    template.package.constant(&field.declared.class, &name)
}

/// The template with these values.
pub fn variant(template: &Robot, values: &[f64]) -> Contestant {
    let filled = |(name, bytes): (&str, &[u8])| {
        let mut bytes = bytes.to_vec();
        for (place, value) in values.iter().enumerate() {
            if let Some(start) = memmem::find(&bytes, placeholder(place).as_bytes()) {
                bytes[start..start + WIDTH].copy_from_slice(format!("{value:WIDTH$e}").as_bytes());
            }
        }
        (name.to_owned(), bytes)
    };
    let files = template.package.files().map(filled);
    Contestant::Robot(Robot {
        package: Arc::new(Package::new(files.collect())),
        ..template.clone()
    })
}

fn placeholder(place: usize) -> String {
    format!("{:#<WIDTH$}", format!("#jarena-tune-{place}"))
}

/// The sources as the author would edit them. A field without a value is left alone.
pub fn with_values(texts: &Texts, fields: &[Field], values: &[Option<f64>]) -> Texts {
    edited(texts, fields, |place, field| {
        Vec::from_iter(values[place].map(|value| (field.value.clone(), field.literal(value))))
    })
}

/// The lines that [`with_values`] changes.
pub fn changes(texts: &Texts, fields: &[Field], values: &[Option<f64>]) -> Vec<Change> {
    let mut changed: Vec<_> = (fields.iter().zip(values))
        .filter_map(|(field, value)| Some((field, field.literal((*value)?))))
        .collect();
    changed.sort_by_key(|(field, _)| (&field.path, field.value.start));
    let line_ends = ['\n', '\r'];
    let on_one_line = changed.chunk_by(|(a, _), (b, _)| {
        a.path == b.path && !texts[&a.path][a.value.end..b.value.start].contains(line_ends)
    });
    let change = |group: &[(&Field, String)]| {
        let (first, last) = (group[0].0, group[group.len() - 1].0);
        let text = &texts[&first.path];
        let start = (text[..first.value.start].rfind(line_ends)).map_or(0, |end| end + 1);
        let end =
            (text[last.value.end..].find(line_ends)).map_or(text.len(), |end| last.value.end + end);
        let edit = |(field, literal): &(&Field, String)| {
            (
                field.value.start - start..field.value.end - start,
                literal.clone(),
            )
        };
        Change {
            file: first.path.display().to_string(),
            line: 1 + text[..start]
                .replace("\r\n", "\n")
                .matches(line_ends)
                .count(),
            old: text[start..end].to_owned(),
            new: apply(&text[start..end], group.iter().map(edit).collect()),
        }
    };
    on_one_line.map(change).collect()
}

/// The texts that have one of the fields.
fn edited(texts: &Texts, fields: &[Field], edits_of: impl Fn(usize, &Field) -> Vec<Edit>) -> Texts {
    let mut edits = BTreeMap::<_, Vec<_>>::new();
    for (place, field) in fields.iter().enumerate() {
        (edits.entry(&field.path).or_default()).extend(edits_of(place, field));
    }
    let applied = |(path, edits): (&PathBuf, _)| (path.clone(), apply(&texts[path], edits));
    edits.into_iter().map(applied).collect()
}

/// The edits do not overlap.
fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(part, _)| part.start);
    let mut text = text.to_owned();
    for (part, new) in edits.into_iter().rev() {
        text.replace_range(part, &new);
    }
    text
}
