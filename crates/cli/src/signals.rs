//! Ends the program cleanly when it is told to, and only then.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::Result;

/// What shells report for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

static PUTS_OFF: AtomicBool = AtomicBool::new(false);
static HAS_PUT_OFF: AtomicBool = AtomicBool::new(false);

/// For a command that has something to show when it is interrupted. It must then look at [`has_been_put_off`],
/// and end soon. A second signal ends it at once.
pub fn put_off_the_first() {
    PUTS_OFF.store(true, SeqCst);
}

pub fn has_been_put_off() -> bool {
    HAS_PUT_OFF.load(SeqCst)
}

fn exit() {
    if PUTS_OFF.swap(false, SeqCst) {
        return HAS_PUT_OFF.store(true, SeqCst);
    }
    ghostline_catalog::disk::abandon_drafts(|| std::process::exit(INTERRUPTED.into()));
}

#[cfg(not(unix))]
pub fn handle() -> Result<()> {
    Ok(ctrlc::set_handler(exit)?)
}

/// A signal that was ignored when the program began stays so: `nohup` ignores SIGHUP, and a script
/// ignores SIGINT for what it runs in the background.
#[cfg(unix)]
pub fn handle() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Where the system does not tell, a hang-up is left alone. It may then leave a draft behind, which
    // is better than ending a run that was meant to outlive its terminal.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let endings =
        [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // With a handler for SIGXFSZ, a write past `ulimit -f` fails like any other and does not kill.
    let mut signals = signal_hook::iterator::Signals::new(endings.chain([SIGXFSZ]))?;
    std::thread::Builder::new().spawn(move || {
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| exit());
    })?;
    Ok(())
}

/// A bit for each signal, from the lowest. Only Linux tells this without `unsafe` code.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
