"""Turns what `brazier keys` prints into docs/keys.md."""

import sys

INTRODUCTION = """# Recipe keys

Every key is optional. [Recipes](recipes.md) explains how they fit together, and `brazier keys PREFIX` prints them.
`scripts/docs` makes this page from the declarations in the code."""


def main() -> None:
    lines = [line.strip() for line in sys.stdin]
    keys = zip(lines[0::3], lines[1::3], lines[2::3], strict=True)
    print(INTRODUCTION)
    tables: dict[str, list[tuple[str, str, str]]] = {}
    for key in keys:
        tables.setdefault(key[0].split()[0].rpartition(".")[0], []).append(key)
    for table, rows in tables.items():
        print(f"\n## {f'[{table}]' if table else 'The clip'}\n")
        print("| Key | Default | Takes | What it does |\n|---|---|---|---|")
        for assignment, accepts, effect in rows:
            name, default = assignment.split(" = ", 1)
            print(f"| `{name}` | `{default}` | {accepts} | {effect} |")


if __name__ == "__main__":
    main()
