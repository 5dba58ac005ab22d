"""Getting a seat, losing it, and the limits that keep one from holding up a table."""

import json
import secrets
import socket
import time
import urllib.error
import urllib.request
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rollwarden.language import english
from rollwarden.server import home_network, settings
from rollwarden.server.seats.addresses import addresses
from rollwarden.server.wire.seat import ToSeat
from rollwarden.store import pairing, seats
from rollwarden.store.backups import back_up
from rollwarden.store.restoring import restore
from tests.harness import BRAND, GM, Client, Listener, check, run, until

STRENGTH = {"who": ["Actor.brand"], "subject": {"kind": "score", "key": "str"}}


@pytest.fixture
def bridge(server):
    server.start(heartbeat=600)
    return server.bridge().sync()


def roll(phone):
    control = phone.ask("look", at=STRENGTH)["panel"]["actions"][0]
    return phone.ask("press", at=STRENGTH, control=control["key"], clicked_at=time.time())


def head(frame):
    return frame["parts"].get("head", {})


def calls_in(frame):
    return frame["parts"].get("calls", {})


def seat_ids(bridge):
    return [json.loads(one["value"])["revoke"] for user in bridge.seats()["users"] for one in user["seats"]]


def test_a_link_survives_a_preview_works_once_and_is_stored_only_as_a_hash(server, bridge):
    link = bridge.seats(server.url, invite="p1")["link"]
    with urllib.request.urlopen(link) as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    phone = server.phone(link)
    assert phone.first["parts"]["head"]["name"] == "P1"
    assert server.phone(link).first["code"] == "bad_code"
    assert server.phone(link, phone.token).first["type"] == "screen"
    with server.db() as db:
        stored = "".join(db.iterdump()).lower()
    assert [secret for secret in (phone.token, link.partition("#")[2]) if secret in stored] == []


def test_a_link_lasts_a_day(server, bridge):
    with server.db() as db:
        fresh, old = (seats.invite(db, "keep", "p1", 1, time.time() - hours * 3600) for hours in (23.9, 24.1))
    assert [server.phone(f"#{code}").first["type"] for code in (fresh, old)] == ["screen", "replied"]


def test_a_seats_token_and_a_bridges_open_nothing_of_each_other(server, bridge):
    phone = server.phone(link := bridge.link_for("gm"))
    assert server.stranger().hello(phone.token)["code"] == "not_paired"
    assert server.stranger().pair(bridge.link_for("gm").partition("#")[2])["code"] == "bad_code"
    assert server.phone(link, bridge.token).first["code"] == "bad_code"
    assert phone.ask("open", by=GM, rows=[check()])["code"] == "invalid"


@pytest.mark.parametrize("extra", [{"by": GM}, {"facts": {}}, {"user": "gm"}, {"world": "other"}, {"mode": "gm"}])
def test_a_press_can_bring_nothing_of_its_own(server, bridge, extra):
    phone = server.phone(bridge.link_for("p1"))
    assert phone.ask("press", at=STRENGTH, control="x", clicked_at=time.time(), **extra)["code"] == "invalid"


def test_another_worlds_bridge_can_neither_list_nor_revoke_a_seat(server, bridge):
    phone, other = server.phone(bridge.link_for("p1")), server.bridge("other").sync()
    other.seats(revoke=seat_ids(bridge)[0])
    assert (seat_ids(other), roll(phone)["code"]) == ([], None)
    other.settle()
    assert other.cards == {}


def test_a_revoked_seat_is_cut_off_and_a_restore_brings_back_neither_it_nor_a_spent_link(server, bridge, tmp_path):
    links = [bridge.link_for(user) for user in ("p1", "p2", "gm")]
    gone, kept = server.phone(links[0]), server.phone(links[1])
    back_up(server.data, tmp_path / "before.sqlite3")
    server.phone(links[2])
    bridge.seats(revoke=seat_ids(bridge)[0])
    assert gone.hear("replied")["code"] == "revoked"
    server.stop()
    restore(server.data, tmp_path / "before.sqlite3")
    server.start()
    assert server.phone(links[0], gone.token).first["code"] == "revoked"
    assert server.phone(links[2]).first["code"] == "bad_code"
    # Who is a GM may have changed since the backup, so the rest wait for a bridge.
    phone = server.phone(links[1], kept.token)
    assert phone.first["parts"]["head"]["problem"] == {"key": "Seat.NotSynced"}
    server.bridge(token=bridge.token).sync()
    assert phone.hear("screen", where=lambda frame: head(frame).get("name") == "P2")


def test_revoking_a_browser_revokes_the_seats_that_it_made(server):
    server.start(heartbeat=0.1)
    phone = server.phone(server.bridge().sync().link_for("gm"))
    with server.db() as db:
        pairing.revoke(db, 1)
    assert phone.hear("replied")["code"] == "revoked"


def test_a_secret_does_not_even_stir_a_players_socket_and_a_former_gm_loses_it(server, bridge):
    player, gms_seat = (server.phone(bridge.link_for(user)) for user in ("p1", "gm"))
    blind = bridge.open(visibility="blind")["call"]
    player.hear("screen")
    bridge.do("rule", call=blind, row=0, result="partial_success")
    secret = bridge.open(visibility="gm")["call"]
    gms_seat.hear("screen", where=lambda frame: secret in calls_in(frame))
    player.ask("look", at=STRENGTH)
    assert [[*calls_in(frame)] for frame in player.frames if frame["type"] == "screen"] == [[], [blind]]

    bridge.sync(gms=["p2"])
    screen = gms_seat.hear("screen", where=lambda frame: head(frame).get("gm") is False)
    assert {call: card and card["audience"] for call, card in calls_in(screen).items()} == {
        blind: "table",
        secret: None,
    }
    assert "partial_success" not in json.dumps(screen)


def test_with_no_bridge_a_seat_plays_on_and_its_cards_are_posted_later_in_order_and_quietly(server, bridge):
    phone = server.phone(bridge.link_for("p1"))
    assert phone.first["parts"]["head"]["as_of"] is None
    bridge.close()
    alone = phone.hear("screen", where=lambda frame: head(frame).get("as_of"))
    assert head(alone)["as_of"] == pytest.approx(time.time(), abs=60)
    calls = [roll(phone)["call"] for _ in range(3)]
    back = server.bridge(token=bridge.token)
    cards = [back.hear("card") for _ in calls]
    assert [(card["call"], card["post"], card["quiet"]) for card in cards] == [(call, True, True) for call in calls]


def test_the_last_word_of_any_of_its_worlds_bridges_says_whether_a_card_is_on_the_seats(server, bridge):
    phone, second = server.phone(bridge.link_for("p1")), server.bridge(token=bridge.token)
    call = bridge.open()["call"]
    assert bridge.request("watch")["cards"] == [call]
    server.bridge("other").request("presence", in_chat={call: False})
    assert calls_in(phone.hear("screen"))[call]
    second.request("presence", in_chat={call: False, "another-message": False})
    assert calls_in(phone.hear("screen")) == {call: None}
    assert bridge.request("watch")["cards"] == [call]  # a restore of Foundry may bring it back
    bridge.request("presence", in_chat={call: True})
    assert calls_in(phone.hear("screen"))[call]


def test_a_seat_is_sent_only_what_a_change_has_changed_for_it(server, bridge):
    owner, other = (server.phone(bridge.link_for(user)) for user in ("p1", "p2"))
    bridge.request("sheet", facts={"scene": {"name": "The town"}})
    bridge.request("sheet", facts={"actors": [BRAND | {"values": {"system.scores.str.value": 13}}]})
    assert [*owner.hear("screen")["parts"]] == ["head"]
    other.ask("turn", turned={})
    assert [frame["type"] for frame in other.frames] == ["screen", "replied"]


def test_a_tap_names_its_card_even_while_the_seats_are_being_drawn_afresh(server, bridge):
    phone = server.phone(bridge.link_for("p1"))
    control = phone.ask("look", at=STRENGTH)["panel"]["actions"][0]
    for turn in range(20):
        bridge.say(type="choose", id="c", real_dice=bool(turn % 2))
        assert phone.ask("press", at=STRENGTH, control=control["key"], clicked_at=time.time())["call"]


def test_a_sheet_that_was_read_while_a_file_was_broken_does_not_replace_a_whole_one(server, bridge):
    (broken := server.data / "sheets" / "ose.toml").write_text("[scores")
    assert bridge.request("sheet", facts={"actors": [BRAND]})["code"] == "rulebook"
    broken.unlink()
    assert server.phone(bridge.link_for("p1")).first["parts"]["head"]["tiles"][0]["number"] == 12


def test_a_late_tap_does_not_roll(server, bridge):
    phone = server.phone(bridge.link_for("p1"))
    control = phone.ask("look", at=STRENGTH)["panel"]["actions"][0]
    assert phone.ask("press", at=STRENGTH, control=control["key"], clicked_at=time.time() - 21)["code"] == "stale"


def test_a_flood_from_one_seat_is_refused_and_costs_no_other(server, bridge):
    noisy, quiet = (server.phone(bridge.link_for("p1")) for _ in range(2))
    until(lambda: noisy.ask("look", at={"call": "none"})["code"] == "rate")
    assert roll(quiet)["code"] is None
    assert quiet.ask("look", at={"call": "x" * settings.LARGEST_SEAT_FRAME})["code"] == "too_big"


def test_connections_links_and_seats_are_bounded(server, bridge):
    oldest = server.phone(link := bridge.link_for("p1"))
    for _ in range(settings.MOST_PHONES_A_SEAT):
        server.phone(link, oldest.token)
    with pytest.raises(ConnectionClosed):
        oldest.hear("nothing")
    links = [bridge.link_for("p2") for _ in range(seats.MOST_LINKS + 1)]
    assert [server.phone(link).first["type"] for link in links[:2]] == ["replied", "screen"]
    while len(seat_ids(bridge)) < seats.MOST_SEATS:
        server.phone(bridge.link_for("gm")).close()
    assert bridge.request("seats", address="", invite="p1")["code"] == "too_big"


def test_the_desk_says_when_no_phone_can_reach_the_daemon_and_when_a_link_is_unencrypted(server, bridge):
    local = bridge.seats(server.url)
    assert local["warning"] == {"key": "Seats.Local"}
    assert (local["door"]["label"], local["addresses"]) == ({"key": "Seats.LetIn"}, [])
    proxied, plain = (bridge.seats(at, invite="p1") for at in ("wss://table.test/rollwarden/", "ws://table.test:30020"))
    assert proxied["link"].startswith("https://table.test/rollwarden/seat/#")
    assert (proxied["warning"], proxied["door"], plain["warning"]) == (None, None, {"key": "Seats.Plain"})


def test_an_open_daemon_offers_its_networks_with_the_home_one_first(tmp_path, monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "169.254.3.4", ("fe80::1", 0, 2), "192.168.1.20"]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=[ifaddr.IP(ip, 8, "") for ip in ips])])
    found = addresses("ws://localhost:30020", settings.Settings(data_dir=tmp_path, host="0.0.0.0", port=30020))
    assert found == ["http://192.168.1.20:30020", "http://172.17.0.1:30020"]


def test_a_daemon_that_may_not_list_its_networks_offers_the_gms_own_address(tmp_path, monkeypatch):
    def forbidden():
        raise OSError(97, "Address family not supported by protocol")

    monkeypatch.setattr(ifaddr, "get_adapters", forbidden)
    opened = settings.Settings(data_dir=tmp_path, host="0.0.0.0", port=30020)
    assert addresses("ws://table.test:30020", opened) == ["http://table.test:30020"]


@pytest.fixture
def home(monkeypatch):
    """The computer's addresses on its home network. Another loopback address stands in for one."""
    hosts = ["127.0.0.2"]
    monkeypatch.setattr(home_network, "home_addresses", lambda: [*hosts])
    return hosts


def listens(server, host):
    with socket.socket() as probe:
        return probe.connect_ex((host, server.port)) == 0


class FromHome(Listener):
    def __init__(self, server):
        super().__init__(server.data)
        self.port, self.clients = server.port, server.clients

    @property
    def url(self):
        return f"ws://127.0.0.2:{self.port}"


def test_one_press_opens_the_seats_alone_to_the_home_network_until_it_is_turned_off(home, server, bridge):
    assert not listens(server, home[0])
    assert bridge.seats(let_in=True)["door"]["label"] == {"key": "Seats.ShutOut"}
    assert roll(FromHome(server).phone(bridge.link_for("p1")))["code"] is None
    with urllib.request.urlopen(f"http://{home[0]}:{server.port}/seat/") as page:
        assert f"ws://{home[0]}:{server.port}" in page.headers["Content-Security-Policy"]
    for path in "healthz", "module.json", "rollwarden.zip", "":
        with pytest.raises(urllib.error.HTTPError, match="404") as refused:
            urllib.request.urlopen(f"http://{home[0]}:{server.port}/{path}")
        refused.value.close()
    with pytest.raises(InvalidStatus):
        Client(FromHome(server).url)

    server.start()
    bridge = server.bridge(token=bridge.token).sync()
    phone = FromHome(server).phone(bridge.link_for("p1"))
    bridge.seats(let_in=False)
    with pytest.raises(ConnectionClosed):
        phone.hear("nothing")
    assert not listens(server, home[0])


def test_one_worlds_press_lets_in_no_other_worlds_phones(home, server, bridge):
    other = server.bridge("other").sync()
    bridge.seats(let_in=True)
    assert FromHome(server).phone(other.link_for("p1")).first["code"] == "busy"


def test_it_follows_a_change_of_address_and_says_so_where_it_cannot_listen(home, server):
    server.start(heartbeat=0.1)
    bridge = server.bridge().sync()
    bridge.seats(let_in=True)
    home[:] = ["127.0.0.3"]
    until(lambda: listens(server, "127.0.0.3") and not listens(server, "127.0.0.2"))
    with socket.create_server(("127.0.0.4", server.port)):
        home[:] = ["127.0.0.4"]
        until(lambda: bridge.seats()["warning"]["key"] == "Seats.Blocked")


def test_a_restore_does_not_let_phones_back_in(home, server, bridge, tmp_path):
    bridge.seats(let_in=True)
    back_up(server.data, tmp_path / "open.sqlite3")
    server.stop()
    restore(server.data, tmp_path / "open.sqlite3")
    server.start()
    assert not listens(server, home[0])


def test_an_address_that_the_internet_can_reach_is_no_home_network(monkeypatch):
    ips = ["127.0.0.1", "93.184.216.34", "10.0.0.7", "192.168.1.20"]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=[ifaddr.IP(ip, 8, "") for ip in ips])])
    assert home_network.home_addresses() == ["192.168.1.20", "10.0.0.7"]


def test_a_link_that_is_opened_again_at_another_address_is_not_called_used(server, bridge):
    def sit(origin):
        with closing(Client(f"{server.url}/seat/socket", frames=TypeAdapter(ToSeat), origin=origin)) as phone:
            phone.say(type="sit", code=code, token=secrets.token_hex(16))
            return phone.hear("screen", "replied").get("words")

    code = bridge.link_for("p1").partition("#")[2]
    said = [sit(f"http://192.168.1.{host}:30020") for host in (20, 20, 21)]
    assert said == [None, {"key": "Seat.BadLink"}, {"key": "Seat.OtherAddress"}]
    until(lambda: bridge.seats("ws://192.168.1.21:30020")["users"][0]["seats"][0]["label"]["key"] == "Seats.Lost")


def test_with_foundry_closed_the_command_lists_a_seat_by_name_and_revokes_it(server):
    server.start(heartbeat=0.1)
    bridge = server.bridge().sync()
    phone = server.phone(bridge.link_for("p1"))
    bridge.request("roster", roster={"users": [{"id": "gm", "name": "Gm", "gm": True}], "characters": []})
    assert english(bridge.seats()["users"][1]["name"]) == "P1 (deleted, or has no role)"
    bridge.close()

    assert "P1 (not in the world now)" in run("seats", "--data-dir", server.data).stdout
    assert "no seat has the id 9" in run("seats", "--revoke", 9, "--data-dir", server.data).stderr
    assert run("seats", "--revoke", 1, "--data-dir", server.data).returncode == 0
    assert phone.hear("replied")["code"] == "revoked"
