"""What the daemon does for each frame. Every function here is one trip to the database, and knows no socket."""
