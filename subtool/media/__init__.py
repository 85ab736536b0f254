"""Everything that runs ffmpeg."""
