"""The finite-state calculus, from hfst, kaldifst or pyfoma, behind one small interface.

Symbols reach an engine only as numbers, so that none of a user's text can be mistaken for its notation.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import chdir, closing, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np

from fstkit.compiler.arc_arrays import distinct, minimal_if_acyclic
from fstkit.compiler.tape import ENTRY, EXIT
from fstkit.compiler.toolkits.cursor import Cursor
from fstkit.compiler.toolkits.foma import RESERVED, foma_bytes, read_foma
from fstkit.compiler.toolkits.hfstol import hfst3_header
from fstkit.compiler.toolkits.openfst import openfst_bytes, read_openfst
from fstkit.compiler.toolkits.transducer import INPUT, OUTPUT, Transducer
from fstkit.errors import bad_input, suggest
from fstkit.graphs import adjacency, reachable
from fstkit.machine.automaton import Ints

MAX_FOMA_SYMBOLS = 6000


class Engine(Protocol):
    """An arc is a row of source, target, upper symbol and lower symbol. Symbol 0 is the empty string."""

    def make(self, arcs: Ints) -> Any:
        """Return the transducer from state `ENTRY` to state `EXIT`."""

    def compose(self, upper: Any, lower: Any) -> Any:
        """Return the composition. `upper` may not be used again."""

    def minimize(self, fst: Any) -> Any:
        """Return the smallest transducer with the same sequences of symbol pairs. `fst` may not be used again."""

    def states(self, fst: Any) -> int: ...

    def arcs(self, fst: Any) -> Ints:
        """Return a row for each arc, with 0 as the start state."""


class Hfst:
    """foma's algorithms as hfst wraps them, which take and give whole transducers fastest as foma's files.

    Their time and memory grow with the square of the number of symbols. So if the first transducer has many, as a
    lexicon with hundreds of classes does, all are left to the OpenFst that hfst also wraps.
    """

    def __init__(self) -> None:
        import hfst

        self.hfst = hfst
        self._uses_foma: bool | None = None

    def make(self, arcs: Ints) -> Any:
        is_used = np.bincount(arcs[:, INPUT:].ravel(), minlength=1) > 0
        is_used[0] = False
        numbers = np.where(is_used, np.cumsum(is_used) + len(RESERVED) - 1, 0)
        arcs = np.column_stack([arcs[:, :INPUT], numbers[arcs[:, INPUT:]]])
        names = [*RESERVED, *map(str, np.flatnonzero(is_used).tolist())]
        if self._uses_foma is None:
            self._uses_foma = len(names) <= MAX_FOMA_SYMBOLS
        transducer = Transducer.unweighted(arcs, np.array([EXIT]), names)
        with _scratch_file() as path:
            if self._uses_foma:
                path.write_bytes(hfst3_header("FOMA") + foma_bytes(transducer))
            else:
                path.write_bytes(hfst3_header("TROPICAL_OPENFST") + openfst_bytes(transducer, named=True))
            with closing(self.hfst.HfstInputStream(str(path))) as stream:
                return stream.read()

    def compose(self, upper: Any, lower: Any) -> Any:
        upper.compose(lower)
        return upper

    def minimize(self, fst: Any) -> Any:
        fst.minimize()
        return fst

    def states(self, fst: Any) -> int:
        return int(fst.number_of_states())

    def arcs(self, fst: Any) -> Ints:
        with _scratch_file() as path:
            with closing(self.hfst.HfstOutputStream(filename=str(path), type=fst.get_type(), hfst_format=False)) as out:
                out.write(fst)
            transducer = (read_foma if self._uses_foma else read_openfst)(Cursor(path.read_bytes()))
        numbers = np.array([int(name) if name.isdigit() else 0 for name in transducer.symbols], np.int32)
        transducer.arcs[:, INPUT:] = numbers[transducer.arcs[:, INPUT:]]
        return transducer.arcs


class Kaldifst:
    """OpenFst, which takes and gives whole transducers fastest as binary files."""

    def __init__(self) -> None:
        if _is_usable("hfst"):
            import_module("hfst")  # it would hang if it were imported later
        self.kaldifst = import_module("kaldifst")

    def make(self, arcs: Ints) -> Any:
        fst = self._from_arrays(Transducer.unweighted(arcs, np.array([EXIT])))
        self.kaldifst.connect(fst)
        return fst

    def compose(self, upper: Any, lower: Any) -> Any:
        self.kaldifst.arcsort(upper, sort_type="olabel")
        self.kaldifst.arcsort(lower, sort_type="ilabel")
        return self.kaldifst.compose(upper, lower)

    def minimize(self, fst: Any) -> Any:
        """Number the pairs of symbols, minimise the acceptor of those numbers, and put the pairs back."""
        encoded = self._to_arrays(fst)
        keys = encoded.arcs[:, INPUT].astype(np.int64) << 32 | encoded.arcs[:, OUTPUT]
        pairs = distinct(np.append(keys, 0))
        encoded.arcs[:, INPUT] = encoded.arcs[:, OUTPUT] = np.searchsorted(pairs, keys)
        acceptor = self._from_arrays(encoded)
        self.kaldifst.rmepsilon(acceptor, connect=False, queue_type="lifo")
        acceptor = self.kaldifst.determinize(acceptor)
        minimal = minimal_if_acyclic(self._to_arrays(acceptor))  # several times as fast as OpenFst's
        if minimal is None:
            self.kaldifst.minimize(acceptor)
            minimal = self._to_arrays(acceptor)
        minimal.arcs[:, INPUT], minimal.arcs[:, OUTPUT] = np.divmod(pairs[minimal.arcs[:, INPUT]], 1 << 32)
        return self._from_arrays(minimal)

    def states(self, fst: Any) -> int:
        return int(fst.num_states)

    def arcs(self, fst: Any) -> Ints:
        return self._to_arrays(fst).arcs

    def _from_arrays(self, transducer: Transducer) -> Any:
        with _scratch_file() as path:
            path.write_bytes(openfst_bytes(transducer))
            return self.kaldifst.StdVectorFst.read(str(path))

    def _to_arrays(self, fst: Any) -> Transducer:
        with _scratch_file() as path:
            if not fst.write(str(path)):
                raise bad_input("the compiler could not write a temporary file", "Free some disk space.", path)
            return read_openfst(Cursor(path.read_bytes()), named=False)


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """Yield a temporary file's name in ASCII, as C++ on Windows opens no other, and users' names are in the path."""
    with TemporaryDirectory() as folder:
        if folder.isascii():
            yield Path(folder, "fst")
        else:
            with chdir(folder):
                yield Path("fst")


class Pyfoma:
    def __init__(self) -> None:
        import pyfoma

        self.pyfoma: Any = pyfoma

    def make(self, arcs: Ints) -> Any:
        fst = self.pyfoma.FST()
        states = {ENTRY: fst.initialstate, EXIT: self.pyfoma.State(finalweight=0.0)}
        for source, target, upper, lower in arcs.tolist():
            for number in (source, target):
                if number not in states:
                    states[number] = self.pyfoma.State()
            label = (str(upper or ""),) if upper == lower else (str(upper or ""), str(lower or ""))
            states[source].add_transition(states[target], label, 0.0)
        fst.states, fst.finalstates = set(states.values()), {states[EXIT]}
        return fst

    def compose(self, upper: Any, lower: Any) -> Any:
        return upper.compose(lower)

    def minimize(self, fst: Any) -> Any:
        start = self.pyfoma.State()  # without an empty arc between two states, pyfoma would keep empty loops
        start.add_transition(fst.initialstate, ("",), 0.0)
        fst.states.add(start)
        fst.initialstate = start
        return self._trim(fst).epsilon_remove().determinize_unweighted().minimize()

    def _trim(self, fst: Any) -> Any:
        """Remove dead ends. pyfoma's own `trim` takes quadratic time, which is minutes for Kunwinjku."""
        sources = adjacency((target, state) for state in fst.states for target in state.all_targets())
        alive = reachable(sources, fst.finalstates)
        dead = fst.states - alive
        fst.states = alive | {fst.initialstate}
        for state in fst.states:
            state.remove_transitions_to_targets(dead)
        return fst

    def states(self, fst: Any) -> int:
        return len(fst.states)

    def arcs(self, fst: Any) -> Ints:
        numbers, rows, queue = {fst.initialstate: 0}, [], [fst.initialstate]
        for state in queue:
            for label, arc in sorted(state.all_transitions(), key=lambda pair: pair[0]):
                if arc.targetstate not in numbers:
                    numbers[arc.targetstate] = len(queue)
                    queue.append(arc.targetstate)
                rows.append((numbers[state], numbers[arc.targetstate], int(label[0] or 0), int(label[-1] or 0)))
        return np.array(rows, np.int32).reshape(-1, 4)


ENGINES: dict[str, type[Engine]] = {"hfst": Hfst, "kaldifst": Kaldifst, "pyfoma": Pyfoma}
"""In the order of preference."""


def engine_name(name: str | None = None) -> str:
    """Check the name of an engine, or choose the fastest of those installed."""
    if name is None:
        name = next(filter(_is_usable, ENGINES), "kaldifst")
    if name not in ENGINES:
        raise bad_input(f"unknown engine `{name}`", suggest(name, ENGINES))
    if not find_spec(name):
        raise bad_input(f"the engine `{name}` is not installed", f"Run `pip install {name}`, or use another engine.")
    if not _is_usable(name):
        raise bad_input("hfst hangs if it is imported after kaldifst", "Import `hfst` first, or use another engine.")
    return name


def make_engine(name: str | None = None) -> Engine:
    return ENGINES[engine_name(name)]()


def _is_usable(name: str) -> bool:
    too_late = name == "hfst" and "kaldifst" in sys.modules and "hfst" not in sys.modules
    return not too_late and find_spec(name) is not None
