//! Who is who: accounts, and the tokens that stand for them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An author, a volunteer or an operator, or all three.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Account {
    pub number: i64,
    pub name: String,
    pub operator: bool,
}

/// Random bytes from the operating system, in hexadecimal.
pub fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    hex::encode(bytes)
}
