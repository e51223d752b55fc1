//! The OpenAPI description, with what all routes share.

use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, ResponseBuilder};

/// Joins a server's routes to `common`, which has its title and its schema `Problem`.
pub fn complete(common: openapi::OpenApi, routes: openapi::OpenApi) -> openapi::OpenApi {
    let mut api = common.merge_from(routes);
    // The derive makes an empty one from Cargo.toml.
    api.info.license = None;
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    (api.components.get_or_insert_default()).add_security_scheme("token", bearer);
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refusal = ResponseBuilder::new().description("A refusal, or a fault of the server");
    let refusal = refusal.content("application/json", problem).build();
    for path in api.paths.paths.values_mut() {
        let operations = [
            &mut path.get,
            &mut path.post,
            &mut path.put,
            &mut path.delete,
        ];
        for operation in operations.into_iter().flatten() {
            let replies = &mut operation.responses.responses;
            replies.insert("default".to_owned(), refusal.clone().into());
        }
    }
    api
}
