//! Packs the program for this system into an archive that is laid out like `/usr/local`.

mod licences;

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};

use crate::programs::{self, output, workspace};

const DOCUMENTS: &str = "share/doc/ghostline";
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "share/bash-completion/completions/ghostline"),
    ("zsh", "share/zsh/site-functions/_ghostline"),
    ("fish", "share/fish/vendor_completions.d/ghostline.fish"),
    ("powershell", "share/powershell/ghostline.ps1"),
];

pub fn run() -> Result<()> {
    let program = programs::build(".", &["--release", "--locked"])?;
    let name = format!("ghostline-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let tree = tempfile::tempdir()?;
    gather(&program, &tree.path().join(&name))?;

    let folder = workspace().join("target/dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, tree.path().join(&name))?;
    archive.into_inner()?.finish()?;
    println!("Built {}.", path.canonicalize()?.display());
    Ok(())
}

fn gather(program: &Path, tree: &Path) -> Result<()> {
    let place = |name: &Path| {
        let path = tree.join(name);
        fs::create_dir_all(path.parent().unwrap_or(tree)).map(|()| path)
    };
    let copy = |from: &Path, folder: &Path| {
        let name = from.file_name().context("a file has no name")?;
        fs::copy(from, place(&folder.join(name))?).with_context(|| from.display().to_string())
    };
    let write = |name: &str, text: &str| fs::write(place(name.as_ref())?, text);

    copy(program, "bin".as_ref())?;
    for (shell, name) in COMPLETIONS {
        write(name, &output(Command::new(program).args(["completions", shell]))?)?;
    }
    let pages = tree.join("share/man/man1");
    fs::create_dir_all(&pages)?;
    output(Command::new(program).arg("man-pages").arg(pages))?;
    write("share/applications/ghostline.desktop", include_str!("ghostline.desktop"))?;
    let icon = fs::read_to_string(workspace().join("crates/web/site/icon.svg"))?;
    write("share/icons/hicolor/scalable/apps/ghostline.svg", &icon)?;

    write(&format!("{DOCUMENTS}/THIRD-PARTY-LICENSES"), &licences::of_dependencies()?)?;
    for name in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        copy(&workspace().join(name), DOCUMENTS.as_ref())?;
    }
    for page in fs::read_dir(workspace().join("docs"))? {
        copy(&page?.path(), &Path::new(DOCUMENTS).join("docs"))?;
    }
    Ok(())
}
