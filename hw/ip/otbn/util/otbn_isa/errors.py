"""The error that every layer raises for input that it cannot use."""


class InputError(ValueError):
    """Bad usage or input. The message is one line that names the cause."""
