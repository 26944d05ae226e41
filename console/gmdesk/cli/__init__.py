"""The command line, with one module per command group. Their imports are lazy, so `gmdesk roll` starts quickly."""

import atexit
import gc
import os

from gmdesk.cli.root import run_gmdesk
from gmdesk_rules.engine.text import detect_locale_language, use_language


def main() -> None:
    """The entry point of the `gmdesk` program."""
    # Start-up allocates many objects and no garbage. Long-running commands enable the collector again.
    gc.disable()
    # Skips the search for cycles at interpreter exit, which takes a sixth of a short command's time.
    atexit.register(gc.freeze)
    # Stops pydantic from scanning every installed package for plugins, which gmdesk does not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    with use_language(detect_locale_language()):
        run_gmdesk()
