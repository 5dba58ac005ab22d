"""What the daemon remembers: one SQLite file and the GM's rulebooks and sheet files, all in the data folder."""
