"""The one place where z3 is called, and where `unknown` is kept from becoming a Boolean."""

import gc
from collections.abc import Callable, Iterable, Sequence
from ctypes import ArgumentError
from functools import wraps
from itertools import compress
from typing import NamedTuple

import z3

from mlverify.model import limits
from mlverify.model.errors import NoAnswer
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit

CHUNK = 5_000  # lines
LEFT_OVER = 50  # MB held by z3, past which finished solvers are looked for
NEVER = 2**32 - 1  # as a time-out, z3's default


class Budget(NamedTuple):
    """A cap on work that, unlike a time-out, gives the same result on every run."""

    gates: int = limits.GATES
    steps: int = 0  # z3's rlimit; 0 for none


UNLIMITED = Budget()
GLANCE = Budget(gates=12_000, steps=1_500_000)  # for a second opinion beside automata


def _translated[**P, T](call: Callable[P, T]) -> Callable[P, T]:
    @wraps(call)
    def translating(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return call(*args, **kwargs)
        except (z3.Z3Exception, ArgumentError) as error:
            if "KeyboardInterrupt" in str(error):  # it struck while ctypes converted an argument
                raise KeyboardInterrupt from None
            if "memory" in str(error):
                raise NoAnswer(f"reached the limit of {limits.Z3_MEGABYTES:,} MB for z3") from None
            raise

    return translating


def _megabytes() -> int:
    """Of all the contexts in the process."""
    return int(z3.Z3_get_estimated_alloc_size()) // 2**20


class Z3:
    """One solver in a context of its own, which makes its models repeatable."""

    @_translated
    def __init__(self, logic: str, steps: int = 0) -> None:
        # A context in a reference cycle holds megabytes that Python does not see, and they
        # would count against this solver's limit.
        if _megabytes() > LEFT_OVER:
            gc.collect()
        self._context = z3.Context()
        self._solver = z3.SolverFor(logic, ctx=self._context)
        self._solver.set("max_memory", limits.Z3_MEGABYTES, "model.compact", False)
        self._solver.set("rlimit", steps)
        self._steps = steps
        self._milliseconds = NEVER
        self._constants: dict[str, z3.BoolRef] = {}
        self._declarations: dict[str, z3.FuncDeclRef] = {}
        self._model: z3.ModelRef | None = None

    @_translated
    def load(self, text: str) -> None:
        """Whole commands, one or more to a line. z3 cannot be stopped while it reads them."""
        lines = text.splitlines()
        for start in range(0, len(lines), CHUNK):
            limits.within(2 * _megabytes(), limits.Z3_MEGABYTES, "MB for z3")  # solving doubles it
            self._solver.from_string("\n".join(lines[start : start + CHUNK]))

    def _constant(self, name: str) -> z3.BoolRef:
        """`name` is a declared constant or its negation."""
        if name not in self._constants:
            negated = name.startswith("(not ")
            self._constants[name] = (
                z3.Not(self._constant(name[5:-1])) if negated else z3.Bool(name, self._context)
            )
        return self._constants[name]

    @_translated
    def satisfiable(self, assumptions: Sequence[str] = ()) -> bool:
        milliseconds = int(min(limits.tick() * 1000 + 20, NEVER))
        if milliseconds != self._milliseconds:  # a solver keeps the last one that it was given
            self._solver.set("timeout", milliseconds)
            self._milliseconds = milliseconds
        spent = self._spent()
        # The wrapper's own check() spends longer inspecting assumptions than z3 does solving.
        terms = (z3.Ast * len(assumptions))(*(self._constant(a).as_ast() for a in assumptions))
        context, solver = self._context.ref(), self._solver.solver
        answer = z3.Z3_solver_check_assumptions(context, solver, len(terms), terms)
        if answer == z3.Z3_L_TRUE:
            self._model = self._solver.model()
        elif answer != z3.Z3_L_FALSE:
            raise self._why_unknown(self._spent() - spent)
        return bool(answer == z3.Z3_L_TRUE)

    def _spent(self) -> int:
        """The steps of all its checks so far, while the budget is for each one."""
        if not self._steps:
            return 0
        statistics = self._solver.statistics()
        started = "rlimit count" in statistics.keys()  # noqa: SIM118
        return statistics.get_key_value("rlimit count") if started else 0

    def _why_unknown(self, steps: int) -> BaseException:
        limits.tick()
        reason = self._solver.reason_unknown()
        if self._steps and steps >= self._steps:
            return NoAnswer("z3 used up its budget")
        if "cancel" in reason or "interrupt" in reason:
            return KeyboardInterrupt()  # z3 catches Ctrl-C itself
        return NoAnswer(f"z3 gave up: {reason}")

    def core(self, assumptions: Sequence[str]) -> list[bool]:
        """Which assumptions the last refutation used."""
        used = {term.get_id() for term in self._solver.unsat_core()}
        return [self._constant(name).get_id() in used for name in assumptions]

    @_translated
    def value(self, name: str) -> bool:
        """In the model last found."""
        assert self._model is not None
        if name not in self._declarations:
            self._declarations[name] = self._constant(name).decl()
        context = self._context.ref()
        term = z3.Z3_model_get_const_interp(
            context, self._model.model, self._declarations[name].ast
        )
        # A constant that the model leaves out may be anything, so it is false.
        return bool(term.value and z3.Z3_get_bool_value(context, term) == z3.Z3_L_TRUE)


class Session(Circuit):
    """A circuit with a solver behind it."""

    def __init__(self, budget: Budget = UNLIMITED) -> None:
        super().__init__(budget.gates)
        self._z3 = Z3("QF_FD", budget.steps)
        self._watched: list[Lit] = []

    def watch(self, lits: Iterable[Lit]) -> None:
        """Make these formulas readable in the models to come."""
        self._watched += lits

    def check(self, assumptions: Sequence[Lit] = ()) -> bool:
        if FALSE in assumptions:
            return False
        self._z3.load(self.text([*assumptions, *self._watched]))
        self._watched = []
        return self._z3.satisfiable([self.name(lit) for lit in assumptions if lit != TRUE])

    def core(self, assumptions: Sequence[Lit]) -> set[Lit]:
        """After these have failed a check, some of them that cannot all hold."""
        if FALSE in assumptions:
            return {FALSE}
        lits = [lit for lit in assumptions if lit != TRUE]
        return set(compress(lits, self._z3.core([self.name(lit) for lit in lits])))

    def value(self, lit: Lit) -> bool:
        return (abs(lit) == TRUE or self._z3.value(self.name(abs(lit)))) == (lit > 0)
