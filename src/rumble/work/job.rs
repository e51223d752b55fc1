//! A job in the queue: its kind, its state, and what a volunteer is to do.

use super::validation::Fingerprint;
use super::{leases, random_number};
use crate::jar::Division;
use crate::league::store::columns::{from_row, stored_as};
use crate::league::store::ids::number_type;
use crate::league::store::{
    AccountNumber, BattleNumber, EntryNumber, Seed, StoreError, unix_seconds,
};
use crate::rumble::protocol::{Task, WantedRounds};
use crate::rumble::{Result, Rumble};

/// A job that so many volunteers failed at waits for the operator.
pub const FAILURES_TO_PARK: usize = 3;

number_type! {
    /// A job's id. It is random, so that it tells a volunteer nothing about the job.
    JobId
}

impl JobId {
    pub fn random() -> JobId {
        JobId(random_number())
    }
}

/// The kinds of job, in the order in which they are handed out. Their numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobKind {
    Probation = 0,
    /// A recording that a visitor waits for.
    VisitorsReplay = 1,
    /// A third run of a battle whose first two differ.
    Dispute = 2,
    /// A check that has a cause, and was not drawn by chance.
    Suspicion = 3,
    /// A check of a battle that was drawn by chance.
    Check = 4,
    /// A battle to play again, because its sender was banned.
    Withdrawn = 5,
    Battle = 6,
    /// A recording that nobody has asked for yet.
    ReplayAhead = 7,
}

impl JobKind {
    const ALL: [JobKind; 8] = [
        Self::Probation,
        Self::VisitorsReplay,
        Self::Dispute,
        Self::Suspicion,
        Self::Check,
        Self::Withdrawn,
        Self::Battle,
        Self::ReplayAhead,
    ];

    pub fn is_battle(self) -> bool {
        matches!(self, Self::Withdrawn | Self::Battle)
    }

    pub fn is_check(self) -> bool {
        matches!(self, Self::Dispute | Self::Suspicion | Self::Check)
    }

    pub fn is_replay(self) -> bool {
        matches!(self, Self::VisitorsReplay | Self::ReplayAhead)
    }

    pub fn needs_trust(self) -> bool {
        self == Self::Probation || self.is_check()
    }

    /// An SQL condition for the jobs of such kinds.
    pub fn sql(is_meant: impl Fn(JobKind) -> bool) -> String {
        let kinds = Self::ALL.into_iter().filter(|&kind| is_meant(kind));
        let numbers: Vec<_> = kinds.map(|kind| (kind as i64).to_string()).collect();
        format!("kind IN ({})", numbers.join(", "))
    }
}

stored_as!(JobKind => i64, |&kind| kind as i64, |number| {
    JobKind::ALL.into_iter().find(|&kind| kind as i64 == number)
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobState {
    Free,
    Leased,
    /// Too many volunteers have failed at it, so it waits for the operator.
    Parked,
}

impl JobState {
    fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Leased => "leased",
            Self::Parked => "parked",
        }
    }
}

stored_as!(JobState => String, |state| state.name().to_owned(), |name| {
    let all = [JobState::Free, JobState::Leased, JobState::Parked];
    all.into_iter().find(|state| state.name() == name)
});

/// A job as the database holds it.
#[derive(Clone, Debug)]
pub struct QueuedJob {
    pub id: JobId,
    pub kind: JobKind,
    /// Jobs of one kind are handed out in this order.
    pub place: i64,
    /// Only a battle that is yet to be played has one.
    pub division: Option<Division>,
    pub entries: Vec<EntryNumber>,
    pub seed: Seed,
    /// A key that keeps the same job from being queued twice.
    pub subject: Option<String>,
    /// The stored battle to check or record.
    pub battle: Option<BattleNumber>,
    /// For a check, the result that the sender got.
    pub first_answer: Option<Fingerprint>,
    /// For a dispute, the other result, which the first checker got.
    pub second_answer: Option<Fingerprint>,
    /// For a replay, its [`Task`] as JSON.
    pub replay_task: Option<String>,
    /// The battle's sender or the robot's owner, who must not get the job.
    pub party: Option<AccountNumber>,
    /// The volunteer that has answered already, and must not get it either.
    pub checker: Option<AccountNumber>,
    /// The volunteers that could not do it.
    pub failed: Vec<AccountNumber>,
    /// From when those may get it again, in Unix seconds.
    pub retry: i64,
    pub state: JobState,
}

from_row!(QueuedJob {
    id, kind, place, division, seed, subject, battle, first_answer, second_answer, replay_task,
    party, checker, retry, state;
    entries, failed
});

impl QueuedJob {
    /// A free job, which goes behind the others of its kind.
    pub fn new(kind: JobKind, entries: Vec<EntryNumber>, seed: Seed) -> QueuedJob {
        QueuedJob {
            id: JobId::random(),
            kind,
            place: unix_seconds(),
            division: None,
            entries,
            seed,
            subject: None,
            battle: None,
            first_answer: None,
            second_answer: None,
            replay_task: None,
            party: None,
            checker: None,
            failed: Vec::new(),
            retry: 0,
            state: JobState::Free,
        }
    }

    /// The id that volunteers see.
    pub fn name(&self) -> String {
        format!("{:016x}", self.id.0)
    }

    pub fn task(&self, rumble: &Rumble, division: Division) -> Result<Task> {
        match self.kind {
            JobKind::Probation => Ok(Task::Probation {
                rounds: rumble.store.settings().rounds,
            }),
            kind if kind.is_replay() => self.replay_task(),
            _ => Ok(Task::Battle {
                rules: rumble.store.settings().rules(division),
                seed: self.seed.0,
            }),
        }
    }

    /// What a replay is to record.
    pub fn wanted(&self) -> Result<(BattleNumber, WantedRounds)> {
        match (self.battle, self.replay_task()?) {
            (Some(battle), Task::Replay { wanted, .. }) => Ok((battle, wanted)),
            _ => Err(self.damaged().into()),
        }
    }

    fn replay_task(&self) -> Result<Task> {
        let json = self.replay_task.as_deref().unwrap_or_default();
        Ok(serde_json::from_str(json).map_err(|_| self.damaged())?)
    }

    /// Notes that a volunteer could not do it. Others get it first, for the length of a lease.
    pub fn fail(&mut self, rumble: &Rumble, account: AccountNumber) {
        if !self.failed.contains(&account) {
            self.failed.push(account);
        }
        self.retry = unix_seconds() + leases::seconds(rumble);
        if self.failed.len() >= FAILURES_TO_PARK {
            self.state = JobState::Parked;
        }
    }

    pub fn is_parked(&self) -> bool {
        self.state == JobState::Parked
    }

    fn damaged(&self) -> StoreError {
        StoreError::Damaged(format!("job {}", self.name()))
    }
}
