//! The libraries that a window loads on Linux. Without this check, one that is missing gives a panic
//! or a message that does not name it.

use dlopen2::raw::Library;

/// Any one of some files, and the package that has the first on Debian and Ubuntu.
type Need = (&'static [&'static str], &'static str);

const KEYBOARD: Need = (&["libxkbcommon.so.0"], "libxkbcommon0");
const X11: &[Need] = &[
    (&["libX11.so.6"], "libx11-6"),
    (&["libX11-xcb.so.1"], "libx11-xcb1"),
    (&["libXcursor.so.1"], "libxcursor1"),
    (&["libXi.so.6"], "libxi6"),
    KEYBOARD,
    (&["libxkbcommon-x11.so.0"], "libxkbcommon-x11-0"),
    (&["libGL.so.1", "libEGL.so.1"], "libgl1"),
];
const WAYLAND: &[Need] = &[
    (&["libwayland-client.so.0"], "libwayland-client0"),
    (&["libwayland-egl.so.1"], "libwayland-egl1"),
    KEYBOARD,
    (&["libEGL.so.1"], "libegl1"),
];

pub fn missing(on_wayland: bool) -> Vec<String> {
    // Some graphics libraries crash if they are unloaded and loaded again.
    let loads = |file: &&str| Library::open(file).map(std::mem::forget).is_ok();
    let needs = if on_wayland { WAYLAND } else { X11 };
    let unmet = needs.iter().filter(|(files, _)| !files.iter().any(loads));
    unmet.map(|(files, package)| format!("{} (Debian's {package})", files[0])).collect()
}
