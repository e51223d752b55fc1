//! Downloads the jars that a participants list names, and lists themselves.

use std::io::{self, Read};
use std::time::Duration;

use super::error::LeagueError;
use crate::formats::participants::Participant;
use crate::jar::MAX_JAR_BYTES;
use crate::machine_fault::is_local_fault;
use crate::toolchain::Patience;

/// A list has many links, some dead, and a stranger's server may send a byte a minute for ever.
const PATIENCE: Patience = Patience {
    stall: Duration::from_secs(60),
    limit: Some(Duration::from_secs(600)),
    retries: 2,
    pause: Duration::from_millis(500),
};

pub fn download(participant: &Participant) -> Result<Vec<u8>, LeagueError> {
    let (link, file) = (&participant.link, participant.file_name());
    let refuse = |why| {
        Err(LeagueError::Refused(format!(
            "{file} is in no local folder, and {why}"
        )))
    };
    if !is_web_link(link) {
        return refuse(format!("{link:?} is no http or https link"));
    }
    match fetch(link) {
        Ok(jar) if jar.len() as u64 <= MAX_JAR_BYTES => Ok(jar),
        Ok(_) => refuse(format!(
            "{link} is larger than the limit of {} MiB",
            MAX_JAR_BYTES >> 20
        )),
        Err(cause) if is_local_fault(&cause) => Err(LeagueError::Download(cause)),
        Err(cause) => refuse(format!("{link} cannot be downloaded: {cause}")),
    }
}

/// What an address gives, cut off one byte after the size of the largest jar.
pub fn fetch(link: &str) -> io::Result<Vec<u8>> {
    let agent = PATIENCE.agent();
    let fetch = || {
        let response = agent.get(link).call();
        let body = response.map_err(ureq::Error::into_io)?.into_body();
        let mut bytes = Vec::new();
        let mut reader = body.into_reader().take(MAX_JAR_BYTES + 1);
        reader.read_to_end(&mut bytes).map(|_| bytes)
    };
    let mut tries = PATIENCE.tries(0);
    loop {
        match fetch() {
            // Each try starts anew, since no hash would show that the pieces were of two files.
            Err(cause) if tries.allow_another(&cause, 0) => {}
            fetched => return fetched,
        }
    }
}

pub fn is_web_link(link: &str) -> bool {
    let scheme = link.split_once("://").map(|(s, _)| s.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}
