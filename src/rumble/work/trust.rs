//! How far each volunteer is believed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};
use utoipa::ToSchema;

use super::job::JobKind;
use crate::league::store::columns::{flag, from_row};
use crate::league::store::rows::list;
use crate::league::store::{AccountNumber, unix_seconds};
use crate::rumble::{Refusal, Result, Rumble};

/// Which rows of `volunteers` are trusted. The 99th match brings the chance to its floor.
pub const TRUSTED: &str = "(banned = 0 AND (named = 1 OR matches >= 99))";

/// An account that plays battles, or that an operator has trusted or banned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Volunteer {
    #[schema(value_type = i64)]
    pub account: AccountNumber,
    pub name: String,
    pub trusted: bool,
    /// Whether it has its trust from an operator.
    pub named: bool,
    pub banned: bool,
    /// How many of the stored battles it sent.
    pub battles: i64,
    /// The checks that it has passed since it last was a newcomer.
    pub matches: i64,
    pub outvoted: i64,
    /// That its next battle is checked, from 0 to 1.
    pub check_chance: f64,
    /// When it last asked for work or sent some, in Unix seconds.
    pub seen: Option<i64>,
}

from_row!(Volunteer {
    account, name, trusted = flag, named = flag, banned = flag, battles, matches, outvoted, seen;
    check_chance
});

impl Volunteer {
    pub fn role(&self) -> &'static str {
        match self {
            _ if self.banned => "banned",
            _ if self.trusted => "trusted",
            _ => "newcomer",
        }
    }
}

/// How far a volunteer is believed.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub trusted: bool,
    pub matches: i64,
    banned: bool,
}

from_row!(Standing { trusted = flag, matches, banned = flag });

/// The chance that a battle is checked, for a volunteer that has passed so many checks.
pub fn check_chance(matches: i64) -> f64 {
    (0.2 * 0.97_f64.powf(matches as f64)).max(0.01)
}

fn standing_columns() -> String {
    format!("banned, matches, CAST(CASE WHEN {TRUSTED} THEN 1 ELSE 0 END AS BIGINT) AS trusted")
}

/// Refuses a banned account.
pub async fn standing(connection: &mut AnyConnection, account: AccountNumber) -> Result<Standing> {
    let sql = format!(
        "SELECT {} FROM volunteers WHERE account = $1",
        standing_columns()
    );
    admit(
        query_as(AssertSqlSafe(sql))
            .bind(account)
            .fetch_all(connection)
            .await?,
    )
}

/// Notes that a volunteer is at work, and gives its [`standing`]. That holds until the transaction
/// ends, because the row stays locked.
pub async fn note_at_work(
    transaction: &mut AnyConnection,
    account: AccountNumber,
) -> Result<Standing> {
    let sql = format!(
        "INSERT INTO volunteers (account, seen) VALUES ($1, $2) \
         ON CONFLICT (account) DO UPDATE SET seen = $2 RETURNING {}",
        standing_columns()
    );
    let upsert = query_as(AssertSqlSafe(sql))
        .bind(account)
        .bind(unix_seconds());
    admit(upsert.fetch_all(transaction).await?)
}

/// Refuses a banned volunteer. An account without a row is a newcomer.
fn admit(rows: Vec<Standing>) -> Result<Standing> {
    match rows.first().copied().unwrap_or_default() {
        standing if !standing.banned => Ok(standing),
        _ => Err(Refusal::Banned.because(
            "this account is banned from volunteering, and its results are withdrawn; \
             the rumble's operator can lift the ban",
        )),
    }
}

/// Adds `step` to an account's matches for each time that it is listed.
pub async fn count_matches(
    change: &mut AnyConnection,
    accounts: &[AccountNumber],
    step: i64,
) -> Result<()> {
    if accounts.is_empty() {
        return Ok(());
    }
    let mut sums = BTreeMap::<AccountNumber, i64>::new();
    for &account in accounts {
        *sums.entry(account).or_default() += step;
    }
    let case = |(account, sum)| format!(" WHEN {account} THEN {sum}");
    let cases: String = sums.into_iter().map(case).collect();
    let new = format!("matches + CASE account{cases} END");
    let sql = format!(
        "UPDATE volunteers SET matches = CASE WHEN {new} < 0 THEN 0 ELSE {new} END \
         WHERE account IN ({})",
        list(accounts)
    );
    query(AssertSqlSafe(sql))
        .persistent(false)
        .execute(change)
        .await?;
    Ok(())
}

pub async fn count_battles(
    change: &mut AnyConnection,
    account: AccountNumber,
    more: i64,
) -> Result<()> {
    let update = query("UPDATE volunteers SET battles = battles + $1 WHERE account = $2");
    update.bind(more).bind(account).execute(change).await?;
    Ok(())
}

/// Takes away an account's matches, its trust and the jobs that need trust.
pub async fn make_newcomer(change: &mut AnyConnection, account: AccountNumber) -> Result<()> {
    let release = format!(
        "UPDATE jobs SET state = 'free', holder = NULL, lease = NULL WHERE holder = $1 AND {}",
        JobKind::sql(JobKind::needs_trust)
    );
    let demote = "UPDATE volunteers SET named = 0, matches = 0 WHERE account = $1";
    query(demote).bind(account).execute(&mut *change).await?;
    query(AssertSqlSafe(release))
        .bind(account)
        .execute(change)
        .await?;
    Ok(())
}

/// Makes sure that an account has its row, and gives its name.
pub async fn enrol(change: &mut AnyConnection, account: AccountNumber) -> Result<String> {
    let name = query_scalar("SELECT name FROM accounts WHERE number = $1").bind(account);
    let name = name.fetch_optional(&mut *change).await?;
    let name = name.ok_or_else(|| Refusal::NotFound.because("there is no such account"))?;
    let insert = query("INSERT INTO volunteers (account) VALUES ($1) ON CONFLICT DO NOTHING");
    insert.bind(account).execute(change).await?;
    Ok(name)
}

/// An account that is no longer trusted is a newcomer again, however it came by its trust.
pub async fn set_trusted(rumble: &Rumble, account: AccountNumber, trusted: bool) -> Result<()> {
    let mut change = rumble.store.change().await?;
    let name = enrol(&mut change, account).await?;
    if trusted {
        let trust = query("UPDATE volunteers SET named = 1 WHERE account = $1 AND banned = 0");
        if trust
            .bind(account)
            .execute(&mut *change)
            .await?
            .rows_affected()
            == 0
        {
            return Err(Refusal::Conflict.because(format!("{name} is banned; pardon it first")));
        }
    } else {
        make_newcomer(&mut change, account).await?;
    }
    Ok(change.commit().await?)
}

/// Those with the most battles first.
pub async fn volunteers(rumble: &Rumble) -> Result<Vec<Volunteer>> {
    let sql = format!(
        "SELECT account, name, named, battles, seen, {}, \
         (SELECT COUNT(*) FROM strikes WHERE strikes.account = volunteers.account) AS outvoted \
         FROM volunteers JOIN (SELECT number, name FROM accounts) AS names ON number = account \
         ORDER BY battles DESC, account",
        standing_columns()
    );
    let select = query_as(AssertSqlSafe(sql)).fetch_all(rumble.store.pool());
    let mut volunteers: Vec<Volunteer> = select.await?;
    for volunteer in &mut volunteers {
        volunteer.check_chance = check_chance(volunteer.matches);
    }
    Ok(volunteers)
}
