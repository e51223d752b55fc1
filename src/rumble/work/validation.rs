//! Whether a result can be its job's, and when two results are the same.

use jarena_rules::{BattleResult, Digest, RULES_VERSION, ResultRow};
use sha2::{Digest as _, Sha256};

use crate::battle::SANDBOX_VERSION;
use crate::league::store::columns::stored_as;
use crate::league::store::storable;

const MAX_POINTS: i64 = 1_000_000_000;
const MAX_TURNS: u64 = 1 << 40;
/// A team's places are summed over its members.
const MAX_MEMBERS: u32 = 256;
/// What a row's name may have beyond its id.
const MAX_SUFFIX: usize = 64;
const MAX_JAVA: usize = 64;
const MAX_TEXT: usize = 2000;
const MAX_INCIDENTS: usize = 200;
/// For all the incidents of a battle. Beyond it they keep only the start of their messages.
const INCIDENT_BYTES: usize = 8000;
const SHORT_TEXT: usize = 100;

/// Says what is wrong with a result for a battle of these robots, if anything is.
pub fn fault(result: &BattleResult, ids: &[&str], rounds: u32, seed: i64) -> Option<&'static str> {
    let rows = &result.results;
    let mut faults = [
        (
            result.rules_version != RULES_VERSION,
            "it has another version of the rules",
        ),
        (
            result.sandbox_version != SANDBOX_VERSION,
            "it has another version of the sandbox",
        ),
        (result.seed != seed, "its seed is not the job's"),
        (result.rounds != rounds, "its rounds are not the job's"),
        (result.painted, "its robots were asked to paint"),
        (
            !rows
                .iter()
                .map(|row| row.id.as_str())
                .eq(ids.iter().copied()),
            "its robots are not the job's, in the job's order",
        ),
        (
            result.round_hashes.len() != rounds as usize,
            "it needs a hash for each round",
        ),
        (
            digest(&result.round_hashes).as_ref() != Some(&result.hash),
            "its hash is not that of its rounds' hashes, each of 16 hexadecimal digits",
        ),
        (result.turns > MAX_TURNS, "no battle has so many turns"),
        (
            !rows.iter().all(|row| is_possible(row, rows.len(), rounds)),
            "a row has an impossible name, rank, score or number of places",
        ),
        (
            result.java.len() > MAX_JAVA || result.java.contains(char::is_control),
            "its Java version is malformed",
        ),
        (
            result.incidents.iter().any(|one| one.round >= rounds),
            "an incident is in no round of the battle",
        ),
    ]
    .into_iter();
    faults.find_map(|(is_wrong, why)| is_wrong.then_some(why))
}

fn digest(round_hashes: &[String]) -> Option<String> {
    let mut digest = Digest::default();
    for hash in round_hashes {
        if hash.len() != 16
            || !hash
                .bytes()
                .all(|one| matches!(one, b'0'..=b'9' | b'a'..=b'f'))
        {
            return None;
        }
        digest.add(u64::from_str_radix(hash, 16).ok()?);
    }
    Some(digest.to_string())
}

fn is_possible(row: &ResultRow, rows: usize, rounds: u32) -> bool {
    let mut points = row.figures().into_iter().chain([row.score]);
    let places = [row.firsts, row.seconds, row.thirds];
    row.name.len() <= row.id.len() + MAX_SUFFIX
        && (1..=rows).contains(&row.rank)
        && points.all(|one| (-MAX_POINTS..=MAX_POINTS).contains(&one))
        && places
            .iter()
            .all(|&one| one <= rounds.saturating_mul(MAX_MEMBERS))
}

/// An honest battle can have any number of incidents, so too many are cut and not refused.
pub fn trim_incidents(result: &mut BattleResult) {
    result.limit_incidents(MAX_INCIDENTS);
    let mut room = INCIDENT_BYTES;
    for incident in &mut result.incidents {
        cut(&mut incident.robot, 2 * SHORT_TEXT);
        cut(&mut incident.message, room.clamp(SHORT_TEXT, MAX_TEXT));
        room = room.saturating_sub(incident.message.len());
    }
}

/// A volunteer's words, fit to be stored.
pub fn trimmed(text: &str) -> String {
    let mut text = storable(text);
    cut(&mut text, MAX_TEXT);
    text
}

fn cut(text: &mut String, bytes: usize) {
    let end = (0..=bytes)
        .rev()
        .find(|&end| end >= text.len() || text.is_char_boundary(end));
    text.truncate(end.unwrap_or(0));
}

/// A hash of all that two runs of a battle must agree on, under any version of the sandbox. It
/// begins with the version of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint(String);

stored_as!(Fingerprint => String, |own| own.0.clone(), |text| Some(Fingerprint(text)));

impl Fingerprint {
    pub fn of(result: &BattleResult) -> Fingerprint {
        let bytes = postcard::to_stdvec(&result.outcome()).expect("a result is plain data");
        let hash = hex::encode(Sha256::digest(bytes));
        Fingerprint(format!("{}:{hash}", result.rules_version))
    }

    /// Whether it is of a battle that today's rules can repeat.
    pub fn is_current(&self) -> bool {
        self.0.starts_with(&format!("{RULES_VERSION}:"))
    }
}
