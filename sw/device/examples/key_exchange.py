"""Ibex makes an ML-KEM key, OpenSSL encapsulates to it, and both end with the same secret."""

import random
import sys
from pathlib import Path

from otbn_pqc import PublicKey
from pqc_soc import Soc
from sw.device.examples.openssl import OpenSsl

FIRMWARE = Path(__file__).with_name("key_exchange_firmware.elf")


def main() -> None:
    # The SoC's entropy is a test-bench model, so this key is fit only for a demonstration.
    soc = Soc(FIRMWARE, entropy_seed=random.getrandbits(30))
    if soc.run() is not None:
        sys.exit(soc.console)
    key = PublicKey("ML-KEM-768", soc.read("encapsulation_key"))
    print(f"Ibex has made a key pair, and sends {len(key.raw)} bytes.")

    openssl = OpenSsl()
    openssl.file("pub").write_bytes(key.encode())
    openssl("pkeyutl -encap -pubin -inkey pub -out ciphertext -secret secret")
    soc.write("ciphertext", openssl.file("ciphertext").read_bytes())
    if soc.run() != 0:
        sys.exit(soc.console)

    theirs, ours = openssl.file("secret").read_bytes(), soc.read("shared_secret")
    print(f"OpenSSL's secret: {theirs.hex()}\nIbex's secret:    {ours.hex()}")
    if ours != theirs:
        sys.exit("The secrets differ")
    print(f"They agree, after {soc.cycles:,} cycles of the SoC.")


if __name__ == "__main__":
    main()
