"""The backend that runs the Verilated RTL. Its C++ side is in hw/ip/otbn/dv/bench."""
