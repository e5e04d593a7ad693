from collections import Counter


def pytest_terminal_summary(terminalreporter):
    totals = Counter()
    for report in terminalreporter.stats.get("passed", ()):
        for name, counts in report.user_properties:
            if name == "faults":
                totals.update(counts)
            else:
                terminalreporter.write_line(f"{name}, {counts}")
    if totals:
        terminalreporter.write_line("Survived: " + ", ".join(f"{count} {name}" for name, count in totals.items()))
