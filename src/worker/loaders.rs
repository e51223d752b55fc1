//! The parent's record of the class loaders that a worker keeps, each with a robot's compiled code.
//! It follows `jarena.host.loading.LoaderPool`.

use super::rewriting::NOT_REUSABLE;
use super::task::Hash;
use crate::battle::{Battle, BattleResources};
use crate::jar::Robot;

const MAX_IDLE: usize = 40;

/// What a loader serves. Two robots of one package do not share theirs.
#[derive(PartialEq)]
pub struct RobotCode {
    pub package: Hash,
    class_name: String,
}

impl RobotCode {
    pub fn of(robot: &Robot) -> Self {
        RobotCode {
            package: robot.package.hash(),
            class_name: robot.class_name.clone(),
        }
    }
}

/// The one that was used last is last.
#[derive(Default)]
pub struct KeptLoaders(Vec<RobotCode>);

impl KeptLoaders {
    pub fn has(&self, code: &RobotCode) -> bool {
        self.0.contains(code)
    }

    /// Notes a battle. Each copy of a robot has a loader of its own.
    pub fn note(&mut self, battle: &Battle, resources: &BattleResources) {
        let robots = battle.robots().zip(&resources.rewritten);
        let reusable = robots.filter(|(robot, classes)| {
            let has_obstacle =
                (classes.as_ref()).is_some_and(|own| own.file(NOT_REUSABLE).is_some());
            battle.reuse_classes
                && !robot.is_outside
                && !robot.package.uses_kotlin()
                && !has_obstacle
        });
        let used: Vec<_> = reusable.map(|(robot, _)| RobotCode::of(robot)).collect();
        for code in &used {
            if let Some(place) = self.0.iter().rposition(|idle| idle == code) {
                self.0.remove(place);
            }
        }
        self.0.extend(used);
        self.0.drain(..self.0.len().saturating_sub(MAX_IDLE));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use jarena_rules::Rules;

    use super::*;
    use crate::jar::tests::{robot, zip};
    use crate::jar::{Contestant, Package, contestant_in};

    /// Robots of one package.
    fn numbered(number: usize) -> Robot {
        let model = contestant_in(&zip(robot("a/B", "1")), "a.B 1").unwrap();
        Robot {
            class_name: format!("a.R{number}"),
            ..model.robots()[0].clone()
        }
    }

    fn battle(robots: impl IntoIterator<Item = usize>) -> (Battle, BattleResources) {
        let robots = robots.into_iter().map(numbered).map(Contestant::Robot);
        let mut battle = Battle::new(robots.collect(), Rules::default(), 0);
        battle.reuse_classes = true;
        let resources = BattleResources {
            rewritten: vec![None; battle.contestants.len()],
            ..BattleResources::default()
        };
        (battle, resources)
    }

    fn kept_after(battles: &[(Battle, BattleResources)]) -> Vec<usize> {
        let mut loaders = KeptLoaders::default();
        (battles.iter()).for_each(|(battle, resources)| loaders.note(battle, resources));
        let is_kept = |&number: &usize| loaders.has(&RobotCode::of(&numbered(number)));
        (0..50).filter(is_kept).collect()
    }

    #[test]
    fn the_shim_keeps_as_many() {
        let shim = include_str!("../../java-shim/jarena/host/loading/LoaderPool.java");
        assert!(shim.contains(&format!("MAX_IDLE = {MAX_IDLE};")));
    }

    #[test]
    fn each_copy_of_a_robot_pushes_out_the_longest_unused() {
        let kept = kept_after(&[battle(0..40), battle([0, 40, 40]), battle([0, 40, 40])]);
        assert_eq!(kept, Vec::from_iter([0].into_iter().chain(3..=40)));
    }

    #[test]
    fn fresh_classes_are_not_kept() {
        let (mut hindered, mut fresh) = (battle([0, 1]), battle([2, 3]));
        let obstacle = Package::new([(NOT_REUSABLE.into(), Vec::new())].into());
        hindered.1.rewritten[0] = Some(Arc::new(obstacle));
        fresh.0.reuse_classes = false;
        assert_eq!(kept_after(&[hindered, fresh]), [1]);
    }
}
