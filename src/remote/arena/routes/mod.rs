//! The routes under `/api/v1`. Their doc comments are the OpenAPI description.

mod downloads;
mod extract;
mod setup;
mod turns;

use std::sync::Arc;

use utoipa_axum::router::OpenApiRouter;

use super::limits::Limits;
use super::state::ArenaState;

pub fn all(limits: Limits) -> OpenApiRouter<Arc<ArenaState>> {
    setup::routes(limits)
        .merge(turns::routes())
        .merge(downloads::routes())
}
