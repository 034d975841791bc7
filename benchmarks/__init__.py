"""Timings of mlverify and its peers. `python -m benchmarks --help` lists the groups."""
