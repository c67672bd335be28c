"""Plays an editor session against cuda-launch-clangd, and prints what it shows.

usage: session.py [SERVER-FLAG...] < STEPS

  open FILE...      open these at once; later steps act on the last
  new FILE SOURCE   open a file that is not on disk, with the text of SOURCE
  replace OLD NEW   edit the text
  fix               apply the first quick fix of the first diagnostic
  copy FROM TO      change a file on disk
  retype STEP       type the text again, STEP characters at a time
"""

import shlex
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

from lsp_client import Client, Document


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


with Client(["cuda-launch-clangd", *sys.argv[1:]], Path.cwd()) as client:
    for step, *arguments in filter(None, map(shlex.split, sys.stdin)):
        print(step, *arguments)
        if step == "open":
            documents = [Document(Path(name), Path(name).read_text()) for name in arguments]
            for document in documents:
                client.open(document)
            for document in documents:
                shown = show(document)
            continue
        if step == "copy":
            shutil.copy(*arguments)
            continue
        if step == "new":
            document = Document(Path(arguments[0]), Path(arguments[1]).read_text())
            client.open(document)
        elif step == "replace":
            assert arguments[0] in document.text
            client.change(document, document.text.replace(*arguments))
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
