//! The binary embeds these folders, and Cargo cannot see by itself that a file was added to one.

fn main() {
    println!("cargo::rerun-if-changed=java-shim");
    println!("cargo::rerun-if-changed=robots-sample");
}
