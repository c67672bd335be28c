"""Reports links in the Markdown pages that lead to no file, or to no heading."""

import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```$|`[^`\n]*\]\([^`\n]*`", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


broken = []
for page in map(Path, sys.argv[1:]):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page}: nothing at {path}#{anchor}".rstrip("#"))
sys.exit("\n".join(broken) or None)
