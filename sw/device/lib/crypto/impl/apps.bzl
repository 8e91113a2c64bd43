"""The OTBN apps behind the API. Each has a function of its name, after `otcrypto_`."""

load("//sw/otbn/crypto/mldsa:parameter_sets.bzl", DSAS = "PARAMETER_SETS")
load("//sw/otbn/crypto/mlkem:parameter_sets.bzl", KEMS = "PARAMETER_SETS")

SCHEMES = {
    "mldsa": struct(
        parameter_sets = DSAS,
        operations = ["keygen", "sign", "verify", "sideload_keygen", "sideload_sign"],
    ),
    "mlkem": struct(
        parameter_sets = KEMS,
        operations = ["keygen", "encaps", "decaps", "sideload_keygen", "sideload_decaps"],
    ),
}

APPS = [
    "{}_{}".format(parameter_set, operation)
    for scheme in SCHEMES.values()
    for parameter_set in scheme.parameter_sets
    for operation in scheme.operations
]
