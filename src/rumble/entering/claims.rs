//! Requests to own a robot that has no owner, which an operator decides.

use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::{robots, written};
use crate::league::store::columns::{from_row, stored_as};
use crate::league::store::{AccountNumber, NewEntry, unix_seconds};
use crate::rumble::accounts::Account;
use crate::rumble::{Refusal, Result, Rumble};

const MAX_OPEN_CLAIMS: i64 = 100;

const SELECT: &str = "SELECT c.*, c.name AS robot, a.name AS claimant, \
    (SELECT MAX(author) FROM entries e WHERE e.name = c.name) AS author \
    FROM claims c JOIN accounts a ON a.number = c.account";

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ClaimRequest {
    /// The robot's name.
    pub robot: String,
    /// What shows the operator that the robot is yours.
    #[serde(default)]
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Claim {
    pub number: i64,
    pub robot: String,
    /// Whom the robot credits.
    pub author: Option<String>,
    /// The name of the account that claims it.
    pub claimant: String,
    pub note: String,
    pub state: ClaimState,
    /// In Unix seconds.
    pub made: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ClaimState {
    Open,
    Approved,
    Rejected,
}

impl ClaimState {
    fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Approved => "approved",
            Self::Rejected => "rejected",
        }
    }
}

stored_as!(ClaimState => String, |state| state.name().to_owned(), |name| {
    let all = [ClaimState::Open, ClaimState::Approved, ClaimState::Rejected];
    all.into_iter().find(|state| state.name() == name)
});
from_row!(Claim {
    number,
    robot,
    author,
    claimant,
    note,
    state,
    made
});

/// Claiming a robot again replaces the note, and opens a rejected claim anew.
pub async fn claim(rumble: &Rumble, account: &Account, request: &ClaimRequest) -> Result<Claim> {
    let note = written("note", &request.note)?;
    let mut change = rumble.store.change().await?;
    let robot = robots::read(&mut change, NewEntry::name_in(request.robot.trim())).await?;
    if let Some(owner) = robot.owner {
        return Err(Refusal::Conflict.because(format!("{} belongs to {owner} already", robot.name)));
    }
    let sql = "SELECT COUNT(*) FROM claims WHERE name <> $1 AND account = $2 AND state = 'open'";
    let others = query_scalar(sql).bind(&robot.name).bind(account.number);
    let others: i64 = others.fetch_one(&mut *change).await?;
    if others >= MAX_OPEN_CLAIMS {
        let why = format!(
            "an account can have {MAX_OPEN_CLAIMS} open claims; wait until an operator decides some"
        );
        return Err(Refusal::TooManyRequests.because(why));
    }
    let sql = "INSERT INTO claims (name, account, note, state, made) VALUES ($1, $2, $3, 'open', $4) \
               ON CONFLICT (name, account) DO UPDATE SET note = $3, state = 'open', made = $4 RETURNING number";
    let insert = query_scalar(sql)
        .bind(&robot.name)
        .bind(account.number)
        .bind(note);
    let numbers: Vec<i64> = insert.bind(unix_seconds()).fetch_all(&mut *change).await?;
    let claim = numbered(
        &mut change,
        *numbers.first().ok_or(sqlx::Error::RowNotFound)?,
    )
    .await?;
    change.commit().await?;
    Ok(claim)
}

/// The open claims, oldest first.
pub async fn claims(rumble: &Rumble) -> Result<Vec<Claim>> {
    let sql = format!("{SELECT} WHERE c.state = 'open' ORDER BY c.made, c.number");
    let rows = query_as(AssertSqlSafe(sql))
        .fetch_all(rumble.store.pool())
        .await?;
    Ok(rows)
}

/// In every state.
pub async fn claims_of(rumble: &Rumble, account: &Account) -> Result<Vec<Claim>> {
    let sql = format!("{SELECT} WHERE c.account = $1 ORDER BY c.number");
    let rows = query_as(AssertSqlSafe(sql))
        .bind(account.number)
        .fetch_all(rumble.store.pool());
    Ok(rows.await?)
}

/// Approving a claim rejects the others to the same robot.
pub async fn decide_claim(rumble: &Rumble, number: i64, approve: bool) -> Result<Claim> {
    let mut change = rumble.store.change().await?;
    let open = query_as("SELECT name, account FROM claims WHERE number = $1 AND state = 'open'");
    let open: Option<(String, AccountNumber)> =
        open.bind(number).fetch_optional(&mut *change).await?;
    let Some((name, account)) = open else {
        return Err(Refusal::NotFound.because(format!("there is no open claim {number}")));
    };
    if approve {
        robots::set_owner(&mut change, &name, account).await?;
        let others = query("UPDATE claims SET state = 'rejected' WHERE name = $1");
        others.bind(&name).execute(&mut *change).await?;
    }
    let state = if approve {
        ClaimState::Approved
    } else {
        ClaimState::Rejected
    };
    let decide = query("UPDATE claims SET state = $1 WHERE number = $2");
    decide
        .bind(state)
        .bind(number)
        .execute(&mut *change)
        .await?;
    let claim = numbered(&mut change, number).await?;
    change.commit().await?;
    tracing::info!(
        robot = name,
        claimant = claim.claimant,
        state = state.name(),
        "claim decided"
    );
    Ok(claim)
}

async fn numbered(connection: &mut AnyConnection, number: i64) -> Result<Claim> {
    let sql = format!("{SELECT} WHERE c.number = $1");
    let select = query_as(AssertSqlSafe(sql)).bind(number);
    Ok(select.fetch_one(connection).await?)
}
