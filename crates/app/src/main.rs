//! The `farhaul` program.

fn main() -> std::process::ExitCode {
    farhaul::run()
}
