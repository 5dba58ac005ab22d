"""The database's layout. A released step is never edited: a change is a new step at the end."""

import sqlite3
from collections.abc import Callable

from .upgrades import (
    carry_over_what_was_remembered,
    complete_calls,
    link_rolls_to_their_costs,
    move_the_facts,
    restate_calls,
)

APPLICATION_ID = 0x526F6C6C  # "Roll"

MIGRATIONS: list[list[str | Callable[[sqlite3.Connection], None]]] = [
    [
        "CREATE TABLE worlds (id TEXT PRIMARY KEY, rulebook TEXT) WITHOUT ROWID",
        # Codes and tokens are kept as SHA-256 hashes. A code with no world pairs any new one.
        "CREATE TABLE codes (hash BLOB PRIMARY KEY, world TEXT, expires REAL NOT NULL) WITHOUT ROWID",
        """CREATE TABLE browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            hash BLOB NOT NULL UNIQUE,
            world TEXT NOT NULL,
            origin TEXT,
            name TEXT NOT NULL,
            paired REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, content TEXT NOT NULL)",
        # `body` is the call. The other columns are for finding it and for delivering its card.
        """CREATE TABLE calls (
            seq INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            world TEXT NOT NULL,
            opened REAL NOT NULL,
            desk_until REAL,
            revision INTEGER NOT NULL,
            posted INTEGER NOT NULL DEFAULT 0,
            created INTEGER NOT NULL DEFAULT 0,
            body TEXT NOT NULL
        )""",
        "CREATE INDEX calls_by_time ON calls (world, opened)",
        # Partial indexes, so that a reconnect costs the same however long the campaign has run.
        "CREATE INDEX calls_unposted ON calls (world) WHERE posted < revision",
        "CREATE INDEX calls_on_desk ON calls (world, desk_until) WHERE desk_until IS NOT NULL",
        # Derived from the calls, for history by character, matching clicks, and statistics.
        """CREATE TABLE rows (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            opened REAL NOT NULL,
            seq INTEGER NOT NULL,
            position INTEGER NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            waiting INTEGER NOT NULL,
            public INTEGER NOT NULL,
            sides INTEGER NOT NULL,
            die INTEGER,
            success INTEGER,
            odds REAL,
            PRIMARY KEY (world, actor, opened, seq, position)
        ) WITHOUT ROWID""",
        "CREATE INDEX rows_waiting ON rows (world, actor) WHERE waiting",
        """CREATE TABLE replies (
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            id TEXT NOT NULL,
            call TEXT,
            code TEXT,
            message TEXT,
            PRIMARY KEY (world, user, id)
        ) WITHOUT ROWID""",
        """CREATE TABLE numbers (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            number INTEGER NOT NULL,
            PRIMARY KEY (world, actor, key)
        ) WITHOUT ROWID""",
        "CREATE TABLE probe (id INTEGER PRIMARY KEY, ballast BLOB)",
    ],
    [
        "ALTER TABLE calls ADD fingerprint BLOB",
        "ALTER TABLE replies ADD words TEXT",
        # Derived from the calls, for the recap and for searching the history.
        "ALTER TABLE calls ADD happened INTEGER",
        "ALTER TABLE calls ADD words TEXT",
        # Null where `die` is the only face.
        "ALTER TABLE rows ADD faces TEXT",
        """CREATE TABLE bonuses (
            world TEXT NOT NULL,
            actor TEXT NOT NULL,
            name TEXT NOT NULL,
            player_owned INTEGER NOT NULL,
            label TEXT NOT NULL,
            bonus INTEGER NOT NULL,
            scope TEXT NOT NULL,
            PRIMARY KEY (world, actor, label)
        ) WITHOUT ROWID""",
        # A world's id names its record. A second Foundry world of that id gets `ID~2`.
        "ALTER TABLE worlds ADD copy_of TEXT",
        """CREATE TABLE seals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            seal TEXT NOT NULL UNIQUE,
            browser INTEGER NOT NULL,
            world TEXT NOT NULL,
            since INTEGER,
            proven INTEGER NOT NULL DEFAULT 0,
            borrowing INTEGER NOT NULL DEFAULT 0,
            rulebook TEXT,
            migrated INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX seals_by_world ON seals (world)",
        """INSERT INTO seals (seal, browser, world, migrated)
            SELECT hex(randomblob(8)), id, world, 1 FROM browsers WHERE origin NOT NULL ORDER BY id""",
        "CREATE TABLE lent (seal INTEGER, seq INTEGER, created INTEGER, body TEXT, PRIMARY KEY (seal, seq))",
        """CREATE TRIGGER keep_what_is_lent BEFORE UPDATE OF body ON calls BEGIN
            INSERT OR IGNORE INTO lent SELECT id, old.seq, old.created, old.body FROM seals
            WHERE world = old.world AND borrowing AND since >= old.seq;
        END""",
        complete_calls,
    ],
    [
        # `stamps.py` says what these are.
        "ALTER TABLE worlds ADD stamp_key TEXT",
        "ALTER TABLE worlds ADD stamp TEXT",
        "ALTER TABLE worlds ADD next_stamp TEXT",
        "ALTER TABLE worlds ADD claimed REAL",
        "UPDATE worlds SET stamp_key = hex(randomblob(6))",
        # Where each record has been played, and when a Foundry last arrived there.
        "CREATE TABLE addresses (world TEXT, origin TEXT, arrived REAL, PRIMARY KEY (world, origin)) WITHOUT ROWID",
        """INSERT INTO addresses SELECT seals.world, origin, max(CASE WHEN since NOT NULL THEN paired END)
            FROM seals JOIN browsers ON browsers.id = browser GROUP BY 1, 2""",
        # The records that each pairing opens. `seal` is what that browser left in its world under schema 2.
        "CREATE TABLE access (id INTEGER PRIMARY KEY, browser INTEGER NOT NULL, world TEXT NOT NULL, seal TEXT)",
        "INSERT INTO access SELECT id, browser, world, CASE WHEN since NOT NULL THEN seal END FROM seals",
        "INSERT INTO access (browser, world) SELECT id, world FROM browsers WHERE origin IS NULL",
        # A record that was lent stays as it is now, and the cards that were held back from it are delivered.
        "UPDATE calls SET posted = 0 WHERE seq IN (SELECT seq FROM lent)",
        "DELETE FROM numbers WHERE world IN (SELECT seal FROM seals)",
        "DELETE FROM bonuses WHERE world IN (SELECT seal FROM seals)",
        "DROP TRIGGER keep_what_is_lent",
        "DROP TABLE lent",
        "DROP TABLE seals",
        # `calls.StoredCall` says what these are.
        "ALTER TABLE calls ADD frozen INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE calls ADD landing TEXT",
        # The revision at which the table's view last changed, and so the least that its chat message should have.
        "ALTER TABLE calls ADD shown INTEGER",
        # Derived from the calls: the message that each came from, and the last that each GM called for.
        "ALTER TABLE calls ADD source TEXT",
        "CREATE INDEX calls_by_source ON calls (world, source) WHERE source IS NOT NULL",
        "CREATE TABLE last_calls (world TEXT, user TEXT, call TEXT NOT NULL, PRIMARY KEY (world, user)) WITHOUT ROWID",
        """CREATE TABLE token_numbers (
            world TEXT NOT NULL,
            scene TEXT NOT NULL,
            name TEXT NOT NULL,
            token TEXT NOT NULL,
            number INTEGER NOT NULL,
            known INTEGER NOT NULL,
            PRIMARY KEY (world, scene, name, token)
        ) WITHOUT ROWID""",
        "ALTER TABLE worlds ADD real_dice INTEGER",
        "ALTER TABLE replies ADD thrown TEXT",
    ],
    [
        # `link` and `hash` are the hashes of its link's code and, once that is spent, of its phone's token.
        """CREATE TABLE seats (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            world TEXT NOT NULL,
            user TEXT NOT NULL,
            browser INTEGER NOT NULL,
            link BLOB NOT NULL UNIQUE,
            hash BLOB UNIQUE,
            since REAL NOT NULL,
            revoked INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE TABLE rosters (world TEXT PRIMARY KEY, synced REAL NOT NULL, body TEXT NOT NULL)",
        "CREATE TABLE sheets (world TEXT, actor TEXT, facts TEXT NOT NULL, PRIMARY KEY (world, actor))",
        "ALTER TABLE worlds ADD language TEXT",
    ],
    [
        # `facts.py` says what these are. Only an actor has `items`.
        "CREATE TABLE facts (world TEXT, key TEXT, body TEXT NOT NULL, items TEXT, PRIMARY KEY (world, key))",
        "ALTER TABLE worlds ADD synced REAL",
        move_the_facts,
        "DROP TABLE rosters",
        "DROP TABLE sheets",
        # `indexes.py` says what these are. An audience is a JSON list of addresses.
        "ALTER TABLE calls RENAME desk_until TO waiting_since",
        "ALTER TABLE calls ADD audience TEXT",
        "DROP INDEX rows_waiting",
        "ALTER TABLE rows DROP waiting",
        """CREATE TABLE waits (
            world TEXT,
            what TEXT,
            actor TEXT,
            seq INTEGER,
            audience TEXT NOT NULL,
            PRIMARY KEY (world, what, actor, seq)
        ) WITHOUT ROWID""",
        "CREATE INDEX waits_by_call ON waits (seq)",
        # `ledger.py` says what this is. A debt has `audience` and `paid`; a bonus has `name`, `label` and `scope`.
        """CREATE TABLE ledger (
            world TEXT,
            seq INTEGER,
            position INTEGER,
            id INTEGER,
            kind TEXT NOT NULL,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            rank REAL NOT NULL,
            name TEXT NOT NULL,
            label TEXT NOT NULL,
            number INTEGER,
            scope TEXT NOT NULL,
            audience TEXT NOT NULL,
            paid REAL,
            PRIMARY KEY (world, seq, position, id)
        ) WITHOUT ROWID""",
        "CREATE INDEX ledger_by_actor ON ledger (world, kind, actor, key)",
        restate_calls,
        link_rolls_to_their_costs,
        carry_over_what_was_remembered,
        "DROP TABLE bonuses",
        "DROP TABLE numbers",
    ],
    [
        # One cost may now leave a debt, a tick and a penalty, so a consequence's kind is part of its key.
        "ALTER TABLE ledger RENAME TO old_ledger",
        """CREATE TABLE ledger (
            world TEXT,
            seq INTEGER,
            position INTEGER,
            id INTEGER,
            kind TEXT,
            actor TEXT NOT NULL,
            key TEXT NOT NULL,
            rank REAL NOT NULL,
            name TEXT NOT NULL,
            label TEXT NOT NULL,
            number INTEGER,
            scope TEXT NOT NULL,
            audience TEXT NOT NULL,
            paid REAL,
            PRIMARY KEY (world, seq, position, id, kind)
        ) WITHOUT ROWID""",
        "INSERT INTO ledger SELECT * FROM old_ledger",
        "DROP TABLE old_ledger",
        "CREATE INDEX ledger_by_actor ON ledger (world, kind, actor, key)",
        "CREATE INDEX ledger_owed ON ledger (world, actor) WHERE kind = 'debt' AND paid IS NULL",
        # `table/model/clocks.py` says what these are.
        """CREATE TABLE clock_events (
            world TEXT NOT NULL,
            rank REAL NOT NULL,
            name TEXT NOT NULL,
            ticks INTEGER NOT NULL,
            size INTEGER,
            open INTEGER,
            resets INTEGER NOT NULL,
            removes INTEGER NOT NULL
        )""",
        "CREATE INDEX clock_events_by_world ON clock_events (world)",
        "ALTER TABLE replies ADD clock TEXT",
        "CREATE INDEX ledger_taken ON ledger (world, rank) WHERE kind = 'taken'",
        # `own_costs.py` says what these are.
        """CREATE TABLE own_costs (
            world TEXT,
            key TEXT,
            typed REAL NOT NULL,
            kept INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (world, key)
        ) WITHOUT ROWID""",
        "CREATE INDEX own_costs_kept ON own_costs (world) WHERE kept",
        "ALTER TABLE worlds ADD costs_on_saves INTEGER",
        "ALTER TABLE worlds ADD phones_let_in INTEGER",
        # Its user's name when its link was made, and the address at which its phone took it.
        "ALTER TABLE seats ADD name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE seats ADD origin TEXT NOT NULL DEFAULT ''",
        # Derived from the calls: it has no card, and is no part of the record yet.
        "ALTER TABLE calls ADD held INTEGER NOT NULL DEFAULT 0",
    ],
]

VERSION = len(MIGRATIONS)
