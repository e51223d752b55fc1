//! The routes of accounts and tokens, and of signing in from the command line.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::rumble::Result;
use crate::rumble::accounts::github::{DeviceCode, Polled};
use crate::rumble::accounts::{self, Account, Bearer, Token};
use crate::rumble::protocol::{DevicePoll, DeviceProgress};
use crate::rumble::server::App;
use crate::rumble::server::guards::caller::{Caller, ClientAddress, Operator};
use crate::rumble::server::guards::github_quota::Exhausted;

/// The fewest seconds between two polls that GitHub accepts.
const POLL_INTERVAL: u64 = 5;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(own_account))
        .routes(routes!(all_accounts))
        .routes(routes!(tokens_of_account))
        .routes(routes!(own_tokens, make_token))
        .routes(routes!(revoke_token))
        .routes(routes!(revoke_current_token))
        .routes(routes!(begin_device_sign_in))
        .routes(routes!(poll_device_sign_in))
}

#[derive(Deserialize, ToSchema)]
pub struct NewToken {
    /// What the token is for.
    pub label: String,
}

#[derive(Serialize, ToSchema)]
struct Secret {
    /// It cannot be shown again.
    token: String,
}

/// Whose token this is.
#[utoipa::path(get, path = "/api/v1/account", security(("token" = [])),
    responses((status = 200, description = "Your account", body = Account)))]
async fn own_account(Caller(account): Caller) -> Json<Account> {
    Json(account)
}

/// Every account, for an operator.
#[utoipa::path(get, path = "/api/v1/accounts", security(("token" = [])),
    responses((status = 200, description = "By name", body = [Account])))]
async fn all_accounts(_: Operator, State(app): State<App>) -> Result<Json<Vec<Account>>> {
    accounts::all(&app.rumble).await.map(Json)
}

/// An account's tokens, for an operator.
#[utoipa::path(get, path = "/api/v1/accounts/{name}/tokens", security(("token" = [])),
    params(("name" = String, Path)),
    responses((status = 200, description = "Oldest first", body = [Token])))]
async fn tokens_of_account(
    _: Operator,
    State(app): State<App>,
    Path(name): Path<String>,
) -> Result<Json<Vec<Token>>> {
    let account = accounts::find(&app.rumble, &name).await?;
    Ok(Json(accounts::tokens(&app.rumble, account.number).await?))
}

/// Your tokens and browser sessions.
#[utoipa::path(get, path = "/api/v1/tokens", security(("token" = [])),
    responses((status = 200, description = "Oldest first", body = [Token])))]
async fn own_tokens(Caller(account): Caller, State(app): State<App>) -> Result<Json<Vec<Token>>> {
    Ok(Json(accounts::tokens(&app.rumble, account.number).await?))
}

/// Makes another token for your account.
#[utoipa::path(post, path = "/api/v1/tokens", security(("token" = [])), request_body = NewToken,
    responses((status = 201, description = "The token", body = Secret)))]
async fn make_token(
    Caller(account): Caller,
    State(app): State<App>,
    Json(new): Json<NewToken>,
) -> Result<(StatusCode, Json<Secret>)> {
    let token = accounts::issue_token(&app.rumble, account.number, &new.label).await?;
    Ok((StatusCode::CREATED, Json(Secret { token })))
}

/// Revokes one of your tokens. An operator can revoke anyone's.
#[utoipa::path(delete, path = "/api/v1/tokens/{number}", security(("token" = [])),
    params(("number" = i64, Path)), responses((status = 204, description = "Revoked")))]
async fn revoke_token(
    Caller(account): Caller,
    State(app): State<App>,
    Path(number): Path<i64>,
) -> Result<StatusCode> {
    let owner = (!account.operator).then_some(account.number);
    accounts::revoke(&app.rumble, number, owner).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Revokes the token that this request carries.
#[utoipa::path(delete, path = "/api/v1/tokens/current", security(("token" = [])),
    responses((status = 204, description = "Revoked")))]
async fn revoke_current_token(bearer: Bearer, State(app): State<App>) -> Result<StatusCode> {
    accounts::revoke(&app.rumble, bearer.token, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Begins GitHub's device flow. A rumble without GitHub answers `not_found`.
#[utoipa::path(post, path = "/api/v1/sign-in/device",
    responses((status = 200, description = "What the user is to type, and where", body = DeviceCode)))]
async fn begin_device_sign_in(
    State(app): State<App>,
    Extension(address): Extension<ClientAddress>,
) -> axum::response::Result<Json<DeviceCode>> {
    let github = app.hosting.github()?;
    app.github_quota.device.spend(address)?;
    Ok(Json(github.device_code().await?))
}

/// Asks whether the user has agreed at GitHub, and if so gives a token.
#[utoipa::path(post, path = "/api/v1/sign-in/device/poll", request_body = DevicePoll,
    responses((status = 200, description = "How far it is", body = DeviceProgress)))]
async fn poll_device_sign_in(
    State(app): State<App>,
    Extension(address): Extension<ClientAddress>,
    Json(poll): Json<DevicePoll>,
) -> Result<Json<DeviceProgress>> {
    let github = app.hosting.github()?;
    let polled = match app.github_quota.device.spend(address) {
        Ok(()) => github.poll(poll.device_code).await?,
        Err(Exhausted(seconds)) => Polled::SlowDown(Some(seconds.max(POLL_INTERVAL))),
    };
    Ok(Json(match polled {
        Polled::Pending => DeviceProgress::Pending,
        Polled::SlowDown(interval) => DeviceProgress::SlowDown { interval },
        Polled::Agreed(user) => {
            let account = accounts::of_github_user(&app.rumble, user.id, &user.login).await?;
            let token = accounts::issue_token(&app.rumble, account.number, "jarena login").await?;
            DeviceProgress::SignedIn { token }
        }
    }))
}
