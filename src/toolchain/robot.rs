//! Compiles a robot from its `.java` file, wherever that lies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::javac::{Compilation, SOURCE_FOLDER};
use super::source::Source;
use super::{Cache, Files, Jdk, Result, Shim, ToolchainError, files};

/// A robot as a jar would hold it.
#[derive(Clone, Debug)]
pub struct CompiledRobot {
    /// With its package, such as `demo.Walker`.
    pub class_name: String,
    /// Its classes, and its `.properties` file and `.data` folder if it has them.
    pub files: BTreeMap<String, Vec<u8>>,
}

pub fn compile(
    jdk: &Jdk,
    cache: &Cache,
    shim: &Shim,
    path: &Path,
    java: Option<u16>,
) -> Result<CompiledRobot> {
    let rejected = |message| ToolchainError::Rejected {
        path: path.to_owned(),
        message,
    };
    let main = Source::read(path).map_err(ToolchainError::unreadable(path))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let class_path = class_path(main.package(), &stem);
    let root = format!("{class_path}.java");
    let tree = SourceTree::find(path, &root, main)?;

    let options = java.map_or_else(String::new, |java| {
        format!("--release {java} -Xlint:-options")
    });
    let key = files::key("robot", &[&shim.key, &root, &options], &tree.texts);
    let entry = cache.entry(&key, |folder| {
        // The cache may have been deleted or damaged since the toolchain was prepared.
        let shim = Shim::prepare(jdk, cache)?;
        let compilation = Compilation {
            sources: &tree.texts,
            root: Some(&root),
            library: Some(&shim.api_jar),
            options: &options,
        };
        let classes =
            compilation.run(jdk, folder, |message| rejected(tree.with_origins(message)))?;
        if !classes.contains_key(&format!("{class_path}.class")) {
            return Err(rejected(format!("it declares no class named {stem}")));
        }
        files::write_jar(&folder.join("robot.jar"), &classes)
            .map_err(ToolchainError::in_cache(folder))
    })?;

    let mut files =
        files::read_jar(&entry.join("robot.jar")).map_err(ToolchainError::in_cache(&entry))?;
    files.extend(companions(path, &class_path)?);
    Ok(CompiledRobot {
        class_name: class_path.replace('/', "."),
        files,
    })
}

fn class_path(package: &[String], class: &str) -> String {
    package
        .iter()
        .map(String::as_str)
        .chain([class])
        .collect::<Vec<_>>()
        .join("/")
}

/// The description and the data that lie beside a robot's source.
fn companions(source: &Path, class_path: &str) -> Result<Files> {
    let mut found = Files::new();
    let properties = source.with_extension("properties");
    if properties.is_file() {
        let content = fs::read(&properties).map_err(ToolchainError::unreadable(&properties))?;
        found.insert(format!("{class_path}.properties"), content);
    }
    let data = source.with_extension("data");
    if data.is_dir() {
        let saved = files::read_folder(&data).map_err(ToolchainError::unreadable(&data))?;
        found.extend(
            saved
                .into_iter()
                .map(|(name, content)| (format!("{class_path}.data/{name}"), content)),
        );
    }
    Ok(found)
}

/// A robot's source and those that it may use, each under the path that its package gives it.
///
/// They are found by name rather than by a walk, because a package root can be a home folder.
#[derive(Default)]
struct SourceTree {
    texts: Files,
    origins: BTreeMap<String, PathBuf>,
}

impl SourceTree {
    fn find(path: &Path, name: &str, main: Source) -> Result<SourceTree> {
        let layout =
            Layout::around(path, main.package()).map_err(ToolchainError::unreadable(path))?;
        let mut tree = SourceTree::default();
        tree.add(name, path, &main);
        let mut pending = vec![main];
        while let Some(source) = pending.pop() {
            let words: BTreeSet<&String> = source.names.iter().flatten().collect();
            for (package, folder) in layout.packages_named_in(&source) {
                for word in &words {
                    let name = format!("{}.java", class_path(package, word));
                    let path = folder.join(format!("{word}.java"));
                    if tree.texts.contains_key(&name) || !path.is_file() {
                        continue;
                    }
                    let used = Source::read(&path).map_err(ToolchainError::unreadable(&path))?;
                    if used.package() == package {
                        tree.add(&name, &path, &used);
                        pending.push(used);
                    }
                }
            }
        }
        Ok(tree)
    }

    fn add(&mut self, name: &str, origin: &Path, source: &Source) {
        self.texts
            .insert(name.to_owned(), source.text.clone().into_bytes());
        self.origins.insert(name.to_owned(), origin.to_owned());
    }

    /// Makes javac's message point at the user's files instead of their copies.
    fn with_origins(&self, message: String) -> String {
        self.origins
            .iter()
            .fold(message, |message, (name, origin)| {
                let copy: PathBuf = Path::new(SOURCE_FOLDER).join(name).components().collect();
                message.replace(&*copy.to_string_lossy(), &origin.to_string_lossy())
            })
    }
}

/// Where the packages around a robot lie. Its own folder need not be named after its package.
struct Layout {
    package: Vec<String>,
    folder: PathBuf,
    root: PathBuf,
}

impl Layout {
    fn around(source: &Path, package: &[String]) -> io::Result<Layout> {
        let folder = source
            .canonicalize()?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let in_place = folder.ends_with(package.iter().collect::<PathBuf>());
        let depth = if in_place { package.len() } else { 0 };
        let root = folder.ancestors().nth(depth).unwrap_or(&folder).to_owned();
        Ok(Layout {
            package: package.to_vec(),
            folder,
            root,
        })
    }

    /// The source's own package, and each start of a dotted name in it that has a folder.
    fn packages_named_in<'a>(&self, source: &'a Source) -> Vec<(&'a [String], PathBuf)> {
        let starts = source
            .names
            .iter()
            .flat_map(|name| (1..=name.len()).map(|end| &name[..end]));
        let packages: BTreeSet<&[String]> = starts.chain([source.package()]).collect();
        packages
            .into_iter()
            .map(|package| (package, self.folder_of(package)))
            .filter(|(_, folder)| folder.is_dir())
            .collect()
    }

    fn folder_of(&self, package: &[String]) -> PathBuf {
        let (base, rest) = match package.strip_prefix(self.package.as_slice()) {
            Some(rest) => (&self.folder, rest),
            None => (&self.root, package),
        };
        base.join(rest.iter().collect::<PathBuf>())
    }
}
