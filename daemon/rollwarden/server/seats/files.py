"""The seat's page, over plain HTTP. It is the same for everyone, and holds nothing of any world."""

import base64
import html
import re
import zlib
from functools import cache
from hashlib import sha256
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

_TRANSLATED = ("index.html", "words.json")
_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")


def seat_file(folder: str, name: str, asked: Headers) -> Response | None:
    """`folder` may begin with a proxy's path."""
    if name == "seat":
        return Response(HTTPStatus.FOUND, "Found", Headers({"Location": "seat/", "Content-Length": "0"}), b"")
    files = _files().get(folder.rpartition("/")[2], {})
    if (name := name or "index.html") not in files:
        return None
    language = best_language(",".join(asked.get_all("Accept-Language")))
    zipped = "gzip" in "".join(asked.get_all("Accept-Encoding"))
    content = _content(files[name], language if name in _TRANSLATED else "en", zipped=zipped)
    headers = {
        "Content-Type": f"{_KINDS[Path(name).suffix]}; charset=utf-8",
        "Content-Length": str(len(content)),
        "Content-Security-Policy": _policy(asked),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers | ({"Content-Encoding": "gzip"} if zipped else {})), content)


@cache
def _files() -> dict[str, dict[str, Path]]:
    """By folder and name. The words have no one file, since each phone gets those of its own language."""
    own = {file.name: file for file in bundle.SEAT.iterdir() if file.suffix in _KINDS}
    borrowed = bundle.MODULE / "scripts" / "foundry"
    return {"seat": {**own, "words.json": Path("words.json")}, "foundry": {name: borrowed / name for name in _SHARED}}


def _policy(asked: Headers) -> str:
    """Before iOS 16, `'self'` does not cover a websocket. Only the practice table may frame the page."""
    hosts = filter(_HOST.fullmatch, [*asked.get_all("Host")[:1], *asked.get_all("X-Forwarded-Host")[:1]])
    sockets = "".join(f" ws://{host} wss://{host}" for host in hosts)
    script = base64.b64encode(sha256(_loading_script().encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{script}'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors http://localhost:*; "
        "require-trusted-types-for 'script'"
    )


@cache
def _loading_script() -> str:
    return (bundle.SEAT / "loading.js").read_text(encoding="utf-8")


@cache
def _content(source: Path, language: str, *, zipped: bool) -> bytes:
    words = words_of(language)
    content = to_json(words) if source.name == "words.json" else source.read_bytes()
    if source.name == "index.html":
        page = re.sub(r"\{([A-Z]\w+)\.(\w+)\}", lambda key: html.escape(words[key[1]][key[2]]), content.decode())
        content = page.replace("{loading.js}", _loading_script()).encode()
    return zlib.compress(content, wbits=31) if zipped else content  # 31 asks for gzip's format
