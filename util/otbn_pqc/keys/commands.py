"""`otbn keygen`, `sign`, `verify`, `encaps` and `decaps`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TypeVar

import click

from otbn_isa import InputError
from otbn_isa.command_line import config_option, fail
from otbn_isa.files import MIB, Output, or_stdin, read_bytes, refuse_overwrite, write_together
from otbn_pqc.keys.algorithms import ALGORITHMS
from otbn_pqc.keys.objects import FORMS, PrivateKey, PublicKey
from otbn_pqc.mldsa import MlDsa
from otbn_pqc.mlkem import MlKem
from otbn_pqc.options import backend_option

F = TypeVar("F", bound=Callable[..., None])


def output_path(text: str) -> str:
    return "/dev/stdout" if text == "-" else text


class _Hex(click.ParamType[bytes]):
    name = "hex"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> bytes:
        try:
            return bytes.fromhex(value.lower().removeprefix("0x").replace(":", " "))
        except ValueError:  # The message leaves out the value, which may be a secret.
            self.fail("not an even number of hex digits", param, ctx)


def _file_option(
    *names: str, kind: Callable[[str], str], text: str, required: bool = True
) -> Callable[[F], F]:
    return click.option(*names, type=kind, metavar="FILE", required=required, help=text)


def _message_options(command: F) -> F:
    for decorate in (
        click.argument("file", type=or_stdin),
        click.option("--prehash", metavar="HASH", help="Use HashML-DSA, such as with SHA2-512."),
        click.option("--context-hex", type=_Hex(), help="The context string, in hex."),
        click.option("--context", metavar="TEXT", help="The context string: 255 bytes at most."),
    ):
        command = decorate(command)
    return command


@click.command("keygen")
@config_option
@backend_option
@click.option("--alg", metavar="NAME", required=True, help=f"One of {', '.join(ALGORITHMS)}.")
@_file_option("-o", "--output", kind=output_path, text="For the private key.")
@_file_option("--pub", kind=output_path, text="For the public key.", required=False)
@click.option("--seed", type=_Hex(), help="32 bytes for ML-DSA; 64, d then z, for ML-KEM.")
@click.option(
    "--form",
    type=click.Choice(FORMS, case_sensitive=False),
    default="seed",
    show_default=True,
    help="What the private key file holds.",
)
@click.option("--der", is_flag=True, help="Write DER, not PEM.")
def keygen_command(
    config: str,
    backend: str,
    alg: str,
    output: str,
    pub: str | None,
    seed: bytes | None,
    form: str,
    der: bool,
) -> None:
    """Generate a key pair."""
    _check_paths([], [output] if pub is None else [output, pub])
    key = PrivateKey.generate(alg, seed, config=config, backend=backend)
    outputs = [Output(output, key.encode(form=form, der=der), secret=True)]
    if pub is not None:
        assert key.public_key  # A key with a seed has one.
        outputs.append(Output(pub, key.public_key.encode(der=der)))
    write_together(*outputs)


@click.command("sign")
@config_option
@backend_option
@_file_option("--key", kind=or_stdin, text="An ML-DSA private key.")
@_file_option("-o", "--output", kind=output_path, text="For the signature.")
@click.option("--deterministic", is_flag=True, help="Use no randomness.")
@_message_options
def sign_command(
    config: str,
    backend: str,
    key: str,
    output: str,
    deterministic: bool,
    context: str | None,
    context_hex: bytes | None,
    prehash: str | None,
    file: str,
) -> None:
    """Sign a file with ML-DSA."""
    _check_paths([key, file], [output])
    private = PrivateKey.load(key, config=config, backend=backend)
    dsa = MlDsa(_algorithm(private, key, "ML-DSA"), config=config, backend=backend)
    with _opened(file) as message:
        signed = dsa.sign(
            private.raw,
            message,
            context=_context(context, context_hex),
            prehash=prehash,
            deterministic=deterministic,
        )
    write_together(Output(output, signed.signature))


@click.command("verify")
@config_option
@backend_option
@_file_option("--key", kind=or_stdin, text="An ML-DSA public or private key.")
@_file_option("--signature", kind=or_stdin, text="The signature.")
@_message_options
def verify_command(
    config: str,
    backend: str,
    key: str,
    signature: str,
    context: str | None,
    context_hex: bytes | None,
    prehash: str | None,
    file: str,
) -> None:
    """Check the ML-DSA signature of a file."""
    _check_paths([key, signature, file], [])
    public = PublicKey.load(key, config=config, backend=backend)
    dsa = MlDsa(_algorithm(public, key, "ML-DSA"), config=config, backend=backend)
    with _opened(signature) as stream:
        claimed = stream.read(MIB)  # A longer file is as invalid as its start.
    with _opened(file) as message:
        verdict = dsa.verify(
            public.raw, message, claimed, context=_context(context, context_hex), prehash=prehash
        )
    if not verdict:
        cause = "" if verdict.cycles else f": it has the wrong length for {dsa.name}"
        fail(f"the signature is invalid{cause}")
    click.echo("The signature is valid.")


@click.command("encaps")
@config_option
@backend_option
@_file_option("--key", kind=or_stdin, text="An ML-KEM public or private key.")
@_file_option("-o", "--output", kind=output_path, text="For the ciphertext.")
@_file_option("--secret", kind=output_path, text="For the shared secret.")
def encaps_command(config: str, backend: str, key: str, output: str, secret: str) -> None:
    """Make a shared secret and its ML-KEM ciphertext."""
    _check_paths([key], [output, secret])
    public = PublicKey.load(key, config=config, backend=backend)
    kem = MlKem(_algorithm(public, key, "ML-KEM"), config=config, backend=backend)
    sent = kem.encaps(public.raw)
    write_together(Output(output, sent.ciphertext), Output(secret, sent.shared_secret, secret=True))


@click.command("decaps")
@config_option
@backend_option
@_file_option("--key", kind=or_stdin, text="An ML-KEM private key.")
@_file_option("--secret", kind=output_path, text="For the shared secret.")
@click.argument("ciphertext", type=or_stdin)
def decaps_command(config: str, backend: str, key: str, secret: str, ciphertext: str) -> None:
    """Recover the shared secret from an ML-KEM ciphertext."""
    _check_paths([key, ciphertext], [secret])
    private = PrivateKey.load(key, config=config, backend=backend)
    kem = MlKem(_algorithm(private, key, "ML-KEM"), config=config, backend=backend)
    received = kem.decaps(private.raw, read_bytes(ciphertext, MIB))
    write_together(Output(secret, received.shared_secret, secret=True))


KEY_COMMANDS = (keygen_command, sign_command, verify_command, encaps_command, decaps_command)


def _check_paths(inputs: list[str], outputs: list[str]) -> None:
    if "" in (*inputs, *outputs):
        raise InputError("a file name is empty")
    if inputs.count(or_stdin("-")) > 1:
        raise InputError("only one input can come from standard input")
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise InputError(f"{outputs[-1]} is named for both outputs")
    for output in outputs:
        refuse_overwrite(output, [*inputs])


def _algorithm(key: PrivateKey | PublicKey, path: str, scheme: str) -> str:
    if not key.algorithm.startswith(scheme):
        raise InputError(f"{path}: an {key.algorithm} key, but an {scheme} key is needed")
    return key.algorithm


def _context(text: str | None, given: bytes | None) -> bytes:
    if text is not None and given is not None:
        raise InputError("give --context or --context-hex, not both")
    return given or os.fsencode(text or "")


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
