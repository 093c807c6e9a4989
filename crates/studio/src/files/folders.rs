use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
use directories::{ProjectDirs, UserDirs};

/// Where the studio keeps things.
#[derive(Clone, Debug)]
pub struct Folders {
    /// What `~` stands for in a typed path.
    pub home: PathBuf,
    /// Quick saves go in folders under it.
    pub documents: PathBuf,
    /// For the chosen theme and for unsaved work.
    pub data: PathBuf,
}

impl Folders {
    /// The user's own. Programs with different `shelf`s keep their data apart.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_user(shelf: &str) -> Self {
        let user = UserDirs::new();
        let home = user.as_ref().map_or(Path::new("."), UserDirs::home_dir).to_owned();
        let named = user.as_ref().and_then(UserDirs::document_dir).map(Path::to_owned);
        let documents = named.into_iter().chain([home.join("Documents")]).find(|it| it.is_dir());
        let data = ProjectDirs::from("", "", "Ghostline")
            .map_or(home.join(".ghostline"), |it| it.data_local_dir().to_owned());
        Self {
            documents: documents.unwrap_or(home.clone()),
            data: data.join(file_name(shelf)),
            home,
        }
    }

    /// A path as it is typed or pasted, perhaps in quotes or from `~`.
    pub(crate) fn resolve(&self, typed: &str) -> PathBuf {
        let path = Path::new(typed.trim().trim_matches(['"', '\'']));
        path.strip_prefix("~").map_or(path.to_owned(), |rest| self.home.join(rest))
    }
}

/// As much of `text` as is safe in a file's name on every system.
pub fn file_name(text: &str) -> String {
    text.chars()
        .take(40)
        .map(|it| if it.is_alphanumeric() || it == '_' { it } else { '-' })
        .collect()
}
