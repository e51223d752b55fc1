use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::league::store::{BattleNumber, EntryNumber};

on_both!(
    async fn only_the_wanted_rounds_of_the_stored_battle_are_taken(place: &str) {
        let mut league = Scripted::league(place, Division::Duel, 2).await;
        league.play(&[2, 1], "ab-aab").await;
        league.play(&[2, 1], "ab-aab").await;
        let rumble = &league.rumble;
        let round = |battle, round| cut(&league.recordings[&battle], &wanted(&[round], &[]));
        let mut relabelled = league.recordings[&BattleNumber(1)].only_round(0).unwrap();
        relabelled.rounds[0].number = 3;
        let uploads = [
            (round(BattleNumber(1), 0), "not asked for"),
            (
                round(BattleNumber(2), 3),
                "its rules or seed are not the battle's",
            ),
            (vec![STANDARD.encode(relabelled.to_bytes())], "its hash"),
            (
                [round(BattleNumber(1), 3), round(BattleNumber(1), 3)].concat(),
                "twice",
            ),
            (vec![STANDARD.encode("rubbish")], "not a jarena recording"),
            (vec!["rubbish!".to_owned()], "not Base64"),
            (vec!["A".repeat(5 << 20)], "it has over"),
            (vec![], "Round 4 is missing"),
        ];
        for (upload, words) in uploads {
            let outcome = take(rumble, BattleNumber(1), &wanted(&[3], &[0, 0]), upload).await;
            assert_refused(outcome, Refusal::BadValue, words);
        }
        assert_eq!(
            recorded(rumble, &[BattleNumber(1), BattleNumber(2)])
                .await
                .unwrap(),
            []
        );

        for _ in 0..2 {
            league.upload(BattleNumber(1), &wanted(&[2], &[2, 5])).await;
        }
        assert_eq!(
            wins(rumble, EntryNumber(2), EntryNumber(1)).await.unwrap(),
            [(BattleNumber(1), 0), (BattleNumber(1), 3)]
        );
        assert_eq!(
            wins(rumble, EntryNumber(1), EntryNumber(2)).await.unwrap(),
            [(BattleNumber(1), 1), (BattleNumber(1), 5)]
        );
        assert_eq!(recorded(rumble, &[BattleNumber(1)]).await.unwrap().len(), 5);
    }
);

on_both!(
    async fn the_oldest_requested_rounds_make_room_and_so_do_withdrawn_ones(place: &str) {
        let mut league = Scripted::league(place, Division::Duel, 2).await;
        league.play(&[1, 2], "aaaaa").await;
        league.upload(BattleNumber(1), &wanted(&[], &[1, 0])).await;
        let bytes = async |rumble: &Rumble| -> i64 {
            let select = sqlx::query_scalar("SELECT bytes FROM replay_storage");
            select.fetch_one(rumble.store.pool()).await.unwrap()
        };
        let replay_bytes = bytes(&league.rumble).await as u64 * 7 / 2;
        league.rumble.options = Options {
            replay_bytes,
            ..Options::default()
        }
        .into();
        for round in [4, 1, 3, 2] {
            league.upload(BattleNumber(1), &wanted(&[round], &[])).await;
        }
        let rumble = &league.rumble;
        assert_eq!(
            recorded(rumble, &[BattleNumber(1)]).await.unwrap(),
            [
                (BattleNumber(1), 0),
                (BattleNumber(1), 2),
                (BattleNumber(1), 3)
            ]
        );

        let mut change = rumble.store.change().await.unwrap();
        forget(&mut change, &[BattleNumber(1)]).await.unwrap();
        change.commit().await.unwrap();
        assert_eq!(recorded(rumble, &[BattleNumber(1)]).await.unwrap(), []);
        assert_eq!(bytes(rumble).await, 0);
    }
);
