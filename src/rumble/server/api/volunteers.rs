//! The routes of volunteers, and those with which an operator looks after them.

use axum::Json;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::league::store::AccountNumber;
use crate::rumble::protocol::{
    Lease, LeaseRequest, MAX_UPLOAD_BYTES, Problem, Proof, Receipt, Upload,
};
use crate::rumble::server::App;
use crate::rumble::server::guards::caller::{Caller, Operator};
use crate::rumble::work::{self, Alert, QueueStatus, Volunteer};
use crate::rumble::{Result, proof};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(answer))
        .layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES))
        .routes(routes!(proof_battle))
        .routes(routes!(lease))
        .routes(routes!(renew, give_back))
        .routes(routes!(volunteers))
        .routes(routes!(trust, distrust))
        .routes(routes!(ban, pardon))
        .routes(routes!(queue))
        .routes(routes!(alerts))
        .routes(routes!(dismiss_alert))
}

fn no_content((): ()) -> StatusCode {
    StatusCode::NO_CONTENT
}

/// The battle that a volunteer plays before it asks for work.
#[utoipa::path(get, path = "/api/v1/proof", tag = "volunteering", responses((status = 200, body = Proof)))]
async fn proof_battle() -> Json<Proof> {
    Json(proof::battle())
}

/// Lease jobs.
#[utoipa::path(post, path = "/api/v1/leases", tag = "volunteering", security(("token" = [])),
    responses((status = 200, body = Lease), (status = "4XX", body = Problem)))]
async fn lease(
    Caller(caller): Caller,
    State(app): State<App>,
    Json(request): Json<LeaseRequest>,
) -> Result<Json<Lease>> {
    work::lease(&app.rumble, caller.number, &request)
        .await
        .map(Json)
}

/// Renew a lease.
#[utoipa::path(put, path = "/api/v1/leases/{id}", tag = "volunteering", security(("token" = [])),
    responses((status = 204), (status = "4XX", body = Problem)))]
async fn renew(
    Caller(caller): Caller,
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    work::renew(&app.rumble, caller.number, &id)
        .await
        .map(no_content)
}

/// Give back the jobs of a lease that are not done.
#[utoipa::path(delete, path = "/api/v1/leases/{id}", tag = "volunteering", security(("token" = [])),
    responses((status = 204), (status = "4XX", body = Problem)))]
async fn give_back(
    Caller(caller): Caller,
    State(app): State<App>,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    work::give_back(&app.rumble, caller.number, &id)
        .await
        .map(no_content)
}

/// Answer jobs of a lease, which also renews it. An answer that is sent twice counts once.
#[utoipa::path(post, path = "/api/v1/leases/{id}/answers", tag = "volunteering",
    security(("token" = [])),
    responses((status = 200, body = Receipt), (status = "4XX", body = Problem)))]
async fn answer(
    Caller(caller): Caller,
    State(app): State<App>,
    Path(id): Path<String>,
    Json(upload): Json<Upload>,
) -> Result<Json<Receipt>> {
    work::take_upload(&app.rumble, caller.number, &id, upload)
        .await
        .map(Json)
}

/// List the volunteers.
#[utoipa::path(get, path = "/api/v1/volunteers", tag = "operating", security(("token" = [])),
    responses((status = 200, body = Vec<Volunteer>), (status = "4XX", body = Problem)))]
async fn volunteers(_: Operator, State(app): State<App>) -> Result<Json<Vec<Volunteer>>> {
    work::volunteers(&app.rumble).await.map(Json)
}

/// Trust a volunteer.
#[utoipa::path(put, path = "/api/v1/volunteers/{account}/trust", tag = "operating",
    security(("token" = [])), responses((status = 204), (status = "4XX", body = Problem)))]
async fn trust(
    _: Operator,
    State(app): State<App>,
    Path(account): Path<i64>,
) -> Result<StatusCode> {
    work::set_trusted(&app.rumble, AccountNumber(account), true)
        .await
        .map(no_content)
}

/// Make a volunteer a newcomer again.
#[utoipa::path(delete, path = "/api/v1/volunteers/{account}/trust", tag = "operating",
    security(("token" = [])), responses((status = 204), (status = "4XX", body = Problem)))]
async fn distrust(
    _: Operator,
    State(app): State<App>,
    Path(account): Path<i64>,
) -> Result<StatusCode> {
    work::set_trusted(&app.rumble, AccountNumber(account), false)
        .await
        .map(no_content)
}

/// Ban a volunteer, and withdraw all that it sent.
#[utoipa::path(put, path = "/api/v1/volunteers/{account}/ban", tag = "operating",
    security(("token" = [])), responses((status = 204), (status = "4XX", body = Problem)))]
async fn ban(_: Operator, State(app): State<App>, Path(account): Path<i64>) -> Result<StatusCode> {
    work::ban(&app.rumble, AccountNumber(account))
        .await
        .map(no_content)
}

/// Lift a ban.
#[utoipa::path(delete, path = "/api/v1/volunteers/{account}/ban", tag = "operating",
    security(("token" = [])), responses((status = 204), (status = "4XX", body = Problem)))]
async fn pardon(
    _: Operator,
    State(app): State<App>,
    Path(account): Path<i64>,
) -> Result<StatusCode> {
    work::pardon(&app.rumble, AccountNumber(account))
        .await
        .map(no_content)
}

/// Count the queue's jobs and the volunteers.
#[utoipa::path(get, path = "/api/v1/queue", tag = "operating", security(("token" = [])),
    responses((status = 200, body = QueueStatus), (status = "4XX", body = Problem)))]
async fn queue(_: Operator, State(app): State<App>) -> Result<Json<QueueStatus>> {
    work::queue_status(&app.rumble).await.map(Json)
}

/// List the alerts, the newest first.
#[utoipa::path(get, path = "/api/v1/alerts", tag = "operating", security(("token" = [])),
    responses((status = 200, body = Vec<Alert>), (status = "4XX", body = Problem)))]
async fn alerts(_: Operator, State(app): State<App>) -> Result<Json<Vec<Alert>>> {
    work::alerts(&app.rumble).await.map(Json)
}

/// Dismiss an alert.
#[utoipa::path(delete, path = "/api/v1/alerts/{number}", tag = "operating",
    security(("token" = [])), responses((status = 204), (status = "4XX", body = Problem)))]
async fn dismiss_alert(
    _: Operator,
    State(app): State<App>,
    Path(number): Path<i64>,
) -> Result<StatusCode> {
    work::dismiss_alert(&app.rumble, number)
        .await
        .map(no_content)
}
