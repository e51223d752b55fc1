use std::collections::BTreeSet;

use super::*;
use crate::league::planning::tests::whole_plan;
use crate::league::store::{BattleNumber, EntryNumber};

type Plan = BTreeSet<(Vec<EntryNumber>, i64)>;

async fn local_plan(store: &Store, target: u32) -> Plan {
    let fixtures = whole_plan(store, target).await.into_iter();
    fixtures
        .map(|one| (one.entry_numbers(), one.seed.0))
        .collect()
}

async fn played(scene: &Scene) -> Plan {
    let battles = scene.battles().await.into_iter();
    battles.map(|one| (one.entries, one.result.seed)).collect()
}

on_both!(
    async fn several_fills_by_two_servers_give_the_battles_of_a_local_run(place: &str) {
        let scene = Scene::new(place, 4, Some(40)).await;
        let plan = local_plan(&scene.store, 40).await;
        assert_eq!(
            scene.status().await.battles,
            super::super::planning::SMALLEST_FILL
        );
        scene.work(DEE, 100, NEVER, honest).await;
        let held = scene.lease(EVE, 7).await;
        let (one, other) = tokio::join!(maintain(&scene), maintain(&scene));
        one.and(other).unwrap();
        scene.finish(DEE).await;
        scene.send(&held, NEVER, honest).await;
        assert_eq!((plan.len(), played(&scene).await), (240, plan));

        // A finished plan reads no tallies.
        scene.sql("ALTER TABLE pairings RENAME TO hidden").await;
        maintain(&scene).await.unwrap();
        assert_eq!(scene.status().await.battles, 0);
    }
);

on_both!(
    async fn gaps_are_filled_and_the_jobs_of_an_entry_that_left_are_dropped(place: &str) {
        let scene = Scene::new(place, 3, Some(3)).await;
        let plan = local_plan(&scene.store, 3).await;
        let first_meetings = scene.lease(EVE, 3).await;
        scene.work(DEE, 3, NEVER, honest).await;
        let mut change = scene.store.change().await.unwrap();
        cancel_jobs_of(&mut change, EntryNumber(1)).await.unwrap();
        change.commit().await.unwrap();
        assert_eq!(scene.send(&first_meetings, NEVER, honest).await.ignored, 2);

        scene.store.remove(&[EntryNumber(2)]).await.unwrap();
        assert!(scene.lease(DEE, 9).await.jobs.is_empty());
        let retired = scene.store.entries().await.unwrap().remove(1);
        scene.store.reinstate(&retired).await.unwrap();
        scene.finish(DEE).await;
        assert_eq!(played(&scene).await, plan);
    }
);

on_both!(
    async fn a_new_robot_plays_at_once_and_divisions_take_turns(place: &str) {
        let scene = Scene::new(place, 3, None).await;
        scene.work(DEE, 30, NEVER, honest).await;
        for id in ["a.M1 1", "a.M2 1", "a.M3 1"] {
            admit(&scene.store, robot(&scene.store, Division::Melee, id).await).await;
        }
        admit(
            &scene.store,
            robot(&scene.store, Division::Duel, "a.New 1").await,
        )
        .await;
        maintain(&scene).await.unwrap();
        let jobs = scene.work(DEE, 10, NEVER, honest).await.jobs;
        let duels: Vec<_> = jobs
            .iter()
            .filter(|job| job.division == Division::Duel)
            .collect();
        assert_eq!(duels.len(), 5);
        assert!(
            duels
                .iter()
                .all(|job| job.robots.iter().any(|one| one.id == "a.New 1"))
        );
    }
);

on_both!(
    async fn melees_reach_every_pairing_and_can_be_withdrawn(place: &str) {
        let scene = Scene::of(league(place, Division::Melee, 13).await, Some(2)).await;
        scene.finish(EVE).await;
        let (battles, tallies) = (
            played(&scene).await,
            scene.store.tallies(Division::Melee).await.unwrap(),
        );
        assert!(tallies.len() == 78 && tallies.iter().all(|one| one.1.battles >= 2));
        ban(&scene, EVE).await.unwrap();
        assert_eq!(scene.store.tallies(Division::Melee).await.unwrap(), []);
        scene.finish(DEE).await;
        assert_eq!(played(&scene).await, battles);
        assert_eq!(scene.store.tallies(Division::Melee).await.unwrap(), tallies);
    }
);

on_both!(
    async fn a_local_run_makes_up_for_withdrawn_melees(place: &str) {
        let scene = Scene::of(league(place, Division::Melee, 13).await, Some(2)).await;
        scene.work(EVE, 2, NEVER, honest).await;
        scene.finish(DEE).await;
        ban(&scene, EVE).await.unwrap();
        let (example, mut battles) = (scene.battles().await.remove(0), Vec::new());
        for fixture in whole_plan(&scene.store, 2).await {
            let ids: Vec<_> = fixture.entries.iter().map(|one| &*one.id).collect();
            battles.push(PlayedBattle {
                entries: fixture.entry_numbers(),
                result: result_of(&ids, fixture.seed.0),
                ..example.clone()
            });
        }
        assert!(!battles.is_empty());
        assert_eq!(scene.store.record(&battles).await.unwrap(), battles.len());
        let tallies = scene.store.tallies(Division::Melee).await.unwrap();
        assert!(tallies.len() == 78 && tallies.iter().all(|one| one.1.battles >= 2));
    }
);

on_both!(
    async fn a_local_run_fills_the_gaps_of_a_withdrawal(place: &str) {
        let scene = Scene::new(place, 3, Some(3)).await;
        scene.work(DEE, 2, NEVER, honest).await;
        let before = local_plan(&scene.store, 3).await;
        scene.work(EVE, 4, NEVER, honest).await;
        let withdrawn = scene.battles().await.split_off(2);
        scene.work(DEE, 3, NEVER, honest).await;
        ban(&scene, EVE).await.unwrap();
        assert_eq!(
            local_plan(&scene.store, 3).await,
            &before - &played(&scene).await
        );
        assert_eq!(scene.store.battle(BattleNumber(3)).await.unwrap(), None);

        assert_eq!(scene.store.record(&withdrawn).await.unwrap(), 4);
        let queued = scene.lease(DEE, 9).await;
        assert_eq!(scene.send(&queued, NEVER, honest).await.ignored, 4);
        scene.assert_honest(9).await;
    }
);
