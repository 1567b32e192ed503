"""The precision generator: see docs/generator.md. Its command is generate.py."""
