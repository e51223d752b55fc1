//! A robot's sources, with other values in its fields. The files on the disk are never changed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use memchr::memmem;
use serde::Serialize;

use super::setting::Field;
use crate::jar::{Contestant, Package, Robot};
use crate::toolchain::StaticField;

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
/// instead, which can be replaced in the class. Its old value stays as another constant.
///
/// A constant has its value before any initialiser runs. So these fields move to the top of their
/// classes, and after them those of the `constants` that are computed from them.
pub fn of_template(texts: &Texts, fields: &[Field], constants: &[(PathBuf, StaticField)]) -> Texts {
    let tuned = fields.iter().enumerate().flat_map(|(place, field)| {
        let (declared, text) = (&field.declared, &texts[&field.path]);
        let (name, primitive) = (&declared.name, declared.primitive);
        let read = format!("java.lang.Double.parseDouble(\"{}\")", placeholder(place));
        let original = format!(
            "static final {primitive} {name}$original = {};",
            value_of(declared, text)
        );
        moved(declared, &read, &original).map(|edit| (&field.path, edit))
    });
    let computed = computed_from(fields, constants, texts)
        .into_iter()
        .flat_map(|(path, declared)| {
            // Unlike an initialiser, a method may name constants that are declared further down.
            let (name, primitive) = (format!("{}$value()", declared.name), declared.primitive);
            let method = format!(
                "static {primitive} {name} {{ return ({primitive}) ({}); }}",
                value_of(declared, &texts[path])
            );
            moved(declared, &name, &method).map(|edit| (path, edit))
        });
    edited(texts, tuned.chain(computed))
}

/// Declares a field at the top of its class with this value, and puts a member where it was.
fn moved(declared: &StaticField, value: &str, member: &str) -> [Edit; 4] {
    let (heading, name, primitive) = (&declared.heading, &declared.name, declared.primitive);
    let insert = |at: usize, text: String| (at..at, text);
    [
        insert(
            declared.first_static,
            format!("{heading} {name} = ({primitive}) {value}; "),
        ),
        insert(declared.name_at + name.len(), "$moved".to_owned()),
        (
            declared.value.clone().unwrap_or_default(),
            format!("({primitive}) 0"),
        ),
        insert(declared.end, format!(" {member} ")),
    ]
}

fn value_of<'a>(declared: &StaticField, text: &'a str) -> &'a str {
    &text[declared.value.clone().unwrap_or_default()]
}

/// The other constants that name one of the fields, directly or through others, in their order.
fn computed_from<'a>(
    fields: &[Field],
    constants: &'a [(PathBuf, StaticField)],
    texts: &Texts,
) -> Vec<&'a (PathBuf, StaticField)> {
    let mut left: Vec<_> = (0..constants.len()).collect();
    left.retain(|&place| !fields.iter().any(|field| field.is(&constants[place])));
    let mut names: Vec<_> = fields.iter().map(|field| &field.declared.name).collect();
    let mut found = Vec::new();
    while let Some(name) = names.pop() {
        let names_it = |&mut place: &mut usize| {
            let (path, declared) = &constants[place];
            let is_sign = |c: char| !c.is_alphanumeric() && c != '_' && c != '$';
            (value_of(declared, &texts[path]).split(is_sign)).any(|word| word == name)
        };
        for place in left.extract_if(.., names_it) {
            names.push(&constants[place].1.name);
            found.push(place);
        }
    }
    found.sort_unstable();
    found.into_iter().map(|place| &constants[place]).collect()
}

/// A field's value in the source, if that is a constant.
pub fn original(robot: &Robot, template: &Robot, field: &Field) -> Option<f64> {
    let StaticField { class, name, .. } = &field.declared;
    (robot.package.constant(class, name)).or_else(|| {
        template
            .package
            .constant(class, &format!("{name}$original"))
    })
}

/// The template with these values. Workers keep its classes only if it `plays_again`.
pub fn variant(template: &Robot, values: &[f64], plays_again: bool) -> Contestant {
    let filled = |(name, bytes): (&str, &[u8])| {
        let mut bytes = bytes.to_vec();
        for (place, value) in values.iter().enumerate() {
            if let Some(start) = memmem::find(&bytes, placeholder(place).as_bytes()) {
                bytes[start..start + WIDTH].copy_from_slice(format!("{value:WIDTH$e}").as_bytes());
            }
        }
        (name.to_owned(), bytes)
    };
    let package = Package::new(template.package.files().map(filled).collect());
    Contestant::Robot(Robot {
        package: Arc::new(match plays_again {
            true => package,
            false => package.for_one_battle(),
        }),
        ..template.clone()
    })
}

fn placeholder(place: usize) -> String {
    format!("{:#<WIDTH$}", format!("#jarena-tune-{place}"))
}

/// The sources as the author would edit them. A field without a value is left alone.
pub fn with_values<'a>(texts: &Texts, fields: &'a [Field], values: &[Option<f64>]) -> Texts {
    let edit = |(field, value): (&'a Field, &Option<f64>)| {
        Some((&field.path, (field.value.clone(), field.literal((*value)?))))
    };
    edited(texts, fields.iter().zip(values).filter_map(edit))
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

/// The texts that have one of the edits.
fn edited<'a>(texts: &Texts, all: impl Iterator<Item = (&'a PathBuf, Edit)>) -> Texts {
    let mut edits = BTreeMap::<_, Vec<_>>::new();
    for (path, edit) in all {
        edits.entry(path).or_default().push(edit);
    }
    let applied = |(path, edits): (&PathBuf, _)| (path.clone(), apply(&texts[path], edits));
    edits.into_iter().map(applied).collect()
}

/// The edits do not overlap. Those at one place stay in their order.
fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(part, _)| part.start);
    let mut text = text.to_owned();
    for (part, new) in edits.into_iter().rev() {
        text.replace_range(part, &new);
    }
    text
}
