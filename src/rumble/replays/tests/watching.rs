use super::*;
use crate::league::store::{AccountNumber, BattleNumber};

on_both!(
    async fn an_account_can_wait_for_five_rounds(place: &str) {
        let mut league = Scripted::league(place, Division::Duel, 2).await;
        league.play(&[1, 2], "aaaaaaa").await;
        let rumble = &league.rumble;
        assert_refused(
            ask(rumble, AccountNumber(1), BattleNumber(1), 0).await,
            Refusal::NotFound,
            "no such round",
        );
        league.refresh().await;
        assert_refused(
            ask(rumble, AccountNumber(1), BattleNumber(1), 7).await,
            Refusal::NotFound,
            "no such round",
        );
        assert_eq!(
            state(rumble, BattleNumber(1), 0).await.unwrap(),
            RoundState::NotRecorded
        );
        assert_eq!(league.queued().await, []);

        for round in [0, 1, 2, 3, 4, 4] {
            assert_eq!(
                ask(rumble, AccountNumber(1), BattleNumber(1), round)
                    .await
                    .unwrap(),
                RoundState::Waiting
            );
        }
        assert_refused(
            ask(rumble, AccountNumber(1), BattleNumber(1), 5).await,
            Refusal::TooManyRequests,
            "5 rounds",
        );
        assert_eq!(
            ask(rumble, AccountNumber(2), BattleNumber(1), 5)
                .await
                .unwrap(),
            RoundState::Waiting
        );
        let jobs = league.queued().await;
        assert_eq!(
            (jobs.len(), &jobs[0]),
            (6, &(BattleNumber(1), wanted(&[0], &[0, 0]), true))
        );

        league.do_jobs().await;
        assert_eq!(
            ask(rumble, AccountNumber(1), BattleNumber(1), 5)
                .await
                .unwrap(),
            RoundState::Recorded
        );
        assert_eq!(
            ask(rumble, AccountNumber(1), BattleNumber(1), 6)
                .await
                .unwrap(),
            RoundState::Waiting
        );
        let file = recording(rumble, BattleNumber(1), 5).await.unwrap();
        assert!(
            Recording::from_bytes(&file)
                .unwrap()
                .round_numbers()
                .eq([5])
        );
    }
);

on_both!(
    async fn a_battle_that_cannot_be_played_again_says_why(place: &str) {
        let mut league = Scripted::league(place, Division::Duel, 3).await;
        (league.play_and(&[1, 2], "a", |one| one.result.rules_version = 0)).await;
        (league.play_and(&[1, 2], "a", |one| one.result.repeatable = false)).await;
        league.play(&[1, 3], "a").await;
        let take_down =
            "INSERT INTO takedowns SELECT jar, 'Stolen', 0 FROM entries WHERE number = 3";
        league.execute(take_down).await;
        collect(&league.rumble, &league.refresh().await)
            .await
            .unwrap();
        for (battle, words) in (1..).zip(["version 0", "the same way twice", "taken down"]) {
            assert_refused(
                ask(&league.rumble, AccountNumber(1), BattleNumber(battle), 0).await,
                Refusal::Conflict,
                words,
            );
        }
        assert_eq!(league.queued().await, []);
    }
);
