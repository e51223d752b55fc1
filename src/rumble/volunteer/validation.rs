//! What a volunteer takes from a server. Each refusal is a phrase that names the cause.

use jarena_rules::Rules;

use crate::battle::{Format, WORK_LIMITS};
use crate::rumble::protocol::{Job, Lease, MAX_ROUNDS, Proof, Task};

const MAX_PROOF_ROBOTS: usize = 10;
const MAX_ID_BYTES: usize = 128;
const MAX_NAME_BYTES: usize = 1024;

type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Verdict {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

/// Any other word could be read as the path of a file on this machine.
pub fn proof(proof: &Proof, demos: &[String]) -> Verdict {
    let are_demos = proof.robots.iter().all(|robot| demos.contains(robot));
    require(are_demos, "its proof has robots other than the demo robots")?;
    let is_small = (1..=MAX_PROOF_ROBOTS).contains(&proof.robots.len());
    require(is_small, "its proof has too few robots, or too many")?;
    rules(&proof.rules)
}

/// Ids become parts of addresses and messages.
pub fn lease(lease: &Lease, asked_for: u32) -> Verdict {
    if lease.jobs.is_empty() {
        return Ok(());
    }
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    let is_id = |id: &String| (1..=MAX_ID_BYTES).contains(&id.len()) && id.bytes().all(is_plain);
    let mut ids = lease.jobs.iter().map(|job| &job.id).chain([&lease.id]);
    require(ids.all(is_id), "its lease has a malformed id")?;
    let fits = lease.jobs.len() <= asked_for as usize;
    require(fits, "its lease has more jobs than were asked for")
}

pub fn job(job: &Job) -> Verdict {
    let most = match job.task {
        Task::Probation { .. } => 1,
        _ => Format::of(job.division).contestants,
    };
    let fits = (1..=most).contains(&job.robots.len());
    require(fits, "it has too few robots, or too many")?;
    for robot in &job.robots {
        // The hash becomes the name of a file.
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        let is_hash = robot.jar.len() == 64 && robot.jar.bytes().all(is_digit);
        require(is_hash, "a jar's hash is malformed")?;
        require(robot.id.len() <= MAX_NAME_BYTES, "a name is too long")?;
    }
    let is_limit = WORK_LIMITS.contains(&job.work_limit);
    require(is_limit, "its work limit is out of range")?;
    match &job.task {
        Task::Probation { rounds } => {
            let usual = Format::of(job.division).rules;
            let rounds = rounds.unwrap_or(usual.rounds);
            rules(&usual.with_rounds(rounds))
        }
        Task::Battle { rules: own, .. } => rules(own),
        Task::Replay {
            rules: own, wanted, ..
        } => {
            let exist = wanted.rounds.len() <= own.rounds as usize
                && wanted.rounds.iter().all(|&round| round < own.rounds)
                && wanted.wins.len() <= job.robots.len();
            require(exist, "it wants rounds that the battle does not have")?;
            rules(own)
        }
    }
}

fn rules(rules: &Rules) -> Verdict {
    rules.validate().map_err(|error| error.to_string())?;
    let too_long = format!("a volunteer plays at most {MAX_ROUNDS} rounds in a battle");
    require(rules.rounds <= MAX_ROUNDS, &too_long)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    fn replay() -> Value {
        let robot = json!({"id": "a.B 1", "jar": "0f".repeat(32)});
        json!({"id": "j1", "division": "1v1", "robots": [robot, robot], "work_limit": 1000,
            "task": {"kind": "replay", "rules": {"rounds": 2, "width": 800}, "seed": 1,
                "wanted": {"rounds": [1], "wins": [5, 5]}}})
    }

    #[test]
    fn each_part_of_a_job_is_checked() {
        assert_eq!(job(&from_value(replay()).unwrap()), Ok(()));
        for (part, value, cause) in [
            ("/robots", json!([]), "too few"),
            ("/task/kind", json!("probation"), "too many"),
            ("/robots/1/jar", json!("../a".repeat(16)), "hash"),
            ("/robots/1/id", json!("a".repeat(2000)), "too long"),
            ("/work_limit", json!(0), "work limit"),
            ("/task/rules/width", json!(1), "width"),
            ("/task/rules/rounds", json!(1001), "at most 1000"),
            ("/task/wanted/rounds", json!([2]), "does not have"),
        ] {
            let mut bad = replay();
            *bad.pointer_mut(part).unwrap() = value;
            let why = job(&from_value(bad).unwrap()).unwrap_err();
            assert!(why.contains(cause), "{part}: {why}");
        }
    }

    #[test]
    fn a_lease_has_plain_ids_and_a_proof_only_demo_robots() {
        let of = |id| from_value(json!({"id": id, "seconds": 9, "jobs": [replay()]})).unwrap();
        assert_eq!(lease(&of("a1"), 1), Ok(()));
        assert!(lease(&of("a1"), 0).is_err() && lease(&of("../tokens"), 1).is_err());
        let mut known = crate::rumble::proof::battle();
        let demos = known.robots.clone();
        assert_eq!(proof(&known, &demos), Ok(()));
        known.robots.push("mine/Secret.java".to_owned());
        assert!(proof(&known, &demos).is_err());
    }
}
