//! Reads jars, in memory: nothing is ever extracted to disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;

use super::entry::{in_data_folder, is_descriptor};
use super::error::Fault;
use super::limits::{Allowance, MAX_DESCRIPTOR_BYTES, MAX_JAR_BYTES, MAX_NESTING};
use super::package::Package;

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

const END_RECORD: usize = 22;
/// How far from a zip's end its end record can lie.
const TAIL: usize = 1 << 16;

/// Whether a file name ends in `.jar` or `.zip`, in any case.
pub(super) fn is_archive(name: &str) -> bool {
    has_ending(name, "jar") || has_ending(name, "zip")
}

pub(super) fn has_ending(name: &str, ending: &str) -> bool {
    let parts = name.rsplit_once('.');
    parts.is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Fault> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_JAR_BYTES + 1) as usize);
    file.take(MAX_JAR_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_JAR_BYTES {
        return Err(Fault::TooLarge(MAX_JAR_BYTES));
    }
    Ok(bytes)
}

/// The jar's own package, then those of the jars nested in it. Files that `wanted` turns down
/// are listed as empty, which saves inflating them.
pub(super) fn unpack(jar: &[u8], wanted: fn(&str) -> bool) -> Result<Vec<Package>, Fault> {
    unpack_nested(jar, wanted, 0, &mut Allowance::default())
}

fn unpack_nested(
    jar: &[u8],
    wanted: fn(&str) -> bool,
    depth: usize,
    allowance: &mut Allowance,
) -> Result<Vec<Package>, Fault> {
    if depth > MAX_NESTING {
        return Err(Fault::TooDeep(MAX_NESTING));
    }
    let (mut zip, _) = open(jar, allowance)?;
    let names: Vec<_> = zip
        .file_names_raw()
        .map(clean_name)
        .collect::<Result<_, _>>()?;
    let mut files = BTreeMap::new();
    let mut nested = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let Some(name) = name else { continue };
        let may_nest = is_archive(&name) && !in_data_folder(&name);
        let mut bytes = Vec::new();
        if may_nest || wanted(&name) {
            bytes = read_entry(&mut zip, index, &name, allowance)?;
        }
        if bytes.len() > MAX_DESCRIPTOR_BYTES && is_descriptor(&name) {
            return Err(Fault::LongDescriptor {
                file: name,
                limit: MAX_DESCRIPTOR_BYTES,
            });
        }
        // As in classic, a file that is only named like a jar is just a resource.
        if may_nest && bytes.starts_with(b"PK") {
            nested.extend(unpack_nested(&bytes, wanted, depth + 1, allowance)?);
        }
        files.insert(name, bytes);
    }
    nested.insert(0, Package::new(files));
    Ok(nested)
}

/// The jar's directory, and whether it lists some name more than once.
pub(super) fn open<'a>(jar: &'a [u8], allowance: &mut Allowance) -> Result<(Zip<'a>, bool), Fault> {
    const ZIP64_LOCATOR: usize = 20;
    if jar.len() as u64 > MAX_JAR_BYTES {
        return Err(Fault::TooLarge(MAX_JAR_BYTES));
    }
    // Counted first, because opening takes memory for each entry.
    let end = end_record(jar).ok_or_else(|| diagnose(jar))?;
    let declared = if jar[end.saturating_sub(ZIP64_LOCATOR)..].starts_with(b"PK\x06\x07") {
        memchr::memmem::find_iter(jar, b"PK\x01\x02").count()
    } else {
        let count = |at: usize| u16::from_le_bytes([jar[end + at], jar[end + at + 1]]);
        count(8).max(count(10)).into()
    };
    allowance.count(declared)?;
    let zip =
        ZipArchive::new(Cursor::new(jar)).map_err(|error| Fault::Damaged(error.to_string()))?;
    allowance.count(zip.len().saturating_sub(declared))?;
    let has_duplicates = zip.len() < declared;
    Ok((zip, has_duplicates))
}

pub(super) fn read_entry(
    zip: &mut Zip,
    index: usize,
    name: &str,
    allowance: &mut Allowance,
) -> Result<Vec<u8>, Fault> {
    let damaged = |cause: String| Fault::Damaged(format!("{name}: {cause}"));
    let entry = zip
        .by_index(index)
        .map_err(|error| damaged(error.to_string()))?;
    let size = entry.size();
    allowance.read(entry, size).map_err(|fault| match fault {
        Fault::Io(cause) => damaged(cause),
        other => other,
    })
}

/// The jar's central directory as lower-case text, in which every entry's name occurs. Nothing if the jar
/// has to be opened to learn its names: it is very large, unreadable or may nest others.
pub(super) fn directory_text(path: &Path) -> Option<String> {
    const ZIP64_RECORDS: usize = 76;
    let mut file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    let mut tail = vec![0; length.min(TAIL as u64) as usize];
    file.seek(SeekFrom::End(-(tail.len() as i64))).ok()?;
    file.read_exact(&mut tail).ok()?;
    let end = end_record(&tail)?;
    let size = u32::from_le_bytes(*tail[end + 12..].first_chunk()?) as usize;
    let start = end.checked_sub(size)?.saturating_sub(ZIP64_RECORDS);
    let text = String::from_utf8_lossy(&tail[start..end]).to_ascii_lowercase();
    (!text.contains(".jar") && !text.contains(".zip")).then_some(text)
}

/// Where the zip's end record starts. Only a comment can follow it.
fn end_record(jar: &[u8]) -> Option<usize> {
    let mut records = jar.windows(END_RECORD).enumerate().rev().take(TAIL);
    Some(
        records
            .find(|(_, record)| record.starts_with(b"PK\x05\x06"))?
            .0,
    )
}

/// Says what a file with no end record is instead.
fn diagnose(bytes: &[u8]) -> Fault {
    match bytes
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(bytes)
        .trim_ascii_start()
    {
        [] => Fault::Empty,
        [b'<', ..] => Fault::WebPage,
        [b'P', b'K', ..] => Fault::CutOff,
        [0xca, 0xfe, 0xba, 0xbe, ..] => Fault::ClassFile,
        _ => Fault::NotZip,
    }
}

/// An entry's name as a relative path with `/`. Folders and macOS's attribute files have none.
fn clean_name(raw: &[u8]) -> Result<Option<String>, Fault> {
    let name = String::from_utf8_lossy(raw).replace('\\', "/");
    let parts: Vec<_> = name
        .split('/')
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    let is_folder = name.ends_with('/') || parts.is_empty();
    let escapes = |part: &&str| {
        *part == ".." || matches!(part.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..])
    };
    if is_folder || parts[0] == "__MACOSX" {
        Ok(None)
    } else if name.starts_with('/') || name.contains('\0') || parts.iter().any(escapes) {
        Err(Fault::UnsafeName(name))
    } else {
        Ok(Some(parts.join("/")))
    }
}
