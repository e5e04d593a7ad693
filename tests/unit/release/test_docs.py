import re

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas

from tests.generate import generated_files
from tests.lab.manual import public_modules, role_variables
from tests.lab.running import CHECKOUT

PAGES = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/**/*.md"), *CHECKOUT.glob("roles/*/README.md")]


def test_the_generated_files_are_current():
    assert [path for path, text in generated_files() if path.read_text() != text] == [], "Run: make generated"


def test_each_finding_id_starts_with_its_area():
    assert [one.id for area in load_areas() for one in area.findings if not one.id.startswith(f"{area.name}-")] == []


def test_the_manual_names_every_module_and_variable():
    text = "".join(path.read_text() for path in PAGES)
    assert [name for name in (*public_modules(), *role_variables()) if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(CHECKOUT)))
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], target
