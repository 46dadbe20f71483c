"""Rewrites the generated pages under docs/."""

from tests.docs.pages import DOCS, pages

for name, text in pages().items():
    path = DOCS / name
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote docs/{name}")
