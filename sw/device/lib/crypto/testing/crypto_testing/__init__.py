"""Lets Python call the C API on the simulated SoC, for its tests and its benchmark."""
