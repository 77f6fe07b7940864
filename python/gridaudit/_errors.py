"""The one exception for bad values."""


class GridError(ValueError):
    """A bad value. The message gives the field, the place and the value.

    `code` names the kind of fault and is stable across releases.
    """

    __module__ = "gridaudit"

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])
