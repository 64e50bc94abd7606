use std::process::ExitCode;

// A third of a check went to the system allocator's page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    barrow::run(std::env::args_os())
}
