//! Tells what decides how a robot plays from what only describes it.

use std::borrow::Cow;

use super::class_file::ClassFile;
use super::package::Package;
use crate::formats::Properties;

/// How a results file begins. It may lie in the robot's class folder, and grows with each battle.
const RESULTS: &[u8] = b"{\"jarena_challenge_results\"";

/// A class without its line numbers. Nothing for a source, a manifest, a robot's descriptor, or a
/// challenge and its results.
pub(super) fn playing_part<'a>(
    package: &Package,
    name: &str,
    bytes: &'a [u8],
) -> Option<Cow<'a, [u8]>> {
    let is_descriptor = |stem| {
        package.file(&format!("{stem}.class")).is_some()
            && Properties::parse(bytes).get("robot.classname").is_some()
    };
    match name.rsplit_once('.') {
        _ if name == "META-INF/MANIFEST.MF" => None,
        _ if bytes.starts_with(RESULTS) => None,
        Some((_, "java" | "rrc")) => None,
        Some((stem, "properties")) if is_descriptor(stem) => None,
        Some((_, "class")) => Some(without_lines(bytes).map_or(bytes.into(), Cow::Owned)),
        _ => Some(bytes.into()),
    }
}

fn without_lines(class: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut start) = (Vec::new(), 0);
    for part in ClassFile::parse(class).ok()?.line_parts().ok()? {
        let place = part.as_ptr().addr() - class.as_ptr().addr();
        kept.extend(&class[start..place]);
        start = place + part.len();
    }
    kept.extend(&class[start..]);
    Some(kept)
}
