//! What visitors can watch, and the rounds that they ask for. Rounds are counted from 0.

use jarena_rules::RULES_VERSION;
use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::{WINS, obstacle, taken_down};
use crate::league::store::rows::list;
use crate::league::store::{AccountNumber, BattleNumber, EntryNumber, StoredBattle};
use crate::rumble::protocol::WantedRounds;
use crate::rumble::{Refusal, Result, Rumble, RumbleError, publishing, work};

const MOST_WAITING_FOR_ACCOUNT: usize = 5;
/// They go before battles, which they must not crowd out.
const MOST_WAITING: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum RoundState {
    Recorded,
    /// A volunteer is to record it.
    Waiting,
    /// It can be asked for.
    NotRecorded,
    Impossible {
        reason: String,
    },
}

fn no_such_round() -> RumbleError {
    Refusal::NotFound.because("the published rankings have no such round")
}

/// A battle that waits for a check is refused like one that was never played.
async fn shown(rumble: &Rumble, battle: BattleNumber, round: u32) -> Result<StoredBattle> {
    let last = publishing::latest(rumble).await?.last_battle;
    let stored = rumble.store.battle(battle).await?;
    let hidden = work::under_check(&mut *rumble.store.pool().acquire().await?, &[battle]).await?;
    let stored = stored.filter(|stored| round < stored.battle.result.rounds);
    (stored.filter(|_| battle <= last && hidden.is_empty())).ok_or_else(no_such_round)
}

/// The battles and rounds that visitors wait for.
async fn awaited(connection: &mut AnyConnection) -> Result<Vec<(BattleNumber, u32)>> {
    let jobs = work::queued_replays(connection).await?.into_iter();
    let rounds = jobs.flat_map(|(battle, wanted, _)| {
        (wanted.rounds.into_iter()).map(move |round| (battle, round))
    });
    Ok(rounds.collect())
}

pub async fn state(rumble: &Rumble, battle: BattleNumber, round: u32) -> Result<RoundState> {
    state_of(rumble, &shown(rumble, battle, round).await?, round).await
}

async fn state_of(rumble: &Rumble, stored: &StoredBattle, round: u32) -> Result<RoundState> {
    let key = (stored.number, round);
    // Read first, since a round is kept before its job ends.
    let awaited = awaited(&mut *rumble.store.pool().acquire().await?).await?;
    Ok(
        if recorded(rumble, &[stored.number]).await?.contains(&key) {
            RoundState::Recorded
        } else if let Some(reason) = obstacle(stored, &taken_down(rumble).await?) {
            RoundState::Impossible { reason }
        } else if awaited.contains(&key) {
            RoundState::Waiting
        } else {
            RoundState::NotRecorded
        },
    )
}

/// Queues the recording of a round, unless it is recorded or queued.
pub async fn ask(
    rumble: &Rumble,
    account: AccountNumber,
    battle: BattleNumber,
    round: u32,
) -> Result<RoundState> {
    let stored = shown(rumble, battle, round).await?;
    match state_of(rumble, &stored, round).await? {
        RoundState::NotRecorded => {}
        RoundState::Impossible { reason } => return Err(Refusal::Conflict.because(reason)),
        state => return Ok(state),
    }
    let mut change = rumble.store.change().await?;
    let awaited = awaited(&mut change).await?;
    if awaited.contains(&(battle, round)) {
        return Ok(RoundState::Waiting);
    }
    if waiting_for(&mut change, account, &awaited).await? >= MOST_WAITING_FOR_ACCOUNT {
        return Err(Refusal::TooManyRequests.because(format!(
            "you are waiting for {MOST_WAITING_FOR_ACCOUNT} rounds; ask again when one is recorded"
        )));
    }
    if awaited.len() >= MOST_WAITING {
        let message = format!("{MOST_WAITING} rounds are waiting for volunteers; ask again later");
        return Err(Refusal::TooManyRequests.because(message));
    }
    let insert = query("INSERT INTO replay_requests VALUES ($1, $2, $3)");
    let insert = insert.bind(battle).bind(i64::from(round)).bind(account);
    insert.execute(&mut *change).await?;
    let wanted = WantedRounds {
        rounds: vec![round],
        wins: vec![0; stored.jars.len()],
    };
    work::queue_replay(&mut change, &stored, &wanted, true).await?;
    change.commit().await?;
    Ok(RoundState::Waiting)
}

/// Drops the requests whose jobs have ended, and counts the account's others.
async fn waiting_for(
    change: &mut AnyConnection,
    account: AccountNumber,
    awaited: &[(BattleNumber, u32)],
) -> Result<usize> {
    let requests = query_as("SELECT battle, round, account FROM replay_requests");
    let requests: Vec<(BattleNumber, i64, AccountNumber)> =
        requests.fetch_all(&mut *change).await?;
    let mut own = 0;
    for (battle, round, asker) in requests {
        if awaited.contains(&(battle, round as u32)) {
            own += usize::from(asker == account);
        } else {
            let delete = query("DELETE FROM replay_requests WHERE battle = $1 AND round = $2");
            delete
                .bind(battle)
                .bind(round)
                .execute(&mut *change)
                .await?;
        }
    }
    Ok(own)
}

/// The content of a recording's file.
pub async fn recording(rumble: &Rumble, battle: BattleNumber, round: u32) -> Result<Vec<u8>> {
    shown(rumble, battle, round).await?;
    let select = query_scalar("SELECT recording FROM replays WHERE battle = $1 AND round = $2");
    let select = select.bind(battle).bind(i64::from(round));
    let recording = select.fetch_optional(rumble.store.pool()).await?;
    recording.ok_or_else(|| Refusal::NotFound.because("this round is not recorded"))
}

/// The rounds of these battles that can be watched.
pub async fn recorded(
    rumble: &Rumble,
    battles: &[BattleNumber],
) -> Result<Vec<(BattleNumber, u32)>> {
    rounds_where(rumble, &format!("battle IN ({})", list(battles))).await
}

/// Rounds to watch that the first entry won against the second, with collected ones first.
pub async fn wins(
    rumble: &Rumble,
    winner: EntryNumber,
    loser: EntryNumber,
) -> Result<Vec<(BattleNumber, u32)>> {
    let condition = format!(
        "winner = {winner} AND EXISTS \
         (SELECT 1 FROM appearances WHERE entry = {loser} AND battle = replays.battle)"
    );
    let mut rounds = rounds_where(rumble, &condition).await?;
    let battles: Vec<_> = rounds.iter().map(|&(battle, _)| battle).collect();
    let hidden = work::under_check(&mut *rumble.store.pool().acquire().await?, &battles).await?;
    rounds.retain(|(battle, _)| !hidden.contains(battle));
    rounds.truncate(WINS as usize);
    Ok(rounds)
}

async fn rounds_where(rumble: &Rumble, condition: &str) -> Result<Vec<(BattleNumber, u32)>> {
    let sql = format!(
        "SELECT battle, round FROM replays WHERE rules_version = {RULES_VERSION} AND {condition} \
         ORDER BY spare, battle, round"
    );
    let select = query_as::<_, (BattleNumber, i64)>(AssertSqlSafe(sql)).persistent(false);
    let rows = select.fetch_all(rumble.store.pool()).await?.into_iter();
    Ok(rows.map(|(battle, round)| (battle, round as u32)).collect())
}
