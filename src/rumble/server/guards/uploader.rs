//! Limits an account's uploads at one time, because each jar is held in memory until it is checked.

use std::sync::{Mutex, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::caller::Caller;
use crate::league::store::AccountNumber;
use crate::rumble::accounts::Account;
use crate::rumble::server::App;
use crate::rumble::{Refusal, Result, RumbleError};

const MAX_UPLOADS: usize = 4;

/// An account's number, once for each jar that it is sending.
static UPLOADING: Mutex<Vec<AccountNumber>> = Mutex::new(Vec::new());

/// A [`Caller`] whose upload counts against the account's limit, until this is dropped.
pub struct Uploader {
    pub account: Account,
}

impl Uploader {
    fn admit(account: Account) -> Result<Uploader> {
        let mut uploading = UPLOADING.lock().unwrap_or_else(PoisonError::into_inner);
        if uploading
            .iter()
            .filter(|one| **one == account.number)
            .count()
            >= MAX_UPLOADS
        {
            return Err(Refusal::TooManyRequests.because(format!(
                "an account can send {MAX_UPLOADS} jars at once; wait until one is answered"
            )));
        }
        uploading.push(account.number);
        Ok(Uploader { account })
    }
}

impl Drop for Uploader {
    fn drop(&mut self) {
        let mut uploading = UPLOADING.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = uploading.iter().position(|one| *one == self.account.number) {
            uploading.swap_remove(place);
        }
    }
}

impl FromRequestParts<App> for Uploader {
    type Rejection = RumbleError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Uploader::admit(Caller::from_request_parts(parts, app).await?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_sends_only_a_few_jars_at_once() {
        let admit = |number| {
            Uploader::admit(Account {
                number,
                name: String::new(),
                operator: false,
            })
        };
        let mut held: Vec<_> = (0..MAX_UPLOADS)
            .map(|_| admit(AccountNumber(-1)).unwrap())
            .collect();
        assert!(admit(AccountNumber(-1)).is_err());
        assert!(admit(AccountNumber(-2)).is_ok());
        held.pop();
        assert!(admit(AccountNumber(-1)).is_ok());
    }
}
