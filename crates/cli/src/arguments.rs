//! The command line's grammar and help.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};
use ghostline_catalog::program_name;
use ghostline_core::{Rect, Theme, keep_name};
use ghostline_life::Symmetry;
use ghostline_render::ImageSize;

use crate::place::{self, Place};
use crate::values::{self, TimedInputs};

/// The commands and their help, with the program's name in place of each `{program}`.
pub fn grammar() -> clap::Command {
    let name = keep_name(&program_name());
    let filled = |command: clap::Command| match command.get_after_help() {
        Some(examples) => {
            let examples = examples.to_string().replace("{program}", name);
            command.after_help(examples)
        }
        None => command,
    };
    filled(Arguments::command()).name(name).bin_name(name).mut_subcommands(filled)
}

/// Ask a deterministic world what will happen, and get the exact answer and a recording.
///
/// With no command it opens the studio on its gallery.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  {program} demo
  {program} play pinhole
  {program} fate heights:2,5,1,2,3,4,7,7,6
  {program} record glider --future -o glider.gif"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object, for scripts
    #[arg(long, global = true)]
    pub json: bool,
    /// Use at most N threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the fates of three built-in worlds, record a GIF of each, and open the studio
    #[command(after_help = "Examples:\n  {program} demo\n  {program} demo -o pictures")]
    Demo(Demo),
    /// Open a world in the studio
    #[command(after_help = "\
Examples:
  {program} play pinhole
  {program} play soup:512x512 --set torus=512 --rule HighLife")]
    Play(Source),
    /// Step a world, and describe or save the state that it reaches
    #[command(after_help = "\
Examples:
  {program} run soup:1024x1024 --set torus=1024 --steps 1e4 -o later.rle
  {program} run gun --steps 2^60 -o far.mc
  {program} run valleys --steps 300 --trace water.csv
  {program} run pinhole --input drag:-80,120,200,-20 --steps 200 -o game.ghost")]
    Run(Run),
    /// Find out when a world settles or repeats, and with what period
    #[command(after_help = "\
Examples:
  {program} fate heights:2,5,1,2,3,4,7,7,6
  {program} fate 'cells:1,1;1,2;2,1' --set torus=4
  {program} fate acorn
  {program} fate landscape -o filled.tif --also depth=depth.tif --also lakes=lakes.csv
  {program} fate r-pentomino --rule HighLife --json")]
    Fate(Fate),
    /// Make a looping GIF or APNG, a page that plays, or a PNG or SVG of one moment
    #[command(after_help = "\
Examples:
  {program} record glider --future -o glider.gif
  {program} record puddle --theme classic --cell-size 20 -o rain.apng
  {program} record switchback --future --curve -o path.svg")]
    Record(Record),
    /// Find the fate, or take some steps, for every combination of some parameters' values
    #[command(after_help = "\
Examples:
  {program} sweep glider --vary torus=5..60 -o periods.png
  {program} sweep landscape --vary rain=0..1.5/16 --steps 1
  {program} sweep r-pentomino --set torus=32 --vary rule=B3/S23..B368/S238 -o rules.csv")]
    Sweep(Sweep),
    /// Find values of some parameters that bring about a fate, meet a bound, or make a key least or greatest
    #[command(after_help = "\
Examples:
  {program} solve puzzle-1 --vary vx=-1..1 --for fate=goal
  {program} solve landscape:120x80 --vary rain=0..500mm --steps 1 --for 'volume_m3>=50000'
  {program} solve half-pipe --vary vx=-3..3 --vary vy=-3..3 --steps 100 --for max:x")]
    Solve(Solve),
    /// Count the objects that Life's random soups settle into
    #[command(after_help = "\
Examples:
  {program} census --soups 1000 -o first.json
  {program} census --soups 1000 --first 1000 --merge first.json
  {program} census --soups 100 --symmetry D8_1")]
    Census(Census),
    /// List every cycle of Life on a small torus, with how many states end in it
    #[command(
        after_help = "Examples:\n  {program} cycles 4\n  {program} cycles 5x4 --rule HighLife -o cycles.csv"
    )]
    Cycles(Cycles),
    /// Say what a source is, and list its parameters and actions
    #[command(after_help = "Examples:\n  {program} info pinhole\n  {program} info soup --json")]
    Info(Source),
    /// List the built-in examples
    #[command(after_help = "Examples:\n  {program} examples\n  {program} examples --json")]
    Examples,
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  {program} completions bash > ~/.local/share/bash-completion/completions/{program}
  {program} completions fish > ~/.config/fish/completions/{program}.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages, for an archive
    #[command(hide = true)]
    ManPages {
        /// The folder to put them in
        folder: PathBuf,
    },
}

impl Command {
    /// The file of a command that prints a report beside it.
    pub fn output(&self) -> Option<&Path> {
        match self {
            Self::Run(Run { outputs, .. }) | Self::Fate(Fate { outputs, .. }) => {
                outputs.output.as_deref()
            }
            Self::Record(record) => Some(&record.output),
            _ => None,
        }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "The world")]
pub struct Source {
    /// A file (.ghost .rle .cells .mc .lif .life .apg .mcl .zip .rule .heights .txt .csv .puddle .pinhole .tif .vrt .asc
    /// .hgt .npy .png .py, each also .gz), a folder of GeoTIFF tiles, a name that `examples` lists, heights:2,5,1,
    /// cells:ROW,COLUMN;…, rle:3o!, soup:WxH, catagolue:SYMMETRY/SEED, landscape:WxH, an apgcode such as xq4_153, or - for standard input
    pub source: OsString,
    /// Read the source as if it had this extension; standard input needs that only if it does not show its format
    #[arg(long, value_name = "EXTENSION")]
    pub format: Option<String>,
    /// Set a parameter; `info SOURCE` lists them
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = values::setting)]
    pub settings: Vec<(String, String)>,
    /// Short for --set rule=RULE, or a .rule file
    #[arg(long)]
    pub rule: Option<String>,
    /// Look for Life's rule tables in this folder too, before those of GHOSTLINE_RULES and of Golly
    #[arg(long, value_name = "FOLDER")]
    pub rules: Vec<PathBuf>,
    /// Short for --set seed=SEED
    #[arg(long)]
    pub seed: Option<String>,
    /// Short for --set memory=SIZE: what Life keeps to, such as 500M or 4G; `fate` reads a larger map a part at a time
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<String>,
    /// Short for --set compress=HOW: a GeoTIFF is saved with deflate, or none
    #[arg(long, value_name = "HOW")]
    pub compress: Option<String>,
    /// Open a document that holds a model in Python, and so run its code
    #[arg(long)]
    pub trust: bool,
    /// Add another of Life's patterns, with its top left corner at X,Y. After those may come ,flip (left to
    /// right), ,turn=DEGREES (clockwise) and ,phase=STEPS (run by itself first)
    #[arg(long = "place", value_name = "SOURCE@X,Y", value_parser = place::parse)]
    pub places: Vec<Place>,
    /// Do something, now or STEPS from now: click:X,Y, drag:X,Y,X,Y, hold:X,Y,X,Y (a drag that has
    /// not ended), NAME=VALUE, or an action or TOOL:X,Y,X,Y that `info` lists. X,Y count from the
    /// middle in Life (y down) and Pinhole (y up); in a puddle or terrain they are columns and rows, from 0,
    /// or else a map's own coordinates
    #[arg(long = "input", value_name = "[STEPS@]WHAT", value_parser = values::timed_inputs)]
    pub inputs: Vec<TimedInputs>,
}

impl Source {
    pub fn is_piped(&self) -> bool {
        self.source == "-"
    }
}

#[derive(Args)]
pub struct Outputs {
    /// Save the state reached, in the format that the extension names; .ghost suits every world, and - is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Save a layer that `info SOURCE` lists, such as a terrain's depth or lakes, or an oscillator's periods
    #[arg(long = "also", value_name = "LAYER=FILE", value_parser = values::layer)]
    pub layers: Vec<(String, PathBuf)>,
    /// Tell how a terrain's water differs from that of another scenario, and let --also save the `difference`: this
    /// command with NAME=VALUE, a .ghost document, or a map with the same settings and no inputs
    #[arg(long, value_name = "OTHER")]
    pub compare: Option<OsString>,
}

#[derive(Args)]
pub struct Demo {
    /// The folder for the GIFs
    #[arg(short, long, value_name = "DIR", default_value = "ghostline-demo")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Run {
    /// How many steps to take, such as 1000, 1e6 or 2^30
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub steps: u64,
    #[command(flatten)]
    pub outputs: Outputs,
    /// Write the measures of every step
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Fate {
    /// The longest transient, and the longest period, to look for [default: 1e6, or 1e4 for a model in Python]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub max_steps: Option<u64>,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Sweep {
    /// A parameter and its values: a list (1.1,1.5,5), whole numbers (5..12), evenly spaced numbers
    /// (1..2/11), or every rule between two (B3/S23..B36/S238). The last one given changes fastest. With --place,
    /// x, y, flip, turn and phase move the last pattern, and x1 the first
    #[arg(long = "vary", value_name = "NAME=VALUES", value_parser = values::setting, required = true)]
    pub axes: Vec<(String, String)>,
    /// Take only N rules of each range of rules, at random and the same every time
    #[arg(long, value_name = "N", value_parser = values::small_positive_count)]
    pub sample: Option<u32>,
    /// Describe the state after N steps, instead of the fate
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub steps: Option<u64>,
    /// The longest transient, and the longest period, to look for [default: 1e6, or 1e4 for a model in Python]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "steps")]
    pub max_steps: Option<u64>,
    /// A .csv or .jsonl, which the same command takes up again if it was interrupted; or a .png or
    /// .svg, with a plot of one parameter or a heat map of two; or - for CSV on standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Save a layer of each row. {NAME} in FILE stands for that parameter's value, which is otherwise added to the name
    #[arg(long = "also", value_name = "LAYER=FILE", value_parser = values::layer)]
    pub layers: Vec<(String, PathBuf)>,
    /// What the picture shows, such as period, population or fate [default: the first that varies]
    #[arg(long, value_name = "KEY", requires = "output")]
    pub plot: Option<String>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Solve {
    /// A parameter, and the two ends of the range to search
    #[arg(long = "vary", value_name = "NAME=A..B", value_parser = values::setting, required = true)]
    pub ranges: Vec<(String, String)>,
    /// A fate (fate=goal), a bound on a key ('lost_volume>0', period=4), or min:KEY or max:KEY. A bound gives the
    /// value nearest to A that it finds
    #[arg(long = "for", value_name = "GOAL")]
    pub goal: String,
    /// Judge the state after N steps, instead of the fate
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub steps: Option<u64>,
    /// The longest transient, and the longest period, to look for [default: 1e6, or 1e4 for a model in Python]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "steps")]
    pub max_steps: Option<u64>,
    /// About how many values to try before refining the best [default: 256, or 1024 for a fate; four times that
    /// for several ranges]
    #[arg(long, value_name = "N", value_parser = values::small_positive_count)]
    pub samples: Option<u32>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Census {
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = values::count, required_unless_present = "merge")]
    pub soups: Option<u64>,
    /// A life-like or a Generations rule [default: B3/S23, or that of --merge]
    #[arg(long)]
    pub rule: Option<String>,
    /// Search Catagolue's soups of this symmetry: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2,
    /// D4_+4, D4_x1, D4_x4, D8_1 or D8_4 [default: our own 16 x 16 soups, or those of --merge]
    #[arg(long, value_name = "NAME")]
    pub symmetry: Option<Symmetry>,
    /// Picks the series of soups
    #[arg(long, value_parser = values::count, default_value = "0")]
    pub seed: u64,
    /// Begin at this soup of the series
    #[arg(long, value_name = "N", value_parser = values::count, default_value = "0")]
    pub first: u64,
    /// Add the counts of these saved censuses
    #[arg(long, value_name = "FILE.json", num_args = 1..)]
    pub merge: Vec<PathBuf>,
    /// Save the census, also while it runs
    #[arg(short, long, value_name = "FILE.json")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Cycles {
    /// A side such as 5, or a width and a height such as 6x4; up to 28 cells
    pub torus: String,
    /// A rule of two states
    #[arg(long, default_value = "B3/S23")]
    pub rule: String,
    /// Save every cycle
    #[arg(short, long, value_name = "FILE.csv")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Record {
    /// A .gif or .apng animation, an .html page with a scrubber and a plot, a .png or .svg of the last moment, or - for a GIF on standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// How many steps to record [default: up to the fate, or exactly one period of a cycle]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub steps: Option<u64>,
    /// Take a frame every K steps [default: every step, or enough for 600 frames]
    #[arg(long, value_name = "K", value_parser = values::positive_count)]
    pub every: Option<u64>,
    /// How far to look for the fate [default: 1e6, or less for a large world]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "steps")]
    pub max_steps: Option<u64>,
    /// Steps a second [default: the world's own]
    #[arg(long, value_name = "STEPS", value_parser = values::positive_number)]
    pub speed: Option<f64>,
    /// Pixels: the longer side, or WIDTHxHEIGHT
    #[arg(long, value_parser = values::image_size)]
    pub size: Option<ImageSize>,
    /// Pixels for each cell, or for each unit of the world
    #[arg(long, value_name = "PIXELS", value_parser = values::positive_number, conflicts_with = "size")]
    pub cell_size: Option<f64>,
    /// The colours
    #[arg(long, value_parser = values::theme(), ignore_case = true, default_value = "dark")]
    pub theme: Theme,
    /// Add a line with the step and the measures
    #[arg(long)]
    pub caption: bool,
    /// Show this part of the world, in the coordinates of --input [default: all that happens]
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::view, allow_hyphen_values = true)]
    pub view: Option<Rect>,
    /// Add faint lines between the cells
    #[arg(long)]
    pub grid: bool,
    #[command(flatten)]
    pub future: Future,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
#[command(next_help_heading = "The future (each of these turns it on)")]
pub struct Future {
    /// Add ghosts of the coming states. A still image then shows the present, unless --steps is given
    #[arg(long)]
    pub future: bool,
    /// How many ghosts [default: the world's own]
    #[arg(long, value_name = "N", value_parser = values::small_count)]
    pub ghosts: Option<u32>,
    /// Steps from one ghost to the next [default: the world's own]
    #[arg(long, value_name = "K", value_parser = values::small_positive_count)]
    pub ghost_every: Option<u32>,
    /// Draw only the paths of what moves; --curve=both keeps the ghosts too
    #[arg(long, value_enum, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "only")]
    pub curve: Option<Curve>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Curve {
    Only,
    Both,
}
