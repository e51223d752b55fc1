//! Where an installation of classic keeps its robots and battles.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::bad_input::BadInput;
use crate::formats::settings;
use crate::machine_fault::is_machine_fault;

const DEVELOPMENT_PATH: &str = "robocode.options.development.path";

/// The folder that classic is started in, and those that replace its own.
#[derive(Default)]
pub struct Home {
    /// Empty for the working directory.
    pub folder: PathBuf,
    pub robots: Option<PathBuf>,
    pub battles: Option<PathBuf>,
}

impl Home {
    /// Tries the place that classic would take, and then the others that can be meant.
    pub fn battle_file(&self, name: &str) -> Result<PathBuf, BadInput> {
        let name = name.replace('\\', "/");
        let mut folders = vec![PathBuf::new(), self.folder.clone()];
        if !name.contains('/') {
            folders.insert(0, self.folder.join("battles"));
            folders.extend(self.battles.iter().map(|own| self.folder.join(own)));
        }
        let complete = format!("{}.battle", name.strip_suffix(".battle").unwrap_or(&name));
        let in_folders = |name: &str| folders.iter().map(|f| f.join(name)).collect::<Vec<_>>();
        let mut places = in_folders(&complete);
        places.dedup();
        let mut tried = places.iter().cloned().chain(in_folders(&name));
        let found = tried.find(|place| place.exists() && !place.is_dir());
        found.ok_or_else(|| BadInput(format!("cannot find the battle file; tried {places:?}")))
    }

    /// The robots folder, and the development folders from classic's preferences.
    pub fn robot_folders(&self) -> anyhow::Result<Vec<PathBuf>> {
        let usual = Some(self.folder.join("robots")).filter(|folder| folder.is_dir());
        let file = self.folder.join("config/robocode.properties");
        let preferences = match fs::read(&file) {
            Err(cause) if !is_machine_fault(&cause) => Vec::new(),
            read => read.map_err(BadInput::cannot("read", &file))?,
        };
        let preferences = settings(&preferences);
        let list = |key: &str| -> Vec<PathBuf> {
            let setting = preferences.iter().rfind(|setting| setting.key == key);
            let paths = setting.iter().flat_map(|setting| setting.value.split(','));
            paths.map(|path| path.trim().into()).collect()
        };
        let excluded = list(&format!("{DEVELOPMENT_PATH}.excluded"));
        let mut development = list(DEVELOPMENT_PATH);
        development.retain(|folder| folder.is_dir() && !excluded.contains(folder));
        let robots = self.robots.clone().or(usual);
        Ok(robots.into_iter().chain(development).collect())
    }
}

/// Those of the installation whose `battles` folder holds the file, or else of the working directory.
pub fn robot_folders_near(battle_file: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let file = path::absolute(battle_file).unwrap_or_default();
    let battles = file.ancestors().find(|folder| folder.ends_with("battles"));
    let installation = battles.and_then(Path::parent);
    let installation = installation.filter(|folder| folder.join("robots").is_dir());
    let home = Home {
        folder: installation.map(Path::to_owned).unwrap_or_default(),
        ..Home::default()
    };
    home.robot_folders()
}
