"""Makes a program of a Python function, as a wheel's entry point does."""

load("@rules_python//python:defs.bzl", "py_binary")

def entry_point(name, function, **kwargs):
    """A py_binary that calls one function.

    Args:
      name: The program's name.
      function: As "package.module:function".
      **kwargs: As for py_binary.
    """
    module, callee = function.split(":")
    main = name + "_main.py"
    native.genrule(
        name = name + "_main",
        outs = [main],
        cmd = "echo 'import sys, {0}; sys.exit({0}.{1}())' >$@".format(module, callee),
        visibility = ["//visibility:private"],
    )
    py_binary(name = name, srcs = [main], main = main, **kwargs)
