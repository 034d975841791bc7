"""The one place where z3 is called, and where `unknown` is kept from becoming a Boolean."""

from collections.abc import Iterable, Sequence
from itertools import compress
from math import isinf
from typing import NamedTuple

import z3

from mlverify.model import limits
from mlverify.model.errors import NoAnswer
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit


class Budget(NamedTuple):
    """A cap on work that, unlike a time-out, gives the same result on every run."""

    gates: int = limits.GATES
    steps: int = 0  # z3's rlimit; 0 for none


UNLIMITED = Budget()
GLANCE = Budget(gates=12_000, steps=1_500_000)  # for a second opinion beside automata


class Z3:
    """One solver in a context of its own, which makes its models repeatable.

    A context holds megabytes that Python does not see, so keep it out of reference cycles.
    """

    def __init__(self, logic: str, steps: int = 0) -> None:
        self._context = z3.Context()
        self._solver = z3.SolverFor(logic, ctx=self._context)
        self._solver.set("max_memory", limits.Z3_MEGABYTES, "model.compact", False)
        self._steps = steps
        self._constants: dict[str, z3.BoolRef] = {}
        self._declarations: dict[str, z3.FuncDeclRef] = {}
        self._model: z3.ModelRef | None = None

    def load(self, text: str) -> None:
        if text:
            self._solver.from_string(text)

    def _constant(self, name: str) -> z3.BoolRef:
        """`name` is a declared constant or its negation."""
        if name not in self._constants:
            negated = name.startswith("(not ")
            self._constants[name] = (
                z3.Not(self._constant(name[5:-1])) if negated else z3.Bool(name, self._context)
            )
        return self._constants[name]

    def satisfiable(self, assumptions: Sequence[str] = ()) -> bool:
        if not isinf(left := limits.tick()):
            self._solver.set("timeout", min(int(left * 1000) + 20, 2**31))
        if self._steps:
            self._solver.set("rlimit", self._steps)
        # The wrapper's own check() spends longer inspecting assumptions than z3 does solving.
        terms = (z3.Ast * len(assumptions))(*(self._constant(a).as_ast() for a in assumptions))
        try:
            answer = z3.Z3_solver_check_assumptions(
                self._context.ref(), self._solver.solver, len(terms), terms
            )
        except z3.Z3Exception as error:
            if "memory" not in str(error):
                raise
            raise NoAnswer(f"z3 reached the limit of {limits.Z3_MEGABYTES} MB") from None
        if answer == z3.Z3_L_TRUE:
            self._model = self._solver.model()
        elif answer != z3.Z3_L_FALSE:
            raise self._why_unknown()
        return bool(answer == z3.Z3_L_TRUE)

    def _why_unknown(self) -> BaseException:
        limits.tick()
        reason = self._solver.reason_unknown()
        if self._steps and self._solver.statistics().get_key_value("rlimit count") >= self._steps:
            return NoAnswer("z3 used up its budget")
        if "cancel" in reason or "interrupt" in reason:
            return KeyboardInterrupt()  # z3 catches Ctrl-C itself
        return NoAnswer(f"z3 gave up: {reason}")

    def core(self, assumptions: Sequence[str]) -> list[bool]:
        """Which assumptions the last refutation used."""
        used = {term.get_id() for term in self._solver.unsat_core()}
        return [self._constant(name).get_id() in used for name in assumptions]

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
