"""The settings of Python's garbage collector, which is disabled during start-up."""

import gc

# A long action allocates millions of objects and few cycles. At a threshold of 700, collection took 1/3 of its time.
_COLLECTION_THRESHOLD = 100_000


def enable_garbage_collection() -> None:
    """Enable the collector. The objects allocated so far live until exit, so they are frozen and never scanned."""
    gc.freeze()
    gc.set_threshold(_COLLECTION_THRESHOLD)
    gc.enable()
