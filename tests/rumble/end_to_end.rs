//! A whole rumble on two servers, with a liar, a killed volunteer and a killed server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use serde_json::{Value, json};

use crate::harness::{League, Process, Reply, Server, assert_says, jar, wait_for};
use crate::puppet::{Call, Puppet, reply, volunteer};

const SETTINGS: &str = "--division 1v1 --rounds 1 --seed 9";
const ROBOTS: [&str; 3] = ["Orbiter", "Patrol", "Rammer"];
/// The liar may play all but the killed volunteer's first batch, and one check is its undoing.
/// The chance that none of those 64 battles is drawn is 0.8^64, or 6 in ten million.
const BATTLES_EACH: i64 = 22;
const BATTLES: i64 = 3 * BATTLES_EACH;
const FIRST_BATCH: i64 = 2;

/// What stands between one volunteer and the servers.
#[derive(Default)]
struct Wire {
    /// Once the first does not answer, the next is used.
    servers: Vec<String>,
    /// Whether it adds to the first robot's points in every result.
    lies: bool,
    /// Whether it has the volunteer ask for no jobs.
    starves: bool,
    /// How many leases can upload. The others are only renewed, and so stay open.
    passes: usize,
    leases: Vec<Value>,
    /// The answers that reached a server.
    answers: Vec<Value>,
    /// How many of them it accepted, by lease.
    accepted: HashMap<String, u64>,
}

impl Wire {
    fn carry(&mut self, mut call: Call) -> Reply {
        let lease = call.uploads_to().map(str::to_owned);
        let mut passing = self.leases.iter().take(self.passes);
        let is_held = (lease.as_ref()).is_some_and(|id| !passing.any(|one| one["id"] == *id));
        if is_held {
            call.body["answers"] = json!([]);
        } else if lease.is_some() && self.lies {
            for answer in call.body["answers"].as_array_mut().unwrap() {
                for points in ["score", "bullet_damage"] {
                    let points = &mut answer["outcome"]["battle"]["results"][0][points];
                    *points = json!(points.as_i64().unwrap() + 100);
                }
            }
        } else if call.route == "POST /leases" && self.starves {
            call.body["jobs"] = json!(0);
        }
        let Some(answer) = call.forward(&self.servers[0]) else {
            self.servers.rotate_left(1);
            return reply(502, Value::Null);
        };
        match (answer.status, lease) {
            _ if is_held => return reply(503, Value::Null),
            (200, Some(lease)) => {
                (self.answers).append(call.body["answers"].as_array_mut().unwrap());
                let accepted = answer.json()["accepted"].as_u64().unwrap();
                *self.accepted.entry(lease).or_default() += accepted;
            }
            (200, None) if call.route == "POST /leases" => {
                let lease = Some(answer.json()).filter(|lease| lease["jobs"] != json!([]));
                self.leases.extend(lease);
            }
            _ => {}
        }
        answer
    }
}

/// A real volunteer, behind a wire of its own.
struct Volunteer {
    process: Process,
    token: String,
    wire: Arc<Mutex<Wire>>,
    _puppet: Puppet,
}

impl Volunteer {
    fn start(token: String, batch: i64, wire: Wire) -> Volunteer {
        let wire = Arc::new(Mutex::new(wire));
        let own = wire.clone();
        let puppet = Puppet::start(move |call| own.lock().unwrap().carry(call));
        let mut command = volunteer(&puppet.url, &token, &format!("--batch {batch}"));
        Volunteer {
            process: Process::start(&mut command),
            token,
            wire,
            _puppet: puppet,
        }
    }

    fn wire(&self) -> MutexGuard<'_, Wire> {
        self.wire.lock().unwrap()
    }

    /// Waits for the first lease that cannot upload.
    fn held_lease(&self) -> Value {
        wait_for("a lease", || {
            let wire = self.wire();
            wire.leases.get(wire.passes).cloned()
        })
    }

    #[track_caller]
    fn assert_holds(&self, lease: &Value, server: &Server) {
        let path = format!("/api/v1/leases/{}", lease["id"].as_str().unwrap());
        server.request("PUT", &path, Some(&self.token), &[]).ok();
    }

    fn has_played(&self, job: &Value) -> bool {
        let is_it = |answer: &Value| answer["outcome"]["battle"]["seed"] == job["task"]["seed"];
        self.wire().answers.iter().any(is_it)
    }
}

fn wire_to(servers: &[&Server]) -> Wire {
    Wire {
        servers: servers.iter().map(|server| server.url.clone()).collect(),
        passes: usize::MAX,
        ..Wire::default()
    }
}

fn tables(league: &League) -> [Value; 2] {
    ["export --format json", "export --format json --pairings"]
        .map(|words| serde_json::from_str(&league.run(words)).unwrap())
}

/// A table's rows, without what the site and an export say of an entry in different ways.
fn figures(rows: &Value) -> Vec<Value> {
    let mut rows = rows.as_array().unwrap().clone();
    for row in &mut rows {
        for field in ["entry", "division", "class", "author", "codesize"] {
            row.as_object_mut().unwrap().remove(field);
        }
    }
    rows
}

fn play_locally() -> [Value; 2] {
    let league = League::on_sqlite(SETTINGS);
    for robot in ROBOTS {
        league.write(&format!("demo.{robot}_1.jar"), jar(robot, "1"));
    }
    league.run("add . --jobs 1");
    league.run(&format!("run --jobs 1 --battles {BATTLES_EACH}"));
    tables(&league)
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_liar_and_two_killings_leave_the_table_of_a_local_league() {
    let league = League::on_postgres(SETTINGS);
    let local = thread::spawn(play_locally);
    let options = format!("--battles {BATTLES_EACH} --lease 4s --requests-per-minute 100000");
    let (mut doomed, server) = (league.serve(&options), league.serve(&options));
    let operator = league.token("root --operator");
    let ask = |what: &str| server.get(&format!("/api/v1/{what}"), Some(&operator)).ok();
    let count = |what: &str| ask("queue")[what].as_i64().unwrap();
    let everyone = || ask("volunteers").as_array().unwrap().clone();
    let standing = |name: &str| everyone().into_iter().find(|one| one["name"] == name);

    let author = league.token("ada");
    for (robot, server) in ROBOTS.into_iter().zip([&doomed, &server, &doomed]) {
        let path = format!("/api/v1/entries?division=1v1&file=demo.{robot}_1.jar");
        (server.request("POST", &path, Some(&author), &jar(robot, "1"))).ok();
    }
    let tina = league.token("tina --trusted");
    let mut judge = Process::start(&mut volunteer(&server.url, &tina, "--batch 3 --batches 1"));
    assert_eq!(judge.status(), Some(0));
    assert_says(&judge.printed(), &["probations 3. Server: accepted 3."]);
    wait_for("the plan", || (count("battles") == BATTLES).then_some(()));

    // An honest newcomer uploads one batch, and is killed with the next in hand.
    let wire = Wire {
        passes: 1,
        ..wire_to(&[&doomed])
    };
    let mut victim = Volunteer::start(league.token("victor"), FIRST_BATCH, wire);
    let orphaned = victim.held_lease();
    wait_for("a batch", || victim.process.printed().find("Batch 1"));
    victim.process.kill();
    victim.assert_holds(&orphaned, &server);

    // The liar has the rumble to itself, until it has lied often and a check of it is drawn.
    let victims_checks = count("checks");
    let wire = Wire {
        lies: true,
        ..wire_to(&[&server])
    };
    let mut liar = Volunteer::start(league.token("liar"), 4, wire);
    wait_for("a lie to be drawn for a check", || {
        (count("checks") > victims_checks && liar.wire().answers.len() >= 8).then_some(())
    });
    liar.wire().starves = true;
    let counted = standing("liar").unwrap()["battles"].as_i64().unwrap();
    assert!(counted >= 8, "results count before they are checked");

    // A server is killed between handing out a batch and getting its answers.
    let wire = Wire {
        passes: 0,
        ..wire_to(&[&doomed, &server])
    };
    let tom = Volunteer::start(league.token("tom --trusted"), 8, wire);
    let interrupted = tom.held_lease();
    doomed.process.kill();
    tom.assert_holds(&interrupted, &server);
    tom.wire().passes = usize::MAX;
    wait_for("the other server to take that batch", || {
        let accepted = *tom.wire().accepted.get(interrupted["id"].as_str()?)?;
        (accepted as usize == interrupted["jobs"].as_array()?.len()).then_some(())
    });

    let tina = Volunteer::start(tina, 8, wire_to(&[&server]));
    assert_eq!(liar.process.status(), Some(1));
    assert_says(&liar.process.printed(), &["has banned this account"]);
    wait_for("the queue to empty", || {
        let queue = ask("queue");
        (queue["battles"] == 0 && queue["checks"] == 0).then_some(())
    });

    let liar = standing("liar").unwrap();
    assert!(liar["banned"] == true && liar["battles"] == 0, "{liar}");
    for (name, trusted) in [("tom", true), ("tina", true), ("victor", false)] {
        let honest = standing(name).unwrap();
        let is_unharmed = honest["banned"] == false && honest["outvoted"] == 0;
        assert!(is_unharmed && honest["trusted"] == trusted, "{honest}");
    }
    assert_eq!(standing("victor").unwrap()["battles"], FIRST_BATCH);
    for job in orphaned["jobs"].as_array().unwrap() {
        assert!(tom.has_played(job) || tina.has_played(job), "{job}");
    }
    let (public, local) = (tables(&league), local.join().unwrap());
    let rows = public[0].as_array().unwrap();
    let battles: Vec<_> = rows.iter().map(|row| row["battles"].as_i64()).collect();
    assert_eq!(battles, [Some(2 * BATTLES_EACH); 3]);
    assert_eq!(public, local);

    (server.request("POST", "/api/v1/refresh", Some(&operator), &[])).ok();
    let published = wait_for("the new rankings", || {
        let index = server.get("/api/index.json", None).ok();
        (index["battles"] == BATTLES).then(|| server.get("/api/1v1.json", None).ok())
    });
    assert_eq!(figures(&published["rows"]), figures(&local[0]));
}
