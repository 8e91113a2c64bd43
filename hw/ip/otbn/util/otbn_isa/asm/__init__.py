"""The assembler. assembler.py says how its stages fit together."""
