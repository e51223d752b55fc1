//! The contestants in a league's jars, each unpacked once while it is in use.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::error::LeagueError;
use super::store::Store;
use super::waiting::wait;
use crate::jar::{self, Contestant};

const MAX_KEPT: usize = 512;

pub struct Stable {
    store: Store,
    kept: Mutex<HashMap<(String, String), Contestant>>,
}

impl Stable {
    pub fn new(store: Store) -> Stable {
        let kept = Mutex::default();
        Stable { store, kept }
    }

    /// The robot or team with this id in the jar with this hash.
    pub fn contestant(&self, jar: &str, id: &str) -> Result<Contestant, LeagueError> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (jar.to_owned(), id.to_owned());
        if let Some(contestant) = kept().get(&key) {
            return Ok(contestant.clone());
        }
        let contestant = jar::contestant_in(&wait(self.store.jar(jar))?, id)?;
        let mut kept = kept();
        if kept.len() >= MAX_KEPT {
            kept.clear();
        }
        kept.insert(key, contestant.clone());
        Ok(contestant)
    }
}
