//! The routes of a robot in a battle.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::bout::{Bout, Phase, State};
use super::commands::Commands;
use super::extract::{Bearer, Named, Patience, Sent};
use super::limits;
use super::lobby::Lobby;
use super::problem::{Code, Problem, Result};
use super::seat::Seat;
use super::view::{Answer, Moment};
use crate::web::Connection;

pub fn routes() -> OpenApiRouter<Arc<Lobby>> {
    OpenApiRouter::new()
        .routes(routes!(look, command))
        .routes(routes!(leave))
}

/// The answer to the robot's last commands. Before it has sent any, this waits for the start.
#[utoipa::path(get, path = "/api/v1/battles/{id}/turn", tag = "battle", security(("token" = [])),
    params(("id" = String, Path), Patience),
    responses((status = 200, body = Answer), (status = 202, body = Problem, description = "No answer yet")))]
async fn look(
    Named(bout): Named,
    Bearer(token): Bearer,
    Extension(connection): Extension<Connection>,
    patience: Patience,
) -> Result<Response> {
    let moment = bout.lock().seat(&token)?.commanded();
    answer(&bout, &token, moment, &connection, patience).await
}

/// Send a turn's commands, and wait until the turn is played. Sending them again is harmless.
#[utoipa::path(post, path = "/api/v1/battles/{id}/turn", tag = "battle", security(("token" = [])),
    params(("id" = String, Path), Patience), request_body = Commands,
    responses((status = 200, body = Answer), (status = 202, body = Problem, description = "No answer yet")))]
async fn command(
    Named(bout): Named,
    Bearer(token): Bearer,
    Extension(connection): Extension<Connection>,
    patience: Patience,
    Sent(commands): Sent<Commands>,
) -> Result<Response> {
    if hand_in(&mut bout.lock(), &token, &commands)? {
        bout.commanded.notify_one();
    }
    answer(
        &bout,
        &token,
        Some(commands.moment()),
        &connection,
        patience,
    )
    .await
}

/// Leave a battle, which goes on without waiting for the robot.
#[utoipa::path(post, path = "/api/v1/battles/{id}/leave", tag = "battle", security(("token" = [])),
    params(("id" = String, Path)), responses((status = 204)))]
async fn leave(Named(bout): Named, Bearer(token): Bearer) -> Result<StatusCode> {
    bout.leave(&token).map(|()| StatusCode::NO_CONTENT)
}

/// Returns whether the turn now has everyone's commands.
fn hand_in(state: &mut State, token: &str, commands: &Commands) -> Result<bool> {
    state.check_not_stopped()?;
    let is_over = state.is_over();
    let seat = state.seat(token)?;
    seat.command(commands.moment(), commands.orders(), is_over)?;
    Ok(!state.seats.iter().any(Seat::is_awaited))
}

async fn answer(
    bout: &Bout,
    token: &str,
    moment: Option<Moment>,
    connection: &Connection,
    patience: Patience,
) -> Result<Response> {
    let find = |state: &mut State| {
        state.check_not_stopped()?;
        let is_over = state.is_over();
        state.seat(token)?.answer(moment, is_over)
    };
    let found = bout.until(&bout.answered, |state| find(state).transpose());
    let Some(json) = connection.hold(patience.or(limits::HOLD), found).await else {
        return Err(Code::Pending.because(match bout.lock().phase {
            Phase::Entering => "the battle has not been started; ask again",
            Phase::Queued => "the battle is waiting for a free worker; ask again",
            _ => "the robot's next turn has not come; ask again",
        }));
    };
    let mut response = Response::new(Body::from(json?));
    (response.headers_mut()).insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}
