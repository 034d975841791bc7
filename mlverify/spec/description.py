"""A pattern at a glance, with its definition as a spec writes it."""

from mlverify.model.findings import Description
from mlverify.model.pattern import Named
from mlverify.spec.printer import expression
from mlverify.spec.spelling import alphabet_text
from mlverify.verify.describe import describe
from mlverify.verify.engines import Options


def description(pattern: Named, options: Options) -> Description:
    return describe(pattern, (alphabet_text(pattern.alphabet), expression(pattern)), options)
