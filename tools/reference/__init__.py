"""The API reference in docs/reference. Its command is generate_reference.py."""
