import random

from ansible_collections.nodecare.core.plugins.module_utils._domain.disruption.budgets import Budgets
from ansible_collections.nodecare.core.plugins.module_utils._kube.selectors import selects

from tests.lab.counting import calls_made


def budget(name, selector, namespace="shop"):
    return {"metadata": {"name": name, "namespace": namespace}, "spec": {"selector": selector}}


def pod(labels):
    return {"metadata": {"name": "pod", "namespace": "shop", "labels": labels}}


def test_the_index_finds_what_a_comparison_with_every_budget_finds():
    chance = random.Random(1)

    def labels():
        return {key: chance.choice(["", "1", "2"]) for key in chance.sample("abc", chance.randint(0, 3))}

    def term():
        operator = chance.choice(["In", "NotIn", "Exists", "DoesNotExist"])
        return {"key": chance.choice("abc"), "operator": operator, "values": chance.choices(["", "1", "2"], k=2)}

    selectors = [None, {}, *({"matchLabels": labels(), "matchExpressions": [term()][: n % 2]} for n in range(200))]
    raw = [budget(f"{n:03}", one, chance.choice(["shop", "other"])) for n, one in enumerate(selectors)]
    indexed = Budgets(raw)
    for own in (labels() for _pod in range(200)):
        expected = [
            one for one in raw if one["metadata"]["namespace"] == "shop" and selects(one["spec"]["selector"], own)
        ]
        assert [one.raw for one in indexed.over(pod(own))] == expected


def test_matching_takes_linear_work_also_when_all_share_a_label():
    def work(count):
        raw = [budget(f"b{n}", {"matchLabels": {"part-of": "shop", "app": f"a{n}"}}) for n in range(count)]
        pods = [pod({"part-of": "shop", "app": f"a{n % count}"}) for n in range(5 * count)]
        return calls_made(lambda: list(map(Budgets(raw).over, pods)))

    assert work(500) < 5.5 * work(100)
