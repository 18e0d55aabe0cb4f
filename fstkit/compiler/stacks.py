"""Making one transducer of the several in a file. Here each has its analyses as input, and its words as output.

`flookup` applies the nets of a foma file one after another. HFST and lttoolbox take those of a file as alternatives.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from fstkit.compiler.arc_arrays import chained
from fstkit.compiler.engines import make_engine
from fstkit.compiler.tape import ENTRY, EXIT
from fstkit.compiler.toolkits.transducer import (
    FOMA_FLAG,
    IDENTITY,
    INPUT,
    OUTPUT,
    SOURCE,
    UNKNOWN,
    Transducer,
)
from fstkit.errors import bad_input
from fstkit.machine.automaton import Ints

MAX_CASCADE_STATES = 3_000_000
ACCEPT = "@_ACCEPT_@"
"""An engine tells nothing of final states, so an arc with this symbol marks them."""

Pair = tuple[str, str]


def as_one(stack: Sequence[Transducer]) -> Transducer:
    """Return a transducer whose only wildcard is `IDENTITY`: any unknown letter of a word, or a copy of that letter."""
    stack = [_rewritten(net, _one_wildcard) if UNKNOWN in net.symbols else net for net in stack]
    if len(stack) == 1:
        return stack[0]
    if stack[0].toolkit != "foma":
        return _union(stack)
    return reduce(_cascade, [_with_own_features(net, number) for number, net in enumerate(stack)])


def _one_wildcard(upper: str, lower: str) -> list[Pair]:
    """An unknown letter of an analysis that is no copy is printed as a question mark."""
    return [("?" if upper == UNKNOWN else upper, IDENTITY if lower == UNKNOWN else lower)]


def _rewritten(net: Transducer, rewrite: Callable[[str, str], list[Pair]]) -> Transducer:
    """Put a chain of arcs in the place of each one. The first has its weight."""
    numbers = {name: number for number, name in enumerate(net.symbols)}
    pairs, kinds = np.unique(net.arcs[:, INPUT:], axis=0, return_inverse=True)
    chains = [
        [(numbers.setdefault(a, len(numbers)), numbers.setdefault(b, len(numbers))) for a, b in chain]
        for chain in (rewrite(net.symbols[upper], net.symbols[lower]) for upper, lower in pairs.tolist())
    ]
    arcs = chained(net.arcs, kinds.ravel(), chains, net.states)
    weights = np.zeros(len(arcs), net.weights.dtype)
    weights[arcs[:, SOURCE] < net.states] = net.weights
    final_weights = np.pad(net.final_weights, (0, len(arcs) - len(net.arcs)), constant_values=np.inf)
    return Transducer(arcs, weights, final_weights, list(numbers), net.toolkit)


def _knowing(net: Transducer, symbols: Sequence[str], known: Collection[str]) -> Transducer:
    """Number a net's arcs by shared `symbols`. Its wildcards get an arc for each that is not `known` to it."""
    numbers = {name: number for number, name in enumerate(symbols)}
    arcs = net.arcs.copy()
    arcs[:, INPUT:] = np.array([numbers[name] for name in net.symbols])[arcs[:, INPUT:]]
    wildcard = numbers.get(IDENTITY, -1)
    is_wild = arcs[:, OUTPUT] == wildcard
    all_arcs, weights = [arcs], [net.weights]
    if not is_wild.any():
        return replace(net, arcs=arcs, symbols=symbols)
    for name in sorted({*symbols} - {*known, "", IDENTITY, UNKNOWN, ACCEPT}):
        if not FOMA_FLAG.fullmatch(name):
            named = arcs[is_wild]
            named[:, INPUT:][named[:, INPUT:] == wildcard] = numbers[name]
            all_arcs.append(named)
            weights.append(net.weights[is_wild])
    return replace(net, arcs=np.concatenate(all_arcs), weights=np.concatenate(weights), symbols=symbols)


def _union(stack: Sequence[Transducer]) -> Transducer:
    symbols = list(dict.fromkeys(name for net in stack for name in net.symbols))
    arcs, weights, final_weights, start = [], [], [np.array([np.inf], np.float32)], 1
    for net in (_knowing(net, symbols, net.symbols) for net in stack):
        arcs += [np.array([[0, start, 0, 0]]), net.arcs + np.array([start, start, 0, 0])]
        weights += [np.zeros(1, np.float32), net.weights]
        final_weights.append(net.final_weights)
        start += net.states
    joined = np.concatenate(arcs).astype(np.int32)
    return Transducer(joined, np.concatenate(weights), np.concatenate(final_weights), symbols, stack[0].toolkit)


def _with_own_features(net: Transducer, number: int) -> Transducer:
    """Rename the features of a net's flags, since each net of a cascade starts with none set."""

    def renamed(name: str) -> str:
        flag = FOMA_FLAG.fullmatch(name)
        if not flag:
            return name
        value = f"{flag[3]}/{number}" if flag[1] == "E" else flag[3]
        return f"@{'.'.join(filter(None, (flag[1], f'{flag[2]}/{number}', value)))}@"

    return replace(net, symbols=[renamed(name) for name in net.symbols])


def _cascade(upper: Transducer, lower: Transducer) -> Transducer:
    """Compose two nets. Their flags wait on the outer sides, where the other net does not see them."""
    upper_names, lower_names = set(upper.symbols), set(lower.symbols)

    def in_upper(written: str, read: str) -> list[Pair]:
        flag, written, read = _without_flags(written, read)
        first, *rest = _between(read, lower_names)
        return [*([(flag, "")] if flag else []), (written, first), *(("", letter) for letter in rest)]

    def in_lower(written: str, read: str) -> list[Pair]:
        flag, written, read = _without_flags(written, read)
        first, *rest = _between(written, upper_names)
        return [*([("", flag)] if flag else []), (first, read), *((letter, "") for letter in rest)]

    upper, lower = _rewritten(upper, in_upper), _rewritten(lower, in_lower)
    symbols = list(dict.fromkeys([*upper.symbols, *lower.symbols, ACCEPT]))
    engine, accept = make_engine(), len(symbols) - 1
    nets = _knowing(upper, symbols, upper_names), _knowing(lower, symbols, lower_names)
    composed = engine.compose(*(engine.make(_to_exit(net, accept)) for net in nets))
    if engine.states(composed) > MAX_CASCADE_STATES:
        cause = f"composed, the nets of this file have more than {MAX_CASCADE_STATES:,} states"
        raise bad_input(cause, "Compose them in foma with `compose net`, and save the one net.")
    arcs = engine.arcs(engine.minimize(composed))
    accepts = arcs[:, INPUT] == accept
    net = Transducer.unweighted(arcs[~accepts], arcs[accepts, SOURCE], symbols[:accept])
    return _rewritten(replace(net, toolkit="foma"), _flags_on_both_sides)


def _without_flags(written: str, read: str) -> tuple[str, str, str]:
    """Return the flag that analysis obeys on an arc, if any, and what else the arc writes and reads."""
    written = "" if FOMA_FLAG.fullmatch(written) else written
    return (read, written, "") if FOMA_FLAG.fullmatch(read) else ("", written, read)


def _between(symbol: str, known: set[str]) -> list[str]:
    """Split a symbol between two nets as the other net would. A tag that only its wildcards can match stays whole."""
    is_whole = symbol in known or symbol == IDENTITY or known.isdisjoint(symbol)
    return [symbol] if is_whole else list(symbol)


def _flags_on_both_sides(upper: str, lower: str) -> list[Pair]:
    flags = [(name, name) for name in (upper, lower) if FOMA_FLAG.fullmatch(name)]
    written, read = ("" if FOMA_FLAG.fullmatch(name) else name for name in (upper, lower))
    return [*flags, (written, read)] if written or read or not flags else flags


def _to_exit(net: Transducer, accept: int) -> Ints:
    """Return a net's arcs as an engine takes them: from `ENTRY`, and through `accept` to `EXIT`."""
    ends = np.zeros((len(net.finals), 4), np.int32)
    ends[:] = 0, EXIT, accept, accept
    ends[:, SOURCE] = net.finals + 2
    return np.concatenate([[[ENTRY, 2, 0, 0]], net.arcs + np.array([2, 2, 0, 0]), ends]).astype(np.int32)
