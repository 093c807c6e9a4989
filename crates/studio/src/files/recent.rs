//! The files that were opened or saved last. A page could not open them again, and keeps none.

use std::path::{Path, PathBuf};

use ghostline_files::disk;

const MOST_FILES: usize = 8;
const LIST: &str = "recent";

/// Those that are still there, the latest first. The list is in the `data` folder.
pub fn list(data: &Path) -> Vec<PathBuf> {
    let text = disk::text(&data.join(LIST)).unwrap_or_default();
    text.lines().take(MOST_FILES).map(PathBuf::from).filter(|path| disk::exists(path)).collect()
}

/// A file that is forgotten is not worth a message.
pub fn add(data: &Path, file: &Path) {
    let Some(file) = std::path::absolute(file).ok().filter(|_| !cfg!(target_family = "wasm"))
    else {
        return;
    };
    let others = list(data).into_iter().filter(|other| *other != file);
    let text = String::from_iter(
        [file.clone()].into_iter().chain(others).map(|it| format!("{}\n", it.display())),
    );
    let _ = disk::make_folder(data)
        .and_then(|()| disk::save(&data.join(LIST), |out| out.write_all(text.as_bytes())));
}
