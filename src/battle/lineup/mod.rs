//! Turns the words that name robots (paths and classic names) into contestants.

mod error;
mod files;
mod folders;

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

pub use error::LineupError;
use folders::Folders;

use super::bot_folder::BotFiles;
use crate::jar::{Catalog, Contestant, JarError, Package, class_in, open_jar};
use crate::toolchain::{Entrant, Project, ProjectOptions, Toolchain, has_extension};

const MAX_NAMES_SHOWN: usize = 5;

/// Finds contestants, each only once. Java is not looked for until something must be compiled.
pub struct Lineup {
    folders: Folders,
    options: ProjectOptions,
    has_demos: bool,
    toolchain: Option<Toolchain>,
    /// By the words that named them, and by their files.
    found: HashMap<PathBuf, Contestant>,
    /// The sources, class files and team files that were read, whether or not they were sound.
    files: Vec<PathBuf>,
    notify: fn(&str),
    told: Vec<String>,
}

impl Lineup {
    /// Names are looked up in these folders, and then among the demo robots.
    pub fn new(folders: &[PathBuf]) -> Result<Self, LineupError> {
        Lineup::with_options(folders, ProjectOptions::default())
    }

    /// The same, with more sources and libraries for every robot.
    pub fn with_options(folders: &[PathBuf], options: ProjectOptions) -> Result<Self, LineupError> {
        Ok(Lineup {
            folders: Folders::open(folders, &options)?,
            options,
            has_demos: false,
            toolchain: None,
            found: HashMap::new(),
            files: Vec::new(),
            notify: |_| {},
            told: Vec::new(),
        })
    }

    /// Saves looking for Java again.
    pub fn with_toolchain(mut self, toolchain: Toolchain) -> Self {
        self.toolchain = Some(toolchain);
        self
    }

    /// Gets a line for each project that a robot is taken from.
    pub fn with_notify(mut self, notify: fn(&str)) -> Self {
        self.notify = notify;
        self
    }

    /// The toolchain that robots are compiled with, and that their pool should start from.
    pub fn toolchain(&mut self) -> Result<&Toolchain, LineupError> {
        let toolchain = self.toolchain.take().map_or_else(Toolchain::prepare, Ok)?;
        Ok(self.toolchain.insert(toolchain))
    }

    /// Each word is the path of a jar, a `.java`, `.class` or `.team` file or a folder, or else a
    /// name.
    pub fn contestants(&mut self, words: &[String]) -> Result<Vec<Contestant>, LineupError> {
        words.iter().map(|word| self.contestant(word)).collect()
    }

    /// Everything that can be entered by name, sorted.
    pub fn ids(&mut self) -> Result<Vec<String>, LineupError> {
        self.add_demos()?;
        self.own_ids()
    }

    /// The starred names of all that the folders have as classes or sources, rather than in jars.
    pub(crate) fn unpacked_ids(&mut self) -> Result<Vec<String>, LineupError> {
        let ids = self.own_ids()?.into_iter();
        let catalog = &self.folders.catalog;
        let unpacked = ids.filter(|id| catalog.has(&format!("{id}*")) || !catalog.has(id));
        Ok(unpacked.map(|id| id + "*").collect())
    }

    /// The same as [`ids`](Self::ids), without the demo robots.
    pub(crate) fn own_ids(&mut self) -> Result<Vec<String>, LineupError> {
        self.folders.catalog.forget_machine_faults();
        let mut ids = self.folders.catalog.ids()?;
        for entrant in self.folders.uncatalogued() {
            if entrant.is_certain || self.file(&entrant.path).is_ok() {
                ids.push(entrant.name);
            }
        }
        ids.sort();
        ids.dedup();
        Ok(ids)
    }

    /// Whether [`named`](Self::named) has anything to try. It is much quicker to say no.
    pub(crate) fn has(&mut self, name: &str) -> Result<bool, LineupError> {
        self.add_demos()?;
        Ok(self.folders.catalog.has(name)
            || !matches!(self.folders.file_of(class_in(name)), Ok(None)))
    }

    /// Takes the word for a name, whatever it looks like, so that it cannot reach other files.
    pub(crate) fn named(&mut self, name: &str) -> Result<Contestant, LineupError> {
        if !self.folders.catalog.has(name) {
            if let Some(file) = self.folders.file_of(class_in(name))?
                && let Some(compiled) = self.file_named(&file, name)?
            {
                return Ok(compiled);
            }
            self.add_demos()?;
        }
        let contestant = match self.search(|catalog| catalog.find(name)) {
            // The team's members may be sources.
            Err(error @ LineupError::Jar(JarError::Member { .. })) => {
                let file = self.folders.team_file_of(class_in(name)).ok_or(error)?;
                self.file(&file)?
            }
            found => found?,
        };
        for line in self.folders.describe(&contestant) {
            self.tell(line);
        }
        Ok(contestant)
    }

    fn contestant(&mut self, word: &str) -> Result<Contestant, LineupError> {
        let path = Path::new(word);
        if let Some(contestant) = self.found.get(path) {
            return Ok(contestant.clone());
        }
        // In a name such as `my.Team`, what looks like an ending is the class.
        let is_file = |ending| match path.is_file() {
            true => has_extension(path, ending),
            false => path.extension().is_some_and(|own| own == ending),
        };
        let contestant = if BotFiles::in_folder(path).is_some() {
            let folder = path.to_owned();
            return Err(LineupError::TankRoyaleBot { folder });
        } else if path.is_dir() {
            self.only_one_in(path)?
        } else if has_extension(path, "java")
            || is_file("class")
            || is_file("team")
            || (path.is_file() && Entrant::is_in_other_language(path))
        {
            self.file(path)?
        } else if is_jar_path(word) {
            self.search(|catalog| open_jar(path, catalog))?
        } else {
            self.named_or_here(word)?
        };
        self.found.insert(path.to_owned(), contestant.clone());
        Ok(contestant)
    }

    /// A name that no folder has may be that of a robot in the working directory's project.
    fn named_or_here(&mut self, name: &str) -> Result<Contestant, LineupError> {
        match self.named(name) {
            Err(unknown @ LineupError::Jar(JarError::Unknown { .. })) => {
                let here = Project::at(Path::new("."), &self.options);
                match here.ok().and_then(|here| here.file_of(class_in(name))) {
                    Some(file) => self.file_named(&file, name)?.ok_or(unknown),
                    None => Err(unknown),
                }
            }
            found => found,
        }
    }

    /// What the file gives, unless the name asks for another class or version.
    fn file_named(&mut self, file: &Path, name: &str) -> Result<Option<Contestant>, LineupError> {
        let wanted = name.trim().trim_end_matches('*').trim_end();
        let fits = |id: &str| id == wanted || class_in(id) == wanted;
        Ok(Some(self.file(file)?).filter(|found| fits(&found.id())))
    }

    /// The one robot or team that a folder holds.
    fn only_one_in(&mut self, folder: &Path) -> Result<Contestant, LineupError> {
        let folder = folder.to_owned();
        let mut inner = Lineup::with_options(std::slice::from_ref(&folder), self.options.clone())?;
        (inner.toolchain, inner.notify) = (self.toolchain.clone(), self.notify);
        let ids = inner.own_ids()?;
        match ids.as_slice() {
            [] => {
                let other = inner.folders.in_other_language();
                return Err(other.map_or(LineupError::EmptyFolder { folder }, |path| {
                    LineupError::OtherLanguage { path }
                }));
            }
            [id] => return inner.named(id),
            _ => {}
        }
        // A team stands for the folder only if everything else there is one of its members.
        let (teams, robots): (Vec<_>, Vec<_>) =
            ids.iter().partition(|id| inner.folders.catalog.is_team(id));
        let teams: Result<Vec<_>, _> = teams.into_iter().map(|id| inner.named(id)).collect();
        let teams = teams?;
        let is_whole_folder = |team: &&Contestant| {
            let is_member = |id: &&String| {
                (team.robots().iter()).any(|one| [&one.id(), &one.class_name].contains(id))
            };
            teams.iter().all(|copy| copy.id() == team.id()) && robots.iter().all(is_member)
        };
        (teams.first().filter(is_whole_folder).cloned()).ok_or_else(|| LineupError::CrowdedFolder {
            folder,
            count: ids.len(),
            some: ids.iter().take(MAX_NAMES_SHOWN).cloned().collect(),
        })
    }

    /// Tries again with the demo robots if a robot, or a team's member, is missing without them.
    fn search(
        &mut self,
        find: impl Fn(&Catalog) -> Result<Contestant, JarError>,
    ) -> Result<Contestant, LineupError> {
        self.folders.catalog.forget_machine_faults();
        match find(&self.folders.catalog) {
            Err(JarError::Unknown { .. } | JarError::Member { .. }) if !self.has_demos => {
                self.add_demos()?;
                Ok(find(&self.folders.catalog)?)
            }
            found => Ok(found?),
        }
    }

    fn add_demos(&mut self) -> Result<(), LineupError> {
        if !self.has_demos {
            let files = self.toolchain()?.demo_files()?;
            (self.folders.catalog).add_package(Arc::new(Package::new(files)));
            self.has_demos = true;
        }
        Ok(())
    }

    /// The lines that [`with_notify`](Self::with_notify) would have got so far, in order.
    pub(crate) fn told(&self) -> Vec<String> {
        self.told.clone()
    }

    fn tell(&mut self, line: String) {
        if !self.told.contains(&line) {
            (self.notify)(&line);
            self.told.push(line);
        }
    }
}

/// A version is free text, so only a separator before the first space marks a path.
fn is_jar_path(word: &str) -> bool {
    let path = Path::new(word);
    let name = word.split(' ').next().unwrap_or_default();
    has_extension(path, "jar")
        || has_extension(path, "zip")
        || name.contains(path::is_separator)
        || path.is_file()
}
