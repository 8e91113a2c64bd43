"""`otbn synth`: what the RTL costs, by Yosys."""
