"""The constant-time tests of a scheme's apps."""

load("@rules_python//python:defs.bzl", "py_binary")
load("//rules:otbn.bzl", "otbn_consttime_test")

def _cases_impl(ctx):
    directory = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.executable.generator,
        arguments = ctx.attr.args + [directory.path],
        outputs = [directory],
        mnemonic = "OtbnCases",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([directory]), runfiles = ctx.runfiles([directory]))

_cases = rule(
    implementation = _cases_impl,
    doc = "A directory of test cases.",
    attrs = {
        "args": attr.string_list(),
        "generator": attr.label(executable = True, cfg = "exec"),
    },
)

def consttime_tests(name, generator, configs, parameter_sets, secrets, **kwargs):
    """A suite of the tests `<config>/<parameter set>_<operation>_<name>`, beside an otbn_apps.

    Args:
      name: The suite's name.
      generator: A Python file that calls write_cases of cases.py.
      configs: Each configuration, and the one whose apps it runs.
      parameter_sets: As for otbn_apps.
      secrets: The secret symbols of each operation, by its name.
      **kwargs: As for otbn_consttime_test.
    """
    py_binary(
        name = name + "_generator",
        srcs = [generator],
        main = generator,
        deps = [Label(":cases"), Label("//sw/otbn/crypto/testing:oracles")],
    )
    tests = []
    for parameter_set in parameter_sets:
        for operation, symbols in secrets.items():
            app = "{}_{}".format(parameter_set, operation)
            _cases(name = app + "_cases", generator = name + "_generator", args = [parameter_set, operation])
            for config, built_for in configs.items():
                tests.append("{}/{}_{}".format(config, app, name))
                otbn_consttime_test(
                    name = tests[-1],
                    deps = ["{}/{}".format(built_for, app)],
                    config = config,
                    secrets = symbols,
                    testcases = [app + "_cases"],
                    **kwargs
                )
    native.test_suite(name = name, tests = tests)
