"""Dumps that the real kubectl writes."""

import io
import json
import random

from ansible_collections.nodecare.core.plugins.module_utils._dump.documents import read_objects

from tests.lab.faulty_dump import diagnose, gaps
from tests.lab.incidents import drain
from tests.lab.running import faults_in
from tests.lab.yaml_samples import random_value, reference


def test_cluster_info_dump_in_each_of_its_forms(lab, tmp_path):
    drain.INCIDENT.stage(lab)
    for output in ("json", "yaml"):
        command = ("cluster-info", "dump", "--all-namespaces", f"--output={output}")
        (tmp_path / f"{output}.txt").write_text(lab.kubectl(*command).stdout)
        lab.kubectl(*command, f"--output-directory={tmp_path / output}")
        assert "==== START logs" in (tmp_path / f"{output}.txt").read_text()
        for dump in (tmp_path / f"{output}.txt", tmp_path / output):
            result = diagnose(dump)
            assert (faults_in(result), gaps(dump)) == (drain.INCIDENT.findings, [])
            held = result["cluster"]["dump"]
            assert held["formats"] == ["cluster-info dump"] and held["objects"]["Pod"]


def test_kubectl_s_yaml_has_the_values_that_pyyaml_reads(lab):
    chance = random.Random(1)
    for number in range(60):
        values = (random_value(chance, depth=3) for _key in range(3))
        data = {f"k{key}": value if isinstance(value, str) else json.dumps(value) for key, value in enumerate(values)}
        metadata = {"name": f"c{number}", "namespace": "default"}
        lab.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data})
    text = lab.kubectl("get", "configmaps", "--namespace=default", "--output=yaml", "--show-managed-fields").stdout
    *ours, _list = read_objects(io.StringIO(text))
    assert len(ours) >= 60 and json.dumps(ours) == json.dumps(reference(text)[0]["items"])
