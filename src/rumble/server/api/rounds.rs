//! The routes of the published rankings, and of rounds to watch. Here rounds are counted from 1.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::league::store::BattleNumber;
use crate::rumble::protocol::Problem;
use crate::rumble::publishing::{self, Publication};
use crate::rumble::replays::{self, RoundState};
use crate::rumble::server::App;
use crate::rumble::server::guards::caller::{Caller, Operator};
use crate::rumble::{Refusal, Result};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(last_refresh, refresh))
        .routes(routes!(round_state, ask_for_round))
        .routes(routes!(round_recording))
}

#[derive(Deserialize, IntoParams)]
pub struct RoundPath {
    #[param(value_type = i64)]
    pub battle: BattleNumber,
    /// From 1.
    round: u32,
}

impl RoundPath {
    pub fn counted_from_0(&self) -> Result<u32> {
        let round = self.round.checked_sub(1);
        round.ok_or_else(|| Refusal::BadValue.because("rounds are counted from 1"))
    }
}

/// When the rankings were made, and when the next are due.
#[utoipa::path(get, path = "/api/v1/refresh", tag = "site", responses((status = 200, body = Publication)))]
async fn last_refresh(State(app): State<App>) -> Result<Json<Publication>> {
    Ok(Json(publishing::latest(&app.rumble).await?))
}

/// Refreshes the rankings now. For operators.
#[utoipa::path(post, path = "/api/v1/refresh", tag = "site", security(("token" = [])),
    responses((status = 200, body = Publication), (status = "4XX", body = Problem)))]
async fn refresh(_: Operator, State(app): State<App>) -> Result<Json<Publication>> {
    Ok(Json(publishing::refresh_now(&app.rumble).await?))
}

/// Whether a round is recorded.
#[utoipa::path(get, path = "/api/v1/battles/{battle}/rounds/{round}", tag = "site", params(RoundPath),
    responses((status = 200, body = RoundState), (status = "4XX", body = Problem)))]
async fn round_state(
    State(app): State<App>,
    Path(at): Path<RoundPath>,
) -> Result<Json<RoundState>> {
    Ok(Json(
        replays::state(&app.rumble, at.battle, at.counted_from_0()?).await?,
    ))
}

/// Asks for a volunteer to record a round.
#[utoipa::path(post, path = "/api/v1/battles/{battle}/rounds/{round}", tag = "site", params(RoundPath),
    security(("token" = [])),
    responses((status = 200, description = "It is recorded already", body = RoundState),
        (status = 202, description = "It waits for a volunteer", body = RoundState),
        (status = "4XX", body = Problem)))]
async fn ask_for_round(
    Caller(account): Caller,
    State(app): State<App>,
    Path(at): Path<RoundPath>,
) -> Result<(StatusCode, Json<RoundState>)> {
    let state = replays::ask(&app.rumble, account.number, at.battle, at.counted_from_0()?).await?;
    let status = match state {
        RoundState::Recorded => StatusCode::OK,
        _ => StatusCode::ACCEPTED,
    };
    Ok((status, Json(state)))
}

/// A recorded round, as a file for `jarena replay`.
#[utoipa::path(get, path = "/api/v1/battles/{battle}/rounds/{round}/recording", tag = "site", params(RoundPath),
    responses((status = 200, description = "The recording", content_type = "application/octet-stream"),
        (status = "4XX", body = Problem)))]
async fn round_recording(
    State(app): State<App>,
    Path(at): Path<RoundPath>,
) -> Result<impl IntoResponse> {
    let file = replays::recording(&app.rumble, at.battle, at.counted_from_0()?).await?;
    let name = format!(
        "attachment; filename=\"battle-{}-{}.jrec\"",
        at.battle, at.round
    );
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (CONTENT_DISPOSITION, name),
    ];
    Ok((headers, file))
}
