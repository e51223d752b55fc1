//! Turns the words that name robots (paths and classic names) into contestants.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use crate::jar::{Catalog, Contestant, JarError, Package, open_jar, robot_in};
use crate::toolchain::{Toolchain, ToolchainError};

const MAX_NAMES_SHOWN: usize = 5;

/// Why a word gives no contestant.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineupError {
    #[error(transparent)]
    Jar(#[from] JarError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
    #[error(
        "{folder:?} holds no compiled robot or team; give the folder above the package's, or a .java file"
    )]
    EmptyFolder { folder: PathBuf },
    #[error(
        "{folder:?} holds {count} robots and teams, among them {some:?}; give one's name, and the folder with --robots"
    )]
    CrowdedFolder {
        folder: PathBuf,
        count: usize,
        some: Vec<String>,
    },
    #[error(
        "{folder:?} is a Tank Royale bot, which is not sandboxed, so only `jarena battle` starts it"
    )]
    TankRoyaleBot { folder: PathBuf },
}

impl LineupError {
    /// Whether the robot or its name is at fault, rather than jarena or its machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Jar(error) => error.is_bad_input(),
            Self::Toolchain(error) => error.is_bad_input(),
            _ => true,
        }
    }
}

/// Finds contestants, each only once. Java is not looked for until something must be compiled.
pub struct Lineup {
    catalog: Catalog,
    has_demos: bool,
    toolchain: Option<Toolchain>,
    found: HashMap<String, Contestant>,
}

impl Lineup {
    /// Names are looked up in these folders, and then among the demo robots.
    pub fn new(folders: &[PathBuf]) -> Result<Self, LineupError> {
        let mut catalog = Catalog::new();
        for folder in folders {
            catalog.add_folder(folder)?;
        }
        Ok(Lineup {
            catalog,
            has_demos: false,
            toolchain: None,
            found: HashMap::new(),
        })
    }

    /// Saves looking for Java again.
    pub fn with_toolchain(mut self, toolchain: Toolchain) -> Self {
        self.toolchain = Some(toolchain);
        self
    }

    /// The toolchain that robots are compiled with, and that their pool should start from.
    pub fn toolchain(&mut self) -> Result<&Toolchain, LineupError> {
        let toolchain = self.toolchain.take().map_or_else(Toolchain::prepare, Ok)?;
        Ok(self.toolchain.insert(toolchain))
    }

    /// Each word is the path of a jar, a `.java` file or a class folder, or else a name.
    pub fn contestants(&mut self, words: &[String]) -> Result<Vec<Contestant>, LineupError> {
        words.iter().map(|word| self.contestant(word)).collect()
    }

    /// Everything that can be entered by name, sorted.
    pub fn ids(&mut self) -> Result<Vec<String>, LineupError> {
        self.add_demos()?;
        self.catalog.forget_machine_faults();
        Ok(self.catalog.ids()?)
    }

    /// Takes the word for a name, whatever it looks like, so that it cannot reach other files.
    pub(crate) fn named(&mut self, name: &str) -> Result<Contestant, LineupError> {
        if !self.catalog.has(name) {
            self.add_demos()?;
        }
        self.search(|catalog| catalog.find(name))
    }

    fn contestant(&mut self, word: &str) -> Result<Contestant, LineupError> {
        if let Some(contestant) = self.found.get(word) {
            return Ok(contestant.clone());
        }
        let path = Path::new(word);
        let contestant = if bot_description_in(path).is_some() {
            let folder = path.to_owned();
            return Err(LineupError::TankRoyaleBot { folder });
        } else if path.is_dir() {
            only_one_in(path)?
        } else if has_extension(path, "java") {
            self.compile(path)?
        } else if is_jar_path(word) {
            self.search(|catalog| open_jar(path, catalog))?
        } else {
            self.named(word)?
        };
        self.found.insert(word.to_owned(), contestant.clone());
        Ok(contestant)
    }

    fn compile(&mut self, source: &Path) -> Result<Contestant, LineupError> {
        let compiled = self.toolchain()?.compile_robot(source)?;
        let package = Arc::new(Package::new(compiled.files));
        Ok(Contestant::Robot(robot_in(package, &compiled.class_name)?))
    }

    /// Tries again with the demo robots if a robot, or a team's member, is missing without them.
    fn search(
        &mut self,
        find: impl Fn(&Catalog) -> Result<Contestant, JarError>,
    ) -> Result<Contestant, LineupError> {
        self.catalog.forget_machine_faults();
        match find(&self.catalog) {
            Err(JarError::Unknown { .. } | JarError::Member { .. }) if !self.has_demos => {
                self.add_demos()?;
                Ok(find(&self.catalog)?)
            }
            found => Ok(found?),
        }
    }

    fn add_demos(&mut self) -> Result<(), LineupError> {
        if !self.has_demos {
            let files = self.toolchain()?.demo_files()?;
            self.catalog.add_package(Arc::new(Package::new(files)));
            self.has_demos = true;
        }
        Ok(())
    }
}

/// The `NAME.json` that marks a folder called `NAME` as a Tank Royale bot's.
pub fn bot_description_in(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let mut name = folder.file_name()?.to_owned();
    name.push(".json");
    Some(folder.join(name)).filter(|file| file.is_file())
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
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

/// The one robot or team that a folder holds.
fn only_one_in(folder: &Path) -> Result<Contestant, LineupError> {
    let mut catalog = Catalog::new();
    catalog.add_folder(folder)?;
    let ids = catalog.ids()?;
    let folder = folder.to_owned();
    match ids.as_slice() {
        [] => return Err(LineupError::EmptyFolder { folder }),
        [id] => return Ok(catalog.find(id)?),
        _ => {}
    }
    // A team stands for the folder only if everything else there is one of its members.
    let is_whole_folder = |team: &Contestant| {
        let mut others = ids.iter().filter(|id| **id != team.id());
        others.all(|id| team.robots().iter().any(|member| member.id() == *id))
    };
    let mut contestants = ids.iter().filter_map(|id| catalog.find(id).ok());
    contestants
        .find(is_whole_folder)
        .ok_or_else(|| LineupError::CrowdedFolder {
            folder,
            count: ids.len(),
            some: ids.iter().take(MAX_NAMES_SHOWN).cloned().collect(),
        })
}
