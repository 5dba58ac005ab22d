"""Starting the server, and stopping it without dropping work."""

import asyncio
import errno
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from rollwarden_rules import Dice, fair_dice

from .. import __version__
from ..errors import HostError
from ..store.database import open_database, sole_use
from ..table.refusals import Refusal
from .client import Client
from .handshake import let_in
from .hub import Hub
from .logs import log
from .notify import feed_watchdog, notify
from .session import Session
from .settings import LARGEST_FRAME_READ, Settings

TIME_TO_STOP = 2


async def run_daemon(settings: Settings, dice: Dice = fair_dice, ready: Callable[[int], None] | None = None) -> None:
    """Serve until SIGINT or SIGTERM. `ready` is told the port once connections are taken."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in signal.SIGINT, signal.SIGTERM:
        signal.signal(name, lambda *_: loop.call_soon_threadsafe(stop.set))  # Windows has no add_signal_handler
    async with serving(settings, dice) as port:
        if ready:
            ready(port)
        await stop.wait()
    log.info("stopped")


@asynccontextmanager
async def serving(settings: Settings, dice: Dice = fair_dice) -> AsyncIterator[int]:
    """Gives the port. On the way out, whatever was taken in is answered first."""
    with sole_use(settings.data_dir), closing(open_database(settings.data_dir, create=True)) as db:
        hub = Hub(settings, db, dice)
        for folder in hub.service.files.rulebooks, hub.service.files.sheets:
            folder.path.mkdir(exist_ok=True)
        try:
            server = await _listen(hub)
            port = server.sockets[0].getsockname()[1]
            log.info("listening", host=settings.host, port=port, data_dir=str(settings.data_dir), version=__version__)
            notify("READY=1")
            async with asyncio.TaskGroup() as chores:
                tasks = [chores.create_task(chore()) for chore in (hub.beat, hub.watch_the_folder, feed_watchdog)]
                yield port
                for task in tasks:
                    task.cancel()
            await _stop(hub, server)
        finally:
            await hub.writer.close()


async def _listen(hub: Hub) -> Server:
    settings = hub.settings
    try:
        return await serve(
            partial(_attend, hub),
            settings.host,
            settings.port,
            process_request=partial(_answer_http, hub),
            compression=None,  # it triples a connection's memory
            server_header=None,
            max_size=LARGEST_FRAME_READ,
            max_queue=4,
            open_timeout=settings.patience,
            ping_interval=settings.patience,
            ping_timeout=settings.patience,
            close_timeout=1,
        )
    except UnicodeError:
        raise HostError(f"{settings.host!r} is not an address; try --host 127.0.0.1") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostError(
                f"port {settings.port} is in use; stop what is using it, or choose another --port"
            ) from None
        raise HostError(f"cannot listen on {settings.host} port {settings.port}: {error.strerror or error}") from None


async def _attend(hub: Hub, connection: ServerConnection) -> None:
    client, world = Client(connection), None
    try:
        with suppress(ConnectionClosed):
            if world := await let_in(hub, client):
                await Session(hub, world, client).serve()
    except Exception:
        log.exception("a fault in the daemon")
    finally:
        if world:
            world.leave(client)
            log.info("disconnected", world=world.id)


async def _answer_http(hub: Hub, connection: ServerConnection, request: Request) -> Response | None:
    if request.path.partition("?")[0].endswith("/healthz"):
        try:
            await hub.check_health()
            response = connection.respond(HTTPStatus.OK, f"ok: Rollwarden {__version__}\n")
        except Refusal as refusal:
            response = connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, f"Rollwarden: {refusal}\n")
    elif "Upgrade" not in request.headers:
        text = "Rollwarden is running. Enter this address, starting with ws:// or wss://, in the module's settings.\n"
        response = connection.respond(HTTPStatus.UPGRADE_REQUIRED, text)
    else:
        return None
    if request.method == "HEAD":
        response.body = b""
    return response


async def _stop(hub: Hub, server: Server) -> None:
    """Stop intake, answer what was taken in, and only then hang up."""
    notify("STOPPING=1")
    hub.closing = True
    server.close(close_connections=False)
    with suppress(Refusal):
        await hub.write(lambda _: None)  # jobs finish in order, so every earlier reply has now been sent
    clients = [*hub.strangers, *(client for _, client in hub.paired_clients())]
    await asyncio.gather(*(client.close(1001) for client in clients))
    with suppress(TimeoutError):
        await asyncio.wait_for(server.wait_closed(), TIME_TO_STOP)
