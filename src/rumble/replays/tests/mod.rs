//! Leagues of scripted robots, and a stand-in for the volunteers that record them.

mod collecting;
mod uploads;
mod watching;

use std::collections::HashMap;

use jarena_rules::{Commands, Game, Recording, Reply};
use serde_json::json;
use sqlx::query;

use super::*;
use crate::battle::{Battle, BattleError, Host, Note, Recorder, Roster, play};
use crate::jar::tests::{robot, zip};
use crate::jar::{Division, contestant_in};
use crate::league::store::tests::{admit, on_both, settings};
use crate::league::store::{BattleNumber, EntryNumber, NewEntry, PlayedBattle, Store};
use crate::rumble::protocol::WantedRounds;
use crate::rumble::{Options, Refusal, RumbleError, publishing, work};

/// Each round's winner, as a letter for its place in the lineup. With `-`, all die together.
struct Script<'a>(&'a str);

impl Host for Script<'_> {
    fn wake(
        &mut self,
        game: &Game,
        replies: &mut [Reply],
        notes: &mut Vec<Note>,
    ) -> std::result::Result<(), BattleError> {
        let winner = self.0.as_bytes()[game.round() as usize];
        for (robot, (reply, letter)) in replies.iter_mut().zip(b'a'..).enumerate() {
            let commands = Commands {
                distance: 20.0,
                ..Commands::default()
            };
            *reply = Reply {
                penalised: game.turn() == 3 && letter != winner,
                commands: (game.turn() == 0).then_some(commands),
                ..Reply::default()
            };
            if game.turn() == 1 {
                notes.push(Note::Console {
                    robot,
                    text: "Hello".to_owned(),
                });
            }
        }
        Ok(())
    }
}

pub struct Scripted {
    pub rumble: Rumble,
    division: Division,
    /// By battle number.
    recordings: HashMap<BattleNumber, Recording>,
}

fn jar_of(entry: i64) -> Vec<u8> {
    zip(robot(&format!("a/R{entry}"), "1"))
}

impl Scripted {
    /// With the active entries `a.R1 1`, `a.R2 1` and so on.
    pub async fn league(place: &str, division: Division, robots: i64) -> Scripted {
        let store = Store::create(place, &settings()).await.unwrap();
        for number in 1..=robots {
            let new = NewEntry {
                division,
                id: format!("a.R{number} 1"),
                name: format!("a.R{number}"),
                jar: store.put_jar(&jar_of(number)).await.unwrap(),
                author: None,
                codesize: None,
            };
            admit(&store, new).await;
        }
        let rumble = Rumble::new(store, Options::default());
        Scripted {
            rumble,
            division,
            recordings: HashMap::new(),
        }
    }

    pub async fn play(&mut self, entries: &[i64], script: &str) -> BattleNumber {
        self.play_and(entries, script, |_| {}).await
    }

    /// Stores the battle after a change, and gives its number.
    async fn play_and(
        &mut self,
        entries: &[i64],
        script: &str,
        change: fn(&mut PlayedBattle),
    ) -> BattleNumber {
        let number = self.recordings.len() as i64 + 1;
        let contestant =
            |&entry: &i64| contestant_in(&jar_of(entry), &format!("a.R{entry} 1")).unwrap();
        let rules = serde_json::from_value(json!({"rounds": script.len()})).unwrap();
        let battle = Battle::new(entries.iter().map(contestant).collect(), rules, number);
        let (roster, mut recorder) = (Roster::new(&battle.contestants), Recorder::new(&battle));
        let result = play(&battle, &roster, "25", &mut Script(script), &mut recorder).unwrap();
        self.recordings
            .insert(BattleNumber(number), recorder.finish(&result).unwrap());
        let mut played = PlayedBattle {
            division: self.division,
            entries: entries.iter().copied().map(EntryNumber).collect(),
            rules: battle.rules,
            work_limit: battle.work_limit,
            result,
        };
        change(&mut played);
        self.rumble.store.record(&[played]).await.unwrap();
        BattleNumber(number)
    }

    async fn upload(&self, battle: BattleNumber, wanted: &WantedRounds) {
        let rounds = cut(&self.recordings[&battle], wanted);
        take(&self.rumble, battle, wanted, rounds).await.unwrap();
    }

    async fn refresh(&self) -> publishing::Published {
        publishing::refresh_now(&self.rumble).await.unwrap();
        publishing::load(&self.rumble).await.unwrap()
    }

    pub async fn queued(&self) -> Vec<(BattleNumber, WantedRounds, bool)> {
        let mut connection = self.rumble.store.pool().acquire().await.unwrap();
        let mut jobs = work::queued_replays(&mut connection).await.unwrap();
        jobs.sort_by_key(|(battle, wanted, _)| (*battle, wanted.rounds.clone()));
        jobs
    }

    async fn drop_jobs(&self) {
        self.execute("DELETE FROM jobs").await;
    }

    pub async fn do_jobs(&self) {
        for (battle, wanted, _) in self.queued().await {
            self.upload(battle, &wanted).await;
        }
        self.drop_jobs().await;
    }

    pub async fn execute(&self, sql: &str) {
        query(sqlx::AssertSqlSafe(sql))
            .execute(self.rumble.store.pool())
            .await
            .unwrap();
    }
}

fn wanted(rounds: &[u32], wins: &[u32]) -> WantedRounds {
    WantedRounds {
        rounds: rounds.to_vec(),
        wins: wins.to_vec(),
    }
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, expected: Refusal, words: &str) {
    let Err(RumbleError::Refused(code, message)) = outcome else {
        panic!("it should be refused with {words:?}");
    };
    assert!(
        code == expected && message.contains(words),
        "{code:?}: {message}"
    );
}
