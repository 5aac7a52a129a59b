"""Runs the Rust examples of a release against the crates as they are now.

Usage: released_examples.py COMMIT. The examples are those of its README, its manual, its
documentation comments and its example programs.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARIES = ["cfinite", "cfinite_games", "cfinite_poly", "serde_json"]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def examples(path: str, text: str) -> list[str]:
    """The programs that one file of the release shows."""
    if path.endswith(".md"):
        return re.findall(r"^```rust\n(.*?)^```$", text, flags=re.MULTILINE | re.DOTALL)
    if "/examples/" in path:
        return [re.sub(r"^//!.*\n", "", text, flags=re.MULTILINE)]
    comments = "".join(re.findall(r"^ *//[/!] ?(.*\n)", text, flags=re.MULTILINE))
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", comments, flags=re.MULTILINE | re.DOTALL)
    # The libraries are built without GMP here.
    return [code for language, code in blocks if language in ("", "rust") and "rug::" not in code]


def identifier(path: str) -> str:
    return re.sub(r"\W", "_", path.lower())


def libraries() -> dict[str, Path]:
    """The libraries as `cargo test --workspace` builds them."""
    messages = output("cargo", "test", "--workspace", "--no-run", "--message-format=json")
    return {
        message["target"]["name"]: Path(name)
        for message in map(json.loads, messages.splitlines())
        for name in message.get("filenames", [])
        if name.endswith(".rlib") and message["target"]["name"] in LIBRARIES
    }


def main(commit: str) -> None:
    paths = output("git", "ls-tree", "-r", "--name-only", commit, "README.md", "docs", "crates")
    items = [
        f'#[doc = r####"```\n{code}```"####]\nmod {identifier(path)}_{number} {{}}\n'
        for path in paths.splitlines()
        if path.endswith((".md", ".rs"))
        for number, code in enumerate(examples(path, output("git", "show", f"{commit}:{path}")))
    ]
    if not items:
        sys.exit(f"{commit} has no examples")
    built = libraries()
    with tempfile.TemporaryDirectory() as folder:
        crate = Path(folder, "released.rs")
        crate.write_text("".join(items))
        externs = [f"--extern={name}={built[name]}" for name in LIBRARIES]
        search = f"-Ldependency={built['cfinite'].parent}"
        command = ["rustdoc", "--test", "--edition=2024", search, *externs, str(crate)]
        sys.exit(subprocess.run(command, check=False).returncode)


if __name__ == "__main__":
    main(sys.argv[1])
