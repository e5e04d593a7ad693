"""A measure of work that no load on the machine can change."""

import itertools
import sys


def calls_made(work):
    counter = itertools.count()
    sys.setprofile(lambda *event: next(counter))
    try:
        work()
    finally:
        sys.setprofile(None)
    return next(counter)
