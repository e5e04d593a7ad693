"""Each way in which a regular expression can match, so that a test can ask for a sample of each."""

import re

_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|\(\?(?:P<\w+>|<?[=!]|\w*:)|.", re.DOTALL)


def alternatives(pattern):
    """Pairs of an alternative's text, and the pattern with the others of its group taken out."""
    groups, open_groups = [], [(0, False, [])]
    for token in _TOKEN.finditer(pattern):
        if token[0].startswith("("):
            open_groups.append((token.end(), open_groups[-1][1] or token[0].endswith("!"), []))
        elif token[0] == "|":
            open_groups[-1][2].append(token.start())
        elif token[0] == ")":
            groups.append((*open_groups.pop(), token.start()))
    groups.append((*open_groups.pop(), len(pattern)))
    spans = []
    for start, is_negated, bars, end in groups:
        if bars and not is_negated:
            edges = [start - 1, *bars, end]
            spans += [(start, left + 1, right, end) for left, right in zip(edges, edges[1:])]
    for span in spans or [(0, 0, len(pattern), len(pattern))]:
        # The alternatives around it must be the only ones too, or a sample of their siblings would do.
        chosen = [other for other in spans if other[1] <= span[0] and span[3] <= other[2]] + [span]
        dropped = {index for start, left, right, end in chosen for index in (*range(start, left), *range(right, end))}
        yield pattern[span[1] : span[2]], "".join(char for index, char in enumerate(pattern) if index not in dropped)
