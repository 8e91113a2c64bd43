"""Builds the two layers of a scheme: a kernel set, and the apps on top of it."""

load("//rules:otbn.bzl", "otbn_binary", "otbn_library", "otbn_sim_py_test")

_TESTING = "//sw/otbn/crypto/testing"

def _kernel_library(name, srcs, hdrs, hash_layer, config, testonly):
    otbn_library(
        name = name + "_headers",
        hdrs = hdrs,
        includes = ["."],
        deps = ["//sw/otbn/crypto/common", hash_layer],
        testonly = testonly,
    )
    objects = {"{}_{}".format(name, src): src for src in srcs}
    for library, src in objects.items():
        otbn_library(
            name = library,
            srcs = [src],
            deps = [name + "_headers"],
            config = config,
            testonly = testonly,
        )
    otbn_library(name = name, deps = objects.keys(), testonly = testonly)

def otbn_kernels(name, srcs, hdrs, tables, hash_layer, config, tests, under_test):
    """A library that provides "kernels.inc" and its routines, and the tests of those.

    Args:
      name: The library's name.
      srcs: The kernels. Each file is an object of its own, so register names stay local.
      hdrs: The files that they include.
      tables: A py_binary that prints their tables as assembly.
      hash_layer: The library that provides "hash.inc".
      config: The machine.
      tests: Pytest files. They get the kernels in the test harness, on the fake hash layer.
      under_test: A source file that lists the routines that they call.
    """
    native.genrule(
        name = name + "_tables",
        outs = ["tables.s"],
        cmd = "$(execpath {}) > $@".format(tables),
        tools = [tables],
    )
    srcs = srcs + ["tables.s"]
    _kernel_library(name, srcs, hdrs, hash_layer, config, testonly = False)
    _kernel_library("faked", srcs, hdrs, _TESTING + ":fake_hash", config, testonly = True)
    otbn_binary(
        name = "harness",
        srcs = [_TESTING + ":harness.s", under_test],
        deps = [":faked"],
        config = config,
        testonly = True,
    )
    for test in tests:
        otbn_sim_py_test(
            name = test.rpartition("/")[2].removesuffix(".py"),
            size = "small",
            sim_test_wrapper = test,
            deps = [":harness"],
            py_deps = [_TESTING + ":harness"],
        )

def otbn_apps(name, parameter_sets, operations, deps, config):
    """A filegroup of the ELF files `<config>/<parameter set>_<operation>.elf`.

    Args:
      name: The filegroup's name.
      parameter_sets: The assembler's options for each parameter set, by its name.
      operations: The source files of each operation, by its name.
      deps: The libraries that they need, a kernel set among them.
      config: The machine.
    """
    apps = []
    for parameter_set, options in parameter_sets.items():
        prefix = "{}/{}_".format(config, parameter_set)
        for src in {src: None for srcs in operations.values() for src in srcs}:
            otbn_library(name = prefix + src, srcs = [src], args = options, deps = deps, config = config)
        for operation, srcs in operations.items():
            apps.append(prefix + operation)
            otbn_binary(name = apps[-1], deps = [prefix + src for src in srcs], config = config)
    native.filegroup(name = name, srcs = apps)
