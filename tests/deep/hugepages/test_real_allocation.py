"""The code of node_hugepages and of the facts, on Python 3.9, against a real kernel's sysfs."""

import pytest

from tests.deep.hugepages.guest import KERNELS

M2, G1 = "2048", "1048576"
FORCED = {"override": ["too-little-memory"]}


@pytest.mark.parametrize("series", KERNELS)
def test_allocation_is_spread_read_back_and_rolled_back(guest, series):
    steps = {
        "planned": {"size": "1G", "count": 4, "check": True},
        "spread": {"size": "1Gi", "count": 4},
        "again": {"size": "1024M", "count": 4},
        "refused": {"size": "1G", "count": 99},
        "too large": {"size": "1G", "count": 16, **FORCED},
        "partly too large": {"size": "1G", "per_node": {0: 0, 1: 2, 3: 9}, **FORCED},
        "placed": {"size": "2M", "per_node": {1: 10, 3: 20}},
        "use": {"use_2m_pages": 12, "touched": 8},
        "below use": {"size": "2M", "count": 10},
        "shrunk": {"size": "2M", "count": 16},
        "freed": {"size": "1G", "count": 0},
        "facts": {},
    }
    got = dict(zip(steps, guest.run_steps(series, "", list(steps.values()))))
    assert (got["planned"]["changed"], got["planned"]["kernel"][G1]) == (True, [0, 0, 0, 0])
    assert (got["spread"]["changed"], got["spread"]["kernel"][G1]) == (True, [1, 1, 1, 1])
    assert not got["again"]["changed"]
    assert got["refused"]["refusal"] == "too-little-memory"
    for step in ("too large", "partly too large"):
        assert "rolled back" in got[step]["msg"]
        assert (got[step]["changed"], got[step]["kernel"][G1]) == (False, [1, 1, 1, 1])
    assert got["placed"]["kernel"][M2] == [0, 10, 0, 20]
    assert (got["below use"]["refusal"], got["below use"]["kernel"][M2]) == ("pages-in-use", [0, 10, 0, 20])
    assert sum(got["shrunk"]["kernel"][M2]) == 16, got["shrunk"]
    assert got["freed"]["kernel"][G1] == [0, 0, 0, 0]
    assert {key: got["facts"]["sizes"][0][key] for key in ("total", "free", "reserved")} == {
        "total": 16,
        "free": 8,
        "reserved": 4,
    }
    assert got["facts"]["kernel"].startswith(f"{series}.")


def test_a_memoryless_node_gets_no_pages(guest):
    steps = [{}, {"size": "2M", "count": 30}, {"size": "2M", "per_node": {2: 1}}]
    facts, spread, refused = guest.run_steps(
        "6.12", "default_hugepagesz=1G hugepages=3", steps, memory_mib=(4096, 4096, 0, 4096)
    )
    assert [bool(node["memory_kb"]) for node in facts["nodes"]] == [True, True, False, True]
    assert (facts["default_size_kb"], facts["sizes"][1]["total"]) == (1048576, 3)
    assert spread["kernel"][M2] == [10, 10, 0, 10]
    assert "NUMA node 2 has no memory" in refused["msg"]
