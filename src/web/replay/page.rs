//! A recording as one page that needs nothing else. `docs/contributors/formats.md` describes it.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, File, include_dir};
use jarena_rules::{Recording, RecordingError};
use serde_json::{Map, Value, json};

use super::round::RoundView;

static VIEWER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/viewer");
const TEMPLATE: &str = include_str!("../viewer/page.html");
const DATA_VERSION: u32 = 1;
/// Higher levels take several times as long, for a few hundredths of the size.
const COMPRESSION: Compression = Compression::new(4);
/// For all rounds together, as they stand in the page.
const MAX_DATA_BYTES: usize = 512 << 20;

/// The viewer and a recording's rounds, as a self-contained HTML page.
///
/// Fails if a round does not replay, or if there is too much to view. Checking the result is for
/// [`verify`](Recording::verify).
pub fn replay_page(recording: &Recording) -> Result<String, RecordingError> {
    // The data goes in last, so that no robot's name is taken for a marker.
    Ok(TEMPLATE
        .replacen("<!--STYLE-->", &style(), 1)
        .replacen("<!--IMPORTS-->", &imports(), 1)
        .replacen("<!--DATA-->", &data(recording)?, 1))
}

fn files(extension: &str) -> impl Iterator<Item = &'static File<'static>> {
    let is_wanted = move |file: &&File| file.path().extension().is_some_and(|own| own == extension);
    VIEWER.files().filter(is_wanted)
}

fn style() -> String {
    let sheets: String = files("css").filter_map(File::contents_utf8).collect();
    format!("<style>{sheets}</style>")
}

fn imports() -> String {
    let import = |file: &File| {
        let address = format!(
            "data:text/javascript;base64,{}",
            STANDARD.encode(file.contents())
        );
        (format!("#viewer/{}", file.path().display()), address.into())
    };
    let imports: Map<String, Value> = files("js").map(import).collect();
    let map = json!({ "imports": imports });
    format!(r#"<script type="importmap">{map}</script>"#)
}

fn data(recording: &Recording) -> Result<String, RecordingError> {
    let (mut summaries, mut blocks) = (Vec::new(), String::new());
    for round in &recording.rounds {
        let view = RoundView::new(recording, round)?;
        summaries.push(view.summary);
        blocks += r#"<script type="text/plain" class="round">"#;
        STANDARD.encode_string(gzip(&view.json), &mut blocks);
        blocks += "</script>\n";
        if blocks.len() > MAX_DATA_BYTES {
            return Err(RecordingError::PageTooLarge);
        }
    }
    let header = header(recording, summaries).to_string();
    let header = header.replace('<', r"\u003c");
    Ok(format!(
        "<script type=\"application/json\" id=\"battle\">{header}</script>\n{blocks}"
    ))
}

fn header(recording: &Recording, rounds: Vec<Value>) -> Value {
    let (rules, result) = (&recording.header.rules, recording.result());
    let game = recording.new_game();
    let robots = recording.header.robots.iter().zip(game.robots());
    let robots = robots.map(|(recorded, robot)| {
        json!({
            "name": recorded.name,
            "contestant": recorded.contestant,
            "droid": robot.entrant.droid,
            "sentry": robot.entrant.sentry,
            "leader": robot.leader,
        })
    });
    json!({
        "version": DATA_VERSION,
        "seed": result.seed.to_string(),
        "field": [rules.width, rules.height],
        "sentry_border": rules.sentry_border_size,
        "contestants": result.results.iter().map(|row| &row.name).collect::<Vec<_>>(),
        "robots": robots.collect::<Vec<_>>(),
        "rounds": rounds,
    })
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), COMPRESSION);
    let packed = (encoder.write_all(text.as_bytes())).and_then(|()| encoder.finish());
    packed.expect("memory takes every write")
}
