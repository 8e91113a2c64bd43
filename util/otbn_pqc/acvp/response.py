"""Walks a prompt's vector sets, groups and tests, and builds the response in the same shape."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from otbn_isa import InputError
from otbn_isa.errors import located
from otbn_pqc.acvp import mldsa, mlkem
from otbn_pqc.acvp.fields import Answer, Fields
from otbn_pqc.backends import VERILATED

# Each takes a test, a configuration and a backend.
_ALGORITHMS: dict[str, Callable[[Fields, str, str], Answer]] = {
    "ML-KEM": mlkem.answer,
    "ML-DSA": mldsa.answer,
}

_ECHOED = ("vsId", "algorithm", "mode", "revision", "isSample")


@dataclass(frozen=True)
class Responder:
    config: str
    backend: str
    with_cycles: bool

    def respond(self, prompt: object) -> object:
        if not isinstance(prompt, list):
            return self._vector_set(prompt)
        headers = [first for first in prompt[:1] if _is_header(first)]
        if len(prompt) == len(headers):
            raise InputError("the prompt holds no vector set")
        response = list(headers)
        for number, vector_set in enumerate(prompt[len(headers) :], 1):
            with located(f"vector set {number}"):
                response.append(self._vector_set(vector_set))
        return response

    def _vector_set(self, value: object) -> dict[str, object]:
        vector_set = Fields(value)
        vector_set.choice("algorithm", _ALGORITHMS)
        echoed = {name: vector_set.own[name] for name in _ECHOED if name in vector_set.own}
        return echoed | {"testGroups": _each(vector_set, "testGroups", "tgId", self._group)}

    def _group(self, group: Fields) -> dict[str, object]:
        if self.backend not in VERILATED:
            return {"tests": _each(group, "tests", "tcId", self._test)}
        # Only the RTL is slow enough to be worth all cores. It runs without the GIL.
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            return {"tests": _each(group, "tests", "tcId", self._test, pool.map)}

    def _test(self, test: Fields) -> dict[str, object]:
        answer = test.choice("algorithm", _ALGORITHMS)(test, self.config, self.backend)
        return {
            name: value.hex().upper() if isinstance(value, bytes) else value
            for name, value in answer.items()
            if self.with_cycles or name != "cycles"
        }


def _is_header(value: object) -> bool:
    return isinstance(value, dict) and not value.keys() & {"algorithm", "testGroups"}


def _each(
    parent: Fields,
    array: str,
    id_field: str,
    respond: Callable[[Fields], dict[str, object]],
    mapper: Callable[..., Iterable[dict[str, object]]] = map,
) -> list[dict[str, object]]:
    def respond_to(index: int, value: object) -> dict[str, object]:
        with located(f"{array}[{index}]"):
            child = Fields(value, parent)
            identifier = child.number(id_field)
        with located(f"{id_field} {identifier}"):
            return {id_field: identifier} | respond(child)

    values = parent.array(array)
    return list(mapper(respond_to, range(len(values)), values))
