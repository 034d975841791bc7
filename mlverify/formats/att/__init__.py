"""The AT&T text format of foma, HFST, OpenFst, pyfoma and pynini."""
