"""Runs Python tests under pytest."""

load("@rules_python//python:defs.bzl", "py_test")

_MAIN = Label("//rules:pytest_main.py")

def pytest_test(name, srcs, args = [], **kwargs):
    """A py_test that hands `srcs` to pytest.

    Args:
      name: The test's name.
      srcs: The test files.
      args: More arguments for pytest.
      **kwargs: As for py_test.
    """
    py_test(
        name = name,
        srcs = srcs + [_MAIN],
        main = _MAIN,
        args = args + ["$(rootpath {})".format(src) for src in srcs],
        **kwargs
    )
