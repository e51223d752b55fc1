//! A battle as it is stored. These types are part of the schema: their fields and order are fixed.

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use jarena_rules::{BattleResult, Incident, ResultRow, Rules};
use serde::{Deserialize, Serialize};

use super::PlayedBattle;

/// What many battles share. It is stored once, as JSON.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    pub work_limit: u64,
    rules_version: u32,
    #[serde(default = "jarena_rules::first_sandbox_version")]
    sandbox_version: u32,
    java: String,
}

/// The rest of a result, in postcard's format, which starts with the variant's number.
#[derive(Serialize, Deserialize)]
enum Outcome {
    Version1 {
        rounds: u32,
        turns: u64,
        /// Eight bytes for the battle, and eight for each round.
        #[serde(with = "serde_bytes")]
        hashes: Vec<u8>,
        repeatable: bool,
        painted: bool,
        /// Deflated JSON, or nothing.
        #[serde(with = "serde_bytes")]
        incidents: Vec<u8>,
        rows: Vec<PackedRow>,
    },
}

#[derive(Serialize, Deserialize)]
struct PackedRow {
    id: String,
    /// Unless it is the id.
    name: Option<String>,
    rank: usize,
    points: [i64; 7],
    places: [u32; 3],
}

impl Setup {
    pub fn of(battle: &PlayedBattle) -> Setup {
        Setup {
            rules: battle.rules.clone(),
            work_limit: battle.work_limit,
            rules_version: battle.result.rules_version,
            sandbox_version: battle.result.sandbox_version,
            java: battle.result.java.clone(),
        }
    }
}

/// Gives nothing if a hash is malformed.
pub fn pack(result: &BattleResult) -> Option<Vec<u8>> {
    let mut hashes = Vec::new();
    for hash in [&result.hash].into_iter().chain(&result.round_hashes) {
        let bits = u64::from_str_radix(hash, 16).ok();
        hashes.extend(bits.filter(|_| hash.len() == 16)?.to_be_bytes());
    }
    let outcome = Outcome::Version1 {
        rounds: result.rounds,
        turns: result.turns,
        hashes,
        repeatable: result.repeatable,
        painted: result.painted,
        incidents: deflate(&result.incidents)?,
        rows: result.results.iter().map(PackedRow::of).collect(),
    };
    postcard::to_stdvec(&outcome).ok()
}

/// Gives nothing if the bytes are damaged.
pub fn unpack(bytes: &[u8], seed: i64, setup: &Setup) -> Option<BattleResult> {
    let Outcome::Version1 {
        rounds,
        turns,
        hashes,
        repeatable,
        painted,
        incidents,
        rows,
    } = postcard::from_bytes(bytes).ok()?;
    let mut hashes = hashes.chunks(8).map(hex::encode);
    let mut result = BattleResult::default();
    (result.seed, result.rounds, result.turns) = (seed, rounds, turns);
    result.hash = hashes.next()?;
    result.round_hashes = hashes.collect();
    (result.repeatable, result.painted) = (repeatable, painted);
    result.rules_version = setup.rules_version;
    result.sandbox_version = setup.sandbox_version;
    result.java = setup.java.clone();
    result.incidents = inflate(&incidents)?;
    result.results = rows.into_iter().map(PackedRow::unpack).collect();
    Some(result)
}

fn deflate(incidents: &[Incident]) -> Option<Vec<u8>> {
    if incidents.is_empty() {
        return Some(Vec::new());
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    serde_json::to_writer(&mut encoder, incidents).ok()?;
    encoder.finish().ok()
}

fn inflate(bytes: &[u8]) -> Option<Vec<Incident>> {
    if bytes.is_empty() {
        return Some(Vec::new());
    }
    serde_json::from_reader(std::io::BufReader::new(DeflateDecoder::new(bytes))).ok()
}

impl PackedRow {
    fn of(row: &ResultRow) -> PackedRow {
        PackedRow {
            id: row.id.clone(),
            name: (row.name != row.id).then(|| row.name.clone()),
            rank: row.rank,
            points: [
                row.score,
                row.survival,
                row.survival_bonus,
                row.bullet_damage,
                row.bullet_bonus,
                row.ram_damage,
                row.ram_bonus,
            ],
            places: [row.firsts, row.seconds, row.thirds],
        }
    }

    fn unpack(self) -> ResultRow {
        let mut row = ResultRow::default();
        row.name = self.name.unwrap_or_else(|| self.id.clone());
        (row.id, row.rank) = (self.id, self.rank);
        [
            row.score,
            row.survival,
            row.survival_bonus,
            row.bullet_damage,
            row.bullet_bonus,
            row.ram_damage,
            row.ram_bonus,
        ] = self.points;
        [row.firsts, row.seconds, row.thirds] = self.places;
        row
    }
}
