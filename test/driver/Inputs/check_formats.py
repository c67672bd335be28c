"""Checks the reports of machine-formats.test against what their readers need."""

import json
import re
from pathlib import Path

CHECK = "cuda-launch-comma-operator"
NAME = "src/caf\u00e9, 100%.cu"
SOURCE = Path(NAME).read_bytes()
FIXED = SOURCE.replace(b"<<<(", b"<<<dim3(")


def load(name):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def check_json():
    report = load("report.json")
    assert report["version"] == 1
    first, second = report["findings"]
    assert (first["file"], first["line"], first["check"]) == (NAME, 3, CHECK)
    assert (first["function"], first["level"]) == ("ns::twice", "warning")
    assert first["fingerprint"] != second["fingerprint"]
    text = SOURCE
    for edit in second["fix"][::-1] + first["fix"][::-1]:
        start, end = edit["offset"], edit["offset"] + edit["length"]
        text = text[:start] + edit["text"].encode() + text[end:]
    assert text == FIXED
    (failure,) = report["failures"]
    assert failure["file"] == "src/bad.cu"
    assert '"quoted" 100%' in failure["cause"]
    summary = report["summary"]
    assert (summary["filesAnalysed"], summary["filesFailed"]) == (1, 1)


def check_sarif():
    log = load("report.sarif")
    assert log["version"] == "2.1.0" and log["$schema"]
    (run,) = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        for key in ("shortDescription", "fullDescription"):
            assert 0 < len(rule[key]["text"]) <= 1024
        assert rule["help"]["text"]
        assert not re.search(r"\]\([^():]*\.md", json.dumps(rule)), "a relative link"
    assert not run["invocations"][0]["executionSuccessful"]
    assert len(run["invocations"][0]["toolExecutionNotifications"]) == 1

    lines = SOURCE.decode().splitlines(keepends=True)
    assert len(run["results"]) == 2
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == CHECK
        assert result["message"]["text"] and result["partialFingerprints"]
        place = result["locations"][0]["physicalLocation"]
        assert place["artifactLocation"]["uri"] == "src/caf%C3%A9%2C%20100%25.cu"
        assert {"startLine", "startColumn", "endLine", "endColumn"} <= set(place["region"])
        assert all(note["message"]["text"] for note in result["relatedLocations"])
        (change,) = result["fixes"][0]["artifactChanges"]
        for edit in change["replacements"][::-1]:
            region = edit["deletedRegion"]
            line = lines[region["startLine"] - 1]
            lines[region["startLine"] - 1] = (
                line[: region["startColumn"] - 1]
                + edit["insertedContent"]["text"]
                + line[region["endColumn"] - 1 :]
            )
    assert "".join(lines).encode() == FIXED


def check_gitlab():
    entries = load("report.gitlab")
    assert [
        (e["location"]["path"], e["location"]["lines"]["begin"], e["severity"]) for e in entries
    ] == [("src/bad.cu", 1, "blocker"), (NAME, 3, "major"), (NAME, 4, "major")]
    assert all(entry["description"] and entry["check_name"] for entry in entries)
    assert len({entry["fingerprint"] for entry in entries}) == 3


check_json()
check_sarif()
check_gitlab()
