//! Gets robots' rewritten classes from the cache, and fills it.
//!
//! Cached classes are run unchecked, so they come only from a worker in which no robot's code has
//! run: the battle's own while it is new, and after that a spare one that never plays.

use std::sync::{Arc, Mutex};

use super::protocol::unpack;
use super::slot::Slot;
use super::state::PoolState;
use crate::battle::Roster;
use crate::jar::Package;
use crate::toolchain::{ClassCache, RewriteOptions};

/// Among a robot's rewritten classes, the file that says why they cannot be kept between battles.
pub const NOT_REUSABLE: &str = "not reusable";

pub struct Rewriting {
    cache: ClassCache,
    spare: Mutex<Slot>,
}

impl Rewriting {
    pub fn new(cache: ClassCache) -> Self {
        Rewriting {
            cache,
            spare: Mutex::default(),
        }
    }

    /// The classes of each robot. Whatever is missing, its worker rewrites as the robot loads it.
    pub fn classes_for(
        &self,
        pool: &PoolState,
        slot: &mut Slot,
        roster: &Roster,
        reuse_classes: bool,
    ) -> Vec<Option<Arc<Package>>> {
        let classes = roster.robots.iter().map(|member| {
            // An inspected worker rewrites classes in a way of its own.
            if member.robot.is_outside || pool.options.inspection.is_on() {
                return None;
            }
            let package = &member.robot.package;
            // Rewriting these ahead would only fill the cache.
            if package.is_for_one_battle() {
                let obstacle = (NOT_REUSABLE.to_owned(), b"it plays only once".to_vec());
                return Some(Arc::new(Package::new([obstacle].into())));
            }
            let explain =
                |reason: &str| (pool.options.on_fresh_classes)(&member.robot.id(), reason);
            // Such a robot mentions far more of Kotlin's library than it loads.
            if package.uses_kotlin() {
                reuse_classes.then(|| explain("it uses Kotlin's library"));
                return None;
            }
            let rewrite_options = RewriteOptions::new(&member.robot, member.in_team, reuse_classes);
            let classes = self.cache.entry(package, &rewrite_options, || {
                let classes = if slot.is_untouched() {
                    slot.rewrite(pool, package, &rewrite_options)
                } else {
                    // With many jobs, waiting for the spare would leave cores idle.
                    self.spare
                        .try_lock()
                        .ok()?
                        .rewrite(pool, package, &rewrite_options)
                };
                classes.map(unpack)
            });
            if let Some(reason) = classes.as_ref().and_then(|own| own.file(NOT_REUSABLE)) {
                explain(&String::from_utf8_lossy(reason));
            }
            classes.map(Arc::new)
        });
        classes.collect()
    }
}
