#!/usr/bin/env python3
"""Write the licence notices of the crates that go into a binary, from the files that each crate ships."""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from common.programs import ROOT

NOTICE_NAME = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def notices_in(folder: Path) -> list[str]:
    """Also those in inner folders, where a crate keeps C code or data of others."""
    paths = [path for path in sorted(folder.rglob("*")) if NOTICE_NAME.match(path.name) and path.is_file()]
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in paths]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--features", default="", help="as for cargo")
    parser.add_argument("--target", default="host-tuple", help="as for cargo")
    args = parser.parse_args()
    features = f"--features={args.features}"
    tree = cargo("tree", features, f"--target={args.target}", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    packages = json.loads(cargo("metadata", features, f"--filter-platform={args.target}", "--format-version=1"))

    sections = ["Ladya is under the GNU GPL, version 3 or later. Its binary contains these crates:\n"]
    crates_by_notice = defaultdict(list)
    for package in packages["packages"]:
        if (package["name"], f"v{package['version']}") in linked:
            crate = f"{package['name']} {package['version']}"
            notices = notices_in(Path(package["manifest_path"]).parent)
            if not notices and not package["license"]:
                raise SystemExit(f"{crate} has no licence")
            credit = (
                "" if notices else f"; it ships no notice, and names {', '.join(package['authors']) or 'no author'}"
            )
            sections.append(f"{crate}: {package['license'] or 'see below'}{credit}; {package['repository']}")
            for notice in dict.fromkeys(notices):
                crates_by_notice[notice].append(crate)
    sections += [f"\n{'=' * 79}\n{', '.join(crates)}\n\n{notice}" for notice, crates in crates_by_notice.items()]
    args.out.write_text("\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
