use super::*;
use crate::league::store::{BattleNumber, EntryNumber, tests as stored};
use crate::rumble::replays::collecting::MOST_QUEUED;

/// Refreshes the rankings, and gives each job's battle and wins.
async fn collected(league: &Scripted) -> Vec<(i64, Vec<u32>)> {
    collect(&league.rumble, &league.refresh().await)
        .await
        .unwrap();
    let jobs = league.queued().await.into_iter();
    jobs.map(|(battle, wanted, _)| (battle.0, wanted.wins))
        .collect()
}

on_both!(
    async fn each_side_gets_five_wins_from_battles_that_have_them(place: &str) {
        let mut league = Scripted::league(place, Division::Duel, 2).await;
        league.play(&[1, 2], "---").await;
        (league.play_and(&[1, 2], "bbb", |one| one.result.repeatable = false)).await;
        for script in ["aaa", "aaab", "aaa"] {
            league.play(&[1, 2], script).await;
        }
        assert_eq!(collected(&league).await, [(3, vec![3, 0]), (4, vec![2, 1])]);
        league.do_jobs().await;
        assert_eq!(
            wins(&league.rumble, EntryNumber(1), EntryNumber(2))
                .await
                .unwrap()
                .len(),
            5
        );
        assert_eq!(collected(&league).await, []);

        // A job that comes to nothing is not asked for without end.
        league.play(&[2, 1], "ab").await;
        let mut asked = 0;
        for _ in 0..6 {
            asked += collected(&league).await.len();
            league.drop_jobs().await;
        }
        assert_eq!(asked, 4, "twice for each of the two leaders");
    }
);

on_both!(
    async fn a_melee_round_serves_all_its_pairings(place: &str) {
        let mut league = Scripted::league(place, Division::Melee, 4).await;
        for lineup in [[1, 2, 3], [1, 3, 2], [1, 2, 4]] {
            league.play(&lineup, "aaaaaa").await;
        }
        assert_eq!(
            collected(&league).await,
            [(1, vec![5, 0, 0]), (3, vec![5, 0, 0])]
        );
        league.do_jobs().await;
        for loser in 2..=4 {
            assert_eq!(
                wins(&league.rumble, EntryNumber(1), EntryNumber(loser))
                    .await
                    .unwrap()
                    .len(),
                5
            );
        }
    }
);

on_both!(
    async fn only_the_top_50s_pairings_are_asked_for_and_few_at_a_time(place: &str) {
        let store = stored::league(place, Division::Duel, 52).await;
        // The lower number wins. The last battle is between the two that are outside the top 50.
        let pairs = (1..=51)
            .flat_map(|a| [(a, 51), (a, 52), (a, 50)])
            .filter(|(a, b)| a < b);
        let battle = |(a, b): (i64, i64)| {
            let mut battle = stored::battle(Division::Duel, 1, &[(a, 9), (b, 1)]);
            battle.result.rules_version = RULES_VERSION;
            battle
        };
        let mut battles: Vec<_> = pairs.map(battle).collect();
        // Keeps number 50 ahead of the last two.
        battles
            .iter_mut()
            .filter(|one| one.entries[1] == EntryNumber(50))
            .for_each(|one| one.result.results[1].score = 8);
        store.record(&battles).await.unwrap();
        let rumble = Rumble::new(store, Options::default());
        let league = Scripted {
            rumble,
            division: Division::Duel,
            recordings: HashMap::new(),
        };
        let published = league.refresh().await;
        let mut asked = Vec::new();
        for _ in 0..12 {
            let copy = || collect(&league.rumble, &published);
            tokio::try_join!(copy(), copy()).unwrap();
            let jobs = league.queued().await;
            assert!(jobs.len() <= MOST_QUEUED);
            if jobs.len() > MOST_QUEUED / 2 {
                asked.extend(jobs.iter().map(|job| job.0));
                league.drop_jobs().await;
            }
        }
        asked.extend(league.queued().await.iter().map(|job| job.0));
        asked.sort_unstable();
        asked.dedup();
        assert!(
            asked
                .into_iter()
                .eq((1..battles.len() as i64).map(BattleNumber))
        );
    }
);
