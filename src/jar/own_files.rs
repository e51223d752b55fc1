//! Picks a robot's own files out of a class tree, as every class in a jar counts as codesize.

use std::collections::BTreeMap;

use super::class_file::ClassFile;
use super::contestant::Robot;

/// Its descriptor, its data, and the classes that it mentions, directly or through others.
///
/// That is more than its code can reach: Java also loads classes that only a signature names.
pub(super) fn of(robot: &Robot) -> BTreeMap<String, Vec<u8>> {
    let path = robot.class_name.replace('.', "/");
    let (descriptor, data) = (format!("{path}.properties"), format!("{path}.data/"));
    let mut files: BTreeMap<_, _> = (robot.package.files())
        .filter(|(name, _)| *name == descriptor || name.starts_with(&data))
        .map(|(name, bytes)| (name.to_owned(), bytes.to_vec()))
        .collect();
    let mut pending = vec![path];
    while let Some(class) = pending.pop() {
        let file = format!("{class}.class");
        if let Some(bytes) = robot.package.file(&file)
            && !files.contains_key(&file)
        {
            files.insert(file, bytes.to_vec());
            // A damaged class is kept, for the checks to report.
            for text in ClassFile::parse(bytes).iter().flat_map(ClassFile::texts) {
                pending.extend(classes_in(&text));
            }
        }
    }
    files
}

/// What may be a class: the whole text, as `Class.forName` takes it, or a type in a signature.
fn classes_in(text: &str) -> impl Iterator<Item = String> {
    let types = text.split([';', '<']).flat_map(|part| {
        // A type variable's name, with any `L` of its own, ends at a colon.
        let part = part.rsplit(':').next()?;
        Some(part.split_once('L')?.1)
    });
    types.chain([text]).map(|name| name.replace('.', "/"))
}
