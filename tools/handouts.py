"""Student notebooks: the chapters without their solutions."""

import shutil
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]


def write(folder: Path) -> None:
    """Write every chapter, and the stored scores that some of them read."""
    shutil.copytree(ROOT / "notebooks/results", folder / "results", dirs_exist_ok=True)
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        cells: list[nbformat.NotebookNode] = []
        for cell in notebook.cells:
            if "solution" not in cell.metadata.get("tags", []):
                cells.append(cell)
            elif cell.cell_type == "markdown":
                cells.append(nbformat.v4.new_markdown_cell("*Your answer*"))
            elif "exercise" not in cells[-1].metadata.get("tags", []):
                cells.append(nbformat.v4.new_code_cell("# Your experiment"))
        notebook.cells = cells
        nbformat.write(notebook, folder / path.name)


if __name__ == "__main__":
    write(ROOT / "_build/handouts")
    print("The student notebooks are in _build/handouts. Copy them elsewhere to work in them.")
