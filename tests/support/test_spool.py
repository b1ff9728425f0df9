from forklore.support.limits import MB
from forklore.support.spool import Spool


def test_bytes_come_back_in_any_order_and_leave_no_file(tmp_path):
    spool, pieces = Spool(tmp_path), [b"first", b"x" * 17 * MB, b"", b"last"]
    loaders = []
    for piece in pieces:
        loaders.append(spool.add(piece))
        assert loaders[0]() == b"first"
    assert [load() for load in reversed(loaders)] == pieces[::-1]
    assert not list(tmp_path.iterdir())
