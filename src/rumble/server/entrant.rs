//! Someone who sends a jar. Each jar is held in memory until it is checked, so an account may send
//! only a few at once.

use std::sync::{Mutex, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::App;
use super::caller::Caller;
use crate::rumble::accounts::Account;
use crate::rumble::{Refusal, Result, RumbleError};

const MOST_AT_ONCE: usize = 4;

/// An account's number, once for each jar that it is sending.
static SENDING: Mutex<Vec<i64>> = Mutex::new(Vec::new());

/// A [`Caller`] who holds one of the account's turns, until this is dropped.
pub struct Entrant {
    pub account: Account,
}

impl Entrant {
    fn admit(account: Account) -> Result<Entrant> {
        let mut sending = SENDING.lock().unwrap_or_else(PoisonError::into_inner);
        if sending.iter().filter(|one| **one == account.number).count() >= MOST_AT_ONCE {
            return Err(Refusal::TooManyRequests.because(format!(
                "an account can send {MOST_AT_ONCE} jars at once; wait until one is answered"
            )));
        }
        sending.push(account.number);
        Ok(Entrant { account })
    }
}

impl Drop for Entrant {
    fn drop(&mut self) {
        let mut sending = SENDING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = sending.iter().position(|one| *one == self.account.number) {
            sending.swap_remove(place);
        }
    }
}

impl FromRequestParts<App> for Entrant {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Entrant::admit(Caller::from_request_parts(parts, app).await?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_sends_only_a_few_jars_at_once() {
        let admit = |number| {
            Entrant::admit(Account {
                number,
                name: String::new(),
                operator: false,
            })
        };
        let mut held: Vec<_> = (0..MOST_AT_ONCE).map(|_| admit(-1).unwrap()).collect();
        assert!(admit(-1).is_err());
        assert!(admit(-2).is_ok());
        held.pop();
        assert!(admit(-1).is_ok());
    }
}
