//! The parameters that name files: `runoff` and `culverts`.
//!
//! Each also takes the contents in place of a name. That is what a timeline logs, so that a document opens
//! anywhere, and how Python hands over an array or a list.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use ghostline_core::kind::LARGEST_FILE;
use ghostline_core::text::excerpt;
use ghostline_core::{Input, InputError};

use super::{CULVERTS, NONE, RUNOFF, SHARE};
use crate::conditioning::Culverts;
use crate::format::{Sidecar, geojson::Lines};
use crate::runoff::{Shares, read_raster};
use crate::{Map, Terrain, coordinates};

/// It stands between the name of a raster and its file.
const BEFORE_CONTENTS: &str = ";base64,";

type Refusal = Box<dyn std::error::Error>;

pub fn pack(shares: &Shares) -> io::Result<String> {
    Ok(format!("{}{BEFORE_CONTENTS}{}", shares.name, BASE64_STANDARD.encode(shares.to_file()?)))
}

/// The inverse of [`pack`], if `typed` has that form.
pub fn unpack(typed: &str, map: &Map) -> Option<Result<Shares, Refusal>> {
    let (name, contents) = typed.rsplit_once(BEFORE_CONTENTS)?;
    let read = || {
        let raster = read_raster(&BASE64_STANDARD.decode(contents)?, &|_| None)?;
        Ok(Shares::new(excerpt(name), &raster, map)?.0)
    };
    Some(read())
}

fn name_of(path: &Path) -> String {
    excerpt(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl Terrain {
    /// Looks for a file from the current folder, and then beside the map.
    fn file(&self, name: &str) -> Result<(PathBuf, Vec<u8>), Refusal> {
        let folders =
            self.folders.as_ref().ok_or("only a terrain from a `Source` can read files")?;
        let mut paths =
            [name.into()].into_iter().chain(folders.paths.iter().map(|it| it.join(name)));
        let found = paths.find_map(|path: PathBuf| match (folders.open)(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some((path, opened)),
        });
        let ((path, file), mut bytes) = (found.ok_or("there is no such file")?, Vec::new());
        if file?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            return Err(format!("the file is past the limit of {} MiB", LARGEST_FILE >> 20).into());
        }
        Ok((path, bytes))
    }

    pub(super) fn set_runoff(&mut self, typed: &str) -> Result<(), InputError> {
        if let Some(share) = SHARE.parse(typed).ok().and_then(|share| share.as_number()) {
            if self.ground.shares.is_some() {
                self.edit().shares = None;
            }
            (self.runoff.share, self.has_resampled_shares) = (share, false);
            return Ok(());
        } else if typed.trim_end_matches(['%', ' ']).parse::<f64>().is_ok() || typed.is_empty() {
            return Err(RUNOFF.rejects(typed));
        }
        let of_file = || -> Result<_, Refusal> {
            let (path, bytes) = self.file(typed)?;
            let beside =
                |it: Sidecar| (self.folders.as_ref()?.beside)(&path, &it.names_beside(&path));
            Ok(Shares::new(name_of(&path), &read_raster(&bytes, &beside)?, &self.ground.map)?)
        };
        let found = unpack(typed, &self.ground.map).map_or_else(of_file, |it| Ok((it?, false)));
        let name = excerpt(typed.split(BEFORE_CONTENTS).next().unwrap_or(typed));
        let (shares, is_resampled) = found.map_err(|reason| {
            InputError::refused(format!("`runoff` cannot be {name}: {reason}"))
        })?;
        self.edit().shares = Some(Arc::new(shares));
        (self.runoff.share, self.has_resampled_shares) = (1.0, is_resampled);
        Ok(())
    }

    pub(super) fn set_culverts(&mut self, typed: &str) -> Result<(), InputError> {
        let (map, is_contents) = (&*self.ground.map, typed.starts_with(['{', '[']));
        let read = || -> Result<_, Refusal> {
            let lines = if is_contents {
                Lines::read(typed, &map.place)?
            } else {
                let (path, bytes) = self.file(typed)?;
                let lines = Lines::read(&ghostline_core::text::decode(&bytes), &map.place)?;
                Lines { name: name_of(&path), ..lines }
            };
            let (count, culverts) =
                (lines.lines.len(), Culverts { listed: Some(lines.into()), dragged: Vec::new() });
            if culverts.strays(map) == count {
                let extent = coordinates::extent(map);
                let remedy = "`ogr2ogr -t_srs` converts longitudes and latitudes";
                return Err(format!(
                    "no line meets the ground; {extent}. Lines must be in those coordinates, and {remedy}"
                )
                .into());
            }
            Ok(culverts.listed)
        };
        let name = if is_contents { "these lines".to_owned() } else { excerpt(typed) };
        let listed = if typed.eq_ignore_ascii_case(NONE) { Ok(None) } else { read() };
        let listed = listed.map_err(|reason| {
            InputError::refused(format!("`culverts` cannot be {name}: {reason}"))
        })?;
        self.reshape().conditioning.culverts.listed = listed;
        Ok(())
    }

    /// An `input` that has just been applied, with the contents of any file that it names.
    pub(crate) fn with_contents(&self, input: Input) -> Input {
        let Input::Set(name, _) = &input else { return input };
        let contents = match (&self.ground.shares, &self.ground.conditioning.culverts.listed) {
            (Some(shares), _) if name.trim().eq_ignore_ascii_case(RUNOFF.name) => pack(shares).ok(),
            (_, Some(lines)) if name.trim().eq_ignore_ascii_case(CULVERTS.name) => {
                Some(lines.to_text())
            }
            _ => None,
        };
        contents.map(|contents| Input::set(name, contents)).unwrap_or(input)
    }
}
