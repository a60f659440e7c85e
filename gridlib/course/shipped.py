"""Where the lessons that come with gridlib are."""

from pathlib import Path


def lessons_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # A wheel carries the lessons inside the package; a checkout has them beside it.
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if folder.is_dir():
            return folder
    raise ValueError(f"{package} has no lessons; install gridlib again")


def notebooks_in(folder: Path) -> list[Path]:
    """Every notebook under a folder, but for those in hidden folders such as checkpoints."""
    return sorted(
        path
        for path in folder.rglob("*.ipynb")
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
