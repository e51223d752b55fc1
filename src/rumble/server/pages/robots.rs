//! The page of one's own robots, and its forms.

use axum::extract::multipart::MultipartError;
use axum::extract::{DefaultBodyLimit, Multipart, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout;
use crate::jar::{Division, Level, MAX_JAR_BYTES};
use crate::league::store::EntryState;
use crate::rumble::accounts::Account;
use crate::rumble::entering::{
    self, Claim, ClaimRequest, ClaimState, MirrorRequest, Robot, Submitted,
};
use crate::rumble::server::App;
use crate::rumble::server::api::robots::division;
use crate::rumble::server::guards::caller::Caller;
use crate::rumble::server::guards::uploader::Uploader;
use crate::rumble::{Refusal, Result, RumbleError};
use crate::web::DEFAULT_BODY_LIMIT;

pub fn routes() -> Router<App> {
    let limit = DefaultBodyLimit::max(MAX_JAR_BYTES as usize + DEFAULT_BODY_LIMIT);
    Router::new()
        .route("/robots", get(show).post(enter).layer(limit))
        .route("/robots/remove", post(remove))
        .route("/robots/claim", post(claim))
}

#[derive(Deserialize)]
struct Removal {
    robot: String,
    division: Division,
}

async fn show(Caller(account): Caller, State(app): State<App>) -> Result<Response> {
    render(&app, &account, None).await
}

async fn enter(
    uploader: Uploader,
    State(app): State<App>,
    mut form: Multipart,
) -> Result<Response> {
    let account = &uploader.account;
    let (mut upload, mut url, mut divisions) = (None, String::new(), Vec::new());
    while let Some(field) = form.next_field().await.map_err(unreadable)? {
        // A browser sends the field without a file's name if none was chosen.
        let file = field
            .file_name()
            .filter(|name| !name.is_empty())
            .map(str::to_owned);
        match field.name() {
            Some("jar") if file.is_some() => {
                upload = Some((file, field.bytes().await.map_err(unreadable)?))
            }
            Some("url") => url = field.text().await.map_err(unreadable)?,
            Some("division") => divisions.push(division(&field.text().await.map_err(unreadable)?)?),
            _ => {}
        }
    }
    let submitted = match (upload, url.trim().is_empty()) {
        (Some((file, jar)), true) => {
            entering::submit(&app.rumble, account, file, jar.into(), &divisions).await?
        }
        (None, false) => {
            entering::mirror(&app.rumble, account, MirrorRequest { url, divisions }).await?
        }
        _ => return Err(Refusal::BadValue.because("choose a jar or give its URL, but not both")),
    };
    let status = match submitted.report.ok {
        true => StatusCode::OK,
        false => StatusCode::UNPROCESSABLE_ENTITY,
    };
    Ok((status, render(&app, account, Some(&submitted)).await?).into_response())
}

fn unreadable(error: MultipartError) -> RumbleError {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => entering::too_large(),
        _ => Refusal::BadValue.because(format!("the form cannot be read: {}", error.body_text())),
    }
}

async fn remove(
    Caller(account): Caller,
    State(app): State<App>,
    Form(removal): Form<Removal>,
) -> Result<Redirect> {
    entering::remove(
        &app.rumble,
        Some(&account),
        &removal.robot,
        Some(removal.division),
    )
    .await?;
    Ok(Redirect::to("/robots"))
}

async fn claim(
    Caller(account): Caller,
    State(app): State<App>,
    Form(request): Form<ClaimRequest>,
) -> Result<Redirect> {
    entering::claim(&app.rumble, &account, &request).await?;
    Ok(Redirect::to("/robots"))
}

async fn render(app: &App, account: &Account, submitted: Option<&Submitted>) -> Result<Response> {
    let robots = entering::robots_of(&app.rumble, account).await?;
    let claims = entering::claims_of(&app.rumble, account).await?;
    let content = html! {
        h1 { "My robots" }
        @if let Some(submitted) = submitted { (findings(submitted)) }
        div.cards {
            (entry_form(&app.rumble.store.settings().divisions))
            (claim_form(&claims))
        }
        @for robot in &robots { (versions(robot)) }
        @if robots.is_empty() { p.facts { "You have no robots in this rumble yet." } }
    };
    Ok(layout::page("My robots", Some(account), content))
}

fn findings(Submitted { report, .. }: &Submitted) -> Markup {
    let name = report.name.as_ref().unwrap_or(&report.file);
    html! {
        section role="status" {
            @if report.ok {
                p.win { strong { (name) } " has passed the checks. " a href="/robots" { "Look for its verdict" } }
            } @else {
                p.loss { strong { (name) } " fails the checks, and is not entered." }
            }
            ul.lines {
                @for finding in &report.findings {
                    @let color = if finding.level == Level::Error { "loss" } else { "incomplete" };
                    li {
                        span { span.badge.(color) { (finding.level) } " " (finding.place) }
                        small { (finding.code) }
                        p.message { (finding.message) }
                    }
                }
            }
        }
    }
}

fn entry_form(divisions: &[Division]) -> Markup {
    html! {
        section {
            h2 { "Enter a robot or a team" }
            p.facts {
                "A new version replaces the old one once it has passed probation. "
                "Anyone can download a jar that is entered. It can have " (MAX_JAR_BYTES >> 20) " MiB."
            }
            form.stack method="post" action="/robots" enctype="multipart/form-data" {
                div.row {
                    input type="file" name="jar" accept=".jar" aria-label="A jar to upload";
                    "or"
                    input type="url" name="url" placeholder="The jar's URL" aria-label="The jar's URL";
                }
                div.row role="group" aria-label="Divisions" {
                    @for (index, division) in divisions.iter().enumerate() {
                        label.choice {
                            input type="checkbox" name="division" value=(division) checked[index == 0];
                            (division)
                        }
                    }
                    button.button { "Enter" }
                }
            }
        }
    }
}

fn claim_form(claims: &[Claim]) -> Markup {
    html! {
        section {
            h2 { "Claim a robot" }
            p.facts { "If a robot of yours was imported, an operator can make you its owner." }
            form.row method="post" action="/robots/claim" {
                input name="robot" placeholder="package.Class" aria-label="The robot's name" required;
                input name="note" placeholder="What shows that it is yours?" aria-label="What shows that it is yours";
                button.button { "Claim" }
            }
            ul.lines {
                @for claim in claims {
                    li {
                        (claim.robot)
                        @match claim.state {
                            ClaimState::Open => span.badge.incomplete { "waits for an operator" },
                            ClaimState::Approved => span.badge.win { "approved" },
                            ClaimState::Rejected => span.badge.loss { "rejected" },
                        }
                    }
                }
            }
        }
    }
}

fn versions(robot: &Robot) -> Markup {
    html! {
        section {
            h2.large { (robot.name) }
            ul.lines {
                @for entry in robot.entries.iter().rev() {
                    li {
                        span {
                            a href={ "/api/v1/jars/" (entry.jar) } title="Download the jar" { (entry.id) }
                            " " small { "in " (entry.division) } " "
                            @match entry.state {
                                EntryState::Active => span.badge.win { "ranked" },
                                other => span.badge.(other.name()) { (other.name()) },
                            }
                        }
                        @if matches!(entry.state, EntryState::Active | EntryState::Probation) {
                            form method="post" action="/robots/remove" {
                                input type="hidden" name="robot" value=(entry.id);
                                input type="hidden" name="division" value=(entry.division);
                                button.button.quiet.danger aria-label={ "Remove " (entry.id) " from " (entry.division) } { "Remove" }
                            }
                        }
                        @if let Some(message) = &entry.message { p.message.sentence { (message) } }
                    }
                }
            }
        }
    }
}
