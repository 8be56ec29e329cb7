"""Every error that psi-qa raises on purpose. Each message says what failed and what to do next."""


class PsiQaError(Exception):
    """The base of all errors below."""


class InputError(PsiQaError):
    """A file, name or option cannot be used as given."""


class LimitError(InputError):
    """An input is past one of the stated limits."""


class StoreError(PsiQaError):
    """An index is missing, damaged, from a newer release, or cannot be written."""


class NetworkError(PsiQaError):
    """A download or a PubMed request failed."""
