"""A whole campaign as one JSON document. docs/archive.md describes the format."""
