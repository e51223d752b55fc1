//! Compiles a robot's source, or a team's, into the draft of a jar.

use std::path::Path;
use std::sync::Arc;

use super::{Toolchain, ToolchainError};
use crate::jar::{self, Draft, JarError, Package};

/// Why a source gives no draft.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    /// What is wrong with a team's file.
    #[error("{0}")]
    Team(String),
    #[error(transparent)]
    Jar(#[from] JarError),
    #[error(transparent)]
    Toolchain(#[from] ToolchainError),
}

impl DraftError {
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Team(_) => true,
            Self::Jar(error) => error.is_bad_input(),
            Self::Toolchain(error) => error.is_bad_input(),
        }
    }
}

/// `path` is a `.java` file, or a `.team` file beside the source of its leader. `java` is the
/// release to compile for, if that is not jarena's own.
pub fn draft(path: &Path, toolchain: &Toolchain, java: Option<u16>) -> Result<Draft, DraftError> {
    match path.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("team") => team(path, toolchain, java),
        _ => robot(path, toolchain, java),
    }
}

fn robot(path: &Path, toolchain: &Toolchain, java: Option<u16>) -> Result<Draft, DraftError> {
    let compiled = toolchain.compile_robot_for(path, java)?;
    let package = Arc::new(Package::new(compiled.files.clone()));
    jar::robot_in(package, &compiled.class_name)?;
    Ok(Draft::robot(&compiled.class_name, compiled.files))
}

fn team(path: &Path, toolchain: &Toolchain, java: Option<u16>) -> Result<Draft, DraftError> {
    let team_file = jar::read_jar(path)?;
    let classes = jar::team_members(&team_file);
    let Some(leader) = classes.first() else {
        let why = "it lists nobody under team.members";
        return Err(DraftError::Team(why.to_owned()));
    };
    let package = &leader[..leader.rfind('.').map_or(0, |dot| dot + 1)];
    let folder = path.parent().unwrap_or(path);
    let root = folder.join("../".repeat(package.matches('.').count()));
    let member = |class: &String| {
        let (base, rest) =
            (class.strip_prefix(package)).map_or((&*root, &**class), |r| (folder, r));
        let source = base.join(format!("{}.java", rest.replace('.', "/")));
        // Unlike a helper class that lies in a folder, a member that is no robot is a mistake.
        robot(&source, toolchain, java).map_err(|error| match error.is_bad_input() {
            true => DraftError::Team(format!("its member {class} is unusable: {error}")),
            false => error,
        })
    };
    let members = classes.iter().map(member).collect::<Result<_, _>>()?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Draft::team(&format!("{package}{stem}"), team_file, members))
}
