use super::*;
use crate::league::store::{AccountNumber, BattleNumber, EntryNumber};

on_both!(
    async fn the_chance_of_a_check_sinks_to_a_floor_that_earns_trust(place: &str) {
        assert_eq!([0, 99, 1 << 40].map(trust::check_chance), [0.2, 0.01, 0.01]);
        assert!(trust::check_chance(98) > 0.01);
        let scene = Scene::new(place, 2, None).await;
        scene.work(DEE, 1, || 0.201, honest).await;
        assert_eq!(scene.status().await.checks, 0);
        scene.work(DEE, 1, || 0.199, honest).await;
        let mut connection = scene.store.pool().acquire().await.unwrap();
        assert_eq!(
            under_check(&mut connection, &[BattleNumber(1), BattleNumber(2)])
                .await
                .unwrap(),
            [BattleNumber(2)]
        );
        scene.assert_honest(2).await;
        scene.work(ADA, 1, ALWAYS, honest).await;
        scene.work(DEE, 1, || 0.199, honest).await;
        assert!(
            under_check(
                &mut connection,
                &[BattleNumber(1), BattleNumber(2), BattleNumber(3)]
            )
            .await
            .unwrap()
            .is_empty()
        );

        scene.work(DEE, 98, ALWAYS, honest).await;
        scene.work(ADA, 97, NEVER, honest).await;
        assert!(!scene.volunteer(DEE).await.trusted);
        scene.work(ADA, 1, NEVER, honest).await;
        let dee = scene.volunteer(DEE).await;
        assert_eq!((dee.trusted, dee.named, dee.matches), (true, false, 99));
    }
);

#[test]
fn real_draws_are_spread_from_0_to_1() {
    let draws: Vec<_> = (0..10_000).map(|_| random_draw()).collect();
    assert!(draws.iter().all(|one| (0.0..1.0).contains(one)));
    assert!((1700..2300).contains(&draws.iter().filter(|&&one| one < 0.2).count()));
}

on_both!(
    async fn a_check_looks_like_its_battle_and_goes_only_to_another_trusted_volunteer(place: &str) {
        let scene = Scene::new(place, 2, Some(2)).await;
        let mut battle = scene.work(ADA, 1, ALWAYS, honest).await.jobs.remove(0);
        let last = scene.lease(ADA, 9).await;
        assert_eq!(last.jobs.len(), 1);
        assert!(scene.lease(DEE, 9).await.jobs.is_empty());
        let check = scene.work(BOB, 1, NEVER, honest).await.jobs.remove(0);
        assert!(check.id != battle.id && check.id.len() == battle.id.len());
        battle.id = check.id.clone();
        assert_eq!(json!(check), json!(battle));

        for account in [BOB, CY] {
            set_trusted(&scene, account, false).await.unwrap();
        }
        scene.send(&last, ALWAYS, honest).await;
        assert_eq!(scene.status().await.checks, 0);
    }
);

on_both!(
    async fn an_outvoted_sender_is_corrected_and_its_latest_battles_are_checked(place: &str) {
        let scene = Scene::new(place, 3, Some(9)).await;
        scene.sql("UPDATE volunteers SET matches = 50").await;
        scene.work(EVE, 26, NEVER, honest).await;
        // Its own word that the battle is not repeatable excuses nothing.
        let excused = altered(|result| (result.results[1].score, result.repeatable) = (999, false));
        scene.work(EVE, 1, ALWAYS, excused).await;
        scene.work(ADA, 1, NEVER, honest).await;
        for account in [ADA, DEE, EVE] {
            assert!(scene.lease(account, 1).await.jobs.is_empty());
        }
        scene.work(BOB, 1, NEVER, honest).await;
        scene.assert_honest(27).await;
        let eve = scene.volunteer(EVE).await;
        assert_eq!(
            (eve.matches, eve.outvoted, eve.banned, eve.battles),
            (0, 1, false, 26)
        );
        let all: Vec<_> = (1..=27).map(BattleNumber).collect();
        let mut connection = scene.store.pool().acquire().await.unwrap();
        let mut waiting = under_check(&mut connection, &all).await.unwrap();
        waiting.sort_unstable();
        assert_eq!(waiting, all[6..26]);
        assert_eq!(scene.volunteer(ADA).await.outvoted, 0);
    }
);

on_both!(
    async fn an_outvoted_checker_loses_its_trust_and_the_checks_that_it_holds(place: &str) {
        let scene = Scene::new(place, 2, Some(2)).await;
        scene.work(DEE, 2, ALWAYS, honest).await;
        let held = scene.lease(ADA, 1).await;
        scene
            .work(ADA, 1, NEVER, altered(|result| result.turns += 1))
            .await;
        scene.work(BOB, 1, NEVER, honest).await;
        let (ada, dee) = (scene.volunteer(ADA).await, scene.volunteer(DEE).await);
        assert_eq!(
            (ada.trusted, ada.outvoted, dee.outvoted, dee.matches),
            (false, 1, 0, 1)
        );
        assert_eq!(scene.send(&held, NEVER, lying).await.ignored, 1);
        assert_eq!(seeds(&scene.lease(CY, 9).await), seeds(&held));
        scene.assert_honest(2).await;
    }
);

on_both!(
    async fn nobody_pays_for_three_answers_or_for_a_battle_that_a_checker_cannot_repeat(
        place: &str,
    ) {
        let scene = Scene::new(place, 2, Some(3)).await;
        let other = |turns, repeatable| {
            altered(move |result| (result.turns, result.repeatable) = (turns, repeatable))
        };
        for (checks, alert) in [
            (
                vec![other(1, true), other(2, true)],
                "three different results for battle 1 ",
            ),
            (vec![other(1, false)], "results for battle 2 "),
            (
                vec![other(1, true), other(1, false)],
                "results for battle 3 ",
            ),
        ] {
            scene.work(DEE, 1, ALWAYS, honest).await;
            for (outcome, checker) in checks.into_iter().zip([ADA, BOB]) {
                scene.work(checker, 1, NEVER, outcome).await;
            }
            assert!(scene.alerts().await.contains(alert), "{alert}");
            assert_eq!(scene.status().await.checks, 0);
        }
        assert!(scene.alerts().await.contains("by dee, then ada, then bob)"));
        let all = volunteers(&scene).await.unwrap();
        assert!(
            all.iter()
                .all(|one| one.outvoted == 0 && one.trusted == (one.account <= CY))
        );
        scene.assert_honest(3).await;
    }
);

on_both!(
    async fn the_third_strike_bans_and_the_battles_are_played_again(place: &str) {
        let scene = Scene::new(place, 4, Some(2)).await;
        scene.work(DEE, 2, NEVER, honest).await;
        let lies = scene.work(EVE, 8, NEVER, lying).await;
        scene.work(EVE, 1, ALWAYS, lying).await;
        let held = scene.lease(EVE, 1).await;
        for (checks, banned) in [(1, false), (1, false), (3, true)] {
            scene.work(ADA, checks, NEVER, honest).await;
            scene.work(BOB, checks, NEVER, honest).await;
            assert_eq!(scene.volunteer(EVE).await.banned, banned);
        }
        assert!(scene.alerts().await.contains("eve was outvoted 3 times"));
        scene.assert_honest(7).await;
        assert_eq!(
            (
                scene.status().await.checks,
                scene.volunteer(EVE).await.battles
            ),
            (0, 0)
        );
        assert_eq!(
            refusal(lease(&scene, EVE, &request(1)).await).0,
            Refusal::Banned
        );
        let sent = take_upload(&scene, EVE, &held.id, upload(&held, honest));
        assert_eq!(refusal(sent.await).0, Refusal::Banned);
        assert_eq!(
            refusal(set_trusted(&scene, EVE, true).await).0,
            Refusal::Conflict
        );

        pardon(&scene, EVE).await.unwrap();
        assert_eq!(scene.volunteer(EVE).await.outvoted, 0);
        scene.finish(EVE).await;
        scene.assert_honest(12).await;
        let stored: Vec<_> = scene
            .battles()
            .await
            .iter()
            .map(|one| one.result.seed)
            .collect();
        assert!(seeds(&lies).iter().all(|seed| stored.contains(seed)));
        assert_eq!(
            refusal(ban(&scene, AccountNumber(77)).await).0,
            Refusal::NotFound
        );
    }
);

on_both!(
    async fn a_ban_withdraws_votes_too(place: &str) {
        let scene = Scene::new(place, 2, Some(3)).await;
        scene.work(EVE, 1, ALWAYS, honest).await;
        scene.work(ADA, 1, NEVER, honest).await;
        scene.work(DEE, 1, ALWAYS, honest).await;
        scene.work(BOB, 1, NEVER, lying).await;
        scene.work(ADA, 1, NEVER, lying).await;
        scene.work(EVE, 1, ALWAYS, honest).await;
        scene.work(ADA, 1, NEVER, lying).await;
        let record = async || {
            (
                scene.volunteer(EVE).await.matches,
                scene.volunteer(DEE).await.outvoted,
            )
        };
        assert_eq!(record().await, (1, 1));

        ban(&scene, ADA).await.unwrap();
        assert_eq!(record().await, (0, 0));
        scene.assert_honest(2).await;
        // What it confirmed is checked again, and without its vote these only begin disputes.
        scene.work(BOB, 2, NEVER, lying).await;
        assert_eq!(
            (
                scene.volunteer(EVE).await.outvoted,
                scene.status().await.checks
            ),
            (0, 2)
        );
        let mut connection = scene.store.pool().acquire().await.unwrap();
        assert_eq!(
            under_check(&mut connection, &[BattleNumber(1)])
                .await
                .unwrap(),
            [BattleNumber(1)]
        );
    }
);

on_both!(
    async fn waiting_checks_are_a_bounded_sample_and_a_large_withdrawal_takes_steps(place: &str) {
        let scene = Scene::new(place, 3, Some(200)).await;
        for account in [ADA, BOB, CY] {
            set_trusted(&scene, account, false).await.unwrap();
        }
        for _ in 0..6 {
            scene.work(EVE, 100, ALWAYS, lying).await;
            maintain(&scene).await.unwrap();
        }
        assert_eq!(scene.status().await.checks, checks::MAX_WAITING);
        // Each third of the battles has about a third of the checks.
        for first in [1, 201, 401] {
            let mut connection = scene.store.pool().acquire().await.unwrap();
            let third: Vec<_> = (first..first + 200).map(BattleNumber).collect();
            let waiting = under_check(&mut connection, &third).await.unwrap();
            assert!(waiting.len() > 30, "{waiting:?}");
        }
        ban(&scene, EVE).await.unwrap();
        assert_eq!(scene.store.battle_count().await.unwrap(), 600 - bans::STEP);
        pardon(&scene, EVE).await.unwrap();
        scene.work(EVE, 1, NEVER, honest).await;
        maintain(&scene).await.unwrap();
        scene.assert_honest(1).await;
        assert_eq!(scene.status().await.battles, 599);
    }
);

on_both!(
    async fn checks_outlast_their_robot_but_no_job_needs_a_jar_that_is_taken_down(place: &str) {
        let scene = Scene::new(place, 2, Some(3)).await;
        scene.work(EVE, 1, NEVER, lying).await;
        scene.work(EVE, 2, ALWAYS, lying).await;
        scene.store.remove(&[EntryNumber(1)]).await.unwrap();
        let mut change = scene.store.change().await.unwrap();
        cancel_jobs_of(&mut change, EntryNumber(1)).await.unwrap();
        change.commit().await.unwrap();
        for checker in [ADA, BOB] {
            scene.work(checker, 1, NEVER, honest).await;
        }
        assert_eq!(scene.volunteer(EVE).await.outvoted, 1);

        let stored = scene.store.battle(BattleNumber(1)).await.unwrap().unwrap();
        let taken = crate::rumble::entering::take_down(&scene, &stored.jars[0], "Stolen");
        taken.await.unwrap();
        assert_eq!(scene.status().await.checks, 0);
        let mut change = scene.store.change().await.unwrap();
        checks::queue_unconfirmed(&mut change, &[BattleNumber(1)])
            .await
            .unwrap();
        let wanted = WantedRounds::default();
        let queued = queue_replay(&mut change, &stored, &wanted, true);
        queued.await.unwrap();
        change.commit().await.unwrap();
        assert!(scene.lease(CY, 9).await.jobs.is_empty());
        let status = scene.status().await;
        assert_eq!((status.checks, status.replays), (0, 0));
    }
);

on_both!(
    async fn an_alert_stands_while_work_waits_for_trusted_volunteers(place: &str) {
        let scene = Scene::new(place, 2, Some(1)).await;
        let is_alerted = async || {
            maintain(&scene).await.unwrap();
            scene.alerts().await.contains("too few trusted")
        };
        for account in [BOB, CY] {
            set_trusted(&scene, account, false).await.unwrap();
        }
        scene.work(EVE, 1, ALWAYS, lying).await;
        assert!(!is_alerted().await);
        scene.work(ADA, 1, NEVER, honest).await;
        assert!(is_alerted().await);
        set_trusted(&scene, BOB, true).await.unwrap();
        assert!(!is_alerted().await);
        scene.sql("UPDATE jobs SET place = place - 7200").await;
        assert!(is_alerted().await);
    }
);

on_both!(
    async fn a_battle_of_an_earlier_sandbox_is_confirmed_if_it_repeats_and_never_earns_a_strike(
        place: &str,
    ) {
        let scene = Scene::new(place, 2, Some(4)).await;
        scene.work(EVE, 4, ALWAYS, honest).await;
        // Two disputes are under way when the server is upgraded.
        scene.work(ADA, 2, NEVER, lying).await;
        let named = format!(r#""sandbox_version":{SANDBOX_VERSION},"#);
        let unnamed = format!("UPDATE setups SET setup = REPLACE(setup, '{named}', '')");
        scene.sql(&unnamed).await;
        let before = scene.battles().await;
        assert!(before.iter().all(|one| one.result.sandbox_version == 1));

        for outcome in [honest, lying, honest, lying] {
            scene.work(BOB, 1, NEVER, outcome).await;
        }
        assert_eq!(scene.status().await.checks, 0);
        assert_eq!(scene.battles().await, before);
        assert_eq!(scene.volunteer(EVE).await.matches, 1);
        let all = volunteers(&scene).await.unwrap();
        assert!(all.iter().all(|one| one.outvoted == 0));
        assert!(scene.alerts().await.contains("version 1 of the sandbox"));
    }
);
