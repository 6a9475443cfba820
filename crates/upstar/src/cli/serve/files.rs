//! The files of the workbench, which are built into the program.

pub(super) struct File {
    name: &'static str,
    pub(super) media_type: &'static str,
    pub(super) text: &'static str,
}

macro_rules! embedded {
    ($($media_type:literal: [$($name:literal,)*],)*) => {
        &[$($(File {
            name: $name,
            media_type: $media_type,
            text: include_str!(concat!("../../../../../web/", $name)),
        },)*)*]
    };
}

const FILES: &[File] = embedded! {
    "text/html": [
        "index.html",
    ],
    "text/css": [
        "style.css",
    ],
    "text/javascript": [
        "app.js",
        "board-editor.js",
        "classroom-game.js",
        "classroom-panels.js",
        "classroom-play.js",
        "classroom.js",
        "dom.js",
        "engine.js",
        "explore-part.js",
        "explore-report.js",
        "explore.js",
        "go-marks.js",
        "go-report.js",
        "go-steppers.js",
        "go.js",
        "goban.js",
        "graph-editor.js",
        "job.js",
        "link.js",
        "outcome-table.js",
        "reports.js",
        "sequences.js",
    ],
};

/// The file at the path of a request.
pub(super) fn at(path: &str) -> Option<&'static File> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    FILES.iter().find(|file| file.name == name)
}
