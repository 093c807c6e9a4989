//! The `ghostline` program.

fn main() -> std::process::ExitCode {
    ghostline_cli::main(std::env::args_os()).into()
}
