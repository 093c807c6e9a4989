//! Builds the studio as a static site, and serves it.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_GZIPPED_BYTES: usize = 3_000_000;
const LONGEST_REQUEST: u64 = 64 << 10;
const KINDS: [(&str, &str); 5] = [
    ("html", "text/html"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

pub fn run(options: &[&str]) -> Result<()> {
    match options {
        [] => build().map(drop),
        ["--serve"] => serve(&build()?, 8080),
        ["--serve", port] => serve(&build()?, port.parse().context("the port")?),
        _ => bail!("usage: cargo xtask web [--serve [PORT]]"),
    }
}

fn build() -> Result<PathBuf> {
    let target = workspace().canonicalize()?.join("target");
    let (site, types) = (target.join("web"), target.join("web-types"));
    // The `cargo` on the path, which may be another toolchain's than the one that built this.
    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--locked",
        "--package",
        "ghostline-web",
        "--profile",
        "web",
        "--target",
        TARGET,
    ]);
    let built =
        cargo.arg("--target-dir").arg(target.join("wasm")).current_dir(workspace()).status()?;
    ensure!(built.success(), "the build failed; it needs `rustup target add {TARGET}`");

    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    let module = target.join("wasm").join(TARGET).join("web/ghostline_web.wasm");
    let mut bindings = Bindgen::new();
    bindings.input_path(module).out_name("ghostline").web(true)?.typescript(true);
    bindings.remove_name_section(true).remove_producers_section(true).generate(&site)?;
    fs::create_dir_all(&types)?;
    for name in ["ghostline.d.ts", "ghostline_bg.wasm.d.ts"] {
        fs::rename(site.join(name), types.join(name))?;
    }
    for entry in fs::read_dir(workspace().join("crates/web/site"))? {
        let entry = entry?;
        fs::copy(entry.path(), site.join(entry.file_name()))?;
    }

    let mut gzipped = 0;
    for entry in fs::read_dir(&site)? {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&fs::read(entry?.path())?)?;
        gzipped += packed.finish()?.len();
    }
    println!("Built {}: {:.2} MB gzipped.", site.display(), gzipped as f64 / 1e6);
    ensure!(gzipped <= MOST_GZIPPED_BYTES, "that is past the limit of {MOST_GZIPPED_BYTES} bytes");
    Ok(site)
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
    // The site is one folder, so only the last part of a path counts.
    let name = path
        .rsplit(['/', '\\', ':'])
        .next()
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let kind = KINDS.iter().find(|(extension, _)| name.ends_with(extension));
    let found = kind.and_then(|&(_, kind)| Some(("200 OK", kind, fs::read(site.join(name)).ok()?)));
    let (status, kind, body) = found.unwrap_or(("404 Not Found", "text/plain", Vec::new()));
    let fields =
        format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
    connection.write_all(format!("HTTP/1.1 {status}\r\n{fields}\r\n\r\n").as_bytes())?;
    connection.write_all(&body)
}
