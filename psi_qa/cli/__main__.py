"""`python -m psi_qa.cli`, for where the `psi-qa` script is not on the path."""

from psi_qa.cli import main

if __name__ == "__main__":
    main()
