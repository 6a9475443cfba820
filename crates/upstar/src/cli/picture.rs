//! Writing pictures to files.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::ValueEnum;
use resvg::{tiny_skia, usvg};
use upstar_draw::Picture;
use upstar_value::Halt;

use super::failure::Failure;
use super::output::Output;
use super::shell::Shell;
use crate::{Error, ErrorKind, Limits};

/// 216 dots to the inch, or fewer if the image would pass `MOST_PIXELS` or the memory limit.
const PIXELS_PER_POINT: f64 = 3.0;
const MOST_PIXELS: f64 = 2.5e7;
/// For drawing and encoding.
const BYTES_PER_PIXEL: f64 = 12.0;
/// The renderer's tree of shapes and letters was measured at 32 times the size of the SVG.
const TREE_BYTES_PER_BYTE: usize = 40;
/// A plot of what a time limit left is still drawn, however short that limit.
const LEAST_RENDERING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Scalable vector graphics
    Svg,
    /// An image
    Png,
    /// A tikzpicture, to \input in a document that loads tikz
    Tikz,
    /// A whole LaTeX document with the picture
    Tex,
}

/// Where a picture goes, and in what format.
pub(super) struct Target {
    output: Output,
    format: Format,
}

impl Target {
    /// See [`Output::new`].
    pub(super) fn new(
        file: &Path,
        format: Option<Format>,
        inputs: &[&Path],
    ) -> Result<Target, Failure> {
        let output = Output::new(file, inputs)?;
        let by_name = file
            .extension()
            .and_then(|extension| Format::from_str(extension.to_str()?, true).ok());
        let format = format
            .or(by_name)
            .or((file == Path::new("-")).then_some(Format::Svg))
            .ok_or_else(|| {
                Error::input(format!("cannot tell the format of {}", file.display()))
                    .with_hint("end the name in .svg, .png, .tikz or .tex, or give --format")
            })?;
        Ok(Target { output, format })
    }

    pub(super) fn write(&self, shell: &Shell, picture: &Picture) -> Result<(), Failure> {
        let too_large = || {
            Error::new(
                ErrorKind::SizeLimit,
                "this picture is too large for the format",
            )
            .with_hint("SVG has no limit")
        };
        let bytes = match self.format {
            Format::Svg => picture.svg().into_bytes(),
            Format::Png => png_within(picture, &shell.limits)?.ok_or_else(too_large)?,
            Format::Tikz => picture.tikz().ok_or_else(too_large)?.into_bytes(),
            Format::Tex => {
                let body = picture.tikz().ok_or_else(too_large)?;
                format!("\\documentclass[tikz]{{standalone}}\n\\begin{{document}}\n{body}\\end{{document}}\n")
                    .into_bytes()
            }
        };
        self.output.write(&bytes)
    }
}

/// The renderer cannot be stopped, so it has a thread of its own, which is left behind at the time limit.
fn png_within(picture: &Picture, limits: &Limits) -> Result<Option<Vec<u8>>, Error> {
    let svg = picture.svg();
    let size = picture.size();
    let out_of_memory = || limits.explain(Halt::Memory.into());
    let for_pixels = limits
        .memory
        .checked_sub(svg.len() * TREE_BYTES_PER_BYTE)
        .ok_or_else(out_of_memory)?;
    let (sender, receiver) = mpsc::channel();
    let render = move || sender.send(png(&svg, size, for_pixels));
    std::thread::Builder::new()
        .spawn(render)
        .map_err(|_| out_of_memory())?;
    match receiver.recv_timeout(
        limits
            .time
            .unwrap_or(Duration::MAX)
            .max(LEAST_RENDERING_TIME),
    ) {
        Err(RecvTimeoutError::Timeout) => Err(limits.explain(Halt::Time.into())),
        image => Ok(image.ok().flatten()),
    }
}

/// The font is built in, so that an image is the same on every machine.
fn png(svg: &str, (width, height): (f64, f64), memory: usize) -> Option<Vec<u8>> {
    let mut options = usvg::Options {
        dpi: 72.0,
        ..usvg::Options::default()
    };
    options
        .fontdb_mut()
        .load_font_data(dejavu::sans::regular().into());
    let tree = usvg::Tree::from_str(svg, &options).ok()?;
    let scale = PIXELS_PER_POINT
        .min((MOST_PIXELS.min(memory as f64 / BYTES_PER_PIXEL) / (width * height)).sqrt());
    let mut image = tiny_skia::Pixmap::new(
        (width * scale).ceil() as u32,
        (height * scale).ceil() as u32,
    )?;
    image.fill(tiny_skia::Color::WHITE);
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale as f32, scale as f32),
        &mut image.as_mut(),
    );
    image.encode_png().ok()
}
