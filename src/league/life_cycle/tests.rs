use crate::jar::Division::{Duel, Melee, TwinDuel};
use crate::league::store::EntryState::{self, *};
use crate::league::store::tests::{admit, complaint, deactivate, duel, league, on_both, robot};
use crate::league::store::{AccountNumber, Entry, EntryNumber, NewEntry, Store};

const VOLUNTEER: AccountNumber = AccountNumber(7);

async fn states(store: &Store) -> Vec<EntryState> {
    let entries = store.entries().await.unwrap();
    entries.iter().map(|entry| entry.state).collect()
}

async fn enter(store: &Store, id: &str) -> Entry {
    store.enter(robot(store, Duel, id).await).await.unwrap()
}

async fn pass_by_volunteer(store: &Store, id: &str) {
    let number = enter(store, id).await.number;
    let mut change = store.change().await.unwrap();
    let passed = super::pass(&mut change, number, &[], Some(VOLUNTEER));
    passed.await.unwrap();
    change.commit().await.unwrap();
}

on_both!(
    async fn a_jar_changes_only_for_an_entry_that_failed_before_it_played(url: &str) {
        let store = league(url, Duel, 2).await;
        let same = robot(&store, Duel, "a.R1 1").await;
        assert_eq!(store.enter(same.clone()).await.unwrap().state, Active);
        let mut other = NewEntry {
            jar: store.put_jar(b"mended").await.unwrap(),
            author: Some("'); DROP TABLE jars; -- é".to_owned()),
            codesize: Some(u32::MAX),
            ..same
        };
        assert!(complaint(store.enter(other.clone()).await).contains("new version"));

        deactivate(&store, 1).await;
        let new = store.enter(other.clone()).await.unwrap();
        assert_eq!(
            (new.number.0, new.state, &new.message),
            (1, Probation, &None)
        );
        assert_eq!((&new.jar, &new.author), (&other.jar, &other.author));
        assert_eq!(new.codesize, other.codesize);

        store.record(&[duel(1)]).await.unwrap();
        let failed = store.fail(&new, "it \0 crashed").await.unwrap();
        assert_eq!(failed.message.unwrap(), "it \u{fffd} crashed");
        other.jar = store.put_jar(b"mended again").await.unwrap();
        assert!(complaint(store.enter(other).await).contains("new version"));

        let twin = robot(&store, TwinDuel, "a.T 1").await;
        assert!(complaint(store.enter(twin).await).contains("no twin division"));
        assert!(
            complaint(store.remove(&[EntryNumber(2), EntryNumber(9)]).await).contains("no entry 9")
        );
        assert_eq!(states(&store).await, [Deactivated, Active]);
    }
);

on_both!(
    async fn a_new_version_retires_the_others_of_its_division_unless_they_are_spared(url: &str) {
        let store = league(url, Duel, 1).await;
        admit(&store, robot(&store, Melee, "a.R1 1").await).await;
        let listed = ["a.R1 1".to_owned(), "a.R1 2".to_owned()];
        let second = enter(&store, "a.R1 2").await;
        store.pass(&second, &listed).await.unwrap();
        assert_eq!(states(&store).await, [Active; 3]);
        admit(&store, robot(&store, Duel, "a.R1 3").await).await;
        assert_eq!(states(&store).await, [Retired, Active, Retired, Active]);
    }
);

on_both!(
    async fn a_late_verdict_does_not_replace_a_newer_version(url: &str) {
        let store = league(url, Duel, 0).await;
        let (first, second) = (enter(&store, "a.B 1").await, enter(&store, "a.B 2").await);
        admit(&store, robot(&store, Duel, "a.B 3").await).await;
        let first = store.pass(&first, &[]).await.unwrap();
        assert_eq!(states(&store).await, [Retired, Probation, Active]);

        // Within the same second, the version that was asked for last is still the newest.
        let second = store.resubmit(&second).await.unwrap();
        store.reinstate(&first).await.unwrap();
        let second = store.pass(&second, &[]).await.unwrap();
        assert_eq!(states(&store).await, [Active, Retired, Retired]);
        store.reinstate(&second).await.unwrap();
        assert_eq!(states(&store).await, [Retired, Active, Retired]);
    }
);

on_both!(
    async fn a_ban_does_not_undo_what_the_leagues_own_machine_has_decided_since(url: &str) {
        let store = league(url, Duel, 1).await;
        pass_by_volunteer(&store, "a.R1 2").await;
        admit(&store, robot(&store, Duel, "a.R1 3").await).await;
        pass_by_volunteer(&store, "a.Killer 1").await;
        deactivate(&store, 4).await;
        pass_by_volunteer(&store, "a.Doubted 1").await;

        let mut change = store.change().await.unwrap();
        let changed = super::withdraw_verdicts(&mut change, VOLUNTEER).await;
        change.commit().await.unwrap();
        assert_eq!(changed.unwrap().len(), 1);
        let expected = [Retired, Retired, Active, Deactivated, Probation];
        assert_eq!(states(&store).await, expected);
    }
);
