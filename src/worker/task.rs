//! A task as the parent hands it to a worker, with only those packages that the worker lacks.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jarena_rules::Rules;
use serde::{Deserialize, Serialize};

use super::protocol::{Files, unpack};
use crate::battle::{Battle, BattleResources, Eviction};
use crate::jar::{Contestant, Kinds, Package, Robot, Team};
use crate::jvm::{DataFolder, Heap};
use crate::toolchain::RewriteOptions;

/// The size of the packages that a worker keeps from earlier battles.
const KEPT_BYTES: usize = 32 << 20;

pub type Hash = [u8; 32];

type Packages = HashMap<Hash, Arc<Package>>;

#[derive(Serialize, Deserialize)]
pub enum Task {
    Play(Box<BattleTask>),
    Rewrite(PackageUpdate, Hash, RewriteOptions),
}

/// The packages that a worker needs for a task, and those that it can drop afterwards.
#[derive(Serialize, Deserialize)]
pub struct PackageUpdate {
    new: Vec<(Hash, Files)>,
    old: Vec<Hash>,
}

impl PackageUpdate {
    /// Brings the worker's packages up to date, and lets `take` pick those of the task.
    pub fn open<T>(self, packages: &mut Packages, take: impl FnOnce(&Packages) -> T) -> T {
        for (hash, files) in self.new {
            packages.insert(hash, Arc::new(Package::new(unpack(files))));
        }
        let taken = take(packages);
        for hash in &self.old {
            packages.remove(hash);
        }
        taken
    }
}

#[derive(Serialize, Deserialize)]
pub struct BattleTask {
    update: PackageUpdate,
    contestants: Vec<SentContestant>,
    kotlin: Option<Hash>,
    rewritten: Vec<Option<Hash>>,
    data: Vec<DataFolder>,
    data_quota: u64,
    rules: Rules,
    seed: i64,
    work_limit: u64,
    reuse_classes: bool,
    paint: bool,
    debug_properties: bool,
    stop_after: Option<u32>,
    evictions: Vec<Eviction>,
    pub options: BattleOptions,
}

/// How a battle is followed, and what it may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct BattleOptions {
    pub turns: bool,
    /// Whether each turn is sent at once.
    pub live: bool,
    pub console: bool,
    /// Whether the parent answers each turn with the outside robots' replies.
    pub relayed: bool,
    pub stall_limit: Duration,
    pub time_limit: Duration,
    pub heap: Heap,
}

#[derive(Serialize, Deserialize)]
enum SentContestant {
    Robot(SentRobot),
    Team {
        name: String,
        version: Option<String>,
        members: Vec<SentRobot>,
    },
}

#[derive(Serialize, Deserialize)]
struct SentRobot {
    package: Hash,
    class_name: String,
    version: Option<String>,
    from_class_tree: bool,
    robocode_version: Option<String>,
    kinds: Kinds,
    is_outside: bool,
}

/// The parent's record of a worker's packages and their sizes, the most recently used last.
#[derive(Default)]
pub struct KnownPackages(Vec<(Hash, usize)>);

impl KnownPackages {
    /// Grows with how recently the worker met each package, and is 0 if it met none.
    pub fn affinity(&self, packages: impl Iterator<Item = Hash>) -> usize {
        let place = |hash| self.0.iter().rposition(|(known, _)| *known == hash);
        // Knowing one more of them outweighs any difference in age.
        let worth = |place: usize| (1 << 20) - (self.0.len() - place).min(1 << 12);
        packages.filter_map(place).map(worth).sum()
    }

    pub fn update_for<'a>(
        &mut self,
        packages: impl Iterator<Item = &'a Arc<Package>>,
    ) -> PackageUpdate {
        PackageUpdate {
            new: packages.filter_map(|one| self.meet(one)).collect(),
            old: self.trim(),
        }
    }

    /// Notes a use. Returns the files if the worker lacks them.
    fn meet(&mut self, package: &Package) -> Option<(Hash, Files)> {
        let hash = package.hash();
        if let Some(place) = self.0.iter().rposition(|(known, _)| *known == hash) {
            self.0[place..].rotate_left(1);
            return None;
        }
        let size = package.files().map(|(_, bytes)| bytes.len()).sum();
        self.0.push((hash, size));
        let files = package.files();
        let files = files.map(|(name, bytes)| (name.to_owned(), bytes.to_vec().into()));
        Some((hash, files.collect()))
    }

    fn trim(&mut self) -> Vec<Hash> {
        let mut size: usize = self.0.iter().map(|(_, size)| size).sum();
        let mut dropped = Vec::new();
        while size > KEPT_BYTES {
            let (hash, freed) = self.0.remove(0);
            size -= freed;
            dropped.push(hash);
        }
        dropped
    }
}

impl BattleTask {
    pub fn new(
        battle: &Battle,
        resources: &BattleResources,
        options: BattleOptions,
        packages_known: &mut KnownPackages,
    ) -> Self {
        let packages = battle.robots().map(|robot| &robot.package);
        let packages = packages.chain(&resources.kotlin);
        let rewritten = resources.rewritten.iter();
        BattleTask {
            update: packages_known.update_for(packages.chain(rewritten.clone().flatten())),
            rewritten: (rewritten.map(|one| one.as_deref().map(Package::hash))).collect(),
            contestants: battle.contestants.iter().map(SentContestant::of).collect(),
            kotlin: resources.kotlin.as_deref().map(Package::hash),
            data: resources.data.clone(),
            data_quota: battle.data_quota,
            rules: battle.rules.clone(),
            seed: battle.seed,
            work_limit: battle.work_limit,
            reuse_classes: battle.reuse_classes,
            paint: battle.paint,
            debug_properties: battle.debug_properties,
            stop_after: battle.stop_after,
            evictions: battle.evictions.clone(),
            options,
        }
    }

    /// Brings the worker's packages up to date, and builds the battle from them.
    pub fn open(self, packages: &mut Packages) -> (Battle, BattleResources) {
        let (contestants, resources) = self.update.open(packages, |packages| {
            let find = |hash: Option<Hash>| hash.map(|hash| packages[&hash].clone());
            let resources = BattleResources {
                kotlin: find(self.kotlin),
                rewritten: self.rewritten.into_iter().map(find).collect(),
                data: self.data,
            };
            let contestants = self
                .contestants
                .into_iter()
                .map(|contestant| contestant.open(packages));
            (contestants.collect(), resources)
        });
        let mut battle = Battle::new(contestants, self.rules, self.seed);
        battle.work_limit = self.work_limit;
        battle.reuse_classes = self.reuse_classes;
        battle.paint = self.paint;
        battle.debug_properties = self.debug_properties;
        battle.data_quota = self.data_quota;
        battle.stop_after = self.stop_after;
        battle.evictions = self.evictions;
        (battle, resources)
    }
}

impl SentContestant {
    fn of(contestant: &Contestant) -> Self {
        match contestant {
            Contestant::Robot(robot) => SentContestant::Robot(SentRobot::of(robot)),
            Contestant::Team(team) => SentContestant::Team {
                name: team.name.clone(),
                version: team.version.clone(),
                members: team.members.iter().map(SentRobot::of).collect(),
            },
        }
    }

    fn open(self, packages: &Packages) -> Contestant {
        match self {
            SentContestant::Robot(robot) => Contestant::Robot(robot.open(packages)),
            SentContestant::Team {
                name,
                version,
                members,
            } => Contestant::Team(Team {
                name,
                version,
                members: members.into_iter().map(|one| one.open(packages)).collect(),
            }),
        }
    }
}

impl SentRobot {
    fn of(robot: &Robot) -> Self {
        SentRobot {
            package: robot.package.hash(),
            class_name: robot.class_name.clone(),
            version: robot.version.clone(),
            from_class_tree: robot.from_class_tree,
            robocode_version: robot.robocode_version.clone(),
            kinds: robot.kinds,
            is_outside: robot.is_outside,
        }
    }

    fn open(self, packages: &Packages) -> Robot {
        Robot {
            package: packages[&self.package].clone(),
            class_name: self.class_name,
            version: self.version,
            from_class_tree: self.from_class_tree,
            robocode_version: self.robocode_version,
            kinds: self.kinds,
            is_outside: self.is_outside,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_is_sent_once_until_it_is_the_oldest_of_too_many() {
        let package = |byte| Package::new([("a".into(), vec![byte; KEPT_BYTES / 2])].into());
        let [first, second, third] = [1, 2, 3].map(package);
        let mut packages_known = KnownPackages::default();
        let sent = [&first, &second, &first, &third].map(|one| packages_known.meet(one).is_some());
        assert_eq!(sent, [true, true, false, true]);
        assert_eq!(packages_known.trim(), [second.hash()]);
        let known =
            [second, first, third].map(|one| packages_known.affinity([one.hash()].into_iter()));
        assert!(known[0] == 0 && 0 < known[1] && known[1] < known[2]);
    }
}
