//! Robots whose battles fail, and volunteers whose machines are slow.

use super::*;
use crate::league::store::EntryState::{self, Active, Deactivated, Probation};
use crate::rumble::entering;

/// The honest answer, in which `a.R1 1` has this incident in both rounds if it plays.
fn with_incident(kind: &'static str, evicted: bool) -> impl Fn(&Job) -> Outcome {
    altered(move |result| {
        let Some(place) = result.results.iter().position(|row| row.id == "a.R1 1") else {
            return;
        };
        let incident = |round| {
            json!({"robot": "a.R1 1", "contestant": place, "round": round, "turn": 1,
                "kind": kind, "message": "It broke.", "evicted": evicted})
        };
        result.incidents = serde_json::from_value(json!([incident(0), incident(1)])).unwrap();
        if evicted {
            (result.turns, result.repeatable) = (5, false);
        }
    })
}

fn crashed(job: &Job) -> Outcome {
    with_incident("crash", false)(job)
}

fn sent_off(job: &Job) -> Outcome {
    with_incident("runaway", true)(job)
}

fn killed(job: &Job) -> Outcome {
    match job.robots.iter().position(|robot| robot.id == "a.R1 1") {
        None => honest(job),
        Some(place) => Outcome::WorkerDied {
            why: "it ended with signal 11".to_owned(),
            culprits: vec![place, place, 99],
        },
    }
}

impl Scene {
    /// The state of `a.R1 1`. The others must be active.
    async fn first_state(&self) -> EntryState {
        let entries = self.store.entries().await.unwrap();
        assert!(entries[1..].iter().all(|entry| entry.state == Active));
        entries[0].state
    }
}

async fn deactivates_once_confirmed(place: &str, outcome: fn(&Job) -> Outcome) {
    let scene = Scene::new(place, 4, Some(1)).await;
    scene.work(ADA, 6, NEVER, outcome).await;
    assert!(scene.lease(ADA, 9).await.jobs.is_empty());
    scene.work(BOB, 2, NEVER, outcome).await;
    assert_eq!(scene.first_state().await, Active);
    scene.work(BOB, 1, NEVER, outcome).await;
    assert_eq!(scene.first_state().await, Deactivated);
    let message = scene.store.entries().await.unwrap().remove(0).message;
    assert!(message.unwrap().contains("3 of its 3 battles"));

    ban(&scene, ADA).await.unwrap();
    assert_eq!(scene.first_state().await, Probation);
}

on_both!(
    async fn crashes_deactivate_once_another_volunteer_has_confirmed_them(place: &str) {
        deactivates_once_confirmed(place, crashed).await;
    }
);

on_both!(
    async fn sendings_off_deactivate_once_another_volunteer_has_confirmed_them(place: &str) {
        deactivates_once_confirmed(place, sent_off).await;
    }
);

on_both!(
    async fn failures_that_are_confirmed_after_a_retry_do_not_count(place: &str) {
        let scene = Scene::new(place, 4, Some(1)).await;
        scene.work(ADA, 6, NEVER, crashed).await;
        deactivate(&scene.store, 1).await;
        entering::retry(&scene, "a.R1", None).await.unwrap();
        let passed = |_: &Job| Outcome::Probation(Vec::new());
        scene.work(BOB, 1, NEVER, passed).await;
        scene.work(BOB, 3, NEVER, crashed).await;
        assert_eq!(scene.first_state().await, Active);
    }
);

on_both!(
    async fn made_up_incidents_deactivate_nobody_and_earn_no_trust(place: &str) {
        let scene = Scene::new(place, 4, Some(1)).await;
        scene.work(EVE, 6, NEVER, crashed).await;
        scene.work(ADA, 3, NEVER, honest).await;
        assert_eq!(scene.first_state().await, Active);
        assert_eq!(scene.volunteer(EVE).await.matches, 0);
    }
);

on_both!(
    async fn a_slow_machine_is_corrected_without_a_strike(place: &str) {
        let scene = Scene::new(place, 4, Some(1)).await;
        scene.work(ADA, 6, ALWAYS, sent_off).await;
        scene.work(BOB, 6, NEVER, honest).await;
        scene.work(CY, 3, NEVER, honest).await;
        let ada = scene.volunteer(ADA).await;
        assert_eq!((ada.outvoted, ada.trusted), (0, true));
        assert_eq!(scene.first_state().await, Active);
        scene.assert_honest(6).await;
        assert!(scene.alerts().await.contains("played by ada), but not"));
    }
);

on_both!(
    async fn a_newcomer_cannot_flood_the_checks_with_evictions(place: &str) {
        let scene = Scene::new(place, 2, None).await;
        for _ in 0..checks::MAX_WAITING / 100 {
            scene.work(EVE, 100, NEVER, sent_off).await;
            maintain(&scene).await.unwrap();
        }
        let lease = scene.lease(EVE, 2).await;
        assert_eq!(scene.send(&lease, NEVER, sent_off).await.refused.len(), 2);
        assert_eq!(scene.status().await.checks, checks::MAX_WAITING);
        scene.work(EVE, 1, NEVER, honest).await;
    }
);

on_both!(
    async fn killing_workers_deactivates_on_the_word_of_two_trusted_volunteers(place: &str) {
        let scene = Scene::new(place, 4, Some(1)).await;
        scene.work(EVE, 6, NEVER, killed).await;
        scene.work(ADA, 3, NEVER, killed).await;
        assert_eq!(scene.first_state().await, Active);
        scene.work(BOB, 1, NEVER, killed).await;
        assert_eq!(scene.first_state().await, Deactivated);
        assert_eq!(scene.status().await.battles, 0);

        entering::retry(&scene, "a.R1", None).await.unwrap();
        let passed = |_: &Job| Outcome::Probation(Vec::new());
        scene.work(CY, 1, NEVER, passed).await;
        maintain(&scene).await.unwrap();
        scene.work(CY, 1, NEVER, killed).await;
        assert_eq!(scene.first_state().await, Active);
    }
);

on_both!(
    async fn a_probation_that_fails_by_a_machines_measure_needs_a_second_volunteer(place: &str) {
        let scene = Scene::new(place, 1, None).await;
        deactivate(&scene.store, 1).await;
        let slow = |_: &Job| Outcome::UnconfirmedProbation(vec!["It is slow.".to_owned()]);
        entering::retry(&scene, "a.R1 1", None).await.unwrap();
        scene.work(ADA, 1, NEVER, slow).await;
        assert!(scene.lease(ADA, 1).await.jobs.is_empty());
        ban(&scene, ADA).await.unwrap();
        scene.work(BOB, 1, NEVER, slow).await;
        assert_eq!(scene.first_state().await, Probation);
        scene.work(CY, 1, NEVER, slow).await;
        assert_eq!(scene.first_state().await, Deactivated);

        entering::retry(&scene, "a.R1", None).await.unwrap();
        scene.work(BOB, 1, NEVER, slow).await;
        let passed = |_: &Job| Outcome::Probation(Vec::new());
        scene.work(CY, 1, NEVER, passed).await;
        assert_eq!(scene.first_state().await, Active);
    }
);
