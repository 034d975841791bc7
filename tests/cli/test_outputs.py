"""One output never overwrites another."""

import pytest


@pytest.mark.parametrize("other", ["out.md", "sub/../out.md", "{here}/out.md"])
def test_two_names_for_one_file_are_refused(cli, tmp_path, other):
    (tmp_path / "sub").mkdir()
    done = cli("grammar", "utp", "-o", "out.md", "--report", other.format(here=tmp_path))
    assert done.status == 2 and "same name" in done.err
    assert not (tmp_path / "out.md").exists()
