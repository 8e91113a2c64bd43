"""The command lines and file formats of upstream's simulator."""
