//! The JSON routes under `/api/v1`. Their doc comments are the OpenAPI description.

pub mod accounts;
mod claims;
mod jar_download;
pub mod robots;
pub mod rounds;
mod volunteers;

use utoipa_axum::router::OpenApiRouter;

use super::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .merge(accounts::routes())
        .merge(robots::routes())
        .merge(claims::routes())
        .merge(rounds::routes())
        .merge(volunteers::routes())
}
