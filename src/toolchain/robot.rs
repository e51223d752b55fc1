//! Puts a robot together from its `.java` or `.class` file and the project around it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::javac::Compilation;
use super::project::{Project, ProjectOptions};
use super::source::Source;
use super::source_tree::SourceTree;
use super::static_fields::{StaticField, static_fields};
use super::{Cache, Files, Jdk, Result, Shim, Stamp, ToolchainError, files, stray_imports};
use crate::jar::{ClassPath, Outline, Package};

/// A robot as a jar would hold it.
#[derive(Clone, Debug)]
pub struct CompiledRobot {
    /// With its package, such as `demo.Walker`.
    pub class_name: String,
    /// The classes and resources that it uses, its `.properties` file and its `.data` folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// A line about its project, unless that is only a folder of packages.
    pub found: Option<String>,
}

/// `edited` has texts that stand in for sources, by their paths.
pub fn compile(
    jdk: &Jdk,
    cache: &Cache,
    shim: &Shim,
    path: &Path,
    options: &ProjectOptions,
    edited: &BTreeMap<PathBuf, String>,
) -> Result<CompiledRobot> {
    let rejected = |message| ToolchainError::Rejected {
        path: path.to_owned(),
        message,
    };
    let main = Source::read(path).map_err(ToolchainError::unreadable(path))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let class = main.class_path(&stem);
    let project = Project::around(path, &main.package, options)?;
    let class_path = project.class_path()?;
    let tree = SourceTree::find(path, main, &project)?;

    let mut roots = vec![format!("{class}.java")];
    roots.extend(tree.extra_roots.iter().cloned());
    let mut inputs = Files::new();
    (class_path.class_folders()).complete(&mut inputs, tree.compiled.clone())?;
    inputs.extend(tree.texts.clone());
    let edited =
        |(name, path): (&String, _)| Some((name.clone(), edited.get(path)?.clone().into()));
    inputs.extend(tree.origins.iter().filter_map(edited));
    let libraries = needed_libraries(&class_path, &tree);
    let javac_options = options.java.map_or_else(String::new, |java| {
        format!("--release {java} -Xlint:-options")
    });
    let stamp = |jar: &PathBuf| format!("{}:{}", jar.display(), Stamp::of(jar.clone()));
    let stamps: String = libraries.iter().map(stamp).collect();
    let settings = [&*shim.key, &roots.join(" "), &javac_options, &stamps];
    let entry = cache.entry(&files::key("robot", &settings, &inputs), |folder| {
        // The cache may have been deleted or damaged since the toolchain was prepared.
        let shim = Shim::prepare(jdk, cache)?;
        let libraries = [vec![shim.api_jar], libraries.clone()].concat();
        let run = |inputs: &Files| {
            let compilation = Compilation {
                inputs,
                roots: &roots,
                libraries: &libraries,
                options: &javac_options,
            };
            compilation.run(jdk, folder, rejected)
        };
        let classes = match run(&inputs) {
            Err(ToolchainError::Rejected { message, .. }) => {
                without_stray_imports(inputs.clone(), message.clone(), run)?
                    .ok_or_else(|| rejected(project.explain(tree.explain(message))))?
            }
            classes => classes?,
        };
        if !classes.contains_key(&format!("{class}.class")) {
            return Err(rejected(format!("it declares no class named {stem}")));
        }
        files::write_jar(&folder.join("robot.jar"), &classes)
            .map_err(ToolchainError::in_cache(folder))
    })?;

    let mut files =
        files::read_jar(&entry.join("robot.jar")).map_err(ToolchainError::in_cache(&entry))?;
    // Another robot's source was compiled for a class in it, and that robot is not wanted.
    if roots.len() > 1 {
        let all = ClassPath::of(Arc::new(Package::new(std::mem::take(&mut files))));
        all.complete(&mut files, vec![class.clone()])?;
    }
    assemble(&class, files, &project, &class_path)
}

/// The files that compiling this source would read.
pub fn sources_used_by(path: &Path, options: &ProjectOptions) -> Result<Vec<PathBuf>> {
    let main = Source::read(path).map_err(ToolchainError::unreadable(path))?;
    let project = Project::around(path, &main.package, options)?;
    let tree = SourceTree::find(path, main, &project)?;
    Ok(tree.origins.into_values().collect())
}

/// The path, the text and the static numbers of each source that compiling this one would read.
pub fn static_fields_in(
    path: &Path,
    options: &ProjectOptions,
) -> Result<Vec<(PathBuf, String, Vec<StaticField>)>> {
    let read = |path: PathBuf| {
        let source = Source::read(&path).map_err(ToolchainError::unreadable(&path))?;
        let fields = static_fields(&source);
        Ok((path, source.text, fields))
    };
    sources_used_by(path, options)?
        .into_iter()
        .map(read)
        .collect()
}

/// The classes, if stray imports were all that was wrong. javac reports only some errors at a time.
fn without_stray_imports(
    mut inputs: Files,
    mut message: String,
    run: impl Fn(&Files) -> Result<Files>,
) -> Result<Option<Files>> {
    while stray_imports::remove(&mut inputs, &message) {
        match run(&inputs) {
            Err(ToolchainError::Rejected { message: next, .. }) => message = next,
            classes => return classes.map(Some),
        }
    }
    Ok(None)
}

/// It needs no Java, since nothing is compiled.
pub fn robot_of_class_file(path: &Path, options: &ProjectOptions) -> Result<CompiledRobot> {
    let outline = Outline::read(path)?;
    let project = Project::around(path, &outline.package(), options)?;
    let class = outline.name;
    let bytes = std::fs::read(path).map_err(ToolchainError::unreadable(path))?;
    let files = Files::from([(format!("{class}.class"), bytes)]);
    assemble(&class, files, &project, &project.class_path()?)
}

fn assemble(
    class: &str,
    mut files: Files,
    project: &Project,
    class_path: &ClassPath,
) -> Result<CompiledRobot> {
    class_path.complete(&mut files, Vec::new())?;
    let data = project.add_descriptor_and_data(class, &mut files)?;
    Ok(CompiledRobot {
        class_name: class.replace('/', "."),
        files,
        found: project.describe(&data),
    })
}

/// All of them if the sources name a package of any, since one library may build on another.
fn needed_libraries(class_path: &ClassPath, tree: &SourceTree) -> Vec<PathBuf> {
    let is_named = class_path
        .libraries()
        .any(|library| (tree.packages.iter()).any(|package| library.has_package(package)));
    let needed = class_path.libraries().filter(|_| is_named);
    needed.map(|library| library.path().to_owned()).collect()
}
