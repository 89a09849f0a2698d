//! The `queens` command.

fn main() -> std::process::ExitCode {
    queens_cli::main(std::env::args_os()).into()
}
