//! The HTTP client behind every request that jarena makes.

use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// Trusts what the system trusts. The store's driver uses ring too, so one TLS library is built.
pub fn tls_config() -> TlsConfig {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(ring)
        .build()
}

/// A client that gives a body this long to arrive.
pub fn http_agent(timeout: Duration) -> Agent {
    Agent::config_builder()
        .tls_config(tls_config())
        .timeout_resolve(Some(Duration::from_secs(20)))
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(Duration::from_secs(120)))
        .timeout_recv_body(Some(timeout))
        .build()
        .into()
}
