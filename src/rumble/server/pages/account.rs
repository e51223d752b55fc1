//! The page of one's own account, and its forms.

use std::time::{Duration, UNIX_EPOCH};

use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use maud::{Markup, html};

use super::layout;
use crate::rumble::Result;
use crate::rumble::accounts::{self, Bearer, Token};
use crate::rumble::server::App;
use crate::rumble::server::api::accounts::NewToken;
use crate::rumble::server::guards::caller::Caller;
use crate::rumble::server::guards::cookie::Cookie;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/account", get(show).post(make_token))
        .route("/account/tokens/{number}/revoke", post(revoke))
        .route("/sign-out", post(sign_out))
}

async fn show(bearer: Bearer, State(app): State<App>, headers: HeaderMap) -> Result<Response> {
    render(&app, &bearer, &headers, None).await
}

async fn make_token(
    bearer: Bearer,
    State(app): State<App>,
    headers: HeaderMap,
    Form(new): Form<NewToken>,
) -> Result<Response> {
    let token = accounts::issue_token(&app.rumble, bearer.account.number, &new.label).await?;
    render(&app, &bearer, &headers, Some(&token)).await
}

async fn revoke(
    Caller(account): Caller,
    State(app): State<App>,
    Path(number): Path<i64>,
) -> Result<Redirect> {
    accounts::revoke(&app.rumble, number, Some(account.number)).await?;
    Ok(Redirect::to("/account"))
}

async fn sign_out(bearer: Bearer, State(app): State<App>) -> Result<Response> {
    accounts::revoke(&app.rumble, bearer.token, None).await?;
    let cookie = Cookie::Session.clear(&app.hosting);
    Ok(([cookie], Redirect::to("/sign-in")).into_response())
}

async fn render(
    app: &App,
    bearer: &Bearer,
    headers: &HeaderMap,
    made: Option<&str>,
) -> Result<Response> {
    let account = &bearer.account;
    let tokens = accounts::tokens(&app.rumble, account.number).await?;
    let (sessions, tokens): (Vec<_>, _) = tokens.iter().partition(|token| token.expires.is_some());
    let content = html! {
        div.heading {
            h1 { (account.name) @if account.operator { " " span.badge { "operator" } } }
            form method="post" action="/sign-out" { button.button.quiet { "Sign out" } }
        }
        p.facts {
            a href="/robots" { "Enter and manage your robots" }
            @if account.operator { " · " a href="/operator" { "Run the rumble" } }
        }
        @if let Some(token) = made {
            section role="status" {
                h2 { "Your new token" }
                code.secret { (token) }
                p.facts { "Copy it now. It cannot be shown again." }
            }
        }
        div.cards {
            section {
                h2 { "Tokens" }
                p.facts {
                    "A token lets the command line act as you. Paste it into "
                    code { "jarena login --with-token " (app.hosting.origin(headers)) }
                }
                (list(&tokens, bearer))
                form.row method="post" action="/account" {
                    input name="label" aria-label="What the token is for"
                        placeholder="What is it for?" maxlength="80" required;
                    button.button { "Make a token" }
                }
            }
            section {
                h2 { "Browsers" }
                p.facts { "Revoking a token also signs out the browsers that signed in with it." }
                (list(&sessions, bearer))
            }
        }
    };
    Ok(layout::page("Your account", Some(account), content))
}

fn list(tokens: &[&Token], bearer: &Bearer) -> Markup {
    html! {
        ul.lines {
            @for token in tokens {
                li {
                    span {
                        (token.label) " "
                        small {
                            "since " (day(token.created))
                            @if let Some(end) = token.expires { ", until " (day(end)) }
                        }
                        @if token.number == bearer.token { " " span.badge { "this one" } }
                    }
                    form method="post" action={ "/account/tokens/" (token.number) "/revoke" } {
                        button.button.quiet.danger aria-label={ "Revoke " (token.label) } { "Revoke" }
                    }
                }
            }
        }
    }
}

fn day(unix_seconds: i64) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(unix_seconds.unsigned_abs());
    let mut text = humantime::format_rfc3339_seconds(time).to_string();
    text.truncate("2000-01-01".len());
    text
}
