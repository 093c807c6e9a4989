//! Builds the studio as a static site, and serves it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_GZIPPED_BYTES: usize = 3_000_000;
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

fn serve(site: &Path, port: u16) -> Result<()> {
    let server =
        Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("port {port}: {error}"))?;
    println!("Serving http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        // The site is one folder, so only the last part of a path counts.
        let name = request.url().split('?').next().and_then(|path| path.rsplit(['/', '\\']).next());
        let name = name.filter(|name| !name.is_empty()).unwrap_or("index.html");
        let kind = KINDS.iter().find(|(extension, _)| name.ends_with(extension));
        let header = kind.and_then(|(_, kind)| Header::from_bytes("Content-Type", *kind).ok());
        // A browser that has gone away needs no answer.
        let _ = match header.and_then(|header| Some((header, fs::read(site.join(name)).ok()?))) {
            Some((header, bytes)) => {
                request.respond(Response::from_data(bytes).with_header(header))
            }
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
