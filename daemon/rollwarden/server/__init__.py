"""The websocket server: who gets in, what they may send, and how cards reach them."""
