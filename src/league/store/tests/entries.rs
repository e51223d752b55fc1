use super::EntryState::*;
use super::*;

on_both!(
    async fn a_jar_changes_only_for_an_entry_that_failed_before_it_played(place: &str) {
        let store = league(place, Division::Duel, 2).await;
        let same = robot(&store, Division::Duel, "a.R1 1").await;
        assert_eq!(store.enter(same.clone()).await.unwrap().state, Active);
        let mut other = NewEntry {
            jar: store.put_jar(b"mended").await.unwrap(),
            author: Some("'); DROP TABLE jars; -- é".to_owned()),
            codesize: Some(u32::MAX),
            ..same
        };
        assert!(complaint(store.enter(other.clone()).await).contains("new version"));

        store.deactivate(1, "it \0 crashed").await.unwrap();
        let message = store.entries().await.unwrap().remove(0).message;
        assert_eq!(message.unwrap(), "it \u{fffd} crashed");
        let new = store.enter(other.clone()).await.unwrap();
        assert_eq!((new.number, new.state, new.message), (1, Probation, None));
        assert_eq!((&new.jar, &new.author), (&other.jar, &other.author));
        assert_eq!(new.codesize, other.codesize);

        store.record(&[duel(1)]).await.unwrap();
        store.deactivate(1, "again").await.unwrap();
        other.jar = store.put_jar(b"mended again").await.unwrap();
        assert!(complaint(store.enter(other).await).contains("new version"));

        let twin = robot(&store, Division::TwinDuel, "a.T 1").await;
        assert!(complaint(store.enter(twin).await).contains("no twin division"));
        assert!(complaint(store.retire(9).await).contains("no entry 9"));
        assert!(complaint(store.jar("ab").await).contains("no jar ab"));
    }
);

on_both!(
    async fn a_new_version_retires_the_others_of_its_division_if_asked(place: &str) {
        let store = league(place, Division::Duel, 2).await;
        for (division, id, retire_older, expected) in [
            (Division::Melee, "a.R1 1", true, &[Active; 3][..]),
            (Division::Duel, "a.R1 2", false, &[Active; 4]),
            (
                Division::Duel,
                "a.R1 3",
                true,
                &[Retired, Active, Active, Retired, Active],
            ),
        ] {
            let entry = store.enter(robot(&store, division, id).await).await;
            store
                .activate(entry.unwrap().number, retire_older)
                .await
                .unwrap();
            let entries = store.entries().await.unwrap();
            let states: Vec<_> = entries.iter().map(|entry| entry.state).collect();
            assert_eq!(states, expected);
        }
    }
);
