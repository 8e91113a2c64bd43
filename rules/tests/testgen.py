"""Writes a case for adding 1 to a seeded number, as upstream's generators do."""

import argparse
import json
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("-s", type=int, required=True)
parser.add_argument("files", type=Path, nargs="+")
arguments = parser.parse_args()
number = 100 + arguments.s
if len(arguments.files) == 2:
    data, expected = arguments.files
    data.write_text(f".data\n.globl operand\noperand: .word {number}\n")
    expected.write_text(f"x2 = {number + 1}\n")
else:
    inputs, outputs = ({"regs": {"x2": hex(value)}} for value in (number, number + 1))
    case = {"entrypoint": "increment", "input": inputs, "output": outputs}
    arguments.files[0].write_text(json.dumps(case))
