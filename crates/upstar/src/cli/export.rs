//! Writing a report to a file, in the format that the file's name or a flag calls for.

use std::path::Path;

use clap::ValueEnum;
use upstar_api::{Format, Report};

use super::failure::Failure;
use super::files::is_standard;
use super::output::Output;
use super::png;
use super::shell::Shell;
use crate::Error;

/// The endings from which a user would expect a certain format.
const FAMILIAR_ENDINGS: [&str; 11] = [
    "csv", "doc", "docx", "htm", "html", "json", "md", "pdf", "png", "svg", "tex",
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum PictureFormat {
    /// Scalable vector graphics
    Svg,
    /// An image
    Png,
    /// A tikzpicture, to \input in a document that loads tikz
    Tikz,
    /// A whole LaTeX document with the picture
    Tex,
}

#[derive(Clone, Copy)]
enum FileFormat {
    Text(Format),
    /// The report's SVG, as an image.
    Png,
}

/// Where a report goes, and in what format.
///
/// Each constructor takes the command's `inputs`, which the output must not replace.
pub(super) struct Export {
    output: Output,
    format: FileFormat,
}

impl Export {
    pub(super) fn new(name: &Path, format: Format, inputs: &[&Path]) -> Result<Export, Error> {
        Ok(Export {
            output: Output::new(name, inputs)?,
            format: FileFormat::Text(format),
        })
    }

    /// A page of HTML, unless the name promises something else.
    pub(super) fn page(name: &Path, inputs: &[&Path]) -> Result<Export, Error> {
        let export = Export::new(name, Format::Html, inputs)?;
        let hint = "end the name in .html; a browser can print that, or save it as PDF";
        expect_ending(name, &["html", "htm"], hint)?;
        Ok(export)
    }

    /// A picture in the format that is given, or else in the one that the name tells.
    pub(super) fn picture(
        name: &Path,
        format: Option<PictureFormat>,
        inputs: &[&Path],
    ) -> Result<Export, Error> {
        let output = Output::new(name, inputs)?;
        let by_name = PictureFormat::from_str(&ending(name), true).ok();
        let format = match format.or(by_name) {
            Some(PictureFormat::Svg) => FileFormat::Text(Format::Svg),
            Some(PictureFormat::Png) => FileFormat::Png,
            Some(PictureFormat::Tikz) => FileFormat::Text(Format::Tikz),
            Some(PictureFormat::Tex) => FileFormat::Text(Format::Latex),
            None if is_standard(name) => FileFormat::Text(Format::Svg),
            None => {
                let cause = format!("cannot tell the format of {}", name.display());
                let hint = "end the name in .svg, .png, .tikz or .tex, or give --format";
                return Err(Error::input(cause).with_hint(hint));
            }
        };
        Ok(Export { output, format })
    }

    pub(super) fn write(&self, shell: &mut Shell, report: &Report) -> Result<(), Failure> {
        match self.format {
            FileFormat::Text(format) => self.output.write(report.render(format)?.as_bytes()),
            FileFormat::Png => {
                let svg = report.render(Format::Svg)?.into_owned();
                let image = shell.follow_up(|_, budget| png::render(svg, budget))?;
                self.output.write(&image)
            }
        }
    }
}

/// Exports a report if a file was named for it, and else prints it.
pub(super) fn export_or_show(
    shell: &mut Shell,
    export: Option<Export>,
    report: &Report,
) -> Result<(), Failure> {
    match export {
        Some(export) => export.write(shell, report),
        None => shell.show(report),
    }
}

/// What follows the last point of a name, in lower case.
pub(super) fn ending(name: &Path) -> String {
    let ending = name.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// Fails if a name promises another format than the one that is written, which has these endings.
pub(super) fn expect_ending(name: &Path, endings: &[&str], hint: &str) -> Result<(), Error> {
    let ending = ending(name);
    if FAMILIAR_ENDINGS.contains(&ending.as_str()) && !endings.contains(&ending.as_str()) {
        let cause = format!("this cannot be written as .{ending}");
        return Err(Error::input(cause).with_hint(hint));
    }
    Ok(())
}
