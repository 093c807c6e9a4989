//! Builds the studio as a static site, and serves it.

mod reorder;

use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

use crate::programs::{self, workspace};

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_GZIPPED_BYTES: usize = 3_000_000;
const LONGEST_REQUEST: u64 = 64 << 10;
/// Its files are fetched only once a model is opened.
const MODELS: &str = "models";
const KINDS: [(&str, &str); 5] = [
    ("html", "text/html"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

pub fn run(options: &[&str]) -> Result<()> {
    let (own_crate, options) = match options {
        [folder, rest @ ..] if !folder.starts_with('-') => (Some(Path::new(folder)), rest),
        _ => (None, options),
    };
    let port = match options {
        [] => None,
        ["--serve"] => Some(8080),
        ["--serve", port] => Some(port.parse().context("the port")?),
        _ => bail!("usage: cargo xtask web [FOLDER OF A CRATE] [--serve [PORT]]"),
    };
    let site = own_crate.map_or_else(build_ours, build_users)?;
    port.map_or(Ok(()), |port| serve(&site, port))
}

fn build_ours() -> Result<PathBuf> {
    let site = build(&workspace().canonicalize()?, &["--locked"])?;
    add_models(&site)?;
    let gzipped = report(&site)?;
    ensure!(gzipped <= MOST_GZIPPED_BYTES, "that is past the limit of {MOST_GZIPPED_BYTES} bytes");
    Ok(site)
}

fn build_users(folder: &Path) -> Result<PathBuf> {
    let site = build(&folder.canonicalize().with_context(|| folder.display().to_string())?, &[])?;
    if let Err(error) = add_models(&site) {
        eprintln!("This site cannot run models in Python: {error:#}");
    }
    report(&site)?;
    Ok(site)
}

/// Adds Python and the editor, which come from npm.
fn add_models(site: &Path) -> Result<()> {
    let run = |program: &str, words: &[&OsStr]| {
        programs::output(Command::new(program).args(words).current_dir(workspace()))
            .context("that needs Node.js 20 and npm")
    };
    if !workspace().join("node_modules/pyodide").exists() {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(npm, &["install", "--no-package-lock", "--no-audit", "--no-fund"].map(OsStr::new))?;
    }
    run("node", &["crates/web/build-models.js".as_ref(), site.as_os_str()]).map(drop)
}

/// Makes a site of the program in `folder`, under that folder's `target`.
fn build(folder: &Path, options: &[&str]) -> Result<PathBuf> {
    let for_the_web = ["--profile", "web", "--target", TARGET, "--target-dir", "target/wasm"];
    let module = programs::build(folder, &[&for_the_web, options].concat())
        .with_context(|| format!("the build failed; it needs `rustup target add {TARGET}`"))?;

    let (site, types) = (folder.join("target/web"), folder.join("target/web-types"));
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    let mut bindings = Bindgen::new();
    bindings.input_path(module).out_name("ghostline").web(true)?.typescript(true);
    bindings.generate(&site)?;
    let module = site.join("ghostline_bg.wasm");
    fs::write(&module, reorder::by_name(&fs::read(&module)?)?)?;
    fs::create_dir_all(&types)?;
    for name in ["ghostline.d.ts", "ghostline_bg.wasm.d.ts"] {
        fs::rename(site.join(name), types.join(name))?;
    }
    for path in files_in(&workspace().join("crates/web/site"))? {
        fs::copy(&path, site.join(path.file_name().unwrap_or_default()))?;
    }
    Ok(site)
}

/// Prints and gives the bytes that a visitor downloads before opening any model.
fn report(site: &Path) -> Result<usize> {
    let mut gzipped = 0;
    for path in files_in(site)? {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&fs::read(path)?)?;
        gzipped += packed.finish()?.len();
    }
    println!(
        "Built {}: {:.2} MB gzipped, without `{MODELS}`.",
        site.display(),
        gzipped as f64 / 1e6
    );
    Ok(gzipped)
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|it| it.path()));
    paths.filter(|path| !path.as_ref().is_ok_and(|it| it.is_dir())).collect()
}

/// A thread for each request, and no connection kept open, so that none waits behind another.
fn serve(site: &Path, port: u16) -> Result<()> {
    let listener =
        TcpListener::bind(("127.0.0.1", port)).with_context(|| format!("port {port}"))?;
    println!("Serving http://{}/", listener.local_addr()?);
    thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            // A browser that has gone away needs no answer.
            scope.spawn(move || answer(site, &connection).ok());
        }
    });
    Ok(())
}

fn answer(site: &Path, mut connection: &TcpStream) -> io::Result<()> {
    let lines = BufReader::new(connection.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| line.split([' ', '?']).nth(1)).unwrap_or_default();
    // The site has only one folder in it, so only the last two parts of a path count.
    let mut parts = path.rsplit(['/', '\\', ':']);
    let name = parts.next().filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file =
        site.join(parts.next().filter(|&folder| folder == MODELS).unwrap_or_default()).join(name);
    let kind = KINDS.iter().find(|(extension, _)| name.ends_with(extension));
    let kind = kind.map_or("application/octet-stream", |&(_, kind)| kind);
    let found = fs::read(file).ok().map(|body| ("200 OK", kind, body));
    let (status, kind, body) = found.unwrap_or(("404 Not Found", "text/plain", Vec::new()));
    let fields =
        format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
    connection.write_all(format!("HTTP/1.1 {status}\r\n{fields}\r\n\r\n").as_bytes())?;
    connection.write_all(&body)
}
