"""Puts the page and the engine together, as a static site and as one file."""

import base64
import gzip
import json
import re
import shutil
import sys
from pathlib import Path

WEB = Path(__file__).parent.parent / "web"
ENGINE = '<meta name="engine" content="server" />'
SCRIPT = '<script type="module" src="app.js"></script>'
STYLE = '<link rel="stylesheet" href="style.css" />'


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def replaced(page: str, old: str, new: str) -> str:
    if old not in page:
        raise SystemExit(f"index.html no longer has {old}")
    return page.replace(old, new)


def with_engine(page: str, engine: str, worker: str) -> str:
    return replaced(
        page, ENGINE, f'<meta name="engine" content="{engine}" data-worker="{worker}">'
    )


def one_file(page: str, engine: bytes, scripts: list[Path]) -> str:
    """A page that is opened from a folder may not import files, so an import map holds the modules."""
    sources = {
        script.name: re.sub(rb'from "\./', b'from "', script.read_bytes())
        for script in scripts
    }
    imports = {
        name: data_url("text/javascript;charset=utf-8", source)
        for name, source in sources.items()
    }
    page = with_engine(
        page, data_url("application/gzip", engine), imports.pop("worker.js")
    )
    page = replaced(
        page, STYLE, f"<style>{(WEB / 'style.css').read_text('utf-8')}</style>"
    )
    import_map = f'<script type="importmap">{json.dumps({"imports": imports})}</script>'
    return replaced(
        page, SCRIPT, f'{import_map}<script type="module">import "app.js";</script>'
    )


def main(module: Path, site: Path) -> None:
    engine = gzip.compress(module.read_bytes(), mtime=0)
    page = (WEB / "index.html").read_text("utf-8")
    scripts = sorted(WEB.glob("*.js"))
    site.mkdir(parents=True, exist_ok=True)
    for file in [*scripts, WEB / "style.css"]:
        shutil.copyfile(file, site / file.name)
    (site / "engine.bin").write_bytes(engine)
    (site / "index.html").write_text(
        with_engine(page, "engine.bin", "worker.js"), "utf-8"
    )
    alone = site / "upstar.html"
    alone.write_text(one_file(page, engine, scripts), "utf-8")
    print(
        f"The site is in {site}. {alone} works alone, and has {alone.stat().st_size / 1e6:.1f} MB."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
