//! Pictures as PNG, by way of their SVG.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use resvg::{tiny_skia, usvg};
use upstar_api::report::picture_too_large;
use upstar_value::{Budget, Halt};

use crate::Error;

/// At this resolution, a unit of the SVG is a point.
const POINTS_PER_INCH: f32 = 72.0;
/// 216 dots to the inch, or fewer if the image would pass [`MOST_PIXELS`] or the memory limit.
const PIXELS_PER_POINT: f64 = 3.0;
const MOST_PIXELS: f64 = 2.5e7;
/// For drawing and encoding.
const BYTES_PER_PIXEL: f64 = 12.0;
/// The renderer's tree of shapes and letters was measured at 32 times the size of the SVG.
const TREE_BYTES_PER_BYTE: usize = 40;
/// A plot of what a time limit left is still drawn, however short that limit.
const LEAST_RENDERING_TIME: Duration = Duration::from_secs(1);
const BETWEEN_POLLS: Duration = Duration::from_millis(50);

/// The image of one of upstar's pictures, within a budget.
///
/// The renderer cannot be stopped, so it has a thread of its own, which is left behind at the time
/// limit or at Ctrl-C.
pub fn render(svg: String, budget: &Budget) -> Result<Vec<u8>, Error> {
    let tree_bytes = svg.len().saturating_mul(TREE_BYTES_PER_BYTE);
    let pixel_bytes = budget.memory().checked_sub(tree_bytes);
    let pixel_bytes = pixel_bytes.ok_or(Halt::Memory)?;

    let (sender, receiver) = mpsc::channel();
    let renderer = thread::Builder::new().spawn(move || sender.send(rasterise(&svg, pixel_bytes)));
    renderer.map_err(|_| Halt::Memory)?;

    let start = Instant::now();
    loop {
        match receiver.recv_timeout(BETWEEN_POLLS) {
            Ok(image) => return image,
            Err(RecvTimeoutError::Disconnected) => return Err(picture_too_large()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        // The platform is asked, and not the budget, which would hold on to the first refusal.
        match budget.platform().poll(&budget.counters()) {
            Err(Halt::Time) if start.elapsed() < LEAST_RENDERING_TIME => {}
            verdict => verdict?,
        }
    }
}

fn rasterise(svg: &str, pixel_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut options = usvg::Options {
        dpi: POINTS_PER_INCH,
        ..usvg::Options::default()
    };
    // The font is built in, so that an image is the same on every machine.
    let font = dejavu::sans::regular();
    options.fontdb_mut().load_font_data(font.into());
    let tree = usvg::Tree::from_str(svg, &options).map_err(|error| match error {
        usvg::Error::ParsingFailed(cause) if !is_past_a_limit(&cause) => {
            Error::input(format!("the picture is not SVG: {cause}"))
        }
        _ => picture_too_large(),
    })?;

    let width = f64::from(tree.size().width());
    let height = f64::from(tree.size().height());
    let most_pixels = MOST_PIXELS.min(pixel_bytes as f64 / BYTES_PER_PIXEL);
    let scale = PIXELS_PER_POINT.min((most_pixels / (width * height)).sqrt());
    let pixels = |points: f64| (points * scale).ceil() as u32;
    let image = tiny_skia::Pixmap::new(pixels(width), pixels(height));
    let mut image = image.ok_or_else(picture_too_large)?;

    image.fill(tiny_skia::Color::WHITE);
    let transform = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, transform, &mut image.as_mut());
    image.encode_png().map_err(|_| picture_too_large())
}

fn is_past_a_limit(cause: &usvg::roxmltree::Error) -> bool {
    matches!(cause, usvg::roxmltree::Error::NodesLimitReached)
}
