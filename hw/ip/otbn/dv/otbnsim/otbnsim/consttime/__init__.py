"""The constant-time check: follows secrets through a run. See docs/consttime.md."""
