//! The last resort against a robot that stalls inside Java's library, where work is not counted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

use super::os::ThreadClock;
use super::protocol::Report;
use crate::battle::{Eviction, Offence};
use crate::jvm::running_robot;

const TICK: Duration = Duration::from_millis(100);
/// A blocked thread uses no processor time, and neither does one that waits for a busy machine.
const WALL_CLOCK_FACTOR: u32 = 10;
/// What jarena's own code gets at least, whatever the limit for robots.
const LEAST_FOR_HOST: Duration = Duration::from_secs(30);
const RESTING: u64 = u64::MAX;

pub struct Watchdog {
    /// The round and the turn that is being played.
    turn: AtomicU64,
    /// Tells equal turns of two battles apart.
    battle: AtomicU64,
    limit_millis: AtomicU64,
}

impl Watchdog {
    /// Watches the thread of `clock`, and calls `alarm` if it stalls.
    pub fn start(
        clock: ThreadClock,
        alarm: impl FnOnce(Report) + Send + 'static,
    ) -> io::Result<Arc<Self>> {
        let watchdog = Arc::new(Watchdog {
            turn: RESTING.into(),
            battle: 0.into(),
            limit_millis: u64::MAX.into(),
        });
        let own = watchdog.clone();
        let thread = thread::Builder::new().name("watchdog".into());
        thread.spawn(move || alarm(own.wait_for_stall(clock)))?;
        Ok(watchdog)
    }

    /// Called before each battle.
    pub fn set_limit(&self, limit: Duration) {
        let millis = limit.as_millis().try_into().unwrap_or(u64::MAX);
        self.limit_millis.store(millis, Relaxed);
        self.battle.fetch_add(1, Relaxed);
    }

    pub fn expect(&self, round: u32, turn: u32) {
        let both = u64::from(round) << 32 | u64::from(turn);
        self.turn.store(both, Relaxed);
    }

    pub fn rest(&self) {
        self.turn.store(RESTING, Relaxed);
    }

    fn wait_for_stall(&self, clock: ThreadClock) -> Report {
        let mut seen = (0, RESTING, None);
        let (mut used_before, mut waited) = (Duration::ZERO, Duration::ZERO);
        loop {
            thread::sleep(TICK);
            let (turn, robot) = (self.turn.load(Relaxed), running_robot());
            let now = (self.battle.load(Relaxed), turn, robot);
            if now != seen || turn == RESTING {
                (seen, used_before, waited) = (now, clock.read(), Duration::ZERO);
                continue;
            }
            // Counting ticks leaves out the time for which the process was suspended.
            waited += TICK;
            let mut limit = Duration::from_millis(self.limit_millis.load(Relaxed));
            if robot.is_none() {
                limit = limit.max(LEAST_FOR_HOST);
            }
            let used = clock.read().saturating_sub(used_before);
            if used.max(waited / WALL_CLOCK_FACTOR) >= limit {
                return match robot {
                    Some(robot) => Report::Evict(Eviction {
                        robot,
                        round: (turn >> 32) as u32,
                        turn: turn as u32,
                        offence: Offence::Stalled,
                    }),
                    None => Report::Failed("Java stalled outside any robot's turn".into()),
                };
            }
        }
    }
}
