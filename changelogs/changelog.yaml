---
ancestor: null
releases:
  0.1.0:
    release_date: "2026-12-25"
    changes:
      release_summary: >-
        The first release. It diagnoses and repairs drains, hugepages, pod start-up, autoscaling and virtualization
        placement. report.json, the cordon and pause records, and Leases are at format version 1.
