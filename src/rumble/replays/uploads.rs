//! Rounds on their way from a volunteer to the server.

use std::iter;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jarena_rules::Recording;

use super::storage::{self, Replay};
use crate::battle::{Battle, recording_header};
use crate::jar;
use crate::league::store::{BattleNumber, PlayedBattle, StoreError};
use crate::rumble::protocol::WantedRounds;
use crate::rumble::{Refusal, Result, Rumble, RumbleError};

/// For one round, in Base64.
const MAX_ROUND_BYTES: usize = 4 << 20;

/// The wanted rounds of a whole battle's recording, as a volunteer uploads them.
pub fn cut(recording: &Recording, wanted: &WantedRounds) -> Vec<String> {
    let mut wins = wanted.wins.clone();
    let rounds = recording.rounds.iter().filter(|round| {
        let seeks_wins = wins.iter().any(|&left| left > 0);
        let winner = seeks_wins.then(|| recording.winner_of(round).ok()?);
        count_win(&mut wins, winner.flatten()) || wanted.rounds.contains(&round.number)
    });
    let excerpts = rounds.map(|round| STANDARD.encode(recording.excerpt(round).to_bytes()));
    excerpts.collect()
}

/// Whether another win of this contestant was still wanted.
fn count_win(wins: &mut [u32], winner: Option<usize>) -> bool {
    let left = winner.and_then(|winner| wins.get_mut(winner));
    let left = left.filter(|left| **left > 0);
    left.map(|left| *left -= 1).is_some()
}

/// Checks uploaded recordings and keeps them, or refuses them as a bad value. It takes a while,
/// so it must not be called within a transaction.
pub async fn take(
    rumble: &Rumble,
    battle: BattleNumber,
    wanted: &WantedRounds,
    recordings: Vec<String>,
) -> Result<()> {
    let Some(stored) = rumble.store.battle(battle).await? else {
        return Err(bad("The battle has been withdrawn."));
    };
    let mut jars = Vec::new();
    for hash in &stored.jars {
        jars.push(match rumble.store.jar(hash).await {
            Err(StoreError::NoJar(_)) => return Err(bad("A jar of the battle is gone.")),
            jar => jar?,
        });
    }
    let (played, wanted) = (stored.battle.clone(), wanted.clone());
    let checking = move || check(&played, &jars, wanted, &recordings);
    let replays = tokio::task::spawn_blocking(checking).await??;
    storage::keep(rumble, &stored, &replays).await
}

fn bad(message: impl Into<String>) -> RumbleError {
    Refusal::BadValue.because(message)
}

fn check(
    played: &PlayedBattle,
    jars: &[Vec<u8>],
    mut wanted: WantedRounds,
    recordings: &[String],
) -> Result<Vec<Replay>> {
    let contestants = iter::zip(jars, &played.result.results)
        .map(|(jar, row)| jar::contestant_in(jar, &row.id))
        .collect::<std::result::Result<_, _>>()
        .map_err(|error| bad(format!("The battle's robots cannot be read: {error}")))?;
    let battle = Battle::new(contestants, played.rules.clone(), played.result.seed);
    let mut replays: Vec<Replay> = Vec::new();
    for (text, place) in recordings.iter().zip(1..) {
        let refuse = |cause: &str| bad(format!("Recording {place} is refused: {cause}."));
        if text.len() > MAX_ROUND_BYTES {
            return Err(refuse(&format!("it has over {MAX_ROUND_BYTES} bytes")));
        }
        let file = (STANDARD.decode(text)).map_err(|_| refuse("it is not Base64"))?;
        let (recording, winner) = recording_header(&battle, &played.result)
            .and_then(|header| Recording::vet(&file, header))
            .map_err(|error| refuse(&error.to_string()))?;
        let round = recording.rounds[0].number;
        if replays.iter().any(|earlier| earlier.round == round) {
            return Err(refuse("its round is there twice"));
        }
        let is_collected = count_win(&mut wanted.wins, winner);
        if !is_collected && !wanted.rounds.contains(&round) {
            return Err(refuse("its round was not asked for"));
        }
        replays.push(Replay {
            round,
            winner: winner.map(|winner| played.entries[winner]),
            is_spare: !is_collected,
            recording: recording.to_bytes(),
        });
    }
    let is_missing = |round: &&u32| replays.iter().all(|replay| replay.round != **round);
    match wanted.rounds.iter().find(is_missing) {
        Some(round) => Err(bad(format!("Round {} is missing.", round + 1))),
        None => Ok(replays),
    }
}
