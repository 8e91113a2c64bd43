"""The Python engine, which is the readable specification of the machine."""
