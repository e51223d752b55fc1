//! jarena runs classic Robocode robots exactly, repeatably and fast.
//!
//! A [`Lineup`] finds robots, and a [`Pool`] plays their battles in confined processes of the
//! `jarena` program.
//!
//! ```no_run
//! use jarena::{Battle, Lineup, Pool, PoolOptions, Rules};
//!
//! let mut lineup = Lineup::new(&[])?;
//! let pool = Pool::new(lineup.toolchain()?.clone(), PoolOptions::new("/usr/local/bin/jarena"));
//! let robots = lineup.contestants(&["demo.Orbiter".into(), "demo.Weaver".into()])?;
//! let result = pool.run(&Battle::new(robots, Rules::default(), 1), &mut ())?;
//! println!("{} scored {}", result.results[0].name, result.results[0].score);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod battle;
#[doc(hidden)]
pub mod cli;
mod jar;
mod jvm;
mod league;
mod rules;
pub mod web;
mod worker;

/// What `benches/league.rs` times. It is no part of the API.
#[doc(hidden)]
pub mod benched {
    pub use crate::league::schedule::Schedule;
    pub use crate::league::standings::Standings;
    pub use crate::league::store::{NewEntry, PlayedBattle, Settings, Store};
}

pub use battle::{
    Battle, BattleError, BattleResult, Debugging, Incident, IncidentKind, Lineup, LineupError,
    Observer, Recorder, Recording, RecordingError, ResultRow, Trace,
};
pub use jar::Contestant;
pub use jar::{
    Codesize, Division, Finding, Level, Report, WeightClass, check, check_bytes, codesize,
    codesize_of_bytes,
};
pub use jvm::Toolchain;
pub use rules::{Game, Reply, Rules};
pub use worker::{Pool, PoolOptions, Results};
