"""Data that ships with Subtool, installed as subtool.resources."""
