//! Runs battles in this process.

use std::sync::Arc;

use tempfile::TempDir;

use super::data;
use super::error::BattleError;
use super::jvm_host::JvmHost;
use super::kotlin;
use super::play::{Observer, play};
use super::result::BattleResult;
use super::roster::Roster;
use super::specification::Battle;
use crate::jar::{Package, open_library};
use crate::jvm::{Jvm, StoredData, Toolchain};

/// The process's JVM, ready for one battle after another. A process can start only one.
pub struct Engine {
    toolchain: Toolchain,
    jvm: Jvm,
    scratch: TempDir,
    kotlin: Option<Arc<Package>>,
}

impl Engine {
    pub fn start(toolchain: &Toolchain) -> Result<Self, BattleError> {
        Ok(Engine {
            toolchain: toolchain.clone(),
            scratch: TempDir::with_prefix("jarena-")?,
            jvm: Jvm::start(toolchain)?,
            kotlin: None,
        })
    }

    pub fn run(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<BattleResult, BattleError> {
        battle.validate()?;
        let roster = Roster::new(&battle.contestants);
        let mut stored = StoredData::new();
        if let Some(root) = &battle.data {
            for member in &roster.robots {
                let class_name = &member.robot.class_name;
                stored.insert(class_name.clone(), data::load(root, class_name)?);
            }
        }
        if self.kotlin.is_none()
            && roster
                .robots
                .iter()
                .any(|member| kotlin::is_used_by(&member.robot.package))
        {
            self.kotlin =
                Some(open_library(&self.toolchain.kotlin_stdlib()?).map_err(BattleError::Library)?);
        }
        let console = observer.wants_console();
        let mut host = JvmHost::start(
            &mut self.jvm,
            battle,
            &roster,
            self.kotlin.as_deref(),
            &stored,
            self.scratch.path(),
            console,
        )?;
        let result = play(
            battle,
            &roster,
            self.toolchain.java_version(),
            &mut host,
            observer,
        );
        let written = host.finish();
        let result = result?;
        for (class_name, files) in written? {
            if let Some(root) = battle
                .data
                .as_ref()
                .filter(|_| stored.contains_key(&class_name))
            {
                data::save(root, &class_name, &files)?;
            }
        }
        Ok(result)
    }
}
