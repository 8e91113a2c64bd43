"""NIST's known answers for SHA-3 and SHAKE, from the cryptography-vectors package."""

from collections.abc import Iterator

from cryptography_vectors import open_vector_file

FUNCTIONS = ("sha3_224", "sha3_256", "sha3_384", "sha3_512", "shake_128", "shake_256")
FILES = [(function, kind) for function in FUNCTIONS for kind in ("ShortMsg", "LongMsg")]
FILES += [("shake_128", "VariableOut"), ("shake_256", "VariableOut")]


def nist_cases(function: str, kind: str) -> Iterator[tuple[bytes, bytes]]:
    """Messages and their outputs. The functions have hashlib's names."""
    name = function.upper().replace("SHAKE_", "SHAKE")
    directory = "SHA3" if function.startswith("sha3") else "SHAKE"
    fields: dict[str, str] = {}
    with open_vector_file(f"hashes/{directory}/{name}{kind}.rsp", "r") as lines:
        for line in lines:
            key, _, fields[key] = line.strip().partition(" = ")
            if key in ("MD", "Output"):
                message = b"" if fields.get("Len") == "0" else bytes.fromhex(fields["Msg"])
                yield message, bytes.fromhex(fields[key])
