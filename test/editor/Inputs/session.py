"""Plays an editor session against cuda-launch-clangd, and prints what it shows.

usage: session.py [SERVER-FLAG...] < STEPS

  open FILE...      open these at once; later steps act on the last
  switch FILE       act on another of the open files
  new FILE SOURCE   open a file that is not on disk, with the text of SOURCE
  replace OLD NEW   edit the text; "\\n" in NEW is a new line
  fix               apply the first quick fix of the first diagnostic
  save              write the text to disk
  close             discard the text
  until TEXT        show further diagnostics of the same text, until they have TEXT
  until-no TEXT     or until they lack it
  appears PATH      wait for a file on disk
  copy FROM TO      change a file on disk
  retype STEP       type the text again, STEP characters at a time
"""

import json
import shlex
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import unquote

from lsp_client import TIMEOUT_SECONDS, Client, Document


def place(uri, where):
    return f"{Path(unquote(uri)).name}:{where['start']['line'] + 1}"


def show(document):
    found = client.diagnostics(document)
    for each in found:
        message = each["message"].splitlines()[0]
        print(f"  {place(document.uri, each['range'])}: {message} [{each.get('code')}]")
        for note in each.get("relatedInformation", []):
            location = note["location"]
            print(f"    {place(location['uri'], location['range'])}: {note['message']}")
    print(f"  {len(found)} in {document.path.name}")
    return found


def wait_for(path):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not path.exists():
        assert time.monotonic() < deadline, f"{path} did not appear"
        time.sleep(0.05)


opened = {}
with Client(["cuda-launch-clangd", *sys.argv[1:]], Path.cwd()) as client:
    for step, *arguments in filter(None, map(shlex.split, sys.stdin)):
        print(step, *arguments)
        if step == "open":
            documents = [Document(Path(name), Path(name).read_text()) for name in arguments]
            for document in documents:
                client.open(document)
                opened[document.path] = document
            for document in documents:
                shown = show(document)
            continue
        if step == "switch":
            document = opened[Path(arguments[0]).absolute()]
            continue
        if step == "save":
            document.path.write_text(document.text)
            client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
            continue
        if step == "close":
            client.close(document)
            continue
        if step in ("until", "until-no"):
            while (arguments[0] in json.dumps(shown := show(document))) != (step == "until"):
                pass
            continue
        if step == "appears":
            wait_for(Path(arguments[0]))
            continue
        if step == "copy":
            shutil.copy(*arguments)
            continue
        if step == "new":
            document = Document(Path(arguments[0]), Path(arguments[1]).read_text())
            client.open(document)
        elif step == "replace":
            old, new = arguments
            assert old in document.text
            client.change(document, document.text.replace(old, new.replace("\\n", "\n")))
        elif step == "fix":
            edits = client.quick_fixes(document, shown[0])[0]["edit"]["changes"][document.uri]
            client.change(document, document.after(edits))
        elif step == "retype":
            whole = document.text
            for cut in range(0, len(whole), int(arguments[0])):
                # Both the end of a file and a gap in its middle.
                for text in (whole[:cut], whole[:cut] + whole[cut + 3 :]):
                    client.change(document, text)
                    client.diagnostics(document)
            client.change(document, whole)
        else:
            sys.exit(f"unknown step: {step}")
        shown = show(document)
