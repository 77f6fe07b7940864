"""The one exception for bad values."""


class GridError(ValueError):
    """A bad value. The message gives the field, the place and the value.

    `code` names the kind of fault and is stable across releases.
    """

    __module__ = "gridaudit"

    # The end of the message that names Python's keywords.
    _advice = ""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    @property
    def _reason(self) -> str:
        """The message for a reader who does not call from Python."""
        return str(self).removesuffix(self._advice)

    def __str__(self) -> str:
        return str(self.args[0])
