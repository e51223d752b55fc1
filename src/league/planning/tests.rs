use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use sqlx::query_scalar;

use super::plan::WINDOW;
use super::*;
use crate::battle::{Format, derive_seed};
use crate::jar::Division::{self, Duel, Melee};
use crate::league::store::tests::{admit, league, on_both, robot};
use crate::league::store::{Entry, EntryNumber, PlayedBattle, Seed, Store};
use crate::test_support::made_up_result;

/// All the fixtures that a run would play.
pub async fn whole_plan(store: &Store, target: u32) -> Vec<Fixture> {
    take(store, target, usize::MAX).await
}

/// The fixtures that a run would start first.
async fn take(store: &Store, target: u32, most: usize) -> Vec<Fixture> {
    let mut plan = Plan::load(store, target, 2, &mut Vec::new()).await.unwrap();
    let (expected, mut fixtures) = (plan.remaining(), Vec::new());
    while fixtures.len() < most {
        let Some(fixture) = plan.next(iter::empty(), |_| 0).await.unwrap() else {
            assert_eq!(expected, BattleCount::exactly(fixtures.len() as u64));
            break;
        };
        fixtures.push(fixture);
    }
    fixtures
}

async fn enter(store: &Store, division: Division, robots: Range<u32>) {
    for number in robots {
        admit(
            store,
            robot(store, division, &format!("a.R{number} 1")).await,
        )
        .await;
    }
}

fn played(fixture: &Fixture) -> PlayedBattle {
    PlayedBattle {
        division: fixture.division,
        entries: fixture.entry_numbers(),
        rules: Format::of(fixture.division).rules,
        work_limit: 1000,
        result: made_up_result(fixture.seed.0, fixture.entries.iter().map(|one| &*one.id)),
    }
}

async fn record(store: &Store, fixtures: impl IntoIterator<Item = &Fixture>) {
    let battles: Vec<_> = fixtures.into_iter().map(played).collect();
    assert_eq!(store.record(&battles).await.unwrap(), battles.len());
}

fn seeds<'a>(fixtures: impl IntoIterator<Item = &'a Fixture>) -> HashSet<i64> {
    fixtures.into_iter().map(|fixture| fixture.seed.0).collect()
}

async fn noted_melees(store: &Store) -> i64 {
    let count = query_scalar("SELECT COUNT(DISTINCT seed) FROM planned_melees");
    count.fetch_one(store.pool()).await.unwrap()
}

on_both!(
    async fn a_plan_with_gaps_is_finished_as_it_was_begun(url: &str) {
        let store = &league(url, Duel, 0).await;
        // The second plan begins with the battles of the first.
        for (newcomers, target) in [(0..13, 2), (13..17, 3)] {
            enter(store, Duel, newcomers.clone()).await;
            enter(store, Melee, newcomers).await;
            let plan = whole_plan(store, target).await;
            assert_eq!(seeds(&plan).len(), plan.len());
            assert!(plan.iter().all(|one| (0..1 << 53).contains(&one.seed.0)));
            record(store, plan.iter().skip(1).step_by(2)).await;
            let rest = whole_plan(store, target).await;
            assert_eq!(seeds(&rest), seeds(plan.iter().step_by(2)));
            record(store, &rest).await;
            assert!(whole_plan(store, target).await.is_empty());
        }
    }
);

on_both!(
    async fn melees_beyond_the_window_of_a_killed_run_are_those_of_a_whole_run(url: &str) {
        let store = &league(url, Melee, 13).await;
        let whole = whole_plan(store, 200).await;
        // A run with another target drops the notes of that plan.
        take(store, 1, 0).await;
        assert_eq!(noted_melees(store).await, 0);

        let begun = take(store, 200, 30).await;
        let noted = noted_melees(store).await;
        assert!(noted < whole.len() as i64);
        for fixture in begun.iter().step_by(3) {
            store.record_own(&played(fixture)).await.unwrap();
        }
        assert_eq!(noted_melees(store).await, noted - 10);
        let rest = whole_plan(store, 200).await;
        assert_eq!(
            seeds(&rest),
            &seeds(&whole) - &seeds(begun.iter().step_by(3))
        );
    }
);

on_both!(
    async fn a_duels_seeds_come_from_its_two_ids_and_a_long_gap_is_filled(url: &str) {
        let store = &league(url, Duel, 2).await;
        let plan = whole_plan(store, 400).await;
        let base = derive_seed(store.settings().seed, ["1v1"], 0);
        for (fixture, meeting) in plan.iter().zip(0..) {
            assert_eq!(
                fixture.seed,
                Seed(derive_seed(base, ["a.R1 1", "a.R2 1"], meeting))
            );
            assert_eq!(fixture.entries[0].number, EntryNumber(1 + meeting % 2));
        }
        record(store, plan[..3].iter().chain(&plan[90..300])).await;
        let missing = plan[3..90].iter().chain(&plan[300..]);
        assert_eq!(seeds(&whole_plan(store, 400).await), seeds(missing));
    }
);

on_both!(
    async fn a_huge_plan_reads_no_battle_and_plans_only_a_window(url: &str) {
        let store = &league(url, Melee, 3).await;
        record(store, &whole_plan(store, 2).await).await;
        let damage = sqlx::query("UPDATE setups SET setup = 'unreadable'");
        damage.execute(store.pool()).await.unwrap();

        let mut plan = Plan::load(store, 10_000, 2, &mut Vec::new()).await.unwrap();
        assert_eq!(plan.remaining(), BattleCount::exactly(9998));
        let first = plan.next(iter::empty(), |_| 0).await.unwrap().unwrap();
        // Every fixture has the running one's robots, so the search goes as far as it may.
        let second = plan.next(iter::once(&first), |_| 0).await.unwrap().unwrap();
        assert_eq!((first.meeting, second.meeting), (2, 3));
        assert!(noted_melees(store).await <= WINDOW as i64 + 1);
    }
);

on_both!(
    async fn a_battle_that_another_run_has_just_played_is_not_made_up_for(url: &str) {
        let store = &league(url, Melee, 13).await;
        let mut plan = Plan::load(store, 5, 2, &mut Vec::new()).await.unwrap();
        record(store, &whole_plan(store, 5).await).await;
        assert!(plan.next(iter::empty(), |_| 0).await.unwrap().is_none());
    }
);

on_both!(
    async fn postponed_fixtures_are_left_out_for_as_long_as_they_are_needed(url: &str) {
        let store = &league(url, Duel, 3).await;
        enter(store, Melee, 0..3).await;
        let mut postponed = whole_plan(store, 1).await;
        let plan = Plan::load(store, 1, 2, &mut postponed).await.unwrap();
        assert_eq!((plan.remaining().battles, postponed.len()), (0, 4));
        store
            .remove(&[EntryNumber(1), EntryNumber(4)])
            .await
            .unwrap();
        let plan = Plan::load(store, 1, 2, &mut postponed).await.unwrap();
        assert_eq!((plan.remaining().battles, postponed.len()), (1, 1));
    }
);

on_both!(
    async fn a_worker_stays_with_its_robots_and_leaves_others_theirs(url: &str) {
        let store = &league(url, Duel, 6).await;
        let mut plan = Plan::load(store, 1, 4, &mut Vec::new()).await.unwrap();
        let mut started: Vec<Fixture> = Vec::new();
        // The robots that the free worker has compiled, and the duel that it gets.
        for (known, duel) in [
            (&[4, 6][..], [4, 6]),
            (&[6], [1, 6]),
            // The first in the plan is of 1 and 2, but 1 is at play.
            (&[], [2, 3]),
            // Half of the workers have 6 already.
            (&[5, 6], [1, 5]),
        ] {
            let compiled = |entry: &Entry| known.contains(&entry.number.0).into();
            let fixture = plan.next(started.iter(), compiled).await.unwrap().unwrap();
            assert_eq!(fixture.entry_numbers(), duel.map(EntryNumber));
            started.push(fixture);
        }
        while let Some(fixture) = plan.next(iter::empty(), |_| 0).await.unwrap() {
            started.push(fixture);
        }
        assert_eq!(started.len(), 15);
        assert_eq!(seeds(&started), seeds(&whole_plan(store, 1).await));
    }
);

on_both!(
    async fn compiled_robots_do_not_meet_again_before_the_others_have_met(url: &str) {
        let store = &league(url, Duel, 3).await;
        let mut plan = Plan::load(store, 2, 2, &mut Vec::new()).await.unwrap();
        let compiled = |entry: &Entry| (entry.number.0 > 1).into();
        let mut meetings = Vec::new();
        while let Some(fixture) = plan.next(iter::empty(), compiled).await.unwrap() {
            meetings.push(fixture.meeting);
        }
        assert_eq!(meetings, [0, 0, 0, 1, 1, 1]);
    }
);
