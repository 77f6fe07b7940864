"""The one exception for bad values."""


class GridError(ValueError):
    """A bad value. The message gives the field, the place and the value.

    An argument of the wrong kind raises `TypeError` instead.

    Attributes:
        code: The kind of fault, such as "blocked_start". It is stable across releases.

    Examples:
        >>> try:
        ...     ga.region_size(["#."], (0, 0))
        ... except ga.GridError as error:
        ...     print(error.code)
        blocked_start
    """

    __module__ = "gridaudit"

    # The end of the message that names Python's keywords.
    _advice = ""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])


def reason_of(error: GridError) -> str:
    """An error's message for a reader who does not call from Python."""
    return str(error).removesuffix(error._advice)
