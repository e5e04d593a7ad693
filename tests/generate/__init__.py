"""The files that are derived from the source. `make generated` writes them, and a test sees that they are current."""


def generated_files():
    """Pairs of a path and its text. The area lists come first, since the others load the areas."""
    from . import area_lists

    yield from area_lists.files()

    from . import findings_page, variables

    yield from findings_page.files()
    yield from variables.files()
