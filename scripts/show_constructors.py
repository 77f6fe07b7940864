"""An extension of Griffe, which reads the docstrings for the site."""

import griffe


class ShowConstructors(griffe.Extension):
    """Shows the arguments of just those classes that users make."""

    def on_class_members(self, *, cls: griffe.Class, **_: object) -> None:
        """Griffe looks for them in `__init__`, and the native classes have `__new__`."""
        if isinstance(new := cls.members.pop("__new__", None), griffe.Function):
            new.name, new.returns = "__init__", None
            cls.set_member(new.name, new)

    def on_class(self, *, cls: griffe.Class, **_: object) -> None:
        """The dataclasses are results, which users do not make."""
        if "dataclass" in cls.labels:
            cls.members.pop("__init__", None)
