//! Observers run in the parent, and see each turn once.

use std::io;

use jarena::{BattleError, Game, Observer, Reply};

use crate::{battle, pool};

#[derive(Default)]
struct Witness {
    wants_turns: bool,
    turns: Vec<(u32, u32)>,
    rounds: Vec<u32>,
    console: String,
}

impl Observer for Witness {
    fn wants_turns(&self) -> bool {
        self.wants_turns
    }

    fn wants_console(&self) -> bool {
        true
    }

    fn console(&mut self, _robot: usize, text: &str) -> io::Result<()> {
        self.console += text;
        Ok(())
    }

    fn turn_ended(&mut self, game: &Game, _replies: &[Reply]) -> io::Result<()> {
        self.turns.push((game.round(), game.turn()));
        Ok(())
    }

    fn progress(&mut self, rounds_played: u32) -> io::Result<()> {
        self.rounds.push(rounds_played);
        Ok(())
    }
}

#[test]
fn an_eviction_repeats_nothing_that_was_seen() {
    let pool = crate::impatient_pool();
    let battle = battle("rogue.Bystander rogue.Staller", 1);
    let [without, with] = [false, true].map(|wants_turns| {
        let mut witness = Witness {
            wants_turns,
            ..Witness::default()
        };
        let result = pool.run(&battle, &mut witness).unwrap();
        assert_eq!(witness.rounds, [1, 2, 3]);
        assert_eq!(witness.console.matches("turn 0 7\n").count(), 1);
        (result, witness)
    });
    assert_eq!(without.0, with.0);
    assert_eq!(without.1.console, with.1.console);
    assert!(without.1.turns.is_empty());
    assert_eq!(with.1.turns.len() as u64, with.0.turns);
}

struct Quitter;

impl Observer for Quitter {
    fn turn_ended(&mut self, _game: &Game, _replies: &[Reply]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

#[test]
fn an_observers_error_ends_only_its_own_battle() {
    let pool = pool();
    let battle = battle("demo.Orbiter demo.Weaver", 1);
    let before = pool.run(&battle, &mut ()).unwrap();
    let failed = pool.run(&battle, &mut Quitter);
    assert!(matches!(failed, Err(BattleError::Output(_))));
    assert_eq!(pool.run(&battle, &mut ()).unwrap(), before);
    pool.close();
    let closed = pool.run(&battle, &mut ());
    assert!(matches!(closed, Err(BattleError::Closed)));
}
