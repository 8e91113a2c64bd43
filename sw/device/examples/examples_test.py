import re
import subprocess


def output_of(example):
    return subprocess.check_output([f"sw/device/examples/{example}"], text=True)


def test_secure_boot():
    signed, tampered = output_of("secure_boot").split("one bit of it changed")
    assert "Checked 16384 bytes" in signed
    assert "Hello from the application." in signed
    assert "refusing to boot" in tampered
    assert "from the application" not in tampered


def test_key_exchange():
    theirs, ours = re.findall(r"secret: +([0-9a-f]{64})\n", output_of("key_exchange"))
    assert theirs == ours != "0" * 64
