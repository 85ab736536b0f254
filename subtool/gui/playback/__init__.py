"""The media: the player, the picture with its caption, and the transport."""
