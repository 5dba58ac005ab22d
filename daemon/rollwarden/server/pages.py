"""The few things that the daemon serves over plain HTTP."""

import asyncio
import re
from functools import lru_cache
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from .. import __version__, bundle
from ..table.refusals import Refusal
from .hub import Hub
from .seats.files import seat_file

SEAT_SOCKET = "/seat/socket"

_zip = lru_cache(maxsize=4)(bundle.module_zip)


async def respond_to_http(hub: Hub, connection: ServerConnection, request: Request) -> Response | None:
    """None lets a websocket through."""
    prefix, _, page = request.path.partition("?")[0].rpartition("/")
    address = f"http://{''.join(request.headers.get_all('Host')[:1])}{prefix}"
    plain = re.fullmatch(r"http://[\w.:\[\]-]{1,200}(/[\w.-]{1,50}){0,5}", address, re.ASCII)
    if page == "healthz":
        try:
            await hub.check_health()
            response = connection.respond(HTTPStatus.OK, f"ok: Rollwarden {__version__}\n")
        except Refusal as refusal:
            response = connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"Rollwarden: {refusal}\n")
    elif "Upgrade" in request.headers:
        return None
    elif found := seat_file(prefix, page, request.headers):
        response = found
    elif page == "module.json" and plain:
        response = _file(bundle.manifest(address), "application/json")
    elif page == "rollwarden.zip" and plain:
        if hub.downloads.take():
            response = _file(await asyncio.to_thread(_zip, address), "application/zip")
        else:
            response = connection.respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many downloads. Wait a moment.\n")
    else:
        text = "Rollwarden is running. Enter this address, starting with ws:// or wss://, in the module's settings.\n"
        text += "To get a pairing code, run this on the daemon's computer: rollwarden pair\n"
        response = connection.respond(HTTPStatus.UPGRADE_REQUIRED, text)
        response.headers["Access-Control-Allow-Origin"] = "*"  # the module looks for this answer before it dials again
    if request.method == "HEAD":
        response.body = b""
    return response


async def respond_to_a_phone(connection: ServerConnection, request: Request) -> Response | None:
    """On the home network there is only the seats' page and their socket."""
    if "Upgrade" in request.headers:
        return None if request.path == SEAT_SOCKET else connection.respond(HTTPStatus.NOT_FOUND, "")
    prefix, _, page = request.path.partition("?")[0].rpartition("/")
    text = "Only Rollwarden's seats are open here. Ask your GM for a link.\n"
    response = seat_file(prefix, page, request.headers) or connection.respond(HTTPStatus.NOT_FOUND, text)
    if request.method == "HEAD":
        response.body = b""
    return response


def _file(content: bytes, kind: str) -> Response:
    headers = {"Content-Type": kind, "Content-Length": str(len(content)), "Connection": "close"}
    return Response(HTTPStatus.OK, "OK", Headers(headers), content)
