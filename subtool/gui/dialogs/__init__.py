"""Small windows."""
