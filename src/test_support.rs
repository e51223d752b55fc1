//! What the unit tests of several modules share.

/// A draw of 35 rounds between contestants with these ids.
pub fn made_up_result<'a>(seed: i64, ids: impl Iterator<Item = &'a str>) -> crate::BattleResult {
    use serde_json::json;
    let row = |id| {
        json!({"name": id, "id": id, "rank": 1, "score": 9, "survival": 0, "survival_bonus": 0,
            "bullet_damage": 9, "bullet_bonus": 0, "ram_damage": 0, "ram_bonus": 0,
            "firsts": 0, "seconds": 0, "thirds": 0})
    };
    let hash = "0".repeat(16);
    let result = json!({"seed": seed, "rounds": 35, "turns": 9, "hash": hash,
        "round_hashes": vec![&hash; 35], "repeatable": true, "rules_version": 1, "java": "25",
        "incidents": [], "results": ids.map(row).collect::<Vec<_>>()});
    serde_json::from_value(result).unwrap()
}
