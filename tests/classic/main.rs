//! Battles between tiny robots, each compared with what classic Robocode made of it.
//! `README.md` in this folder describes the files.

mod record;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/classic");

static ROBOTS: LazyLock<PathBuf> =
    LazyLock::new(|| support::compile_robots(&Path::new(HERE).join("robots")));

fn check(case: &str) {
    let text = fs::read_to_string(format!("{HERE}/cases/{case}.txt")).unwrap();
    let mut lines = text.lines();
    let command = lines.next().unwrap();
    let classic: Vec<&str> = lines.filter(|line| !line.starts_with("source ")).collect();

    let scratch = tempfile::tempdir().unwrap();
    let (trace, consoles) = (
        scratch.path().join("trace"),
        scratch.path().join("consoles"),
    );
    let mut battle = support::jarena();
    battle.args(command.split(' ')).arg("--json");
    battle.arg("--robots").arg(&*ROBOTS);
    battle.arg("--trace").arg(&trace);
    battle.arg("--console").arg(&consoles);
    let ours = record::lines(&support::output_of(&mut battle), &trace, &consoles);

    let ours: Vec<&str> = ours.iter().map(String::as_str).collect();
    assert!(
        ours == classic,
        "jarena {command} --robots {}\nonly in classic:\n{}only in jarena:\n{}",
        ROBOTS.display(),
        unmatched(&classic, &ours),
        unmatched(&ours, &classic),
    );
}

/// The lines of `left` that `right` lacks, or has in another order.
fn unmatched(left: &[&str], mut right: &[&str]) -> String {
    let mut missing = String::new();
    for line in left {
        match right.iter().position(|other| other == line) {
            Some(place) => right = &right[place + 1..],
            None => missing += &format!("  {line}\n"),
        }
    }
    missing
}

macro_rules! cases {
    ($($case:ident,)*) => {
        $(#[test] fn $case() { check(stringify!($case)); })*

        #[test]
        fn every_case_file_has_a_test() {
            for file in support::files_under(&Path::new(HERE).join("cases")) {
                let name = file.file_stem().unwrap().to_str().unwrap();
                assert!([$(stringify!($case)),*].contains(&name), "add {name} to the list of cases");
            }
        }
    };
}

cases! {
    a_crashed_robot_is_drained_but_finishes_its_move,
    a_dead_leader_gets_the_first_place,
    a_disabled_robot_recovers_when_its_bullet_lands,
    a_failed_constructor_is_a_death_for_all_to_see,
    a_first_blocking_move_starts_on_turn_one,
    a_halted_winners_shot_is_fired_once,
    a_leaders_death_hurts_its_team,
    a_living_sentry_delays_the_decision,
    a_mutual_kill_gives_two_firsts,
    a_rammer_is_not_hit_where_it_bounced_from,
    a_step_that_ends_at_the_wall_is_a_miss,
    a_still_radar_sees_nothing_and_sweeps_report_at_once,
    a_throwing_handler_does_not_end_the_robot,
    adjust_flags_pay_from_the_parts_own_rate,
    age_outranks_priority,
    body_turns_slow_with_speed_and_snap,
    braking_reversing_and_overshooting,
    crossing_bullets_destroy_each_other,
    crowded_rounds_draw_as_classic_does,
    data_files_count_against_the_quota,
    death_unwinds_a_blocked_handler,
    each_robot_has_its_own_random_stream,
    each_round_begins_stopped,
    firing_holds_off_the_zap,
    hidden_names_leak_only_for_teams,
    interruptible_handlers_restart,
    juniors_round_their_fields_and_fire_late,
    lambdas_records_and_getenv_work,
    leaders_droids_and_sentries_start_with_more_energy,
    only_duplicate_names_get_a_suffix,
    overlapping_start_positions_are_redrawn,
    own_bullets_never_collide,
    priorities_are_clamped_and_critical_ones_fixed,
    radar_range_applies_to_the_box,
    ramming_blocks_turning_and_earns_a_bonus,
    rates_apply_only_in_execute,
    results_keep_entry_order_and_include_the_last_round,
    scans_come_nearest_first_unless_nearly_equal,
    sentry_bullets_are_harmless_in_the_safe_zone,
    shots_are_clamped_and_show_at_once,
    simple_robots_get_fire_assistance,
    statics_last_a_battle_and_are_not_shared,
    status_keeps_each_remaining_turn_apart,
    team_messages_arrive_next_turn,
    teammates_bullets_collide_too,
    teammates_count_as_others_but_pay_no_survival,
    the_border_stops_sentries,
    the_call_limit_trips_once_a_battle,
    the_clock_moves_only_in_actions,
    the_event_queue_has_a_limit,
    the_returned_bullet_is_kept_up_to_date,
    the_zap_starts_on_turn_452,
    two_walls_at_once_give_one_event,
    wait_for_takes_a_turn_and_asks_for_a_scan,
    walls_do_not_hurt_simple_robots,
    walls_push_a_robot_back_along_its_path,
}
