//! Opens the TCP port of a command that serves HTTP.

use std::net::{IpAddr, SocketAddr, TcpListener};

use crate::bad_input::BadInput;

pub fn listen(host: IpAddr, port: u16) -> anyhow::Result<TcpListener> {
    let address = SocketAddr::new(host, port);
    TcpListener::bind(address).map_err(|cause| {
        BadInput::unless_machine_fault(&cause, format!("cannot listen on {address}: {cause}"))
    })
}
