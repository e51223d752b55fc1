//! The form with which a visitor asks for a round to be recorded.

use axum::Router;
use axum::extract::{Path, State};
use axum::response::Redirect;
use axum::routing::post;

use crate::league::site::{File, Round};
use crate::rumble::server::App;
use crate::rumble::server::api::rounds::RoundPath;
use crate::rumble::server::guards::caller::Caller;
use crate::rumble::{Result, replays};

pub fn routes() -> Router<App> {
    Router::new().route("/battles/{battle}/rounds/{round}", post(ask_for_round))
}

async fn ask_for_round(
    Caller(account): Caller,
    State(app): State<App>,
    Path(at): Path<RoundPath>,
) -> Result<Redirect> {
    let (battle, round) = (at.battle, at.counted_from_0()?);
    replays::ask(&app.rumble, account.number, battle, round).await?;
    let page = File::Replay(Round { battle, round });
    Ok(Redirect::to(&format!("/{page}")))
}
