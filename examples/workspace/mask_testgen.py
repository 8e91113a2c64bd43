"""Writes a random test case for mask.s."""

import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random

parser = ArgumentParser()
parser.add_argument("-s", "--seed", type=int)
parser.add_argument("testcase", type=Path)
arguments = parser.parse_args()

random = Random(arguments.seed)
key, message = random.getrandbits(256), random.getrandbits(256)
case = {
    "input": {"dmem": {"key": f"0x{key:064x}", "message": f"0x{message:064x}"}},
    "output": {"dmem": {"message": f"0x{key ^ message:064x}"}},
}
arguments.testcase.write_text(json.dumps(case))
