"""What the daemon remembers: one SQLite file and a folder of rulebooks, both in the data folder."""
