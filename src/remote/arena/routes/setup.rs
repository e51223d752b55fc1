//! The routes that create, fill, start, describe and cancel a battle.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use jarena_rules::BattleResult;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::extract::{BattleInPath, Bearer, JsonBody, WaitQuery};
use crate::battle::Roster;
use crate::remote::arena::config::NewBattle;
use crate::remote::arena::hosted_battle::{HostedBattle, Phase};
use crate::remote::arena::limits::{self, Limits};
use crate::remote::arena::opponents::Opponents;
use crate::remote::arena::problem::{Code, Problem, Result, fault};
use crate::remote::arena::state::ArenaState;
use crate::web::Connection;

pub fn routes(limits: Limits) -> OpenApiRouter<Arc<ArenaState>> {
    OpenApiRouter::new()
        .routes(routes!(stated_limits))
        .layer(Extension(limits))
        .routes(routes!(opponents))
        .routes(routes!(create))
        .routes(routes!(status, cancel))
        .routes(routes!(enter))
        .routes(routes!(start))
}

#[derive(Serialize, ToSchema)]
struct Created {
    /// Whoever knows it can enter a robot, and see the result.
    id: String,
    /// Starts and cancels the battle.
    secret: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRobot {
    name: String,
}

#[derive(Serialize, ToSchema)]
struct Entered {
    /// The robot's own secret.
    token: String,
    settings: Settings,
}

/// What a robot may know of the rules.
#[derive(Serialize, ToSchema)]
struct Settings {
    width: u32,
    height: u32,
    rounds: u32,
    gun_cooling_rate: f64,
    inactivity_time: u32,
    #[schema(value_type = String)]
    hitbox: jarena_rules::HitboxShape,
    timeout_ms: Option<u64>,
    silence_ms: u64,
}

#[derive(Serialize, ToSchema)]
struct Status {
    /// `entering`, `queued`, `running`, `finished` or `stopped`.
    phase: &'static str,
    settings: Settings,
    /// In entry order. Hidden names stay hidden until the battle is finished.
    robots: Vec<String>,
    /// Why it was stopped.
    error: Option<Problem>,
    /// The name with the highest score. Null before the end, and for a tie.
    winner: Option<String>,
    /// As `jarena battle --json` prints it.
    #[schema(value_type = Option<Object>)]
    result: Option<BattleResult>,
    links: Option<Links>,
}

/// Paths on this server.
#[derive(Serialize, ToSchema)]
struct Links {
    trace: String,
    recording: String,
    replay: String,
}

impl Settings {
    fn of(HostedBattle { config, .. }: &HostedBattle) -> Settings {
        Settings {
            width: config.rules.width,
            height: config.rules.height,
            rounds: config.rules.rounds,
            gun_cooling_rate: config.rules.gun_cooling_rate,
            inactivity_time: config.rules.inactivity_time,
            hitbox: config.rules.hitbox,
            timeout_ms: config.timeout.map(|time| time.as_millis() as u64),
            silence_ms: config.silence.as_millis() as u64,
        }
    }
}

impl Status {
    fn of(hosted: &HostedBattle) -> Status {
        let state = hosted.lock();
        let (phase, result) = match &state.phase {
            Phase::Entering => ("entering", None),
            Phase::Queued => ("queued", None),
            Phase::Running => ("running", None),
            Phase::Finished(result) => ("finished", Some(BattleResult::clone(result))),
            Phase::Stopped(_) => ("stopped", None),
        };
        let is_hidden = hosted.config.rules.hide_enemy_names && result.is_none();
        let roster = Roster::new(&hosted.config.battle(&state.names()).contestants);
        let robots = roster.robots.into_iter().enumerate();
        let robots = robots.map(|(index, robot)| match is_hidden {
            true => format!("#{index}"),
            false => robot.name,
        });
        let link = |file| format!("/api/v1/battles/{}/{file}", hosted.id);
        Status {
            phase,
            settings: Settings::of(hosted),
            robots: robots.collect(),
            error: state.check_not_stopped().err(),
            winner: result.as_ref().and_then(winner),
            links: result.is_some().then(|| Links {
                trace: link("trace"),
                recording: link("recording"),
                replay: link("replay"),
            }),
            result,
        }
    }
}

fn winner(result: &BattleResult) -> Option<String> {
    let best = result.results.iter().map(|row| row.score).max()?;
    let mut leaders = result.results.iter().filter(|row| row.score == best);
    let first = leaders.next()?;
    leaders.next().is_none().then(|| first.name.clone())
}

/// Runs `work` on another thread while the request is held. Reading jars and preparing Java block,
/// and can take long the first time.
async fn with_opponents<T: Send + 'static>(
    arena: &Arc<ArenaState>,
    connection: &Connection,
    work: impl FnOnce(&Opponents) -> Result<T> + Send + 'static,
) -> Result<T> {
    let arena = arena.clone();
    let working = spawn_blocking(move || work(&arena.opponents));
    let done = connection.hold(limits::HOLD_TIMEOUT, working).await;
    let why = "the server is still preparing Java or reading jars; try again";
    let done = done.ok_or_else(|| Code::Busy.because(why))?;
    done.map_err(|panic| fault("the opponents cannot be read", panic))?
}

/// This server's limits.
#[utoipa::path(get, path = "/api/v1/limits", tag = "set-up", responses((status = 200, body = Limits)))]
async fn stated_limits(Extension(limits): Extension<Limits>) -> Json<Limits> {
    Json(limits)
}

/// The classic robots and teams that a battle can have.
#[utoipa::path(get, path = "/api/v1/opponents", tag = "set-up", responses((status = 200, body = Vec<String>)))]
async fn opponents(
    State(arena): State<Arc<ArenaState>>,
    Extension(connection): Extension<Connection>,
) -> Result<Json<Vec<String>>> {
    with_opponents(&arena, &connection, Opponents::names)
        .await
        .map(Json)
}

/// Create a battle.
#[utoipa::path(post, path = "/api/v1/battles", tag = "set-up", request_body = NewBattle,
    responses((status = 201, body = Created)))]
async fn create(
    State(arena): State<Arc<ArenaState>>,
    Extension(connection): Extension<Connection>,
    JsonBody(request): JsonBody<NewBattle>,
) -> Result<(StatusCode, Json<Created>)> {
    request.check_sizes()?;
    let names = request.opponents.clone();
    let opponents = match names.is_empty() {
        true => Vec::new(),
        false => with_opponents(&arena, &connection, move |all| all.find(&names)).await?,
    };
    let hosted = arena.create(request.into_config(opponents)?)?;
    let (id, secret) = (hosted.id.clone(), hosted.secret.clone());
    Ok((StatusCode::CREATED, Json(Created { id, secret })))
}

/// A battle's phase, and at last its result. With `wait`, the request is held until the end.
#[utoipa::path(get, path = "/api/v1/battles/{id}", tag = "finish",
    params(("id" = String, Path), WaitQuery), responses((status = 200, body = Status)))]
async fn status(
    BattleInPath(hosted): BattleInPath,
    Extension(connection): Extension<Connection>,
    wait: WaitQuery,
) -> Json<Status> {
    let time = wait.or(Duration::ZERO);
    if !time.is_zero() {
        connection.hold(time, hosted.await_end()).await;
    }
    Json(Status::of(&hosted))
}

/// Cancel a battle, with its secret. One that is over stays as it is.
#[utoipa::path(delete, path = "/api/v1/battles/{id}", tag = "set-up", security(("token" = [])),
    params(("id" = String, Path)), responses((status = 200, body = Status)))]
async fn cancel(
    BattleInPath(hosted): BattleInPath,
    Bearer(secret): Bearer,
) -> Result<Json<Status>> {
    hosted.check_creator(&secret)?;
    hosted.cancel("the battle's creator cancelled it");
    Ok(Json(Status::of(&hosted)))
}

/// Enter a robot.
#[utoipa::path(post, path = "/api/v1/battles/{id}/robots", tag = "set-up", request_body = NewRobot,
    params(("id" = String, Path)), responses((status = 201, body = Entered)))]
async fn enter(
    State(arena): State<Arc<ArenaState>>,
    BattleInPath(hosted): BattleInPath,
    JsonBody(robot): JsonBody<NewRobot>,
) -> Result<(StatusCode, Json<Entered>)> {
    let (token, battle) = hosted.enter(&robot.name)?;
    let settings = Settings::of(&hosted);
    if let Some(battle) = battle {
        arena.start(hosted, battle);
    }
    Ok((StatusCode::CREATED, Json(Entered { token, settings })))
}

/// Start a battle, with its secret.
#[utoipa::path(post, path = "/api/v1/battles/{id}/start", tag = "set-up", security(("token" = [])),
    params(("id" = String, Path)), responses((status = 200, body = Status)))]
async fn start(
    State(arena): State<Arc<ArenaState>>,
    BattleInPath(hosted): BattleInPath,
    Bearer(secret): Bearer,
) -> Result<Json<Status>> {
    hosted.check_creator(&secret)?;
    let battle = hosted.close_entries(&mut hosted.lock())?;
    arena.start(hosted.clone(), battle);
    Ok(Json(Status::of(&hosted)))
}
