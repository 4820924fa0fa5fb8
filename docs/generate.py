"""Writes the pages that come from the program itself. Run it after changing a kind or an option."""

import re
from pathlib import Path

import typer

from flashquiz import api
from flashquiz.cli.app import app
from flashquiz.problems import registry

DOCS = Path(__file__).parent
MARK = "<!-- docs/generate.py writes everything below this line. -->"
GALLERY_SEED = 3


def gallery() -> str:
    kinds = [registry.kind(name) for name in registry.names()]
    index = "\n".join(f"| [`{kind.name}`](#{kind.name}) | {kind.summary} |" for kind in kinds)
    sections = [f"## The kinds\n\n| kind | task |\n|---|---|\n{index}"]
    for kind in kinds:
        (question,) = api.generate(kind.name, level=2, seed=GALLERY_SEED)
        levels = " ".join(kind.sample.__doc__.split())
        command = f"```console\n$ flashquiz solve {kind.name} {kind.example}\n```"
        solved = api.markdown(question).strip()
        sections.append(f"## {kind.name}\n\n{levels}\n\n{command}\n\nA generated problem at level 2:\n\n{solved}")
    return "\n\n".join(sections)


def commands() -> str:
    def described(command, name: str, parent=None) -> list[str]:
        context = command.context_class(command, parent, name, terminal_width=100, **command.context_settings)
        text = re.sub(r" +\n", "\n", command.get_help(context))
        sections = [f"## {context.command_path}\n\n```text\n{text}\n```"]
        for child in command.list_commands(context) if hasattr(command, "list_commands") else ():
            sections += described(command.get_command(context, child), child, context)
        return sections

    return "\n\n".join(described(typer.main.get_command(app), "flashquiz"))


def pages() -> dict[Path, str]:
    """Each page, with its own introduction kept."""
    parts = {DOCS / "problems.md": gallery(), DOCS / "commands.md": commands()}
    return {path: f"{path.read_text('utf-8').partition(MARK)[0]}{MARK}\n\n{part}\n" for path, part in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
