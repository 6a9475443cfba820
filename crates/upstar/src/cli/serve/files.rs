//! The files of the workbench. A release has them built in. A debug build reads them from the
//! checkout, so that a change to the page needs no new build.

use std::borrow::Cow;

use hyper::body::Bytes;
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../web/page"]
struct Page;

pub(super) struct File {
    pub(super) media_type: &'static str,
    pub(super) content: Bytes,
}

/// The file at the path of a request.
pub(super) fn at(path: &str) -> Option<File> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    // Only a name from the list ever reaches the file system.
    let name = Page::iter().find(|name| name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        _ => return None,
    };
    let content = match Page::get(&name)?.data {
        Cow::Borrowed(built_in) => Bytes::from_static(built_in),
        Cow::Owned(read) => Bytes::from(read),
    };
    Some(File {
        media_type,
        content,
    })
}
