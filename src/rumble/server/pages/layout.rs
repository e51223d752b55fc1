//! The layout and style sheet of the pages for those who sign in. maud escapes every value.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::{DOCTYPE, Markup, html};

use crate::rumble::accounts::Account;
use crate::rumble::server::App;

const STYLE: &str = concat!(
    include_str!("../../../web/viewer/palette.css"),
    include_str!("../../../league/site/assets/site.css"),
    include_str!("layout.css"),
);

/// It forbids scripts, which these pages do not need, in case a name ever gets through as markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; \
                      form-action 'self'; frame-ancestors 'none'";

pub fn routes() -> Router<App> {
    let style = async || ([(CONTENT_TYPE, "text/css; charset=utf-8")], STYLE);
    Router::new().route("/rumble.css", get(style))
}

/// A whole page, with `content` as its main part.
pub fn page(title: &str, account: Option<&Account>, content: Markup) -> Response {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · jarena" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="/rumble.css";
            }
            body {
                header {
                    a.home href="/" { span.brand { "jarena" } }
                    nav.tabs aria-label="Site" {
                        a href="/" { "Rankings" }
                        @if let Some(account) = account {
                            a href="/robots" { "My robots" }
                            @if account.operator { a href="/operator" { "Operator" } }
                            a href="/account" { (account.name) }
                        } @else {
                            a href="/sign-in" { "Sign in" }
                        }
                    }
                }
                main { (content) }
                footer {}
            }
        }
    };
    let headers = [
        ("content-security-policy", CONTENT_SECURITY_POLICY),
        ("cache-control", "no-store"),
        ("referrer-policy", "same-origin"),
    ];
    (headers, Html(document.into_string())).into_response()
}
