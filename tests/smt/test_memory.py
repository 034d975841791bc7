"""What earlier questions left behind does not count against the next one's limit."""

import gc

from mlverify.smt.session import Z3


def test_finished_solvers_in_reference_cycles_are_freed():
    gc.disable()
    try:
        for _ in range(100):
            solver = Z3("QF_FD")
            solver.cycle = solver
            solver.load("(declare-const a Bool)")
            assert solver.satisfiable(["a"])
    finally:
        gc.enable()
