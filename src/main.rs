use std::process::ExitCode;

fn main() -> ExitCode {
    barrow::run(std::env::args_os())
}
