//! Why a volunteer cannot go on.

use crate::battle::{BattleError, LineupError};
use crate::rumble::Refusal;
use crate::rumble::client::ClientError;

#[derive(Debug, thiserror::Error)]
pub enum VolunteerError {
    #[error(
        "the server plays by version {theirs} of the {part}, and this jarena by version {ours}; {}",
        if theirs > ours { "update jarena" } else { "ask the server's operator to update jarena" }
    )]
    OtherVersion {
        /// The rules or the sandbox.
        part: &'static str,
        ours: u32,
        theirs: u32,
    },
    #[error("{}{}", preface(.0.refusal()), .0)]
    Server(ClientError),
    #[error("cannot play the proof: {0}")]
    Proof(BattleError),
    #[error("this machine cannot do its jobs. Failed in a row: {count}, the last with: {cause}")]
    Failing { count: u32, cause: String },
    #[error(transparent)]
    Demos(#[from] LineupError),
}

fn preface(refusal: Option<Refusal>) -> &'static str {
    match refusal {
        Some(Refusal::UpdateNeeded) => "update jarena: ",
        Some(Refusal::WrongProof) => "this machine plays the proof differently from the others: ",
        Some(Refusal::Banned) => "the server has banned this account: ",
        Some(Refusal::NotSignedIn) => "the server does not take the token: ",
        _ => "",
    }
}

/// Whether the server will have nothing more to do with this volunteer.
pub fn is_dismissal(error: &ClientError) -> bool {
    use Refusal::{Banned, NotSignedIn, UpdateNeeded, WrongProof};
    matches!(
        error.refusal(),
        Some(UpdateNeeded | WrongProof | Banned | NotSignedIn)
    )
}
