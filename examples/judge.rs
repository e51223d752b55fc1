// Weighs and checks a jar: `cargo run --example judge -- my.Robot_1.0.jar`.

use std::error::Error;
use std::path::Path;

use jarena::{WeightClass, check, codesize};

pub fn judge(jar: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let size = codesize(jar)?.total;
    let mut lines = vec![format!("{size} bytes: {}", WeightClass::of(size))];
    for finding in check(jar, &[]).findings {
        // A message can quote the jar's own text.
        let message = finding.message.escape_debug();
        lines.push(format!("{} [{}] {message}", finding.level, finding.code));
    }
    Ok(lines)
}

fn main() -> Result<(), Box<dyn Error>> {
    let jar = std::env::args().nth(1).ok_or("give the path of a jar")?;
    println!("{}", judge(Path::new(&jar))?.join("\n"));
    Ok(())
}
