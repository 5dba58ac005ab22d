"""Starting the server, and stopping it without dropping work."""

import asyncio
import errno
import gc
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from functools import partial
from ipaddress import ip_address
from typing import cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from rollwarden_rules import Dice, fair_dice

from .. import __version__
from ..app.identity import Credentials
from ..errors import HostError
from ..store.database import open_database, sole_use
from ..store.restoring import keep_shut_out
from ..store.worlds import letting_phones_in
from ..table.refusals import Refusal
from .arrivals import Arrivals
from .client import Client
from .doorway import ACCEPTED_AT_ONCE, Caller, Doorway, lengthen_the_queue
from .handshake import greet
from .hub import Hub
from .logs import log
from .notify import feed_watchdog, notify
from .pages import SEAT_SOCKET, respond_to_a_phone, respond_to_http
from .session import Session
from .settings import LARGEST_FRAME_READ, Settings
from .upkeep import back_up, look_after_the_data

TIME_TO_STOP = 2
_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")

_Attendant = Callable[[ServerConnection], Awaitable[None]]
_Responder = Callable[[ServerConnection, Request], Awaitable[Response | None]]


async def run_daemon(settings: Settings, dice: Dice = fair_dice, ready: Callable[[int], None] | None = None) -> None:
    """Serve until a signal, or until its terminal is closed. `ready` is told the port once connections are taken."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in signal.Signals:
        # Under `nohup`, a hang-up is meant to be ignored.
        if name.name in _STOPS and not (name.name == "SIGHUP" and signal.getsignal(name) == signal.SIG_IGN):
            signal.signal(name, lambda *_: loop.call_soon_threadsafe(stop.set))  # Windows has no add_signal_handler
    async with serving(settings, dice) as port:
        gc.freeze()  # what has been imported lives for good, and need not be searched for garbage during play
        if ready:
            ready(port)
        await stop.wait()
    log.info("stopped")


@asynccontextmanager
async def serving(settings: Settings, dice: Dice = fair_dice) -> AsyncIterator[int]:
    """Gives the port. On the way out, whatever was taken in is answered first."""
    with sole_use(settings.data_dir), closing(open_database(settings.data_dir, create=True, sole=True)) as db:
        keep_shut_out(db, settings.data_dir)
        hub = Hub(settings, db, dice)
        for folder in hub.service.files.rulebooks, hub.service.files.sheets:
            folder.path.mkdir(exist_ok=True)
        try:
            doorway = Doorway()
            server = await _listen(hub, doorway)
            port = server.sockets[0].getsockname()[1]
            if all(ip_address(one.getsockname()[0]).is_loopback for one in server.sockets):
                hub.home.listen = partial(_listen_for_phones, hub, doorway, port)
                await hub.home.follow(await hub.read(letting_phones_in))
            log.info("listening", host=settings.host, port=port, data_dir=str(settings.data_dir), version=__version__)
            notify("READY=1")
            async with asyncio.TaskGroup() as chores:
                work = hub.beat(), hub.watch_the_folder(), look_after_the_data(hub), feed_watchdog()
                tasks = [chores.create_task(chore) for chore in work]
                yield port
                for task in tasks:
                    task.cancel()
            await _stop(hub, server)
            await back_up(hub)
        finally:
            await hub.home.follow(set())
            await hub.writer.close()
            hub.guard.close()


async def _serve(hub: Hub, doorway: Doorway, host: str, port: int, attend: _Attendant, respond: _Responder) -> Server:
    server = await serve(
        attend,
        host,
        port,
        process_request=respond,
        create_connection=cast(type[Caller], partial(Caller, doorway)),
        backlog=ACCEPTED_AT_ONCE,
        compression=None,  # it triples a connection's memory
        server_header=None,
        max_size=LARGEST_FRAME_READ,
        max_queue=4,
        open_timeout=hub.settings.patience,
        ping_interval=hub.settings.patience,
        ping_timeout=hub.settings.patience,
        close_timeout=1,
    )
    lengthen_the_queue(server)
    return server


async def _listen_for_phones(hub: Hub, doorway: Doorway, port: int, host: str) -> Server:
    return await _serve(hub, doorway, host, port, partial(_attend, hub, None), respond_to_a_phone)


async def _listen(hub: Hub, doorway: Doorway) -> Server:
    settings, attend = hub.settings, partial(_attend, hub, Arrivals(hub))
    try:
        return await _serve(hub, doorway, settings.host, settings.port, attend, partial(respond_to_http, hub))
    except UnicodeError:
        raise HostError(f"{settings.host!r} is not an address; try --host 127.0.0.1") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostError(
                f"port {settings.port} is in use; stop what is using it, or choose another --port"
            ) from None
        raise HostError(f"cannot listen on {settings.host} port {settings.port}: {error.strerror or error}") from None


async def _attend(hub: Hub, arrivals: Arrivals | None, connection: ServerConnection) -> None:
    """With no `arrivals`, the connection has come by the way that is for phones alone."""
    client = Client(connection)
    try:
        with suppress(ConnectionClosed), ExitStack() as leaving:
            if arrivals is None or (connection.request and connection.request.path.endswith(SEAT_SOCKET)):
                from .seats.session import attend_seat  # here, so that a table with no phones does not pay for it

                await attend_seat(hub, client, by_home_network=arrivals is None)
            elif hello := await greet(hub, client):
                if client.credentials == Credentials.FOUNDRY:
                    leaving.callback(arrivals.follow(client, hello).cancel)
                await Session(hub, arrivals, client).serve()
    except Exception:
        log.exception("a fault in the daemon")
    finally:
        hub.leave(client)


async def _stop(hub: Hub, server: Server) -> None:
    """Stop intake, answer what was taken in, and only then hang up."""
    notify("STOPPING=1")
    hub.closing = True
    server.close(close_connections=False)
    with suppress(Refusal):
        await hub.write(lambda _: None)  # jobs finish in order, so every earlier reply has now been sent
    clients = [*hub.strangers, *hub.paired, *(phone.client for phone in hub.phones)]
    await asyncio.gather(*(client.close(1001) for client in clients))
    with suppress(TimeoutError):
        await asyncio.wait_for(server.wait_closed(), TIME_TO_STOP)
