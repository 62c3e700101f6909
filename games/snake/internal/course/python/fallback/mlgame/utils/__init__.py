"""MLGame's helpers."""
