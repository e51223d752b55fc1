//! Robots and teams that are given by one of their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Lineup, LineupError};
use crate::jar::{Contestant, Package, Robot, TeamFile, class_in, robot_in};
use crate::toolchain::{
    CompiledRobot, Entrant, Project, StaticField, has_extension, robot_of_class_file,
    sources_used_by, static_fields_in,
};

impl Lineup {
    /// From a `.java`, `.class` or `.team` file.
    pub(crate) fn file(&mut self, path: &Path) -> Result<Contestant, LineupError> {
        if let Some(contestant) = self.found.get(path) {
            return Ok(contestant.clone());
        }
        self.files.push(path.to_owned());
        let contestant = match has_extension(path, "team") {
            true => self.team(path)?,
            false => Contestant::Robot(self.robot(path)?),
        };
        self.found.insert(path.to_owned(), contestant.clone());
        Ok(contestant)
    }

    /// The files that were read so far, with the sources that they use now.
    pub(crate) fn files_read(&self) -> Vec<PathBuf> {
        let sources = self.files.iter().filter(|path| has_extension(path, "java"));
        let used = sources.flat_map(|path| sources_used_by(path, &self.options));
        used.flatten().chain(self.files.clone()).collect()
    }

    /// The path, the text and the static numbers of each source that a robot's source uses.
    pub(crate) fn static_fields(
        &self,
        path: &Path,
    ) -> Result<Vec<(PathBuf, String, Vec<StaticField>)>, LineupError> {
        Ok(static_fields_in(path, &self.options)?)
    }

    /// From a source, with these texts in place of the sources at their paths.
    pub(crate) fn edited(
        &mut self,
        path: &Path,
        texts: &BTreeMap<PathBuf, String>,
    ) -> Result<Robot, LineupError> {
        let options = self.options.clone();
        let compiled = self.toolchain()?.compile_edited(path, &options, texts)?;
        self.robot_of(compiled)
    }

    fn robot(&mut self, path: &Path) -> Result<Robot, LineupError> {
        let options = self.options.clone();
        let compiled = if Entrant::is_in_other_language(path) {
            let path = path.to_owned();
            return Err(LineupError::OtherLanguage { path });
        } else if has_extension(path, "class") {
            let compiled = robot_of_class_file(path, &options)?;
            let root = path.ancestors().nth(compiled.class_name.split('.').count());
            let used = (compiled.files.keys()).filter_map(|name| Some(root?.join(name)));
            self.files.extend(used);
            compiled
        } else {
            self.toolchain()?.compile_robot_with(path, &options)?
        };
        self.robot_of(compiled)
    }

    fn robot_of(&mut self, compiled: CompiledRobot) -> Result<Robot, LineupError> {
        let package = Arc::new(Package::for_one_robot(compiled.files));
        let robot = robot_in(package, &compiled.class_name)?;
        compiled.found.into_iter().for_each(|line| self.tell(line));
        Ok(robot)
    }

    fn team(&mut self, path: &Path) -> Result<Contestant, LineupError> {
        let file = TeamFile::read(path)?;
        let leader = class_in(&file.members[0]);
        let (project, package) = Project::around_team(path, leader, &self.options)?;
        let members = file.members.iter().map(|member| {
            (self.member(&project, member)).map_err(|cause| LineupError::Member {
                team: path.to_owned(),
                member: class_in(member).to_owned(),
                cause: Box::new(cause),
            })
        });
        let members = members.collect::<Result<_, _>>()?;
        let name = [package, vec![file.stem.clone()]].concat().join(".");
        Ok(Contestant::Team(file.into_team(name, members)?))
    }

    /// A member is sought in its team's project whatever its version, and then by its name.
    fn member(&mut self, project: &Project, name: &str) -> Result<Robot, LineupError> {
        let team_in_team = || LineupError::TeamInTeam {
            name: name.to_owned(),
        };
        let found = match project.file_of(class_in(name)) {
            Some(file) if has_extension(&file, "team") => return Err(team_in_team()),
            Some(file) => self.file(&file)?,
            None if self.folders.catalog.is_team(name) => return Err(team_in_team()),
            None => self.named(name)?,
        };
        match found {
            Contestant::Robot(robot) => Ok(robot),
            Contestant::Team(_) => Err(team_in_team()),
        }
    }
}
