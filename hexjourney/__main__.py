"""Runs the command line as `python -m hexjourney`."""

import multiprocessing
import sys

from hexjourney.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    sys.exit(main())
