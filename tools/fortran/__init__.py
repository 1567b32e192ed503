"""The Fortran interface: see docs/fortran.md. Its command is generate_fortran.py."""
