"""What can go wrong, besides a wrong argument."""


class CompileError(Exception):
    """The compiler has refused the program."""

    __module__ = "rrc"

    def __init__(self, diagnostics: str) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics


class CompileWarning(UserWarning):
    """The compiler has accepted the program, and has something to say about it."""

    __module__ = "rrc"


class Panic(RuntimeError):
    """A function has panicked. Its memory is freed, and it may be called again."""

    __module__ = "rrc"
