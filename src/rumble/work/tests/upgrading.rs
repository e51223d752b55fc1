//! The queue of schema 2, which a release wrote.

use super::*;
use crate::league::store::tests::upgrading::write_version_2;
use crate::rumble::work::job::{JobKind, JobState, QueuedJob};

on_both!(
    async fn jobs_keep_their_entries_failures_answers_and_states(place: &str) {
        let wanted = WantedRounds {
            rounds: vec![1],
            wins: vec![0, 2],
        };
        let task = json!(Task::Replay {
            rules: Default::default(),
            seed: 7,
            wanted: wanted.clone()
        });
        let queue = format!(
            "INSERT INTO jobs VALUES \
             (1, 6, 5, 'melee', '12 1 10', 7, NULL, NULL, '', NULL, NULL, ' 4  15  2 ', 99, 2, NULL, NULL), \
             (2, 2, 5, NULL, '2 1', 7, 'check 8', 8, '1:aa 1:bb', 4, 3, ' 5 ', 0, 1, 2, 77), \
             (3, 4, 5, NULL, '1 2', 7, 'check 9', 9, '1:cc', 4, NULL, '', 0, 0, NULL, NULL), \
             (4, 7, 5, NULL, '1 2', 7, 'replay 9', 9, '{task}', NULL, NULL, '', 0, 0, NULL, NULL)"
        );
        write_version_2(place, &[], &queue).await;

        let store = Store::open(place).await.unwrap();
        let mut connection = store.pool().acquire().await.unwrap();
        let rows = sqlx::query_as("SELECT * FROM jobs ORDER BY id");
        let rows = rows.fetch_all(&mut *connection).await.unwrap();
        let mut jobs: Vec<QueuedJob> = jobs::with_lists(&mut connection, rows).await.unwrap();
        jobs[0].failed.sort_unstable();
        let outline = jobs
            .iter()
            .map(|job| (job.kind, job.state, json!([job.entries, job.failed])));
        let expected = [
            (
                JobKind::Battle,
                JobState::Parked,
                json!([[12, 1, 10], [2, 4, 15]]),
            ),
            (JobKind::Dispute, JobState::Leased, json!([[2, 1], [5]])),
            (JobKind::Check, JobState::Free, json!([[1, 2], []])),
            (JobKind::ReplayAhead, JobState::Free, json!([[1, 2], []])),
        ];
        assert_eq!(outline.collect::<Vec<_>>(), expected);
        assert_eq!(json!(jobs[3].wanted().unwrap()), json!([9, wanted]));

        let sql = "SELECT COALESCE(first_answer, '-') || '/' || COALESCE(second_answer, '-') \
                   || '/' || COALESCE(lease, 0) FROM jobs ORDER BY id";
        let answers: Vec<String> = sqlx::query_scalar(sql)
            .fetch_all(&mut *connection)
            .await
            .unwrap();
        assert_eq!(answers, ["-/-/0", "1:aa/1:bb/77", "1:cc/-/0", "-/-/0"]);
    }
);
