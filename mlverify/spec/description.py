"""A pattern or a map at a glance, with its definition as a spec writes it."""

from mlverify.model.findings import Description, MapDescription
from mlverify.model.pattern import Map, Named
from mlverify.spec.printer import expression, map_expression
from mlverify.spec.spelling import alphabet_text
from mlverify.verify.describe import describe
from mlverify.verify.describe_map import describe_map
from mlverify.verify.engines import Options


def description(pattern: Named, options: Options) -> Description:
    return describe(pattern, (alphabet_text(pattern.alphabet), expression(pattern)), options)


def map_description(map: Map, options: Options) -> MapDescription:
    return describe_map(map, alphabet_text(map.alphabet), map_expression(map), options)
