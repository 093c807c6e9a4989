//! A document that is small enough for a link: zlib, in the base64 of URLs.

use std::io::{self, Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use ghostline_core::Timeline;

use crate::document::{self, DocumentError};
use crate::{AnyWorld, opening};

/// Browsers take far more, but mail and chat programs do not.
const LONGEST_MADE: usize = 32_000;
const LONGEST_READ: usize = 1 << 20;
const LARGEST_DOCUMENT: u64 = 16 << 20;

/// Why a link could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    /// It is not as it was made.
    #[error("This link is damaged. It may have been cut short when it was copied.")]
    Damaged,
    /// It is past a limit.
    #[error("This link holds more than a link may. Ask for the scene as a file.")]
    TooLarge,
    /// What it holds is wrong.
    #[error("This link's scene cannot be opened: {0}")]
    Document(#[from] DocumentError),
}

/// `None` if the scene is too large. One that is small enough without its present goes without.
pub fn encode(timeline: &Timeline<AnyWorld>) -> Option<String> {
    [true, false].into_iter().find_map(|with_present| {
        let (mut text, mut packed) =
            (Vec::new(), ZlibEncoder::new(Vec::new(), Compression::best()));
        document::write_parts(timeline, with_present, &mut text).ok()?;
        // Base64 that is this long would not shrink enough, and trying would take a while.
        packed.write_all(Some(&text).filter(|text| text.len() <= LONGEST_READ)?).ok()?;
        Some(BASE64_URL_SAFE_NO_PAD.encode(packed.finish().ok()?))
            .filter(|it| it.len() <= LONGEST_MADE)
    })
}

/// A timeline, and the step to move it to. Getting there may take any time, so that is left to the caller.
pub fn decode(encoded: &str) -> Result<(Timeline<AnyWorld>, u64), LinkError> {
    Ok(opening::restore(&unpack(encoded)?)?)
}

/// The text of the document.
pub fn unpack(encoded: &str) -> Result<String, LinkError> {
    if encoded.len() > LONGEST_READ {
        return Err(LinkError::TooLarge);
    }
    let packed = BASE64_URL_SAFE_NO_PAD.decode(encoded).map_err(|_| LinkError::Damaged)?;
    let text = io::read_to_string(ZlibDecoder::new(&packed[..]).take(LARGEST_DOCUMENT));
    match text.map_err(|_| LinkError::Damaged)? {
        text if text.len() as u64 == LARGEST_DOCUMENT => Err(LinkError::TooLarge),
        text if !text.ends_with('\n') => Err(LinkError::Damaged),
        text => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use ghostline_core::Input;

    use super::*;
    use crate::Source;

    fn opened(source: &str) -> Timeline<AnyWorld> {
        Source::new(source).open().unwrap().timeline
    }

    #[test]
    fn a_link_holds_the_whole_timeline() {
        for (source, tool) in
            [("pinhole", "wall"), ("soup", "pencil"), ("valleys", "walls"), ("landscape", "dam")]
        {
            let mut timeline = opened(source);
            timeline.advance(7);
            timeline
                .apply(Input::Brush(tool.to_owned(), (3.0, 9.0).into(), (30.0, 20.0).into()))
                .unwrap();
            timeline.advance(20);
            let (mut shared, step) = decode(&encode(&timeline).unwrap()).unwrap();
            shared.seek(step);
            assert_eq!(
                (shared.step(), shared.inputs(), shared.start()),
                (27, timeline.inputs(), timeline.start())
            );
            assert_eq!(shared.present(), timeline.present());
        }
        assert_eq!(encode(&opened("soup:800x800")), None);
    }

    #[test]
    fn damage_and_bombs_are_named() {
        let link = encode(&opened("glider")).unwrap();
        for end in 0..link.len() - 8 {
            assert!(matches!(decode(&link[..end]), Err(LinkError::Damaged)), "{end}");
        }
        let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
        bomb.write_all(&vec![b' '; 17 << 20]).unwrap();
        assert!(matches!(
            decode(&BASE64_URL_SAFE_NO_PAD.encode(bomb.finish().unwrap())),
            Err(LinkError::TooLarge)
        ));
    }
}
