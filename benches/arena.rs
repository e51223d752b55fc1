//! Turns a second for two HTTP robots that move, scan and fire, each on a kept-alive connection to
//! `jarena arena` on loopback. Only turns that both robots commanded are counted.
//!
//! `cargo bench --bench arena`

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Instant;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const BATTLES: u32 = 5;
const ROUNDS: u32 = 35;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Deserialize)]
struct Answer {
    round: u32,
    turn: u32,
    finished: bool,
    state: State,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct State {
    can_act: bool,
    heading: f64,
    gun_heading: f64,
}

#[derive(Deserialize)]
struct Event {
    bearing: Option<f64>,
    /// Only a scan has one.
    distance: Option<f64>,
}

/// As little of HTTP as will do, since the clients share the machine with the server.
struct Client {
    stream: BufReader<TcpStream>,
    token: String,
    buffer: Vec<u8>,
    line: String,
}

impl Client {
    fn connect(address: &str) -> Client {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        Client {
            stream: BufReader::new(stream),
            token: String::new(),
            buffer: Vec::new(),
            line: String::new(),
        }
    }

    fn ask<T: DeserializeOwned>(&mut self, method: &str, path: &str, body: &str) -> T {
        self.buffer.clear();
        let (token, length) = (&self.token, body.len());
        write!(
            self.buffer,
            "{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {token}\r\n\
             content-length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        self.stream.get_mut().write_all(&self.buffer).unwrap();
        loop {
            self.line.clear();
            assert_ne!(self.stream.read_line(&mut self.line).unwrap(), 0);
            if let Some(length) = self.line.strip_prefix("content-length:") {
                self.buffer.resize(length.trim().parse().unwrap(), 0);
            } else if self.line == "\r\n" {
                break;
            }
        }
        self.stream.read_exact(&mut self.buffer).unwrap();
        serde_json::from_slice(&self.buffer)
            .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&self.buffer)))
    }

    /// Returns the rounds and turns that it commanded.
    fn play(mut self, battle: &str) -> Vec<(u32, u32)> {
        let path = format!("{battle}/turn");
        let mut commanded = Vec::new();
        let mut answer: Answer = self.ask("GET", &path, "");
        while !answer.finished {
            let Answer {
                round,
                turn,
                state,
                events,
                ..
            } = answer;
            if state.can_act {
                commanded.push((round, turn));
            }
            let scan = events.iter().find(|event| event.distance.is_some());
            let aim = scan.and_then(|scan| scan.bearing).map_or(20.0, |bearing| {
                (state.heading + bearing - state.gun_heading + 540.0).rem_euclid(360.0) - 180.0
            });
            let ahead = if turn % 80 < 40 { 100 } else { -100 };
            let commands = format!(
                r#"{{"round":{round},"turn":{turn},"ahead":{ahead},"turn_right":3,"turn_gun_right":{aim},"scan":true,"fire":1}}"#
            );
            answer = self.ask("POST", &path, &commands);
        }
        commanded
    }
}

/// Returns turns a second.
fn measure(address: &str, seed: u32) -> f64 {
    let mut creator = Client::connect(address);
    let wish = json!({"rounds": ROUNDS, "seed": seed, "start_when": 2}).to_string();
    let created: Value = creator.ask("POST", "/api/v1/battles", &wish);
    let battle = &format!("/api/v1/battles/{}", created["id"].as_str().unwrap());
    let began = Instant::now();
    let clients = ["One", "Two"].map(|name| {
        let mut client = Client::connect(address);
        let robot = json!({ "name": name }).to_string();
        let entered: Value = client.ask("POST", &format!("{battle}/robots"), &robot);
        client.token = entered["token"].as_str().unwrap().to_owned();
        client
    });
    let [one, two] = thread::scope(|scope| {
        let playing = clients.map(|client| scope.spawn(move || client.play(battle)));
        playing.map(|thread| thread.join().unwrap())
    });
    let seconds = began.elapsed().as_secs_f64();
    let one: HashSet<_> = one.into_iter().collect();
    let turns = two.iter().filter(|turn| one.contains(turn)).count();
    let status: Value = creator.ask("GET", battle, "");
    assert_eq!(status["result"]["incidents"], json!([]));
    let rate = turns as f64 / seconds;
    println!("seed {seed}: {turns} turns in {seconds:.2} s, {rate:.0} turns a second");
    rate
}

fn main() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jarena"));
    command
        .args(["arena", "--port", "0"])
        .stdout(Stdio::piped());
    let mut server = Server(command.spawn().unwrap());
    let mut line = String::new();
    let mut output = BufReader::new(server.0.stdout.take().unwrap());
    output.read_line(&mut line).unwrap();
    let (_, address) = line.trim().split_once("http://").expect("an address");
    let mut rates: Vec<_> = (1..=BATTLES).map(|seed| measure(address, seed)).collect();
    rates.sort_by(f64::total_cmp);
    println!("median: {:.0} turns a second", rates[rates.len() / 2]);
}
