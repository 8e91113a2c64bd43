"""Builds the Python module kmac_bench, which holds KMAC with each choice of Masked and Eager."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("@rules_python//python:defs.bzl", "py_library")
load("//rules:verilator.bzl", "verilator_library")

def kmac_bench(name, coverage = False, **kwargs):
    """A py_library with the module.

    Args:
      name: Its name, and that of the module's directory.
      coverage: Whether each bench leaves its line coverage in TEST_TMPDIR.
      **kwargs: Common attributes, such as tags.
    """
    models = {
        "eager": ("1'b1", "1'b1"),
        "eager_plain": ("1'b0", "1'b1"),
        "masked": ("1'b1", "1'b0"),
        "plain": ("1'b0", "1'b0"),
    }
    for model, (masked, eager) in models.items():
        verilator_library(
            name = name + "_" + model,
            top = "kmac_tb",
            parameters = {"Eager": eager, "Masked": masked},
            prefix = "V" + model,
            vlt = ["kmac_tb.vlt"],
            coverage = coverage,
            deps = [":kmac_tb"],
            **kwargs
        )
    exports = "//hw/ip/otbn/dv/otbnsim:native/exports.lds"
    cc_binary(
        name = name + "/kmac_bench.so",
        srcs = ["bench.cc"],
        copts = ["-O1"],
        linkopts = ["-Wl,--version-script=$(location {})".format(exports)],
        linkshared = True,
        local_defines = ["KMAC_COVERAGE={}".format(int(coverage))],
        deps = [name + "_" + model for model in models] + [
            exports,
            "//hw/ip/tlul:host",
            "@env//:nanobind",
        ],
        **kwargs
    )
    py_library(name = name, data = [name + "/kmac_bench.so"], imports = [name], **kwargs)
