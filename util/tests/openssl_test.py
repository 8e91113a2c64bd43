"""Keys, signatures and ciphertexts pass both ways between the command and OpenSSL."""

from pathlib import Path

import pytest

from otbn_pqc import PrivateKey, PublicKey

KEMS = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"]
DSAS = ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]
OUR_FORMS = {"seed": "seed-only", "expanded": "priv-only", "combined": "seed-priv"}
THEIR_FORMS = [*OUR_FORMS.values(), "oqskeypair", "bare-seed", "bare-priv"]


def seed_of(name):
    return bytes(range(64 if name in KEMS else 32))


def genpkey(name, form="seed-priv"):
    formats = f"{name[:6].lower()}.output_formats={form}"
    return f"genpkey -algorithm {name} -pkeyopt hexseed:{seed_of(name).hex()} -provparam {formats}"


def read(name):
    return Path(name).read_bytes()


@pytest.mark.parametrize("name", KEMS + DSAS)
@pytest.mark.parametrize("form", OUR_FORMS)
@pytest.mark.parametrize("encoding", ["PEM", "DER"])
def test_we_write_the_same_bytes(command, openssl, name, form, encoding):
    options = ["--seed", seed_of(name).hex(), "--form", form, *(["--der"] * (encoding == "DER"))]
    assert command("keygen", "--alg", name, "-o", "key", "--pub", "pub", *options) == (0, "", "")
    assert read("key") == openssl(f"{genpkey(name, OUR_FORMS[form])} -outform {encoding}")
    assert read("pub") == openssl(f"pkey -in key -pubout -outform {encoding}")


@pytest.mark.parametrize("name", KEMS + DSAS)
@pytest.mark.parametrize("form", THEIR_FORMS)
def test_we_read_every_form(openssl, name, form):
    ours = PrivateKey.generate(name, seed_of(name))
    for options in ("-outform PEM", "-outform DER", "-text"):
        openssl(f"{genpkey(name, form)} {options} -out key -outpubkey pub")
        key = PrivateKey.load("key")
        assert (key.algorithm, key.raw) == (name, ours.raw)
        assert key.seed == (ours.seed if "seed" in form else None)
        assert PublicKey.load("pub") == ours.public_key
        if name in DSAS and form in ("priv-only", "bare-priv"):
            assert key.public_key is None
        else:
            assert key.public_key == PublicKey.load("key") == ours.public_key


@pytest.mark.parametrize("name", KEMS)
@pytest.mark.parametrize("maker", ["otbn", "openssl"])
def test_ciphertexts(command, openssl, name, maker):
    if maker == "otbn":
        command("keygen", "--alg", name, "-o", "key", "--pub", "pub")
    else:
        openssl(f"genpkey -algorithm {name} -out key -outpubkey pub")
    assert command("encaps", "--key", "pub", "-o", "ct", "--secret", "sent") == (0, "", "")
    openssl("pkeyutl -decap -inkey key -in ct -secret received")
    assert read("sent") == read("received")

    openssl("pkeyutl -encap -pubin -inkey pub -out ct -secret sent")
    assert command("decaps", "--key", "key", "--secret", "received", "ct") == (0, "", "")
    assert read("sent") == read("received")
    assert len(read("sent")) == 32


@pytest.mark.parametrize("name", DSAS)
@pytest.mark.parametrize("maker", ["otbn", "openssl"])
@pytest.mark.parametrize(("size", "context"), [(5, ""), (200_000, "Grüße")])
def test_signatures(command, openssl, name, maker, size, context):
    if maker == "otbn":
        command("keygen", "--alg", name, "-o", "key", "--pub", "pub")
    else:
        openssl(f"genpkey -algorithm {name} -out key -outpubkey pub")
    Path("file").write_bytes(b"\r\n\0\xff." * (size // 5))
    ours = ["--context", context, "file"]
    theirs = "pkeyutl -in file" + f" -pkeyopt hexcontext-string:{context.encode().hex()}" * bool(
        context
    )

    assert command("sign", "--key", "key", "-o", "sig", *ours) == (0, "", "")
    assert b"Verified Successfully" in openssl(f"{theirs} -verify -pubin -inkey pub -sigfile sig")
    openssl(f"{theirs} -sign -inkey key -out sig")
    assert command("verify", "--key", "pub", "--signature", "sig", *ours).status == 0
    command("sign", "--key", "key", "-o", "sig", "--deterministic", *ours)
    assert read("sig") == openssl(f"{theirs} -sign -inkey key -pkeyopt deterministic:1")


@pytest.mark.parametrize("encoding", ["PEM", "DER"])
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("pkcs8 -topk8 -in dsa -passout pass:secret", "encrypted"),
        ("pkcs8 -topk8 -in dsa -passout pass:secret -scrypt", "encrypted"),
        ("pkey -in dsa -pubout", "an ML-DSA-44 public key, but a private key is needed"),
        ("genpkey -algorithm ML-KEM-512", "an ML-KEM-512 key, but an ML-DSA key is needed"),
        ("genpkey -algorithm ED25519", "is Ed25519, not ML-KEM or ML-DSA"),
        ("genpkey -algorithm SLH-DSA-SHA2-128f", "is 2.16.840.1.101.3.4.3.21, not ML-KEM"),
        ("ecparam -name prime256v1 -genkey -noout", "not an ML-KEM or ML-DSA key"),
        ("req -x509 -key dsa -subj /CN=test -config /dev/null", "not an ML-KEM or ML-DSA key"),
    ],
)
def test_other_files_are_named(command, openssl, encoding, call, cause):
    openssl(f"{genpkey('ML-DSA-44')} -out dsa")
    openssl(f"{call} -outform {encoding} -out key")
    line = command("sign", "--key", "key", "-o", "sig", "dsa").refusal()
    assert line.startswith("otbn: key: ")
    assert cause in line
