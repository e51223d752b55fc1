//! The routes of a robot in a battle.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::extract::{BattleInPath, Bearer, JsonBody, WaitQuery};
use crate::remote::arena::hosted_battle::{BattleState, HostedBattle, Phase};
use crate::remote::arena::limits;
use crate::remote::arena::problem::{Code, Problem, Result};
use crate::remote::arena::session::RobotSession;
use crate::remote::arena::state::ArenaState;
use crate::remote::commands::Commands;
use crate::remote::view::{Answer, TurnId};
use crate::web::Connection;

pub fn routes() -> OpenApiRouter<Arc<ArenaState>> {
    OpenApiRouter::new()
        .routes(routes!(look, command))
        .routes(routes!(leave))
}

/// The answer to the robot's last commands. Before it has sent any, this waits for the start.
#[utoipa::path(get, path = "/api/v1/battles/{id}/turn", tag = "battle", security(("token" = [])),
    params(("id" = String, Path), WaitQuery),
    responses((status = 200, body = Answer), (status = 202, body = Problem, description = "No answer yet")))]
async fn look(
    BattleInPath(hosted): BattleInPath,
    Bearer(token): Bearer,
    Extension(connection): Extension<Connection>,
    wait: WaitQuery,
) -> Result<Response> {
    let turn_id = hosted.lock().session(&token)?.commanded();
    answer(&hosted, &token, turn_id, &connection, wait).await
}

/// Send a turn's commands, and wait until the turn is played. Sending them again is harmless.
#[utoipa::path(post, path = "/api/v1/battles/{id}/turn", tag = "battle", security(("token" = [])),
    params(("id" = String, Path), WaitQuery), request_body = Commands,
    responses((status = 200, body = Answer), (status = 202, body = Problem, description = "No answer yet")))]
async fn command(
    BattleInPath(hosted): BattleInPath,
    Bearer(token): Bearer,
    Extension(connection): Extension<Connection>,
    wait: WaitQuery,
    JsonBody(commands): JsonBody<Commands>,
) -> Result<Response> {
    if submit_commands(&mut hosted.lock(), &token, &commands)? {
        hosted.commanded.notify_one();
    }
    answer(&hosted, &token, Some(commands.turn_id()), &connection, wait).await
}

/// Leave a battle, which goes on without waiting for the robot.
#[utoipa::path(post, path = "/api/v1/battles/{id}/leave", tag = "battle", security(("token" = [])),
    params(("id" = String, Path)), responses((status = 204)))]
async fn leave(BattleInPath(hosted): BattleInPath, Bearer(token): Bearer) -> Result<StatusCode> {
    hosted.leave(&token).map(|()| StatusCode::NO_CONTENT)
}

/// Gives the commands to the robot's session. Returns whether the turn now has everyone's commands.
fn submit_commands(state: &mut BattleState, token: &str, commands: &Commands) -> Result<bool> {
    state.check_not_stopped()?;
    let is_over = state.is_over();
    let session = state.session(token)?;
    session.command(commands.turn_id(), commands.changes(), is_over)?;
    Ok(!state.sessions.iter().any(RobotSession::is_awaited))
}

async fn answer(
    hosted: &HostedBattle,
    token: &str,
    turn_id: Option<TurnId>,
    connection: &Connection,
    wait: WaitQuery,
) -> Result<Response> {
    let find = |state: &mut BattleState| {
        state.check_not_stopped()?;
        let is_over = state.is_over();
        state.session(token)?.answer(turn_id, is_over)
    };
    let found = hosted.until(&hosted.answered, |state| find(state).transpose());
    let Some(json) = connection.hold(wait.or(limits::HOLD_TIMEOUT), found).await else {
        return Err(Code::Pending.because(match hosted.lock().phase {
            Phase::Entering => "the battle has not been started; ask again",
            Phase::Queued => "the battle is waiting for a free worker; ask again",
            _ => "the robot's next turn has not come; ask again",
        }));
    };
    let mut response = Response::new(Body::from(json?));
    (response.headers_mut()).insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}
