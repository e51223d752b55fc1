//! What the arena allows.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::web::{DEFAULT_BODY_LIMIT, DEFAULT_TIMEOUT};

// The fields of `Limits` say what each of these limits.
pub const BATTLES: usize = 256;
pub const HTTP_ROBOTS: usize = 16;
pub const OPPONENTS: usize = 16;
pub const ROUNDS: u32 = 200;
pub const INACTIVITY_TIME: u32 = 10_000;
pub const NAME_LENGTH: usize = 40;
/// It is limited because the search for similar names takes time in proportion to it.
pub const OPPONENT_NAME_LENGTH: usize = 128;
pub const EVENTS: usize = 512;
pub const RECORDING_BYTES: usize = 256 << 20;
pub const DOWNLOADS: usize = 32;
pub const DOWNLOAD_BYTES: usize = 256 << 20;
/// Fewer than [`DOWNLOADS`], because making a file keeps a core busy and sending it does not.
pub const FILES_MADE_AT_ONCE: usize = 4;
/// The longest that a request is held. It is below the time after which common proxies and clients
/// give up.
pub const HOLD_TIMEOUT: Duration = Duration::from_secs(25);
pub const SEND_TIMEOUT: Duration = DEFAULT_TIMEOUT;
pub const MAX_SILENCE: Duration = Duration::from_secs(600);
pub const ABANDONED_TIMEOUT: Duration = Duration::from_secs(5);
pub const BATTLE_TIMEOUT: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Clone, Serialize, ToSchema)]
pub struct Limits {
    /// Connections at once. One that is waiting makes room for a new one.
    connections: u32,
    /// Battles at once. The one that ended first makes room for a new one.
    battles: usize,
    /// Battles with opponents that are played at once. Further ones are `queued`.
    jobs: usize,
    /// For each battle.
    http_robots: usize,
    /// For each battle.
    opponents: usize,
    rounds: u32,
    inactivity_time: u32,
    name_length: usize,
    opponent_name_length: usize,
    /// Events that are kept for a robot until its next answer.
    events: usize,
    /// The memory for all recordings. The largest are discarded to keep within it.
    recording_bytes: usize,
    /// Traces, recordings and replay pages that are sent at once. The one that has gone unread for
    /// longest makes room for a new one.
    downloads: usize,
    /// The memory for those downloads, which makes room in the same way.
    download_bytes: usize,
    request_bytes: usize,
    /// The longest that a request is held.
    hold_seconds: u64,
    /// The time for sending a request, after which an idle connection closes too.
    send_seconds: u64,
    /// The highest `silence_ms` of a battle.
    silence_ms: u64,
    /// How long a battle is kept while it is entering, queued or over.
    keep_seconds: u64,
    /// A battle that runs for longer is cancelled.
    battle_seconds: u64,
    /// How long a battle goes on without HTTP robots, while no request waits for its end.
    abandoned_seconds: u64,
}

impl Limits {
    pub fn new(jobs: NonZeroUsize, keep: Duration, connections: u32) -> Limits {
        Limits {
            connections,
            battles: BATTLES,
            jobs: jobs.get(),
            http_robots: HTTP_ROBOTS,
            opponents: OPPONENTS,
            rounds: ROUNDS,
            inactivity_time: INACTIVITY_TIME,
            name_length: NAME_LENGTH,
            opponent_name_length: OPPONENT_NAME_LENGTH,
            events: EVENTS,
            recording_bytes: RECORDING_BYTES,
            downloads: DOWNLOADS,
            download_bytes: DOWNLOAD_BYTES,
            request_bytes: DEFAULT_BODY_LIMIT,
            hold_seconds: HOLD_TIMEOUT.as_secs(),
            send_seconds: SEND_TIMEOUT.as_secs(),
            silence_ms: MAX_SILENCE.as_millis() as u64,
            keep_seconds: keep.as_secs(),
            battle_seconds: BATTLE_TIMEOUT.as_secs(),
            abandoned_seconds: ABANDONED_TIMEOUT.as_secs(),
        }
    }
}
