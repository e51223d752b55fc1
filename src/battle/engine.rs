//! Runs battles in this process, which is a worker.

use std::sync::Arc;

use jarena_rules::BattleResult;

use super::error::BattleError;
use super::host::{Host, Pair};
use super::jvm_host::{JvmHost, Limits};
use super::play::{Observer, play};
use super::roster::Roster;
use super::specification::Battle;
use super::stalemate::StalemateGuard;
use crate::jar::Package;
use crate::jvm::{DataFiles, DataFolder, Ending, Heap, Inspection, Jvm};
use crate::toolchain::{RewriteOptions, Toolchain};

/// What a battle's robots need besides their own packages.
#[derive(Default)]
pub struct BattleResources {
    pub kotlin: Option<Arc<Package>>,
    /// The classes that have been rewritten ahead, for each robot in entry order.
    pub rewritten: Vec<Option<Arc<Package>>>,
    pub data: Vec<DataFolder>,
}

/// The process's JVM, ready for one battle after another. A process can start only one, and its
/// working directory must be an empty folder, which the engine fills and empties.
pub struct Engine {
    java: String,
    jvm: Jvm,
}

impl Engine {
    /// Takes the arguments of [`Jvm::start`].
    pub fn start(
        toolchain: &Toolchain,
        heap: Heap,
        inspection: Inspection,
        connected: impl FnOnce(),
    ) -> Result<Self, BattleError> {
        Ok(Engine {
            java: toolchain.java_version().to_owned(),
            jvm: Jvm::start(toolchain, heap, inspection, connected)?,
        })
    }

    /// Rewrites a robot's classes for [`BattleResources::rewritten`], and runs none of them.
    pub fn rewrite(
        &mut self,
        package: &Package,
        rewrite_options: &RewriteOptions,
    ) -> Result<DataFiles, BattleError> {
        Ok(self.jvm.rewrite(package, rewrite_options)?)
    }

    /// Plays a valid battle. After an error the engine is of no more use. `outside` is woken
    /// after the jars.
    pub fn run(
        &mut self,
        battle: &Battle,
        resources: &BattleResources,
        limits: Limits,
        outside: Option<&mut dyn Host>,
        observer: &mut dyn Observer,
    ) -> Result<(BattleResult, Ending), BattleError> {
        let roster = Roster::new(&battle.contestants);
        let mut host = JvmHost::start(
            &mut self.jvm,
            battle,
            &roster,
            resources,
            limits,
            observer.wants_console(),
        )?;
        let mut jars = Pair(&mut host, &mut StalemateGuard::new(&battle.rules));
        let mut play_with = |host: &mut dyn Host| play(battle, &roster, &self.java, host, observer);
        let result = match outside {
            Some(outside) => play_with(&mut Pair(&mut jars, outside))?,
            None => play_with(&mut jars)?,
        };
        Ok((result, host.finish()?))
    }
}
