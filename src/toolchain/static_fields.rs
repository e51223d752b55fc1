//! Finds the static fields in a Java source that hold one number.

use std::ops::Range;

use super::source::{Source, is_name_part, words};

const MODIFIERS: [&str; 7] = [
    "public",
    "protected",
    "private",
    "static",
    "final",
    "volatile",
    "transient",
];
const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// Each with its class.
const NUMBERS: [(&str, &str); 6] = [
    ("double", "Double"),
    ("float", "Float"),
    ("long", "Long"),
    ("int", "Integer"),
    ("short", "Short"),
    ("byte", "Byte"),
];

/// Its places count bytes of the source's text.
#[derive(Clone, Debug)]
pub struct StaticField {
    pub name: String,
    /// As `a/B$C`.
    pub class: String,
    /// Its modifiers and its type, as in `static final Double`.
    pub heading: String,
    /// Its type or the one that this boxes, as in `double`.
    pub primitive: &'static str,
    pub name_at: usize,
    /// The expression after its `=`.
    pub value: Option<Range<usize>>,
    /// Just after the `;` of its declaration.
    pub end: usize,
    /// Where the first static member of its class begins.
    pub first_static: usize,
}

/// A word and its place.
type Word<'a> = (usize, &'a str);

pub fn static_fields(source: &Source) -> Vec<StaticField> {
    let mut fields = Vec::new();
    let words: Vec<_> = words(&source.text).collect();
    add_members(&words, &source.class_path(""), false, &mut fields);
    fields
}

/// `prefix` is what the names of the classes among these members start with.
fn add_members(
    mut words: &[Word],
    prefix: &str,
    is_interface: bool,
    fields: &mut Vec<StaticField>,
) {
    let mut first_static = None;
    while let Some(&(start, _)) = words.first() {
        let heading_end = find(words, &[";", "=", "{"]);
        let heading = without_annotations(&words[..heading_end]);
        let has_body = words.get(heading_end).is_some_and(|word| word.1 == "{");
        let end = match has_body {
            true => heading_end + 1 + find(&words[heading_end + 1..], &["}"]),
            false => find(words, &[";"]),
        };
        let is_static = is_interface || heading.iter().any(|word| word.1 == "static");
        let keyword = (heading.iter()).position(|word| TYPE_KEYWORDS.contains(&word.1));
        if is_static {
            first_static.get_or_insert(start);
        }
        if has_body && let Some([(_, kind), (_, name), ..]) = keyword.map(|place| &heading[place..])
        {
            let mut body = &words[heading_end + 1..end];
            if *kind == "enum" {
                body = body.get(find(body, &[";"]) + 1..).unwrap_or_default();
            }
            add_members(
                body,
                &format!("{prefix}{name}$"),
                *kind == "interface",
                fields,
            );
        } else if !has_body && is_static && end < words.len() {
            let declaration = [&heading, &words[heading_end..=end]].concat();
            let class = prefix.strip_suffix('$').unwrap_or(prefix);
            fields.extend(declared(&declaration, class, first_static.unwrap_or(start)));
        }
        words = words.get(end + 1..).unwrap_or_default();
    }
}

/// The fields of a declaration that ends in `;`, if they are numbers.
fn declared(words: &[Word], class: &str, first_static: usize) -> Vec<StaticField> {
    let modifiers = words.iter().take_while(|word| MODIFIERS.contains(&word.1));
    let (heading, mut rest) = words.split_at(modifiers.count() + 1);
    let is_type = |(primitive, boxed): &(&str, &str)| {
        [*primitive, boxed].contains(&heading[heading.len() - 1].1)
    };
    let Some((primitive, _)) = NUMBERS.into_iter().find(is_type) else {
        return Vec::new();
    };
    let mut fields = Vec::new();
    while let Some(&(name_at, name)) = rest.first().filter(|word| word.1.starts_with(is_name_part))
    {
        let length = find(rest, &[",", ";"]);
        let value = match rest[1..length] {
            [] => Some(None),
            [(_, "="), (start, _), ..] => {
                Some(Some(start..rest[length - 1].0 + rest[length - 1].1.len()))
            }
            [(_, "("), ..] => break,
            _ => None,
        };
        fields.extend(value.map(|value| StaticField {
            name: name.to_owned(),
            class: class.to_owned(),
            heading: Vec::from_iter(heading.iter().map(|word| word.1)).join(" "),
            primitive,
            name_at,
            value,
            end: words[words.len() - 1].0 + 1,
            first_static,
        }));
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    fields
}

/// The place of the first of these signs outside brackets, or the end.
fn find(words: &[Word], signs: &[&str]) -> usize {
    let mut depth = 0;
    let place = words.iter().position(|&(_, word)| {
        let is_found = depth <= 0 && signs.contains(&word);
        depth +=
            i32::from(["(", "[", "{"].contains(&word)) - i32::from([")", "]", "}"].contains(&word));
        is_found
    });
    place.unwrap_or(words.len())
}

fn without_annotations<'a>(mut words: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut kept = Vec::new();
    while let Some((&first, rest)) = words.split_first() {
        words = match (first.1, rest) {
            ("@", [(_, name), rest @ ..]) if *name != "interface" => after_annotation(rest),
            _ => {
                kept.push(first);
                rest
            }
        };
    }
    kept
}

/// Skips the rest of its name, and its arguments.
fn after_annotation<'a, 'b>(words: &'b [Word<'a>]) -> &'b [Word<'a>] {
    match words {
        [(_, "."), _, rest @ ..] => after_annotation(rest),
        [(_, "("), rest @ ..] => rest.get(find(rest, &[")"]) + 1..).unwrap_or_default(),
        _ => words,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_static_single_numbers_are_found() {
        let text = r#"package a; import static java.lang.Math.*;
            @Deprecated(since = "{") public class B {
              int own = 1; // static int comment = 2;
              @java.lang.Deprecated private static final double X = max(1, 2) /* half */ / 2, Y = -.5e-3;
              static int[] list = {1, 2}; static int row[] = new int[3], count;
              static String text = "static int hidden = 3;";
              static native int size(int a, int b) throws E, F;
              static int area() { int local = 4; return local; }
              static { count = 5; }
              static Runnable task = () -> { int inside = 6; };
              static Float boxed = 7f;
              enum E { ONE(1) { }, TWO(2); static long Z = 8L; E(int i) {} }
              interface I { byte W = 9; int get(); }
            }
            class C { static short V = 'a'; }"#;
        let found = static_fields(&Source::parse(text.to_owned()));
        let describe = |field: &StaticField| {
            let value = field.value.clone().map_or("", |value| &text[value]);
            assert!(
                text[field.name_at..].starts_with(&field.name) && text[..field.end].ends_with(';')
            );
            format!("{}: {} {}={value}", field.class, field.heading, field.name)
        };
        assert_eq!(
            Vec::from_iter(found.iter().map(describe)),
            [
                "a/B: private static final double X=max(1, 2) /* half */ / 2",
                "a/B: private static final double Y=-.5e-3",
                "a/B: static int count=",
                "a/B: static Float boxed=7f",
                "a/B$E: static long Z=8L",
                "a/B$I: byte W=9",
                "a/C: static short V='a'",
            ]
        );
        assert!(text[found[3].first_static..].starts_with("@java.lang.Deprecated private"));
    }

    #[test]
    fn a_source_that_is_cut_off_anywhere_is_read() {
        let text = "class B { @A(x) static int X = (1), Y; enum E { A; static int Z = 2; } }";
        let count = |end| static_fields(&Source::parse(text[..end].to_owned())).len();
        assert!(Vec::from_iter((0..=text.len()).map(count)).is_sorted());
        assert_eq!(count(text.len()), 3);
    }
}
