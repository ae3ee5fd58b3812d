"""The exceptions and warnings that users are meant to see."""


class CosegError(ValueError):
    """Input that cannot be used. The message is one line, and names the fix."""


class LimitError(CosegError):
    """Input past a stated limit, which is refused before any work."""


class UnreadableError(CosegError):
    """None of a group's photographs could be read."""


class CosegWarning(UserWarning):
    """There is a result, but not quite the one that was asked for."""


class ConvergenceWarning(CosegWarning):
    """An iterative solver ran out of iterations."""
