"""The exceptions, whose text is the program's own message."""


class JarenaError(Exception):
    """A fault of jarena or of its machine."""


class BadInput(JarenaError, ValueError):
    """A robot, a file or an option that cannot be used."""
