"""What an engine needs of a program."""

import struct
from functools import cache, cached_property, partial

from otbn_isa.config import Config
from otbn_isa.isa import get_isa
from otbnsim.decode import Operation, decode


class Image:
    """The contents of IMEM and DMEM at the start of a run, in whole words from address 0."""

    def __init__(self, config: Config, code: bytes, data: bytes) -> None:
        self.config, self.code, self.data = config, code, data

    @cached_property
    def operations(self) -> list[Operation]:
        decode_once = cache(partial(decode, get_isa(self.config)))
        return [decode_once(word) for (word,) in struct.iter_unpack("<I", self.code)]
