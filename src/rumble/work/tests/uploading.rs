use super::*;
use crate::league::store::BattleNumber;

on_both!(
    async fn an_upload_counts_once_however_often_and_late_it_comes(place: &str) {
        let scene = Scene::new(place, 3, Some(3)).await;
        let first = scene.lease(DEE, 3).await;
        let send = |lease| scene.send(lease, NEVER, honest);
        let (one, other) = tokio::join!(send(&first), send(&first));
        assert_eq!(
            (one.accepted + other.accepted, one.ignored + other.ignored),
            (3, 3)
        );

        let late = scene.lease(DEE, 6).await;
        scene.let_leases_expire().await;
        assert_eq!(send(&first).await.ignored, 3);
        let again = scene.lease(EVE, 4).await;
        let (one, other) = tokio::join!(send(&late), send(&again));
        assert_eq!((one.accepted, one.ignored, other.accepted), (2, 4, 4));
        scene.assert_honest(9).await;
        assert_eq!(scene.volunteer(DEE).await.battles, 5);
    }
);

on_both!(
    async fn an_upload_that_fails_keeps_nothing(place: &str) {
        let scene = Scene::new(place, 2, Some(2)).await;
        let lease = scene.lease(DEE, 2).await;
        scene.sql("INSERT INTO reports VALUES (2, 1, NULL)").await;
        assert!(
            take_upload(&scene, DEE, &lease.id, upload(&lease, honest))
                .await
                .is_err()
        );
        scene.assert_honest(0).await;
        scene.sql("DELETE FROM reports").await;
        assert_eq!(scene.send(&lease, NEVER, honest).await.accepted, 2);
    }
);

on_both!(
    async fn an_impossible_answer_is_refused_and_the_others_are_kept(place: &str) {
        type Fault = (fn(&mut BattleResult), &'static str);
        const FAULTS: [Fault; 16] = [
            (|result| result.seed += 1, "seed"),
            (|result| result.rounds = 0, "rounds"),
            (|result| result.rules_version += 1, "version of the rules"),
            (
                |result| result.sandbox_version = 1,
                "version of the sandbox",
            ),
            (|result| result.painted = true, "paint"),
            (|result| result.results.reverse(), "robots"),
            (|result| result.results.truncate(1), "robots"),
            (|result| result.round_hashes.truncate(1), "each round"),
            (|result| result.round_hashes.reverse(), "hash"),
            (
                |result| result.round_hashes[1].replace_range(..1, "+"),
                "hash",
            ),
            (|result| result.turns = u64::MAX, "turns"),
            (|result| result.results[0].score = i64::MIN, "row"),
            (|result| result.results[0].firsts = u32::MAX, "row"),
            (|result| result.results[0].rank = 0, "row"),
            (|result| result.results[0].name = "x".repeat(999), "row"),
            (|result| result.java = "25\0".to_owned(), "Java"),
        ];
        let scene = Scene::new(place, 2, Some(18)).await;
        let lease = scene.lease(EVE, 18).await;
        let mut sent = upload(&lease, honest);
        for ((answer, job), (fault, _)) in sent.answers.iter_mut().zip(&lease.jobs).zip(FAULTS) {
            answer.outcome = altered(fault)(job);
        }
        sent.answers[16].outcome = Outcome::Probation(Vec::new());
        sent.answers.push(sent.answers[17].clone());
        let receipt = take_upload(&scene, EVE, &lease.id, sent.clone())
            .await
            .unwrap();
        assert_eq!(
            (receipt.accepted, receipt.ignored, receipt.refused.len()),
            (1, 1, 17)
        );
        for (refused, (_, word)) in receipt.refused.iter().zip(FAULTS) {
            assert!(refused.message.contains(word), "{refused:?} lacks {word}");
        }
        scene.assert_honest(1).await;
        assert_eq!(scene.lease(DEE, 18).await.jobs.len(), 17);

        sent.answers = vec![sent.answers[0].clone(); MAX_JOBS as usize + 1];
        assert_eq!(
            refusal(take_upload(&scene, EVE, &lease.id, sent).await).0,
            Refusal::TooLarge
        );
    }
);

on_both!(
    async fn incidents_are_cut_to_size_and_no_check_compares_them(place: &str) {
        let scene = Scene::new(place, 2, Some(1)).await;
        let wordy = altered(|result| {
            let incident = json!({"robot": "€".repeat(500), "round": 1, "turn": 5,
                "kind": "crash", "message": "€".repeat(5000)});
            result.incidents = vec![serde_json::from_value(incident).unwrap(); 500];
            result.java = "25.0.9".to_owned();
        });
        scene.work(EVE, 1, ALWAYS, wordy).await;
        let incidents = scene.battles().await.remove(0).result.incidents;
        let bytes = incidents
            .iter()
            .map(|one| one.robot.len() + one.message.len());
        assert!((1000..70_000).contains(&bytes.sum::<usize>()));
        scene.work(ADA, 1, NEVER, honest).await;
        assert_eq!(scene.volunteer(EVE).await.matches, 1);
    }
);

on_both!(
    async fn a_replay_that_a_trusted_volunteer_cannot_make_has_its_battle_checked(place: &str) {
        let scene = Scene::new(place, 2, Some(1)).await;
        scene.work(EVE, 1, NEVER, lying).await;
        let stored = scene.store.battle(BattleNumber(1)).await.unwrap().unwrap();
        let wanted = WantedRounds {
            rounds: vec![0],
            wins: Vec::new(),
        };
        let mut change = scene.store.change().await.unwrap();
        queue_replay(&mut change, &stored, &wanted, true)
            .await
            .unwrap();
        change.commit().await.unwrap();
        let lease = scene.lease(DEE, 1).await;
        let garbage = |_: &Job| Outcome::Replay(vec!["AAAA".to_owned()]);
        assert_eq!(scene.send(&lease, NEVER, garbage).await.refused.len(), 1);
        let status = scene.status().await;
        assert_eq!((status.replays, status.checks), (1, 0));
        scene.work(ADA, 1, NEVER, failing).await;
        let status = scene.status().await;
        assert_eq!((status.replays, status.checks), (1, 1));
    }
);
