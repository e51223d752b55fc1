//! One battle in one slot, however many workers it takes.
//!
//! A new attempt starts from the first turn, and what the observer has seen is skipped. Nothing
//! that a worker says is used as an index or a name before it is checked.

use std::hash::{DefaultHasher, Hash, Hasher};

use jarena_rules::{BattleResult, Game, Reply};

use super::process::Exit;
use super::protocol::{Report, Turn};
use super::relay::{self, Relay};
use super::slot::Slot;
use super::state::{PoolState, lock};
use super::task::BattleOptions;
use crate::battle::{
    Battle, BattleError, BattleResources, Host, Note, Observer, Roster, data, play,
};
use crate::jvm::DataChanges;

/// A robot can be evicted again, on an earlier turn, since no offence repeats exactly.
const EVICTIONS_FOR_EACH_ROBOT: usize = 3;

/// What the observer has not seen yet.
enum Update {
    Turn(Turn),
    RoundsPlayed(u32),
    Finished(Box<BattleResult>, Vec<DataChanges>),
}

/// How far a battle has been reported.
#[derive(Clone, Default)]
struct Progress {
    steps: u64,
    rounds: u32,
    replies: DefaultHasher,
}

struct Attempts<'a> {
    pool: &'a PoolState,
    slot: &'a mut Slot,
    battle: Battle,
    roster: &'a Roster,
    resources: BattleResources,
    options: BattleOptions,
    relay: Option<Relay<'a>>,
    seen: Progress,
    /// The replies of this attempt.
    replies: DefaultHasher,
    /// How many turns this attempt has reported.
    turns: u64,
    has_failed: bool,
    /// Whether the worker is in the middle of the battle, and so of no use for another.
    is_playing: bool,
    /// Whether a robot may have changed the worker's JVM.
    retires: bool,
}

pub fn run(
    pool: &PoolState,
    slot: &mut Slot,
    battle: &Battle,
    outside: Option<&mut dyn Host>,
    observer: &mut dyn Observer,
) -> Result<BattleResult, BattleError> {
    battle.validate()?;
    let roster = Roster::new(&battle.contestants);
    slot.ensure_worker(pool, roster.robots.len())?;
    let folders = data::Folders::of(battle);
    let mut resources = pool.resources_for(battle, &folders)?;
    resources.rewritten = (pool.rewriting).classes_for(pool, slot, &roster, battle.reuse_classes);
    let mut attempts = Attempts {
        pool,
        slot,
        battle: battle.clone(),
        roster: &roster,
        resources,
        options: BattleOptions {
            turns: observer.wants_turns() || outside.is_some(),
            live: observer.is_live(),
            console: observer.wants_console(),
            relayed: outside.is_some(),
            stall_limit: pool.options.stall_limit,
            time_limit: pool.time_limit(),
            heap: pool.heap_for(roster.robots.len()),
        },
        relay: outside.map(|host| Relay::new(host, &roster)),
        seen: Progress::default(),
        replies: DefaultHasher::new(),
        turns: 0,
        has_failed: false,
        is_playing: false,
        retires: false,
    };
    attempts.start()?;
    let java = pool.toolchain.java_version();
    let replayed = (attempts.options.turns)
        .then(|| play(battle, &roster, java, &mut attempts, observer))
        .transpose()?;
    let (result, written) = attempts.finish(observer)?;
    let mut result = match replayed {
        Some(own) if own.outcome() != result.outcome() => {
            return Err(fault("its result is not that of the turns that it sent"));
        }
        Some(own) if attempts.options.relayed => relay::merge(own, result),
        _ => result,
    };
    attempts.is_playing = false;
    let has_saved_data = (attempts.resources.data.iter()).any(|folder| !folder.files.is_empty());
    let saves_data = written.iter().any(|changes| !changes.written.is_empty());
    result.repeatable &= !(battle.keeps_data() && (has_saved_data || saves_data));
    match pool.save(&folders, &attempts.resources.data, written) {
        Ok(()) => Ok(result),
        Err(BattleError::Closed) => Err(BattleError::Closed),
        Err(cause) => Err(BattleError::Unsaved {
            result: Box::new(result),
            cause: Box::new(cause),
        }),
    }
}

fn fault(cause: &str) -> BattleError {
    BattleError::Worker(cause.to_owned())
}

impl Attempts<'_> {
    fn start(&mut self) -> Result<(), BattleError> {
        self.slot
            .ensure_worker(self.pool, self.roster.robots.len())?;
        self.is_playing = true;
        // Such a robot leaves as much behind in this attempt as in the one before.
        self.retires = (self.battle.evictions.iter()).any(|one| one.offence.depends_on_leftovers());
        self.replies = DefaultHasher::new();
        self.turns = 0;
        self.slot
            .send_battle(&self.battle, &self.resources, self.options);
        Ok(())
    }

    fn finish(
        &mut self,
        observer: &mut dyn Observer,
    ) -> Result<(BattleResult, Vec<DataChanges>), BattleError> {
        loop {
            match self.next()? {
                Update::Finished(result, written) => return Ok((*result, written)),
                Update::Turn(_) if self.options.turns => {
                    return Err(fault("it sent a turn too many"));
                }
                Update::RoundsPlayed(_) if self.options.turns => {}
                Update::RoundsPlayed(rounds) => observer.progress(rounds)?,
                Update::Turn(turn) => {
                    for (robot, text) in turn.console {
                        observer.console(robot, &text)?;
                    }
                    for (robot, debugging) in turn.debugging {
                        observer.debugging(robot, &debugging)?;
                    }
                }
            }
        }
    }

    fn next(&mut self) -> Result<Update, BattleError> {
        loop {
            match self.slot.receive() {
                Err(Exit { cause, is_crash }) if is_crash => {
                    self.retry(&cause, BattleError::WorkerDied)?;
                }
                Err(Exit { cause, .. }) | Ok(Report::Failed(cause)) => {
                    self.retry(&cause, BattleError::Worker)?
                }
                Ok(report) if !self.is_plausible(&report) => {
                    self.retry(
                        "it sent a report that does not fit the battle",
                        BattleError::Worker,
                    )?;
                }
                Ok(Report::Rewritten(_)) => unreachable!("it is never plausible"),
                Ok(Report::Unconfined(warning)) => self.pool.warn_unconfined(&warning),
                Ok(Report::Evict(eviction)) => {
                    // What earlier battles left in the worker is no robot's fault.
                    if !(eviction.offence.depends_on_leftovers() && self.slot.is_used()) {
                        self.battle.evictions.push(eviction);
                    }
                    self.slot.end_worker();
                    self.start()?;
                }
                Ok(Report::Unexplained) if self.slot.is_used() => {
                    self.slot.end_worker();
                    self.start()?;
                }
                Ok(Report::Unexplained) => {
                    let cause = BattleError::Unexplained.to_string();
                    self.retry(&cause, BattleError::WorkerDied)?;
                }
                Ok(Report::SentOff(eviction)) => self.battle.evictions.push(eviction),
                Ok(Report::Inspected(inspected)) => *lock(&self.pool.inspected) = Some(inspected),
                Ok(Report::Retiring) => self.retires = true,
                Ok(Report::Turn(turn)) => {
                    self.answer(&turn);
                    if self.is_new(&turn)? {
                        return Ok(Update::Turn(turn));
                    }
                }
                Ok(Report::RoundsPlayed(rounds)) => {
                    if self.options.relayed {
                        self.slot.relay(&(rounds < self.battle.rounds_to_play()));
                    }
                    if rounds > self.seen.rounds {
                        self.seen.rounds = rounds;
                        return Ok(Update::RoundsPlayed(rounds));
                    }
                }
                Ok(Report::Finished(result, written)) => {
                    return Ok(Update::Finished(result, written));
                }
            }
        }
    }

    fn retry(&mut self, cause: &str, error: fn(String) -> BattleError) -> Result<(), BattleError> {
        self.slot.end_worker();
        if self.pool.is_closed() {
            return Err(BattleError::Closed);
        }
        if self.has_failed {
            return Err(error(format!("{cause}, on the second attempt too")));
        }
        self.has_failed = true;
        let warning = format!("warning: a worker failed, so its battle starts again: {cause}");
        (self.pool.options.notify)(&warning);
        self.start()
    }

    /// Gives the worker what the outside robots did on the step that it has just reported.
    fn answer(&mut self, turn: &Turn) {
        let relay = self.relay.as_ref().filter(|_| turn.waits);
        if let Some(answer) = relay.and_then(|relay| relay.answer_on(self.turns)) {
            self.slot.relay(&answer);
        }
        self.turns += 1;
    }

    fn is_jar(&self, robot: usize) -> bool {
        (self.roster.robots.get(robot)).is_some_and(|member| !member.robot.is_outside)
    }

    fn is_new(&mut self, turn: &Turn) -> Result<bool, BattleError> {
        turn.replies.hash(&mut self.replies);
        if turn.step >= self.seen.steps {
            self.seen.steps = turn.step.saturating_add(1);
            self.seen.replies = self.replies.clone();
            return Ok(true);
        }
        let has_caught_up = self.options.turns && turn.step + 1 == self.seen.steps;
        if has_caught_up && self.replies.finish() != self.seen.replies.finish() {
            return Err(BattleError::Diverged);
        }
        Ok(false)
    }

    fn is_plausible(&self, report: &Report) -> bool {
        let (robots, rounds) = (self.roster.robots.len(), self.battle.rules.rounds);
        match report {
            Report::Unconfined(_) | Report::Retiring => true,
            Report::Unexplained | Report::Failed(_) => true,
            Report::Rewritten(_) => false,
            Report::Inspected(inspected) => {
                let profiles = self.pool.options.inspection.profiles;
                inspected.profiles.len() == if profiles { robots } else { 0 }
            }
            Report::RoundsPlayed(played) => *played <= rounds,
            Report::Evict(eviction) | Report::SentOff(eviction) => {
                self.is_jar(eviction.robot)
                    && eviction.round < rounds
                    && self.battle.evictions.len() < EVICTIONS_FOR_EACH_ROBOT * robots
            }
            Report::Turn(turn) => {
                turn.replies.len() == if self.options.turns { robots } else { 0 }
                    && (!self.options.relayed || turn.step == self.turns)
                    && (self.options.console || turn.console.is_empty())
                    && turn.console.iter().all(|(robot, _)| self.is_jar(*robot))
                    && (self.battle.paint
                        || self.battle.debug_properties
                        || turn.debugging.is_empty())
                    && turn.debugging.iter().all(|(robot, _)| self.is_jar(*robot))
            }
            Report::Finished(result, _) => fits(result, &self.battle, self.roster),
        }
    }
}

/// Replays the worker's robots through the parent's own rules.
impl Host for Attempts<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> Result<(), BattleError> {
        // The worker wakes the jars meanwhile.
        if let Some(relay) = &mut self.relay {
            relay.wake(game, replies, notes)?;
        }
        let turn = loop {
            match self.next()? {
                Update::Turn(turn) => break turn,
                Update::RoundsPlayed(_) => {}
                Update::Finished(..) => return Err(BattleError::Diverged),
            }
        };
        for (robot, packed) in turn.replies.into_iter().enumerate() {
            if self.is_jar(robot) {
                replies[robot] = packed.into();
            }
        }
        let console = turn.console.into_iter();
        notes.extend(console.map(|(robot, text)| Note::Console { robot, text }));
        let debugging = turn.debugging.into_iter();
        notes.extend(debugging.map(|(robot, debugging)| Note::Debugging { robot, debugging }));
        Ok(())
    }

    fn goes_on(&mut self, game: &Game) -> Result<bool, BattleError> {
        let goes_on = (self.relay.as_mut()).map_or(Ok(true), |relay| relay.goes_on(game))?;
        if !goes_on {
            self.battle.stop_after = Some(game.round() + 1);
        }
        Ok(goes_on)
    }
}

impl Drop for Attempts<'_> {
    fn drop(&mut self) {
        if self.is_playing || self.retires {
            self.slot.end_worker();
        }
    }
}

/// Whether this can be a worker's result of that battle. It has no say on outside robots.
fn fits(result: &BattleResult, battle: &Battle, roster: &Roster) -> bool {
    let entered = roster.contestants.iter().map(|one| (&one.name, &one.id));
    let jars = || roster.robots.iter().filter(|one| !one.robot.is_outside);
    let is_jar = |name: &String| jars().any(|member| member.name == *name);
    let is_hash = |hash: &String| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok();
    let ranks = 1..=result.results.len();
    (result.seed, result.rounds) == (battle.seed, battle.rounds_to_play())
        && result.painted == battle.paint
        && result.round_hashes.len() == result.rounds as usize
        && result
            .round_hashes
            .iter()
            .chain([&result.hash])
            .all(is_hash)
        && entered.eq(result.results.iter().map(|row| (&row.name, &row.id)))
        && result.results.iter().all(|row| ranks.contains(&row.rank))
        && (result.incidents.iter()).all(|one| is_jar(&one.robot) && one.round < result.rounds)
}
