"""OpenSSL signs an image, and Ibex boots it; with one bit changed, Ibex refuses."""

import sys
from pathlib import Path

from otbn_pqc import PublicKey
from pqc_soc import Soc
from sw.device.examples.openssl import OpenSsl

FIRMWARE = Path(__file__).with_name("secure_boot_firmware.elf")


def boots(image: bytes, root_key: bytes, signature: bytes) -> bool:
    soc = Soc(FIRMWARE)
    soc.write("image", image)
    soc.write("root_key", root_key)
    soc.write("signature", signature)
    status = soc.run()
    print(soc.console, end="")
    return status == 0


def main() -> None:
    image = Soc(FIRMWARE).read("image")
    openssl = OpenSsl()
    openssl.file("image").write_bytes(image)
    openssl("genpkey -algorithm ML-DSA-65 -out key -outpubkey pub")
    openssl("pkeyutl -sign -inkey key -pkeyopt context-string:boot -in image -out signature")
    root_key = PublicKey.load(openssl.file("pub")).raw
    signature = openssl.file("signature").read_bytes()

    print("\nIbex, with the image as it was signed:")
    if not boots(image, root_key, signature):
        sys.exit("Ibex has refused the signed image")
    print("\nIbex, with one bit of it changed:")
    if boots(image.replace(b"Hello", b"Jello"), root_key, signature):
        sys.exit("Ibex has booted a tampered image")


if __name__ == "__main__":
    main()
