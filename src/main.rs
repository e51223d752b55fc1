//! The `jarena` program.

fn main() -> std::process::ExitCode {
    jarena::cli::main()
}
