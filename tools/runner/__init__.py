"""Running test programs, and reading their reports, for run_tests.py and the other commands."""
