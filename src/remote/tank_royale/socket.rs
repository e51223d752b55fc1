//! A bot's connection, and which of its intents answers which tick.
//!
//! An intent has no turn number, so the socket counts the ticks that are unanswered. While there
//! are older ones, it waits for further intents, or the bot would stay a turn behind for good. But
//! Tank Royale's libraries answer only the newest tick, so the count is reset after one timeout.

use std::mem;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use futures_util::FutureExt;
use jarena_rules::IncidentKind;
use serde_json::Value;
use tokio::time::{Instant, timeout, timeout_at};

use super::intent::{BotMessage, Intent};

const MAX_MESSAGES_PER_TURN: usize = 200;
/// How long a full socket may take to make room.
const SEND_TIMEOUT: Duration = Duration::from_secs(2);
/// The close code at the end of a game. It is not the normal one, after which Python's library
/// stays running.
const GAME_OVER: u16 = 4000;
const MAX_CAUSE_LENGTH: usize = 200;

/// What the bot has sent since the inbox was last taken.
#[derive(Default)]
pub struct Inbox {
    pub intents: Vec<Intent>,
    pub incidents: Vec<(IncidentKind, String)>,
    messages: usize,
}

pub struct BotSocket {
    /// `None` once the bot is gone.
    socket: Option<WebSocket>,
    inbox: Inbox,
    unanswered: u32,
}

impl BotSocket {
    pub fn new(socket: WebSocket) -> Self {
        BotSocket {
            socket: Some(socket),
            inbox: Inbox::default(),
            unanswered: 0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.socket.is_some()
    }

    pub fn take(&mut self) -> Inbox {
        mem::take(&mut self.inbox)
    }

    pub async fn send(&mut self, message: &Value) {
        let Some(socket) = &mut self.socket else {
            return;
        };
        let sending = socket.send(Message::text(message.to_string()));
        match timeout(SEND_TIMEOUT, sending).await {
            Ok(Ok(())) => {}
            Ok(Err(_)) => self.disconnect("It closed its connection"),
            Err(_) => self.disconnect("It stopped reading its messages, and was cut off"),
        }
    }

    /// Sends a message that asks for an answer.
    pub async fn ask(&mut self, message: &Value) {
        self.send(message).await;
        self.unanswered += 1;
    }

    /// Reads what has come already, which cannot be the answer to a tick that is yet to be sent.
    pub fn catch_up(&mut self) {
        while self.is_open() && self.receive().now_or_never().is_some() {}
    }

    /// Reads, and so answers pings, for as long as it is polled.
    pub async fn listen(&mut self) -> ! {
        loop {
            match self.is_open() {
                true => self.receive().await,
                false => std::future::pending().await,
            }
        }
    }

    /// Returns whether an answer came by the deadline. After one, further answers that are due
    /// get `backlog_timeout` at most.
    pub async fn wait(&mut self, mut deadline: Instant, backlog_timeout: Duration) -> bool {
        let due = self.unanswered;
        while self.is_open() && self.unanswered > 0 {
            if self.unanswered < due {
                deadline = deadline.min(Instant::now() + backlog_timeout);
            }
            if timeout_at(deadline, self.receive()).await.is_err() {
                break;
            }
        }
        let answered = self.unanswered < due;
        if answered {
            self.unanswered = 0;
        }
        answered
    }

    async fn receive(&mut self) {
        let Some(socket) = &mut self.socket else {
            return;
        };
        let received = socket.recv().await;
        self.inbox.messages += 1;
        match received {
            _ if self.inbox.messages > MAX_MESSAGES_PER_TURN => self.disconnect(&format!(
                "It sent over {MAX_MESSAGES_PER_TURN} messages in one turn, and was cut off"
            )),
            None | Some(Ok(Message::Close(_))) => self.disconnect("It closed its connection"),
            Some(Err(cause)) => self.disconnect(&format!("Its connection failed ({cause})")),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            Some(Ok(message)) => self.read(&message.into_data()),
        }
    }

    /// Parses a message. An invalid one counts as an answer too, so that the battle does not wait.
    fn read(&mut self, message: &[u8]) {
        self.unanswered = self.unanswered.saturating_sub(1);
        match serde_json::from_slice(message) {
            Ok(BotMessage::BotIntent(intent)) => self.inbox.intents.push(*intent),
            Ok(BotMessage::BotReady) => {}
            Err(cause) => {
                let cause: String = cause.to_string().chars().take(MAX_CAUSE_LENGTH).collect();
                let why = format!("A message of its was ignored ({cause})");
                (self.inbox.incidents).push((IncidentKind::BadMessage, why));
            }
        }
    }

    pub fn disconnect(&mut self, why: &str) {
        if self.socket.take().is_some() {
            (self.inbox.incidents).push((IncidentKind::Disconnected, why.to_owned()));
        }
    }

    /// Sends a close frame, and returns when the bot has closed its side too.
    pub async fn close(&mut self) {
        let close_frame = Message::Close(Some(CloseFrame {
            code: GAME_OVER,
            reason: "the game is over".into(),
        }));
        if let Some(mut socket) = self.socket.take()
            && socket.send(close_frame).await.is_ok()
        {
            while let Some(Ok(_)) = socket.recv().await {}
        }
    }
}
