//! Tank Royale's protocol and its failures. Each bot's script only hands its address to the test,
//! which then speaks for it.

use std::io::Read;
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::support::jarena;
use crate::tank_royale::{kinds, number, read_trace};

/// Its child holds `alive` open for as long as it lives.
const SCRIPT: &str = "mkfifo alive; sleep 600 > alive &
echo started as $BOT_NAME by $BOT_AUTHORS
echo $SERVER_URL $SERVER_SECRET > new; mv new address; wait";
const PATIENCE: Duration = Duration::from_secs(60);

fn make_bot(parent: &Path, name: &str, description: &str, script: &str) -> PathBuf {
    let folder = parent.join(name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join(format!("{name}.json")), description).unwrap();
    fs::write(folder.join(format!("{name}.sh")), script).unwrap();
    folder
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}

struct Match {
    folder: TempDir,
    jarena: Child,
}

impl Match {
    fn start(names: &[&str], options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            make_bot(
                folder.path(),
                name,
                "\u{feff}{\"authors\": [\"A\", \"B\"]}",
                SCRIPT,
            );
        }
        let mut command = jarena();
        command
            .current_dir(&folder)
            .arg("battle")
            .args(names)
            .args(options);
        command.args(["--json", "--seed=1", "--trace=trace", "--console=."]);
        let jarena = command.stdout(Stdio::piped()).spawn().unwrap();
        Match { folder, jarena }
    }

    fn join(&self, name: &str, mut handshake: Value) -> Client {
        let file = self.folder.path().join(name).join("address");
        let address = eventually(|| fs::read_to_string(&file).ok());
        let (url, secret) = address.trim().split_once(' ').unwrap();
        let stream = TcpStream::connect(url.strip_prefix("ws://").unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut client = Client(tungstenite::client(url, stream).unwrap().0);
        handshake["type"] = "BotHandshake".into();
        handshake["sessionId"] = client.next().unwrap()["sessionId"].take();
        if handshake["secret"].is_null() {
            handshake["secret"] = secret.into();
        }
        client.send(handshake);
        client
    }

    fn result(&mut self) -> Value {
        let result = serde_json::from_reader(self.jarena.stdout.take().unwrap()).unwrap();
        assert!(self.jarena.wait().unwrap().success());
        result
    }

    /// Returns a thread that ends when the bot's child does.
    fn follow_child(&self, name: &str) -> thread::JoinHandle<usize> {
        let pipe = self.folder.path().join(name).join("alive");
        let mut alive = eventually(|| fs::File::open(&pipe).ok());
        thread::spawn(move || alive.read(&mut [0]).unwrap())
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        let _ = self.jarena.kill();
        let _ = self.jarena.wait();
    }
}

struct Client(WebSocket<TcpStream>);

impl Client {
    /// A bot that has been cut off may find nobody listening.
    fn send(&mut self, message: impl ToString) {
        let _ = self.0.send(Message::text(message.to_string()));
    }

    fn next(&mut self) -> Option<Value> {
        serde_json::from_str(self.0.read().ok()?.to_text().ok()?).ok()
    }

    fn intend(&mut self, mut intent: Value) {
        intent["type"] = "BotIntent".into();
        self.send(intent);
    }

    /// Lets `answer` handle each tick, and returns all the server's messages.
    fn play(mut self, mut answer: impl FnMut(&mut Client, &Value)) -> Vec<Value> {
        let mut heard = Vec::new();
        while let Some(message) = self.next() {
            if message["type"] == "GameStartedEventForBot" {
                self.send(json!({"type": "BotReady"}));
            } else if message["type"] == "TickEventForBot" {
                answer(&mut self, &message);
            }
            heard.push(message);
        }
        heard
    }
}

fn of_type<'a>(messages: &'a [Value], kind: &str) -> Vec<&'a Value> {
    messages.iter().filter(|one| one["type"] == kind).collect()
}

fn events_in(messages: &[Value]) -> Vec<Value> {
    let lists = messages.iter().filter_map(|one| one["events"].as_array());
    lists.flatten().cloned().collect()
}

fn assert_near(value: &Value, expected: f64) {
    assert!(
        (number(value) - expected).abs() < 1e-6,
        "{value} is not {expected}"
    );
}

#[test]
fn rates_are_followed_and_events_are_told() {
    let places = "--start-positions=(100,100,90),(700,100,0)";
    let options = ["--rounds=1", "--turn-timeout=60000", places];
    let mut battle = Match::start(&["Driver", "Droid"], &options);
    assert_eq!(
        battle.join("Driver", json!({"secret": "wrong"})).next(),
        None
    );
    let driver = battle.join("Driver", json!({}));
    let droid = battle.join("Droid", json!({"isDroid": true}));
    let child = battle.follow_child("Driver");
    let droid = thread::spawn(|| droid.play(|droid, _| droid.intend(json!({"rescan": true}))));
    let heard = driver.play(|driver, tick| {
        driver.intend(match tick["turnNumber"].as_u64().unwrap() {
            1 => json!({"turnRate": 30, "gunTurnRate": -4, "radarTurnRate": 7, "stdOut": "sent\n"}),
            2 => json!({"turnRate": -10, "gunTurnRate": 4, "radarTurnRate": -7}),
            3..=6 => json!({"targetSpeed": 3.5}),
            7..=10 => json!({"targetSpeed": -2}),
            _ => json!({"firepower": 3, "rescan": true, "bodyColor": "#f80"}),
        })
    });
    let result = battle.result();
    eventually(|| child.is_finished().then_some(()));

    assert_eq!(heard[0]["gameSetup"]["turnTimeout"], 60_000_000);
    let ticks = of_type(&heard, "TickEventForBot");
    for (key, expected) in [
        ("direction", 10.0),
        ("gunDirection", 6.0),
        ("radarDirection", 13.0),
        ("turnRate", 10.0),
        ("gunTurnRate", -4.0),
        ("radarTurnRate", 7.0),
        ("radarSweep", 13.0),
    ] {
        assert_near(&ticks[1]["botState"][key], expected);
    }
    let speeds: Vec<_> = ticks[3..12]
        .iter()
        .map(|tick| number(&tick["botState"]["speed"]))
        .collect();
    assert_eq!(speeds, [1.0, 2.0, 3.0, 3.5, 1.5, -0.25, -1.25, -2.0, 0.0]);
    assert_eq!(ticks[12]["botState"]["bodyColor"], "#FF8800FF");
    assert_eq!(ticks[32]["bulletStates"][0]["bulletId"], 1);

    let (own, droids) = (events_in(&heard), events_in(&droid.join().unwrap()));
    let scan = of_type(&own, "ScannedBotEvent")[0];
    for (key, expected) in [
        ("x", 700.0),
        ("y", 100.0),
        ("direction", 90.0),
        ("energy", 120.0),
    ] {
        assert_near(&scan[key], expected);
    }
    assert!(of_type(&droids, "ScannedBotEvent").is_empty());
    assert_eq!(
        of_type(&own, "BulletHitBotEvent"),
        of_type(&droids, "BulletHitBotEvent")
    );
    assert_eq!(of_type(&own, "BulletHitBotEvent")[0]["energy"], 104.0);
    assert_eq!(of_type(&droids, "BotDeathEvent")[0]["victimId"], 2);
    assert_eq!(of_type(&own, "WonRoundEvent").len(), 1);
    let end = of_type(&heard, "GameEndedEventForBot")[0];
    assert_eq!(end["results"]["totalScore"], result["results"][0]["score"]);
    let console = fs::read_to_string(battle.folder.path().join("0-Driver.txt")).unwrap();
    assert_eq!(console, "started as Driver by A, B\nsent\n");
}

#[test]
fn fire_assist_aims_until_it_is_turned_off_or_the_radar_leaves_the_gun() {
    let places = "--start-positions=(100,100,90),(700,110,0)";
    let options = [
        "--rounds=1",
        "--turn-timeout=60000",
        "--gun-cooling-rate=0.7",
        "--inactivity-time=0",
        places,
    ];
    let mut battle = Match::start(&["Gunner", "Leaver"], &options);
    let gunner = battle.join("Gunner", json!({}));
    drop(battle.join("Leaver", json!({})));
    let heard = gunner.play(|gunner, tick| {
        gunner.intend(match tick["turnNumber"].as_u64().unwrap() {
            10 | 20 | 30 | 40 => json!({"firepower": 1}),
            15 => json!({"fireAssist": false}),
            25 => json!({"fireAssist": true}),
            35 => json!({"radarTurnRate": 1}),
            _ => json!({"rescan": true}),
        })
    });
    battle.result();
    let events = events_in(&heard);
    let shots = of_type(&events, "BulletFiredEvent");
    let at_target = 10f64.atan2(600.0).to_degrees();
    assert_eq!(shots.len(), 4);
    for (shot, expected) in shots.iter().zip([at_target, 0.0, at_target, 0.0]) {
        assert_near(&shot["bullet"]["direction"], expected);
    }
}

#[test]
fn a_late_bot_is_told_and_gets_back_in_step() {
    let options = [
        "--rounds=1",
        "--inactivity-time=0",
        "--start-positions=(100,100,0)",
    ];
    let mut battle = Match::start(&["Late", "Leaver"], &options);
    let late = battle.join("Late", json!({}));
    drop(battle.join("Leaver", json!({})));
    let heard = late.play(|late, tick| match tick["turnNumber"].as_u64().unwrap() {
        5 => {}
        6 => {
            late.intend(json!({"turnRate": 1}));
            thread::sleep(Duration::from_millis(100));
            late.intend(json!({"turnRate": -2}));
        }
        _ => late.intend(json!({})),
    });
    assert_eq!(
        kinds(&battle.result(), "Late"),
        ["not_repeatable", "skipped_turn"]
    );
    assert_eq!(of_type(&heard, "SkippedTurnEvent")[0]["turnNumber"], 5);
    let trace = read_trace(&battle.folder.path().join("trace"));
    assert_near(&trace[6]["robots"][0]["heading"], 2f64.to_radians());
}

#[test]
fn misbehaving_bots_are_incidents() {
    type Answer = fn(&mut Client, &Value);
    let bots: [(&str, &str, Answer); 6] = [
        ("Silent", "skipped_turn", |_, _| {}),
        ("Babbler", "bad_message", |bot, _| bot.send("hello")),
        ("Nan", "bad_message", |bot, _| {
            bot.send(r#"{"type":"BotIntent","turnRate":NaN}"#)
        }),
        ("Giant", "disconnected", |bot, _| {
            bot.send("x".repeat(2 << 20))
        }),
        ("Leaver", "disconnected", |bot, _| drop(bot.0.close(None))),
        ("Flooder", "disconnected", |bot, _| {
            (0..5000).for_each(|_| bot.intend(json!({})))
        }),
    ];
    let names: Vec<_> = bots.iter().map(|bot| bot.0).chain(["Deaf"]).collect();
    let mut battle = Match::start(&names, &["--rounds=1", "--inactivity-time=0"]);
    let playing = bots.map(|(name, _, answer)| {
        let client = battle.join(name, json!({}));
        thread::spawn(move || client.play(answer))
    });
    let mut deaf = battle.join("Deaf", json!({}));
    deaf.next();
    deaf.send(json!({"type": "BotReady"}));
    let result = battle.result();
    for (name, kind, _) in bots {
        assert!(
            kinds(&result, name).contains(&kind.to_owned()),
            "{name}: {result}"
        );
    }
    assert_eq!(kinds(&result, "Deaf"), ["not_repeatable", "skipped_turn"]);
    let [silent, ..] = playing.map(|thread| thread.join().unwrap());
    assert_eq!(of_type(&silent, "SkippedTurnEvent").len(), 3);
    assert!(number(&result["turns"]) > 1000.0);
}

#[test]
fn a_signal_ends_the_bots_children_too() {
    for signal in ["INT", "TERM", "KILL"] {
        let mut battle = Match::start(&["Waiter"], &[]);
        let child = battle.follow_child("Waiter");
        let kill = format!("kill -s {signal} {}", battle.jarena.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        eventually(|| child.is_finished().then_some(()));
        assert!(!battle.jarena.wait().unwrap().success());
    }
}

#[test]
fn a_bot_that_cannot_play_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (name, description, causes) in [
        (
            "Crasher",
            "{}",
            &["not sandboxed", "exit status: 7", "no such module"][..],
        ),
        ("Team", r#"{"teamMembers": ["A"]}"#, &["is a team"]),
        ("Typo", "{\n\"name\" 1}", &["Typo.json", "line 2"]),
    ] {
        let bot = make_bot(
            folder.path(),
            name,
            description,
            "echo no such module >&2; exit 7",
        );
        let output = jarena().arg("battle").arg(bot).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{errors}");
        assert!(
            causes.iter().all(|cause| errors.contains(cause)),
            "{errors}"
        );
    }
}

#[test]
fn other_commands_start_no_bot() {
    let folder = tempfile::tempdir().unwrap();
    let bot = make_bot(folder.path(), "Bot", "{}", "");
    let words = [bot.to_str().unwrap().to_owned()];
    let refusal = jarena::Lineup::new(&[])
        .unwrap()
        .contestants(&words)
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("only `jarena battle` starts it")
    );
}
