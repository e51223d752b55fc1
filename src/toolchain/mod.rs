//! Finds or fetches Java 25, and compiles with it: the shim, the demo robots and users' sources.
//!
//! Whatever is fetched or compiled is kept in the user's cache, so a warm start runs no process.

mod archive;
mod cache;
mod classes;
mod download;
mod embedded;
mod error;
mod files;
mod http;
mod java_options;
mod javac;
mod jdk;
mod mirrors;
mod pinned;
mod places;
mod project;
mod robot;
mod source;
mod source_tree;
mod stamp;
mod static_fields;
mod stray_imports;
#[cfg(test)]
mod tests;
mod unpack;
mod usage;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use cache::Cache;
pub use classes::{ClassCache, RewriteOptions, prune};
use embedded::Shim;
pub use error::ToolchainError;
use files::Files;
pub use files::has_extension;
pub use http::{Patience, http_agent, http_config, is_loopback};
pub use java_options::{YOUNG_MEGABYTES, java_options};
pub use jdk::JavaOrigin;
use jdk::Jdk;
use mirrors::Mirrors;
pub use project::{Contents, Entrant, KeptData, Project, ProjectOptions};
pub use robot::{CompiledRobot, robot_of_class_file, sources_used_by, static_fields_in};
use stamp::Stamp;
pub use static_fields::StaticField;

type Result<T> = std::result::Result<T, ToolchainError>;

/// A JDK 25 and the shim that it compiled.
#[derive(Clone, Debug)]
pub struct Toolchain {
    jdk: Jdk,
    java_origin: JavaOrigin,
    cache: Cache,
    mirrors: Mirrors,
    shim: Shim,
    archive: Option<PathBuf>,
    java_stamps: Vec<Stamp>,
    cache_stamps: Vec<Stamp>,
}

impl Toolchain {
    /// Takes Java from `JARENA_JAVA_HOME`, else from an installed JDK 25, else from a download.
    pub fn prepare() -> Result<Toolchain> {
        let cache_dir = setting("JARENA_CACHE")
            .or_else(|| Some(dirs::cache_dir()?.join("jarena")))
            .ok_or(ToolchainError::NoCache)?;
        let cache = Cache::at(&cache_dir)?;
        let mirrors = Mirrors::from_env();
        let (jdk, java_origin) = Jdk::find(&cache, &mirrors)?;
        // A chosen JDK can be one that jarena downloaded.
        cache.hold(&jdk.home);
        let shim = Shim::prepare(&jdk, &cache)?;
        let archive = archive::prepare(&jdk, &cache, &shim)?;
        // The folder's own stamp changes when any library in it is deleted or replaced.
        let java = jdk.parts().chain([jdk.home.join("lib")]);
        let cached = [shim.jar.clone()].into_iter().chain(archive.clone());
        cached.clone().for_each(|path| cache.hold(&path));
        Ok(Toolchain {
            java_stamps: java.map(Stamp::of).collect(),
            cache_stamps: cached.map(Stamp::of).collect(),
            archive,
            jdk,
            cache,
            java_origin,
            mirrors,
            shim,
        })
    }

    /// Java loads classes and libraries as they are first used, so a robot would get the blame for
    /// one that has gone. What a JVM played counts only if this succeeds afterwards.
    pub(crate) fn check_unchanged(&self) -> Result<()> {
        let mut stamps = self.java_stamps.iter().chain(&self.cache_stamps);
        stamps.try_for_each(Stamp::check)
    }

    /// Equal in two processes if they found the JDK's files in the same state.
    pub(crate) fn java_stamp(&self) -> String {
        self.java_stamps.iter().map(Stamp::to_string).collect()
    }

    pub fn java_home(&self) -> &Path {
        &self.jdk.home
    }

    pub(crate) fn java_origin(&self) -> JavaOrigin {
        self.java_origin
    }

    /// The JVM as a shared library.
    pub fn libjvm(&self) -> PathBuf {
        self.jdk.libjvm()
    }

    /// The version in the JDK's `release` file, such as `25.0.2`.
    pub fn java_version(&self) -> &str {
        &self.jdk.version
    }

    pub fn cache_dir(&self) -> &Path {
        self.cache.root()
    }

    /// Where the battles of measurements are kept.
    pub(crate) fn results_dir(&self) -> PathBuf {
        setting("JARENA_RESULTS").unwrap_or_else(|| self.cache_dir().join("results"))
    }

    pub fn shim_jar(&self) -> &Path {
        &self.shim.jar
    }

    #[cfg(test)]
    pub(crate) fn shim_files(&self) -> Files {
        files::read_jar(&self.shim.jar).unwrap()
    }

    /// The archive of classes that makes Java start quickly, if this JDK can make one.
    pub fn class_archive(&self) -> Option<&Path> {
        self.archive.as_deref()
    }

    pub(crate) fn class_cache(&self) -> ClassCache {
        ClassCache::new(self.cache.root(), &self.shim.key)
    }

    /// The classes and descriptions of the demo robots, by their paths in a jar.
    pub fn demo_files(&self) -> Result<Files> {
        embedded::demos(&self.jdk, &self.cache, &self.shim)
    }

    /// Compiles a robot's `.java` file, with all that it uses of the project around it.
    pub fn compile_robot(&self, source: &Path) -> Result<CompiledRobot> {
        self.compile_robot_with(source, &ProjectOptions::default())
    }

    pub(crate) fn compile_robot_with(
        &self,
        source: &Path,
        options: &ProjectOptions,
    ) -> Result<CompiledRobot> {
        self.compile_edited(source, options, &BTreeMap::new())
    }

    /// The same, with these texts in place of the sources at their paths.
    pub(crate) fn compile_edited(
        &self,
        source: &Path,
        options: &ProjectOptions,
        edited: &BTreeMap<PathBuf, String>,
    ) -> Result<CompiledRobot> {
        robot::compile(&self.jdk, &self.cache, &self.shim, source, options, edited)
    }

    /// The API for IDEs and programs, with `robocode.control`.
    pub(crate) fn api(&self) -> Result<embedded::Api> {
        embedded::api(&self.jdk, &self.cache, &self.shim)
    }

    /// The jar that robots written in Kotlin need. It is downloaded on first use.
    pub fn kotlin_stdlib(&self) -> Result<PathBuf> {
        self.mirrors.fetch(&self.cache, &pinned::KOTLIN_STDLIB)
    }
}

/// A path from the environment. An empty value counts as none, as shells make that easy to set.
fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}
