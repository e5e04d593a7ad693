import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import parse_time
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.module_utils._model.window import Window


@pytest.mark.parametrize(
    ("text", "moment", "is_open"),
    [
        ("Sat,Sun 01:00-05:00 Europe/Berlin", "2027-01-02T00:00:00Z", True),
        ("Sat,Sun 01:00-05:00 Europe/Berlin", "2027-01-02T04:00:00Z", False),
        ("Sat,Sun 01:00-05:00 Europe/Berlin", "2027-07-02T23:30:00Z", True),
        ("sat, sunday 1:00 \u2013 5:00", "2027-01-04T02:00:00Z", False),
        ("Fri 22:00-02:00", "2027-01-02T01:59:00Z", True),
        ("Fri 22:00-02:00", "2027-01-01T01:00:00Z", False),
        ("Fri-Mon 00:00-24:00 UTC", "2027-01-03T23:59:00Z", True),
        ("Mon - Thu 00:00-24:00", "2027-01-01T12:00:00Z", False),
        ("09:00-17:00", "2027-01-05T09:00:00Z", True),
    ],
)
def test_a_window_is_open_in_its_own_time_zone(text, moment, is_open):
    assert Window.parse(text).is_open(parse_time(moment)) == is_open


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("weekends", "no hours"),
        ("Sat 25:00-26:00", "not a time of day"),
        ("Sat 01:00-01:00", "never open"),
        ("S 01:00-02:00", "not a day"),
        ("Sat 01:00-02:00 Europe/Atlantis", "no time zone"),
        ("Sat 01:00-02:00 ../../etc/passwd", "no time zone"),
    ],
)
def test_an_unclear_window_is_refused(text, said):
    with pytest.raises(NodecareError, match=said):
        Window.parse(text)
