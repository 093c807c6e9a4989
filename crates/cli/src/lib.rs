//! The `ghostline` program. Apart from `census`, `life` and `place`, it works through the `World` trait, and names no
//! particular world.

mod arguments;
mod browse;
mod census;
mod compare;
mod life;
mod open;
mod outputs;
mod place;
#[cfg_attr(not(feature = "studio"), path = "no_studio.rs")]
mod play;
mod progress;
mod record;
mod report;
mod signals;
mod simulate;
mod sweep;
mod values;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::FromArgMatches;
use ghostline_catalog::program_name;

use arguments::{Arguments, Command, grammar};
use report::Report;

/// Runs the program on `words`, the first of which is its name, and gives its exit status. It takes
/// over the process: it handles Ctrl-C, and exits by itself after help or bad usage.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Arguments::from_arg_matches(&grammar().get_matches_from(words));
    match run(arguments.unwrap_or_else(|error| error.exit())) {
        Ok(()) if signals::has_been_put_off() => signals::INTERRUPTED,
        Ok(()) => 0,
        Err(error) => {
            // With standard error closed there is nobody left to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            1
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    signals::handle()?;
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let Some(command) = arguments.command else { return play::gallery() };
    let pipes_its_output = command.output().is_some_and(outputs::is_standard_output);
    let report = match command {
        Command::Play(source) => return play::play(source),
        Command::Demo(demo) => {
            record::demo(&demo)?.print(arguments.json)?;
            // JSON is for a script, which would wait for the window for ever.
            if !arguments.json && play::has_display() {
                play::gallery().unwrap_or_else(report::notice);
            }
            return Ok(());
        }
        Command::Run(run) => simulate::run(&run)?,
        Command::Fate(fate) => simulate::fate(&fate)?,
        Command::Record(record) => record::record(&record)?,
        Command::Sweep(sweep) => match sweep::sweep(&sweep, arguments.json)? {
            Some(report) => report,
            None => return Ok(()),
        },
        Command::Solve(solve) => return sweep::solve(solve, arguments.json),
        Command::Census(census) => return census::census(&census, arguments.json),
        Command::Cycles(cycles) => return life::cycles(&cycles, arguments.json),
        Command::Info(source) => browse::info(&source)?,
        Command::Examples => browse::examples()?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(), program_name(), &mut script);
            return Report::plain(String::from_utf8(script)?).print(false);
        }
        Command::ManPages { folder } => return Ok(clap_mangen::generate_to(grammar(), folder)?),
    };
    if pipes_its_output { report.print_aside(arguments.json) } else { report.print(arguments.json) }
}
