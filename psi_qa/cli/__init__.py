"""The command line. It exits 0 for any reply, 1 for an error and 2 for misuse."""

import os
import sys

from psi_qa.errors import PsiQaError


def main() -> None:
    """Run `psi-qa`."""
    # Starting BLAS's threads takes longer than any of our products; workers inherit this too.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from psi_qa.cli import (  # noqa: F401  (each adds its commands)
        asking,
        backtest,
        changing,
        exporting,
        extract,
        network,
        passages,
    )
    from psi_qa.cli.app import app
    from psi_qa.cli.display import printable

    try:
        app(prog_name="psi-qa")
    except PsiQaError as error:
        sys.exit(f"Error: {printable(str(error))}")
