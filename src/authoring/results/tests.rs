use std::fs;
use std::sync::Arc;

use jarena_rules::{RULES_VERSION, Rules};
use tempfile::{NamedTempFile, TempDir};

use super::journal::Journal;
use super::{JournalError, Played, ResultsFile, Series, Store};
use crate::authoring::TestBed;
use crate::battle::DEFAULT_WORK_LIMIT;
use crate::battle::data::LineupData;
use crate::formats::Style;
use crate::jar::{Contestant, Kinds, Package, Robot};

fn robot(name: &str, code: u8) -> Contestant {
    Contestant::Robot(Robot {
        package: Arc::new(Package::new([("code".to_owned(), vec![code])].into())),
        class_name: name.to_owned(),
        version: Some("1".to_owned()),
        from_class_tree: false,
        robocode_version: None,
        kinds: Kinds::default(),
        is_outside: false,
    })
}

/// A challenger and its bed.
type Model = (Contestant, TestBed);

fn model() -> Model {
    let bed = TestBed {
        lineups: vec![vec![robot("a.B", 2)]],
        rules: Rules::default(),
        style: Style::PercentScore,
        work_limit: DEFAULT_WORK_LIMIT,
        seed: 0,
        chains: Some(4),
    };
    (robot("a.A", 1), bed)
}

fn series((challenger, bed): Model) -> Series {
    Series::all_of(&challenger, &bed).pop().unwrap()
}

fn battles<'a>(journal: &'a Journal, series: &Series) -> Vec<&'a Played> {
    Vec::from_iter((1..9).filter_map(|season| journal.get(series, season, &None)))
}

fn has(journal: &Journal, series: &Series, season: u32) -> bool {
    journal.get(series, season, &None).is_some()
}

/// Two seasons of `model()`.
fn version_1(rules: u32) -> String {
    let rules = format!("\"rules_version\":{rules}");
    include_str!("version-1.results.jsonl").replace("\"rules_version\":1", &rules)
}

fn read(text: &str) -> (Result<Journal, JournalError>, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    (Journal::read(file.path(), ""), file)
}

#[test]
fn a_version_1_file_still_resumes() {
    let journal = read(&version_1(RULES_VERSION)).0.unwrap();
    let series = series(model());
    let battles = battles(&journal, &series);
    let found = Vec::from_iter(battles.iter().map(|one| (one.seed, one.challenger.score)));
    let seed = |season| series.battle(season).seed;
    assert_eq!(
        found,
        [(seed(1), 1500), (seed(2), 900)],
        "{}",
        series.files_key()
    );
    // It does not say what its robots saved, so no chain can go on from it.
    let mut chained = series.clone();
    chained.chains = Some(1);
    assert!(!has(&journal, &chained, 1));
}

#[test]
fn other_code_rules_or_seeds_share_no_results() {
    let journal = read(&version_1(RULES_VERSION)).0.unwrap();
    assert!(has(&journal, &series(model()), 1));
    let changes: [fn(&mut Model); 8] = [
        |(challenger, _)| *challenger = robot("a.A", 9),
        |(challenger, _)| *challenger = robot("a.Sibling", 1),
        |(_, bed)| bed.lineups[0][0] = robot("a.B", 9),
        |(_, bed)| bed.lineups.push(bed.lineups[0].clone()),
        |(_, bed)| bed.rules.rounds += 1,
        |(_, bed)| bed.rules.width += 1,
        |(_, bed)| bed.work_limit += 1,
        |(_, bed)| bed.seed += 1,
    ];
    for (place, change) in changes.into_iter().enumerate() {
        let mut changed = model();
        change(&mut changed);
        let changed = series(changed);
        assert!(!has(&journal, &changed, 1), "change {place}");
        assert_ne!(changed.key(), series(model()).key(), "change {place}");
    }
    let other_sandbox =
        version_1(RULES_VERSION).replace("\"season", "\"sandbox_version\":0,\"season");
    for text in [version_1(RULES_VERSION + 1), other_sandbox] {
        assert!(!has(&read(&text).0.unwrap(), &series(model()), 1));
    }
}

#[test]
fn a_file_cut_at_any_byte_is_completed_by_appending() {
    let (whole, series) = (version_1(RULES_VERSION), series(model()));
    let complete = read(&whole).0.unwrap();
    let all = battles(&complete, &series);
    assert_eq!(all.len(), 2);
    for length in 0..whole.len() {
        let (journal, file) = read(&whole[..length]);
        let mut journal = journal.unwrap();
        for &played in &all {
            if !has(&journal, &series, played.season) {
                journal.add([played.clone()]).unwrap();
            }
        }
        let resumed = Journal::read(file.path(), "").unwrap();
        assert_eq!(battles(&resumed, &series), all, "{length}");
        assert!(resumed.damaged.is_empty(), "{length}");
        assert!(
            fs::read_to_string(&file)
                .unwrap()
                .starts_with(&whole[..length])
        );
    }
}

#[test]
fn other_files_are_refused_and_damaged_lines_named() {
    assert!(matches!(
        read("my notes\n").0,
        Err(JournalError::Foreign(_))
    ));
    let newer = read("{\"jarena_challenge_results\":2}\n").0;
    assert!(matches!(
        newer,
        Err(JournalError::Version { version: 2, .. })
    ));
    let journal = read(&version_1(RULES_VERSION).replace("1500", "?"))
        .0
        .unwrap();
    assert_eq!(journal.damaged, [2]);
    assert!(has(&journal, &series(model()), 2));
}

/// A store in this cache that has read the series.
fn store(cache: &TempDir, series: &Series, limits: &str) -> Store {
    let mut store = Store::new(cache.path().join("results"), limits.to_owned());
    store.open(series).unwrap();
    store.prepare().unwrap();
    store
}

fn played(series: &Series, season: u32) -> Played {
    Played {
        key: Some(series.key().to_owned()),
        rules_version: RULES_VERSION,
        season,
        opponents: vec![Default::default()],
        ..Played::default()
    }
}

#[test]
fn a_battle_in_which_a_robot_was_sent_off_counts_only_under_the_same_limits() {
    let (cache, series) = (TempDir::new().unwrap(), series(model()));
    for (season, has_eviction) in [(1, false), (2, true)] {
        let mut store = store(&cache, &series, "tight");
        (store.add(
            &series,
            played(&series, season),
            &LineupData::new(),
            has_eviction,
        ))
        .unwrap();
    }
    let count = |limits| store(&cache, &series, limits).battles(&series, 9).len();
    assert_eq!(["tight", "wide"].map(count), [2, 1]);
}

#[test]
fn a_damaged_file_in_the_cache_is_begun_again_and_a_copy_is_completed() {
    let (cache, series) = (TempDir::new().unwrap(), series(model()));
    store(&cache, &series, "");
    fs::write(cache.path().join("results").join(&series.file_name), "junk").unwrap();
    let mut first = store(&cache, &series, "");
    (first.add(&series, played(&series, 1), &LineupData::new(), false)).unwrap();
    let copy = cache.path().join("copy");
    for _ in 0..2 {
        let mut store = store(&cache, &series, "");
        store.use_file(&copy, ResultsFile::Copy).unwrap();
        store.copy_to_file(&series, 9).unwrap();
        assert_eq!(fs::read_to_string(&copy).unwrap().lines().count(), 2);
    }
}
