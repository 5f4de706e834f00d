"""Leaves the type annotations out of a firmware file, keeping its comments and line numbers.

A board ignores annotations, but parsing them adds a tenth of a second to its start.
"""

import ast
import re
from functools import cache


@cache
def lean(source: bytes) -> bytes:
    starts = [0] + [found.end() for found in re.finditer(b"\n", source)]

    def start(node: ast.expr | ast.stmt | ast.arg) -> int:
        return starts[node.lineno - 1] + node.col_offset

    def end(node: ast.expr | ast.stmt) -> int:
        return starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

    tree = ast.parse(source)
    cuts = [(start(node), end(node)) for node in tree.body if _is_only_for_typing(node)]
    for node in (inner for top in tree.body for inner in ast.walk(top)):
        if isinstance(node, ast.arg) and node.annotation:
            span = start(node) + len(node.arg), end(node.annotation)
        elif isinstance(node, ast.FunctionDef) and node.returns:
            span = source.rindex(b" ->", 0, start(node.returns)), end(node.returns)
        elif isinstance(node, ast.AnnAssign) and node.value:
            span = end(node.target), end(node.annotation)
        else:
            continue
        if b"\n" not in source[span[0] : span[1]]:  # one that wraps is rare, and may stay
            cuts.append(span)
    kept, at = [], 0
    for first, last in sorted(cuts):
        if first >= at:
            kept += [source[at:first], b"\n" * source.count(b"\n", first, last)]
            at = last
    return b"".join(kept) + source[at:]


def _is_only_for_typing(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return ast.unparse(node.test) == "TYPE_CHECKING"
    return isinstance(node, ast.Assign | ast.ImportFrom) and ast.unparse(node) in (
        "TYPE_CHECKING = False",
        "from __future__ import annotations",
    )
