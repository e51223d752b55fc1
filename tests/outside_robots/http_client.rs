//! An arena of the tests' own, and its clients.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use crate::support::jarena;

pub struct Arena {
    process: Child,
    pub url: String,
    agent: Agent,
}

pub struct Battle<'a> {
    pub arena: &'a Arena,
    pub id: String,
    pub secret: String,
}

pub struct Robot<'a> {
    pub battle: &'a Battle<'a>,
    pub token: String,
}

impl Arena {
    pub fn start(options: &[&str]) -> Arena {
        Arena::of(jarena(), options)
    }

    pub fn without_java(options: &[&str]) -> Arena {
        let mut command = jarena();
        command.env("JARENA_JAVA_HOME", "/no/java/here");
        Arena::of(command, options)
    }

    pub fn of(mut command: Command, options: &[&str]) -> Arena {
        command.args(["arena", "--port", "0"]).args(options);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut line).unwrap();
        let config = Agent::config_builder().http_status_as_error(false);
        let arena = Arena {
            process,
            url: line.trim().replace("Serving ", ""),
            agent: config.proxy(None).build().into(),
        };
        assert!(arena.url.starts_with("http://127.0.0.1:"), "{line}");
        arena
    }

    /// `route` is a method and a path.
    pub fn send(&self, route: &str, header: (&str, &str), body: &str) -> (u16, Vec<u8>) {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request::builder().method(method).header(header.0, header.1);
        let request = request.uri(format!("{}{path}", self.url));
        let response = match method {
            "POST" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let mut response = response.unwrap();
        let body = response.body_mut().read_to_vec().unwrap();
        (response.status().as_u16(), body)
    }

    pub fn ask(&self, route: &str, token: &str, body: Value) -> Value {
        let route = route.replacen(' ', " /api/v1", 1);
        let header = ("authorization", &*format!("Bearer {token}"));
        let (status, body) = self.send(&route, header, &body.to_string());
        let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        let is_problem = answer["code"].is_string() && answer["message"].is_string();
        assert_eq!(is_problem, status == 202 || status >= 400, "{answer}");
        answer
    }

    pub fn create(&self, wish: Value) -> Battle<'_> {
        let created = self.ask("POST /battles", "", wish);
        Battle {
            arena: self,
            id: text(&created, "id"),
            secret: text(&created, "secret"),
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn text(answer: &Value, field: &str) -> String {
    let text = answer[field].as_str();
    text.unwrap_or_else(|| panic!("{answer}")).to_owned()
}

impl Battle<'_> {
    /// `route` is a method, and what follows the battle's own path.
    pub fn ask(&self, route: &str, token: &str, body: Value) -> Value {
        let (method, rest) = route.split_once(' ').unwrap_or((route, ""));
        let route = format!("{method} /battles/{}{rest}", self.id);
        self.arena.ask(&route, token, body)
    }

    pub fn get(&self, rest: &str) -> Value {
        self.ask(&format!("GET {rest}"), "", Value::Null)
    }

    pub fn enter(&self, name: &str) -> Robot<'_> {
        let entered = self.ask("POST /robots", "", json!({ "name": name }));
        Robot {
            battle: self,
            token: text(&entered, "token"),
        }
    }

    pub fn download(&self, link: &str) -> Vec<u8> {
        let route = format!("GET {}", text(&self.get("")["links"], link));
        let (status, body) = self.arena.send(&route, ("accept", "*/*"), "");
        assert_eq!(status, 200);
        body
    }

    /// Each as the robot's name and the kind.
    pub fn incidents(&self) -> Vec<String> {
        let status = self.get("?wait=25");
        let incidents = status["result"]["incidents"].as_array().unwrap().iter();
        let describe = |one| format!("{} {}", text(one, "robot"), text(one, "kind"));
        incidents.map(describe).collect()
    }
}

impl Robot<'_> {
    pub fn ask(&self, route: &str, body: Value) -> Value {
        self.battle.ask(route, &self.token, body)
    }

    pub fn look(&self) -> Value {
        self.ask("GET /turn", Value::Null)
    }

    /// Plays to the end, and returns every answer.
    pub fn play(&self, decide: impl Fn(&Value) -> Value) -> Vec<Value> {
        let mut answers = Vec::new();
        let mut seen = self.look();
        while !(seen["finished"].as_bool()).unwrap_or_else(|| panic!("{seen}")) {
            let mut commands = decide(&seen);
            commands["round"] = seen["round"].clone();
            commands["turn"] = seen["turn"].clone();
            answers.push(seen);
            seen = self.ask("POST /turn", commands);
        }
        answers.push(seen);
        answers
    }
}

pub fn events<'a>(answers: &'a [Value], kind: &str) -> Vec<&'a Value> {
    let all = (answers.iter()).flat_map(|answer| answer["events"].as_array().unwrap());
    all.filter(|event| event["type"] == kind).collect()
}

/// A short battle, in which the first robot starts with its gun on the second.
pub fn duel(more: Value) -> Value {
    let mut wish = json!({"rounds": 1, "seed": 5, "start_when": 2, "gun_cooling_rate": 3,
        "start_positions": [{"x": 100, "y": 100, "heading": 90}, {"x": 200, "y": 100, "heading": 0}]});
    let fields = wish.as_object_mut().unwrap();
    fields.extend(more.as_object().unwrap().clone());
    wish
}

pub fn shoot(_: &Value) -> Value {
    json!({"fire": 3, "scan": true})
}
