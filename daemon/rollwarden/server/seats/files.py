"""The seat's page, over plain HTTP. It is the same for everyone, and holds nothing of any world."""

import zlib
from functools import cache
from http import HTTPStatus
from pathlib import Path

from pydantic_core import to_json
from websockets.datastructures import Headers
from websockets.http11 import Response

from ... import bundle
from ...language import best_language, words_of

_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_SHARED = ("desk.js", "redraw.js", "presses.js", "still.js", "values.js")
"""What it borrows from the module."""

# Only the practice table may frame the page.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors http://localhost:*; require-trusted-types-for 'script'"
)


def seat_file(folder: str, name: str, asked: Headers) -> Response | None:
    """`folder` may begin with a proxy's path."""
    if name == "seat":
        return Response(HTTPStatus.FOUND, "Found", Headers({"Location": "seat/", "Content-Length": "0"}), b"")
    files = _files().get(folder.rpartition("/")[2], {})
    if (name := name or "index.html") not in files:
        return None
    language = best_language(",".join(asked.get_all("Accept-Language")))
    zipped = "gzip" in "".join(asked.get_all("Accept-Encoding"))
    content = _content(files[name] or language, zipped=zipped)
    headers = {
        "Content-Type": f"{_KINDS[Path(name).suffix]}; charset=utf-8",
        "Content-Length": str(len(content)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers | ({"Content-Encoding": "gzip"} if zipped else {})), content)


@cache
def _files() -> dict[str, dict[str, Path | None]]:
    """By folder and name. The words have no one file, since each phone gets those of its own language."""
    own = {file.name: file for file in bundle.SEAT.iterdir() if file.suffix in _KINDS}
    borrowed = bundle.MODULE / "scripts" / "foundry"
    return {"seat": {**own, "words.json": None}, "foundry": {name: borrowed / name for name in _SHARED}}


@cache
def _content(source: Path | str, *, zipped: bool) -> bytes:
    """Of a file, or of a language's words."""
    content = source.read_bytes() if isinstance(source, Path) else to_json(words_of(source))
    return zlib.compress(content, wbits=31) if zipped else content  # 31 asks for gzip's format
