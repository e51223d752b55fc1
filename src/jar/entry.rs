//! What a package offers, judged from file names and descriptors without reading a class.

use super::contestant::id;
use super::limits::MAX_MEMBERS;
use super::package::Package;
use crate::formats::Properties;

/// A name that may turn out to be a robot or a team.
#[derive(Debug)]
pub(super) struct Entry {
    /// From the file's path: classic ignores the name that a descriptor states.
    pub name: String,
    pub version: Option<String>,
    /// Which of its source's packages holds it; 0 is the outermost.
    pub package: usize,
    pub role: Role,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A class with no descriptor, which is seldom a robot.
    Class,
    /// A class with a descriptor.
    Robot,
    /// A team file and the members that it lists.
    Team(Vec<String>),
}

impl Entry {
    pub fn id(&self) -> String {
        id(&self.name, self.version.as_deref())
    }

    pub fn is_team(&self) -> bool {
        matches!(self.role, Role::Team(_))
    }
}

pub(super) fn in_data_folder(file: &str) -> bool {
    file.contains(".data/")
}

pub(super) fn is_descriptor(file: &str) -> bool {
    (file.ends_with(".properties") || file.ends_with(".team")) && !in_data_folder(file)
}

/// Whether this file could be a robot's class or a team.
pub(super) fn is_candidate(file: &str) -> bool {
    (file.ends_with(".class") || file.ends_with(".team")) && !in_data_folder(file)
}

/// Needs the contents of descriptors only.
pub(super) fn list<'a>(packages: impl IntoIterator<Item = &'a Package>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (index, package) in packages.into_iter().enumerate() {
        for (file, bytes) in package.files().filter(|(file, _)| is_candidate(file)) {
            let (path, version, role) = match file.strip_suffix(".class") {
                Some(path) => class(package, path),
                None => team(file, bytes),
            };
            entries.push(Entry {
                name: path.replace('/', "."),
                version,
                package: index,
                role,
            });
        }
    }
    entries
}

fn class<'a>(package: &Package, path: &'a str) -> (&'a str, Option<String>, Role) {
    match package
        .file(&format!("{path}.properties"))
        .map(Properties::parse)
    {
        Some(descriptor) => (
            path,
            descriptor.get("robot.version").map(str::to_owned),
            Role::Robot,
        ),
        None => (path, None, Role::Class),
    }
}

fn team<'a>(file: &'a str, bytes: &[u8]) -> (&'a str, Option<String>, Role) {
    let path = file.strip_suffix(".team").unwrap_or(file);
    // Old team files carry their version in the file name, after a space.
    let path = path.rsplit_once(' ').map_or(path, |(path, _)| path);
    let descriptor = Properties::parse(bytes);
    (
        path,
        descriptor.get("team.version").map(str::to_owned),
        Role::Team(members(&descriptor)),
    )
}

pub(super) fn members(team: &Properties) -> Vec<String> {
    let members = team.get("team.members").unwrap_or_default().split(',');
    (members.map(str::trim))
        .filter(|member| !member.is_empty())
        .take(MAX_MEMBERS + 1)
        .map(str::to_owned)
        .collect()
}
