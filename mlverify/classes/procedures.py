"""How each class is decided. Its complement and its tier-based form are decided in the same way."""

from mlverify.classes import (
    definite,
    finite,
    locally_testable,
    multitier,
    piecewise_testable,
    star_free,
    strictly_local,
    strictly_piecewise,
    threshold,
    two_variable,
)
from mlverify.classes.subject import Procedure

# Melody locality has two sizes, and is decided by impostors in verify/locality.py.
PROCEDURES: dict[str, Procedure] = {
    "finite": finite.FINITE,
    "definite": definite.DEFINITE,
    "reverse-definite": definite.REVERSE,
    "generalised-definite": definite.GENERALISED,
    "strictly-local": strictly_local.STRICTLY_LOCAL,
    "strictly-piecewise": strictly_piecewise.STRICTLY_PIECEWISE,
    "multitier-finite": multitier.FINITE,
    "multitier-definite": multitier.DEFINITE,
    "multitier-reverse-definite": multitier.REVERSE,
    "multitier-generalised-definite": multitier.GENERALISED,
    "locally-testable": locally_testable.LOCALLY_TESTABLE,
    "locally-threshold-testable": threshold.THRESHOLD_TESTABLE,
    "piecewise-testable": piecewise_testable.PIECEWISE_TESTABLE,
    "two-variable": two_variable.TWO_VARIABLE,
    "star-free": star_free.STAR_FREE,
}
