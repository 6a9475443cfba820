//! The `upstar` command.

fn main() -> std::process::ExitCode {
    upstar::cli::run(std::env::args_os()).into()
}
