use futures_util::future::join_all;

use super::*;
use crate::league::store::{BattleNumber, EntryState};

on_both!(
    async fn a_lease_takes_the_right_rules_and_proof_and_is_only_its_holders(place: &str) {
        let scene = Scene::new(place, 2, Some(1)).await;
        let (mut old, mut wrong) = (request(1), request(1));
        old.rules_version -= 1;
        wrong.proof = "0".repeat(16);
        let (code, why) = refusal(lease(&scene, DEE, &old).await);
        assert!(code == Refusal::UpdateNeeded && why.contains("update jarena"));
        let released = json!({"rules_version": RULES_VERSION, "proof": proof::HASH, "jobs": 1});
        let released = serde_json::from_value(released).unwrap();
        let (code, why) = refusal(lease(&scene, DEE, &released).await);
        assert!(code == Refusal::UpdateNeeded && why.contains("of the sandbox"));
        assert_eq!(
            refusal(lease(&scene, DEE, &wrong).await).0,
            Refusal::WrongProof
        );

        let held = scene.lease(DEE, 1).await;
        let sent = take_upload(&scene, EVE, &held.id, upload(&held, honest));
        assert_eq!(refusal(sent.await).0, Refusal::Forbidden);
        assert_eq!(
            refusal(renew(&scene, EVE, &held.id).await).0,
            Refusal::Forbidden
        );
        assert_eq!(
            refusal(give_back(&scene, EVE, &held.id).await).0,
            Refusal::Forbidden
        );
        assert_eq!(refusal(renew(&scene, EVE, "x").await).0, Refusal::NotFound);

        let mut renamed = held.clone();
        renamed.id.replace_range(..1, &EVE.to_string());
        assert_eq!(scene.send(&renamed, NEVER, honest).await.ignored, 1);
        give_back(&scene, EVE, &renamed.id).await.unwrap();
        assert!(scene.lease(EVE, 1).await.jobs.is_empty());
        give_back(&scene, DEE, &held.id).await.unwrap();
        assert_eq!(seeds(&scene.lease(EVE, 1).await), seeds(&held));
    }
);

on_both!(
    async fn leases_at_the_same_time_share_no_job(place: &str) {
        let scene = Scene::new(place, 3, Some(10)).await;
        let leases =
            join_all([ADA, BOB, CY, DEE, EVE].map(|account| scene.lease(account, 6))).await;
        let all: std::collections::HashSet<_> = leases.iter().flat_map(seeds).collect();
        assert_eq!((all.len(), scene.status().await.leased), (30, 30));
    }
);

on_both!(
    async fn silence_frees_a_lease_and_renewals_do_not_keep_it_for_ever(place: &str) {
        let scene = Scene::new(place, 2, Some(2)).await;
        let (silent, renewed) = (scene.lease(DEE, 1).await, scene.lease(EVE, 1).await);
        scene.sql("UPDATE leases SET expires = 0").await;
        renew(&scene, EVE, &renewed.id).await.unwrap();
        maintain(&scene).await.unwrap();
        assert_eq!(
            refusal(renew(&scene, DEE, &silent.id).await).0,
            Refusal::NotFound
        );
        assert_eq!(
            seeds(&scene.work(DEE, 1, NEVER, honest).await),
            seeds(&silent)
        );
        assert!(scene.lease(DEE, 1).await.jobs.is_empty());

        scene.sql("UPDATE leases SET deadline = 1").await;
        renew(&scene, EVE, &renewed.id).await.unwrap();
        maintain(&scene).await.unwrap();
        assert!(scene.lease(EVE, 1).await.jobs.is_empty());
        assert_eq!(seeds(&scene.lease(DEE, 1).await), seeds(&renewed));
    }
);

on_both!(
    async fn one_account_cannot_hoard_the_queue(place: &str) {
        let scene = Scene::new(place, 2, Some(9)).await;
        let held = leases::MAX_HELD - 3;
        let sql = format!(
            "WITH RECURSIVE ids (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM ids WHERE n < {held}) \
             INSERT INTO jobs (id, kind, place, seed, retry, state, holder) \
             SELECT n, 6, 0, n, 0, 'leased', {EVE} FROM ids"
        );
        scene.sql(&sql).await;
        assert_eq!(scene.lease(EVE, 9).await.jobs.len(), 3);
        assert_eq!(scene.lease(EVE, 9).await.jobs.len(), 0);
        assert_eq!(scene.lease(DEE, 9).await.jobs.len(), 6);
    }
);

on_both!(
    async fn a_failed_job_goes_to_others_and_only_several_can_park_it(place: &str) {
        let scene = Scene::new(place, 2, Some(1)).await;
        for _ in 0..4 {
            scene.sql("UPDATE jobs SET retry = 0").await;
            scene.work(EVE, 1, NEVER, failing).await;
            assert!(scene.lease(EVE, 1).await.jobs.is_empty());
        }
        scene.work(DEE, 1, NEVER, failing).await;
        assert_eq!(scene.alerts().await, "");
        scene.work(CY, 1, NEVER, failing).await;
        maintain(&scene).await.unwrap();
        assert!(scene.lease(ADA, 1).await.jobs.is_empty());
        assert_eq!(scene.status().await.parked, 1);

        let alert = alerts(&scene).await.unwrap().remove(0);
        assert!(alert.message.contains("a.R1 1, a.R2 1") && alert.message.contains("is full"));
        dismiss_alert(&scene, alert.number).await.unwrap();
        assert_eq!(
            refusal(dismiss_alert(&scene, alert.number).await).0,
            Refusal::NotFound
        );
        scene.work(EVE, 1, NEVER, honest).await;
    }
);

on_both!(
    async fn urgent_work_goes_first_and_replays_ahead_get_a_share(place: &str) {
        let scene = Scene::new(place, 2, None).await;
        let checked = scene.work(DEE, 1, ALWAYS, honest).await;
        let stored = scene.store.battle(BattleNumber(1)).await.unwrap().unwrap();
        let entry = scene.enter(Division::Duel, "a.New 1").await;
        let round = |round| WantedRounds {
            rounds: vec![round],
            wins: Vec::new(),
        };
        let mut change = scene.store.change().await.unwrap();
        for (number, urgent) in [(0, false), (1, false), (1, true), (1, false), (0, false)] {
            queue_replay(&mut change, &stored, &round(number), urgent)
                .await
                .unwrap();
            queue_probation(&mut change, entry).await.unwrap();
        }
        let mut queued = queued_replays(&mut change).await.unwrap();
        queued.sort_by_key(|one| one.2);
        assert_eq!(
            queued,
            [
                (BattleNumber(1), round(0), false),
                (BattleNumber(1), round(1), true)
            ]
        );
        change.commit().await.unwrap();

        let next = async || scene.lease(ADA, 1).await.jobs.remove(0);
        assert!(matches!(
            next().await.task,
            Task::Probation { rounds: Some(2) }
        ));
        assert!(matches!(next().await.task, Task::Replay { wanted, .. } if wanted == round(1)));
        assert_eq!(seed(&next().await), seed(&checked.jobs[0]));
        assert!(matches!(next().await.task, Task::Battle { .. }));
        assert!(matches!(next().await.task, Task::Battle { .. }));
        let batch = scene.lease(ADA, 20).await.jobs;
        let replays = batch
            .iter()
            .filter(|job| matches!(job.task, Task::Replay { .. }));
        assert_eq!((batch.len(), replays.count()), (20, 1));
    }
);

on_both!(
    async fn probation_is_for_the_trusted_but_not_the_owner_and_a_ban_undoes_it(place: &str) {
        let scene = Scene::new(place, 0, None).await;
        let entry = scene.enter(Division::Duel, "a.New 1").await;
        scene
            .sql(&format!("INSERT INTO owners VALUES ('a.New', {ADA})"))
            .await;
        let mut change = scene.store.change().await.unwrap();
        queue_probation(&mut change, entry).await.unwrap();
        change.commit().await.unwrap();
        assert!(scene.lease(DEE, 1).await.jobs.is_empty());
        assert!(scene.lease(ADA, 1).await.jobs.is_empty());

        let state = async || scene.store.entries().await.unwrap()[0].state;
        scene
            .work(BOB, 1, NEVER, |_| Outcome::Probation(Vec::new()))
            .await;
        assert_eq!(state().await, EntryState::Active);
        ban(&scene, BOB).await.unwrap();
        assert_eq!(state().await, EntryState::Probation);
        let reasons = |_: &Job| Outcome::Probation(vec!["It crashes.".to_owned()]);
        scene.work(CY, 1, NEVER, reasons).await;
        assert_eq!(state().await, EntryState::Deactivated);
    }
);
