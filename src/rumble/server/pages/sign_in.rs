//! Signing in to the site, with GitHub or with a token.

use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Form, Router};
use maud::html;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::layout;
use crate::league::store::AccountNumber;
use crate::rumble::accounts::{self, SESSION, github};
use crate::rumble::server::App;
use crate::rumble::server::guards::caller::{
    Caller, ClientAddress, foreign_origin, is_from_own_origin,
};
use crate::rumble::server::guards::cookie::Cookie;
use crate::rumble::{Refusal, Result};
use crate::web::random_hex;

const CALLBACK: &str = "/sign-in/github/callback";
const TIME_AT_GITHUB: Duration = Duration::from_secs(15 * 60);

pub fn routes() -> Router<App> {
    Router::new()
        .route("/sign-in", get(show).post(with_token))
        .route("/sign-in/github", get(go_to_github))
        .route(CALLBACK, get(return_from_github))
}

async fn show(caller: Option<Caller>, State(app): State<App>) -> Response {
    match caller {
        Some(_) => Redirect::to("/account").into_response(),
        None => form(&app, None),
    }
}

fn form(app: &App, error: Option<&str>) -> Response {
    let has_github = app.hosting.github.is_some();
    let content = html! {
        div.stack.narrow {
            h1 { "Sign in" }
            p.facts { "An account lets you enter robots, and run battles as a volunteer." }
            @if has_github {
                section {
                    a.button href="/sign-in/github" { "Sign in with GitHub" }
                    p.facts { "The rumble keeps only your login and your GitHub id." }
                }
            }
            section {
                label for="token" {
                    @if has_github { "Or paste a token" } @else { "Paste the token that the operator gave you" }
                }
                form.row method="post" action="/sign-in" {
                    input #token type="password" name="token" placeholder="jarena_…"
                        autocomplete="off" required;
                    button.button { "Sign in" }
                }
                @if let Some(error) = error { p.loss role="alert" { (error) } }
            }
        }
    };
    layout::page("Sign in", None, content)
}

#[derive(Deserialize)]
struct TokenForm {
    token: String,
}

async fn with_token(
    State(app): State<App>,
    headers: HeaderMap,
    Form(sent): Form<TokenForm>,
) -> Result<Response> {
    // Another site could otherwise sign a visitor in to an account of its own.
    if !is_from_own_origin(&app.hosting, &headers) {
        return Err(foreign_origin());
    }
    match accounts::authenticate(&app.rumble, sent.token.trim()).await? {
        Some(bearer) => start_session(&app, bearer.account.number, Some(bearer.token)).await,
        None => {
            let form = form(&app, Some("That token is unknown or revoked."));
            Ok((StatusCode::FORBIDDEN, form).into_response())
        }
    }
}

async fn start_session(app: &App, account: AccountNumber, parent: Option<i64>) -> Result<Response> {
    let token = accounts::begin_session(&app.rumble, account, parent).await?;
    let cookies = AppendHeaders([
        Cookie::Session.set(&app.hosting, &token, SESSION),
        Cookie::SignIn.clear(&app.hosting),
    ]);
    Ok((cookies, Redirect::to("/account")).into_response())
}

/// OAuth's `state`. The browser keeps the PKCE verifier, and the state follows from it.
/// So the server keeps nothing, and any copy of it can finish what another began.
fn state_of(verifier: &str) -> String {
    hex::encode(Sha256::digest(format!("state {verifier}")))
}

fn callback(app: &App, headers: &HeaderMap) -> String {
    format!("{}{CALLBACK}", app.hosting.origin(headers))
}

async fn go_to_github(State(app): State<App>, headers: HeaderMap) -> Result<Response> {
    let verifier = random_hex::<32>();
    let (callback, state) = (callback(&app, &headers), state_of(&verifier));
    let consent = (app.hosting.github()?).consent_page(&callback, &state, &verifier);
    let cookie = Cookie::SignIn.set(&app.hosting, &verifier, TIME_AT_GITHUB);
    Ok(([cookie], Redirect::to(&consent)).into_response())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CallbackQuery {
    state: String,
    code: String,
    error: Option<String>,
}

async fn return_from_github(
    State(app): State<App>,
    Extension(address): Extension<ClientAddress>,
    headers: HeaderMap,
    Query(query): Query<CallbackQuery>,
) -> Result<Response> {
    let github = app.hosting.github()?;
    let verifier = Cookie::SignIn.read(&app.hosting, &headers);
    let Some(verifier) = verifier.filter(|verifier| state_of(verifier) == query.state) else {
        let why = "this sign-in took too long, or did not begin in this browser; sign in again";
        return Err(Refusal::Forbidden.because(why));
    };
    if let Some(error) = query.error {
        return Err(github::refusal(&error));
    }
    if let Err(exhausted) = app.github_quota.browser.spend(address) {
        return Ok(exhausted.into_response());
    }
    let redeemed = github.redeem(query.code, callback(&app, &headers), verifier.to_owned());
    let user = redeemed.await?;
    let account = accounts::of_github_user(&app.rumble, user.id, &user.login).await?;
    start_session(&app, account.number, None).await
}
