//! Does one job: gets its jars, and plays them in the pool.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use jarena_rules::{BattleResult, RULES_VERSION, Rules};

use super::error::{VolunteerError, is_dismissal};
use super::jars::JarCache;
use super::retrying_client::RetryingClient;
use super::validation;
use crate::battle::{
    Battle, BattleError, ContestantCache, Lineup, Observer, Recorder, SANDBOX_VERSION,
};
use crate::jar::{Contestant, JarError};
use crate::league::LeagueError;
use crate::league::store::JarHash;
use crate::probation::blame::culprits;
use crate::probation::{Candidate, CandidateIncident, Probation};
use crate::rumble::client::ClientError;
use crate::rumble::protocol::{
    Answer, Job, MAX_PROBATION_INCIDENTS, Outcome, ProbationIncident, RobotJar, Task,
};
use crate::rumble::{Refusal, replays};
use crate::toolchain::Toolchain;
use crate::worker::{Pool, SlotGuard};

const MAX_CACHED_BYTES: u64 = 512 << 20;

/// Threads can share it, one for each of the pool's workers.
pub struct Player {
    pub(super) pool: Arc<Pool>,
    toolchain: Toolchain,
    jars: JarCache,
    contestants: ContestantCache,
}

#[derive(Debug, thiserror::Error)]
enum JobError {
    #[error("the job is refused: {0}")]
    Unfit(String),
    #[error("cannot download the jar of {0}: {1}")]
    Download(String, ClientError),
    #[error("the jar that came for {0} does not have the SHA-256 that the job names")]
    WrongJar(String),
    /// With the places of the robots that are to blame, if any are. The machine is not.
    #[error("{0}")]
    WorkerDied(BattleError, Vec<usize>),
    #[error("jarena panicked")]
    Panic,
    #[error(transparent)]
    Play(#[from] LeagueError),
}

impl JobError {
    /// Whether a robot or its author has brought it about. Such errors must not stop a volunteer.
    fn is_robots_fault(&self) -> bool {
        match self {
            Self::Download(_, error) => error.refusal() == Some(Refusal::TakenDown),
            Self::WorkerDied(..) | Self::Play(LeagueError::Recording(_)) => true,
            _ => false,
        }
    }
}

impl From<JarError> for JobError {
    fn from(error: JarError) -> Self {
        failed(error)
    }
}

fn failed(error: impl Into<LeagueError>) -> JobError {
    JobError::Play(error.into())
}

fn answer(job: &Job, outcome: Outcome) -> Answer {
    Answer {
        job: job.id.clone(),
        outcome,
        incidents: Vec::new(),
    }
}

fn verdict(job: &Job, probation: Probation) -> Answer {
    let most = if probation.passed() {
        0
    } else {
        MAX_PROBATION_INCIDENTS
    };
    let to_send = |own: CandidateIncident| ProbationIncident {
        seed: own.trial.seed,
        fatal: own.fatal,
        incident: own.incident,
    };
    let outcome = match probation.depends_on_machine {
        true => Outcome::UnconfirmedProbation(probation.reasons),
        false => Outcome::Probation(probation.reasons),
    };
    let incidents = probation.incidents.into_iter().take(most);
    Answer {
        incidents: incidents.map(to_send).collect(),
        ..answer(job, outcome)
    }
}

impl Player {
    pub fn new(pool: Arc<Pool>, toolchain: Toolchain) -> Player {
        let jars = JarCache {
            folder: toolchain.cache_dir().join("rumble-jars"),
            max_bytes: MAX_CACHED_BYTES,
        };
        Player {
            pool,
            toolchain,
            jars,
            contestants: ContestantCache::default(),
        }
    }

    /// Plays the server's proof and gives its hash, unless the session is stopped first.
    pub fn prove(&self, server: &RetryingClient) -> Result<Option<String>, VolunteerError> {
        let proof = match server.proof() {
            Err(_) if server.is_stopping() => return Ok(None),
            proof => proof.map_err(VolunteerError::Server)?,
        };
        for (part, ours, theirs) in [
            ("rules", RULES_VERSION, proof.rules_version),
            ("sandbox", SANDBOX_VERSION, proof.sandbox_version),
        ] {
            if ours != theirs {
                return Err(VolunteerError::OtherVersion { part, ours, theirs });
            }
        }
        let mut demos = Lineup::new(&[])?.with_toolchain(self.toolchain.clone());
        let validated = validation::proof(&proof, &demos.ids()?);
        validated.map_err(|why| VolunteerError::Server(server.client.garbled(why)))?;
        let battle = Battle::new(demos.contestants(&proof.robots)?, proof.rules, proof.seed);
        match self.pool.run(&battle, &mut ()) {
            Err(BattleError::Closed) => Ok(None),
            played => Ok(Some(played.map_err(VolunteerError::Proof)?.hash)),
        }
    }

    /// How many of its robots the worker has compiled.
    pub(super) fn compiled_robots(&self, robot: &RobotJar, worker: &SlotGuard) -> usize {
        let contestant = self.contestants.kept(&robot.jar, &robot.id);
        contestant.map_or(0, |one| worker.compiled_robots(&one))
    }

    /// Nothing if the end of the session got in the way.
    pub(super) fn play(
        &self,
        job: &Job,
        worker: SlotGuard,
        server: &RetryingClient,
    ) -> Option<Answer> {
        let attempt = panic::catch_unwind(AssertUnwindSafe(|| self.attempt(job, worker, server)));
        let error = match attempt.unwrap_or(Err(JobError::Panic)) {
            Ok(answer) => {
                server.coordinator.note_done();
                return Some(answer);
            }
            Err(JobError::Play(error)) if error.is_interruption() => return None,
            Err(JobError::Download(_, error)) if is_dismissal(&error) => {
                server.coordinator.fail(error);
                return None;
            }
            Err(JobError::Download(..)) if server.is_stopping() => return None,
            Err(error) => error,
        };
        let why = error.to_string();
        (server.notify)(&format!("warning: job {} failed: {why}", job.id));
        if !error.is_robots_fault() {
            server.coordinator.note_failed(&why);
        }
        let outcome = match error {
            JobError::WorkerDied(_, culprits) => Outcome::WorkerDied { why, culprits },
            _ => Outcome::Failed(why),
        };
        Some(answer(job, outcome))
    }

    fn attempt(
        &self,
        job: &Job,
        worker: SlotGuard,
        server: &RetryingClient,
    ) -> Result<Answer, JobError> {
        validation::job(job).map_err(JobError::Unfit)?;
        match &job.task {
            Task::Battle { rules, seed } => {
                let battle = self.battle(job, rules, *seed, server)?;
                let result = self.run(job, worker, &battle, &mut ())?;
                Ok(answer(job, Outcome::Battle(Box::new(result))))
            }
            Task::Replay {
                rules,
                seed,
                wanted,
            } => {
                let battle = self.battle(job, rules, *seed, server)?;
                let mut recorder = Recorder::new(&battle).without_console();
                let result = self.run(job, worker, &battle, &mut recorder)?;
                let recording = recorder.finish(&result).map_err(failed)?;
                Ok(answer(
                    job,
                    Outcome::Replay(replays::cut(&recording, wanted)),
                ))
            }
            Task::Probation { rounds } => {
                // Its battles take whichever workers are free.
                drop(worker);
                let robot = &job.robots[0];
                let jar = self.jar(robot, server)?;
                let probation = Candidate::check_bytes(&jar, &robot.id, job.division)
                    .and_then(|one| {
                        one.finish(&self.pool, &self.toolchain, job.work_limit, *rounds)
                    })
                    .map_err(failed)?;
                Ok(verdict(job, probation))
            }
        }
    }

    fn run(
        &self,
        job: &Job,
        worker: SlotGuard,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<BattleResult, JobError> {
        match worker.run(battle, observer) {
            Err(death @ BattleError::WorkerDied(_)) => {
                let all = 0..battle.contestants.len();
                let guilty = culprits(&self.pool, &self.toolchain, job.division, battle, all);
                Err(JobError::WorkerDied(death, guilty.map_err(failed)?))
            }
            outcome => (outcome.map(BattleResult::without_statistics)).map_err(failed),
        }
    }

    fn battle(
        &self,
        job: &Job,
        rules: &Rules,
        seed: i64,
        server: &RetryingClient,
    ) -> Result<Battle, JobError> {
        let contestants = job
            .robots
            .iter()
            .map(|robot| self.contestant(robot, server));
        let mut battle = Battle::new(contestants.collect::<Result<_, _>>()?, rules.clone(), seed);
        battle.work_limit = job.work_limit;
        battle.validate().map_err(failed)?;
        Ok(battle)
    }

    fn contestant(
        &self,
        robot: &RobotJar,
        server: &RetryingClient,
    ) -> Result<Contestant, JobError> {
        (self.contestants).get(&robot.jar, &robot.id, || self.jar(robot, server))
    }

    fn jar(&self, robot: &RobotJar, server: &RetryingClient) -> Result<Vec<u8>, JobError> {
        if let Some(jar) = self.jars.get(&robot.jar) {
            return Ok(jar);
        }
        let jar = (server.jar(&robot.jar)).map_err(|e| JobError::Download(robot.id.clone(), e))?;
        if *JarHash::of(&jar) != *robot.jar {
            return Err(JobError::WrongJar(robot.id.clone()));
        }
        if let Err(cause) = self.jars.put(&jar) {
            let folder = self.jars.folder.display();
            (server.notify)(&format!("warning: cannot keep a jar in {folder}: {cause}"));
        }
        Ok(jar)
    }
}
