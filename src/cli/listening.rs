//! The port of a command that serves.

use std::net::{IpAddr, SocketAddr, TcpListener};

use super::status::BadInput;

pub fn listen(host: IpAddr, port: u16) -> Result<TcpListener, BadInput> {
    let address = SocketAddr::new(host, port);
    TcpListener::bind(address)
        .map_err(|cause| BadInput(format!("cannot listen on {address}: {cause}")))
}
