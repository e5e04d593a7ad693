"""The files that are derived from the source. `make generated` writes them, and a test sees that they are current."""


def generated_files():
    """Pairs of a path and its text. Each part is written before the next one imports it."""
    from . import causes

    yield from causes.files()

    from . import area_lists

    yield from area_lists.files()

    from . import example_roles, findings_page, refusals_page, variables

    yield from example_roles.files()
    yield from findings_page.files()
    yield from refusals_page.files()
    yield from variables.files()
