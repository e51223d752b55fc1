//! `jarena login` and `jarena logout`, and the token with which other commands sign in.

use std::io::{self, BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::output;
use super::status::Status;
use crate::bad_input::BadInput;
use crate::formats::decode;
use crate::rumble::Refusal;
use crate::rumble::accounts::Account;
use crate::rumble::accounts::github::DeviceCode;
use crate::rumble::client::Client;
use crate::rumble::protocol::{DevicePoll, DeviceProgress};
use crate::rumble::saved_tokens::{self, SavedTokens};

const VARIABLE: &str = "JARENA_TOKEN";
const LONGEST_LINE: u64 = 4096;
/// The device flow's step, in seconds.
const SLOWER: u64 = 5;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rumble's address
    url: String,
    /// Read a token from standard input, instead of signing in with GitHub
    #[arg(long)]
    with_token: bool,
}

#[derive(clap::Args)]
pub struct LogoutArguments {
    /// The rumble's address
    url: String,
}

/// The token in `JARENA_TOKEN`, or else the one that `jarena login` saved for this server.
pub fn token_for(url: &str) -> anyhow::Result<String> {
    let server = Client::new(url, None)?;
    if let Some(token) = env::var_os(VARIABLE).filter(|token| !token.is_empty()) {
        return Ok(token.to_string_lossy().into_owned());
    }
    let (url, mut saved) = (server.url(), SavedTokens::read(&saved_tokens::path()?)?);
    let missing = || format!("you are not signed in; run `jarena login {url}`, or set {VARIABLE}");
    Ok(saved
        .tokens
        .remove(url)
        .ok_or_else(|| BadInput(missing()))?)
}

pub fn login(arguments: Arguments) -> anyhow::Result<Status> {
    let server = Client::new(&arguments.url, None)?;
    let (url, path) = (server.url(), saved_tokens::path()?);
    // A damaged file should show before the user has gone to any trouble.
    SavedTokens::read(&path)?;
    if let Some(warning) = server.warning() {
        output::diagnose(&warning);
    }
    let token = match arguments.with_token {
        true => read_token()?,
        false => match server.post("/api/v1/sign-in/device", &()) {
            Err(error) if error.refusal() == Some(Refusal::NotFound) => {
                output::diagnose(
                    "This rumble has no sign-in with GitHub. Its operator issues tokens.",
                );
                read_token()?
            }
            code => wait_for_consent(&server, code?)?,
        },
    };
    let account: Account = Client::new(url, Some(token.clone()))?.get("/api/v1/account")?;
    let mut saved = SavedTokens::read(&path)?;
    saved.tokens.insert(url.to_owned(), token);
    saved.write(&path)?;
    if env::var_os(VARIABLE).is_some_and(|token| !token.is_empty()) {
        output::diagnose(&format!(
            "warning: {VARIABLE} is set, and goes before this token"
        ));
    }
    let name = output::printable(&account.name);
    output::print(&format!("Signed in to {url} as {name}"))?;
    Ok(Status::Success)
}

fn read_token() -> anyhow::Result<String> {
    let unreadable = BadInput::cannot("read a token from", "standard input".as_ref());
    let line = if io::stdin().is_terminal() {
        output::diagnose("Paste your token, which will not show, and press Enter:");
        rpassword::read_password()
    } else {
        let mut bytes = Vec::new();
        let read = io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes);
        read.map(|_| decode(&bytes))
    };
    // A line of UTF-16 ends in half a character.
    match line
        .map_err(unreadable)?
        .trim_end_matches('\u{fffd}')
        .trim()
    {
        "" => Err(BadInput("there is no token on standard input".to_owned()).into()),
        token => Ok(token.to_owned()),
    }
}

fn wait_for_consent(server: &Client, code: DeviceCode) -> anyhow::Result<String> {
    let (page, typed) = (&code.verification_uri, &code.user_code);
    output::diagnose(&format!("Open {page} and enter the code {typed}"));
    let device_code = code.device_code;
    let poll = DevicePoll { device_code };
    let (start, mut seconds) = (Instant::now(), code.interval);
    while start.elapsed().as_secs() < code.expires_in {
        thread::sleep(Duration::from_secs(seconds.min(code.expires_in)));
        let slower = seconds.saturating_add(SLOWER);
        match server.post("/api/v1/sign-in/device/poll", &poll) {
            Ok(DeviceProgress::SignedIn { token }) => return Ok(token),
            Ok(DeviceProgress::Pending) => {}
            Ok(DeviceProgress::SlowDown { interval }) => seconds = interval.unwrap_or(slower),
            Err(error) if error.is_passing() => {
                output::diagnose(&format!("warning: {error}"));
                seconds = slower;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Err(BadInput("the code has expired; sign in again".to_owned()).into())
}

/// The token stays saved unless the server has revoked it, so that this can be tried again.
pub fn logout(arguments: LogoutArguments) -> anyhow::Result<Status> {
    let server = Client::new(&arguments.url, None)?;
    let (url, path) = (server.url(), saved_tokens::path()?);
    let token = SavedTokens::read(&path)?.tokens.remove(url);
    let token = token.ok_or_else(|| BadInput(format!("no token is saved for {url}")))?;
    match Client::new(url, Some(token))?.delete::<()>("/api/v1/tokens/current") {
        Err(error) if error.refusal() == Some(Refusal::NotSignedIn) => {}
        revoked => revoked?,
    }
    let mut saved = SavedTokens::read(&path)?;
    saved.tokens.remove(url);
    saved.write(&path)?;
    output::print(&format!("Signed out of {url}; the token is revoked"))?;
    Ok(Status::Success)
}
