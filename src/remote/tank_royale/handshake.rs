//! A listener on loopback for one bot, which is open until that bot has shown its secret.

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use serde_json::Value;
use tokio::sync::mpsc;

use super::messages;
use crate::web::{ServerOptions, random_hex, serve_async};

const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// Small, because the WebSocket library clears the whole buffer on every attempt to read.
const READ_BUFFER_BYTES: usize = 1 << 13;

pub struct BotListener {
    socket: TcpListener,
    pub url: String,
    pub secret: String,
}

/// A bot whose handshake had the secret.
pub struct JoinedBot {
    pub socket: WebSocket,
    pub is_droid: bool,
}

impl BotListener {
    pub fn bind() -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        Ok(BotListener {
            url: format!("ws://{}", socket.local_addr()?),
            secret: random_hex::<16>(),
            socket,
        })
    }

    pub async fn accept(self) -> io::Result<JoinedBot> {
        let (admit, mut admitted) = mpsc::channel(1);
        let secret = self.secret;
        let upgrade = move |request: WebSocketUpgrade| async move {
            let request = request
                .read_buffer_size(READ_BUFFER_BYTES)
                .max_frame_size(MAX_MESSAGE_BYTES)
                .max_message_size(MAX_MESSAGE_BYTES);
            request.on_upgrade(async move |socket| {
                if let Some(joined) = shake_hands(socket, &secret).await {
                    // Only the first connection with the secret plays.
                    let _ = admit.try_send(joined);
                }
            })
        };
        let router = Router::new().fallback(upgrade);
        tokio::select! {
            Some(joined) = admitted.recv() => Ok(joined),
            served = serve_async(self.socket, router, ServerOptions::default()) => {
                served.and(Err(io::Error::other("the server has stopped")))
            }
        }
    }
}

async fn shake_hands(mut socket: WebSocket, secret: &str) -> Option<JoinedBot> {
    let session = random_hex::<16>();
    let greeting = messages::server_handshake(&session).to_string();
    socket.send(Message::text(greeting)).await.ok()?;
    let answer = loop {
        match socket.recv().await?.ok()? {
            Message::Ping(_) | Message::Pong(_) => {}
            other => break other.into_data(),
        }
    };
    let answer: Value = serde_json::from_slice(&answer).unwrap_or_default();
    if answer["type"] == "BotHandshake"
        && answer["sessionId"] == session
        && answer["secret"] == secret
    {
        let is_droid = answer["isDroid"] == true;
        return Some(JoinedBot { socket, is_droid });
    }
    let refusal = CloseFrame {
        code: close_code::POLICY,
        reason: "expected a BotHandshake with the session's id and SERVER_SECRET".into(),
    };
    socket.send(Message::Close(Some(refusal))).await.ok()?;
    None
}
