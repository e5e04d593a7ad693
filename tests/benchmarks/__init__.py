"""Each file here is one section of `make bench`. Its `measure()` yields Rows, with the peers run side by side."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    case: str
    measured: str
    target: str = ""
    met: bool = True


def faster(case, ours, peer, theirs, at_least):
    """Times are in seconds."""
    measured = f"{ours:.2f} s against {theirs:.2f} s for {peer}: {theirs / ours:.1f}x"
    return Row(case, measured, f"at least {at_least}x", theirs / ours >= at_least)
