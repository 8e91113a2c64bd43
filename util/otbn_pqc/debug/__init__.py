"""`otbn debug`: a debugger with the habits of gdb."""
