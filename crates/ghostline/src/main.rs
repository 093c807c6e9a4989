//! The `ghostline` program.

fn main() -> std::process::ExitCode {
    ghostline::command_line()
}
