"""The `coseg` command. Each command imports what it needs, so that `--help` starts at once."""

import json
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import isnan
from pathlib import Path
from typing import Annotated, Any

import typer
from tqdm import tqdm
from typer import Argument, Option

from coseg_lib.errors import CosegError, CosegWarning

app = typer.Typer(
    help="Cut the common object out of a group of photographs, with no labels.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
Jobs = Annotated[int | None, Option(min=1, help="Workers. By default, one for each core.")]
RESULTS = Path("notebooks/results")


def printable(text: object) -> str:
    """One line, in which a file's name cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def complain(message: object, *_: Any, **__: Any) -> None:
    tqdm.write(f"coseg: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """One bar, which each step in turn fills."""
    with tqdm(leave=False, disable=None, unit="") as bar:

        def show(step: str, done: int, total: int) -> None:
            if done == 1:
                bar.set_description(printable(step), refresh=False)
                bar.reset(total)
            bar.update()

        yield show


def setting(text: str) -> tuple[str, Any]:
    """NAME=VALUE as a keyword: a number, true or false, a word, or several with commas."""

    def parse(word: str) -> Any:
        for kind in (int, float):
            with suppress(ValueError):
                return kind(word)
        return {"true": True, "false": False}.get(word.lower(), word)

    name, equals, value = text.partition("=")
    if not equals:
        raise CosegError(f"--set needs NAME=VALUE, not {text!r}")
    values = [parse(word.strip()) for word in value.split(",")]
    return name.strip(), values[0] if len(values) == 1 else values


@app.command()
def segment(
    photographs: Annotated[
        Path, Argument(metavar="INPUT", help="A folder of photographs, or of such folders.")
    ],
    out: Annotated[Path, Option("--out", "-o", help="The folder for the masks and index.html.")],
    method: Annotated[str, Option(help="hybrid, sgc3 or gofmr.")] = "hybrid",
    hints: Annotated[Path | None, Option(help="A folder of green and red strokes.")] = None,
    cutouts: Annotated[bool, Option("--cutouts", help="Also write transparent PNGs.")] = False,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="An option of the method.")
    ] = None,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same masks.")] = 0,
    jobs: Jobs = None,
) -> None:
    """Write a mask of the common object for each photograph."""
    from coseg_lib.batch import segment_folder

    with progress_bar() as progress:
        written, unreadable = segment_folder(
            photographs,
            out,
            method,
            dict(map(setting, settings or [])),
            hints=hints,
            cutouts=cutouts,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    print(printable(f"Masks written: {written}. To see them, open {out / 'index.html'}"))
    if unreadable:
        raise typer.Exit(1)


@app.command()
def score(
    predicted: Annotated[Path, Argument(help="A folder of masks, or of such folders.")],
    truth: Annotated[Path, Argument(help="The true masks, laid out in the same way.")],
    as_json: Annotated[bool, Option("--json", help="Print fractions, as JSON.")] = False,
) -> None:
    """Score masks: P is the share of pixels right, and J the intersection over union."""
    from coseg_lib.batch import score_folder
    from coseg_lib.metrics import Score, summarise

    def fractions(each: Score) -> dict[str, Any]:
        return {"p": each.p, "j": None if isnan(each.j) else each.j}

    groups = score_folder(predicted, truth)
    by_group = summarise([(each.p, each.j) for each in groups.values()])
    by_image = summarise([pair for each in groups.values() for pair in each.per_image])
    if as_json:
        report = fractions(by_group) | {
            "images": len(by_image.per_image),
            "over_images": fractions(by_image),
            "groups": {name: fractions(each) for name, each in groups.items()},
        }
        print(json.dumps(report, indent=2))
        return
    rows = [] if "" in groups else [*groups.items(), ("mean over groups", by_group)]
    print("    P      J")
    for name, each in [*rows, (f"mean over {len(by_image.per_image)} images", by_image)]:
        print(f"{100 * each.p:5.1f}  {100 * each.j:5.1f}  {printable(name)}")


@app.command()
def fetch(
    name: Annotated[str, Argument(metavar="SET", help="icoseg, pascal or internet.")],
    groups: Annotated[list[str] | None, Argument(help="By default, all.")] = None,
) -> None:
    """Download a benchmark into COSEG_DATA, or else the user's cache folder."""
    from coseg_lib import datasets

    with progress_bar() as progress:
        folder = datasets.fetch(name, *groups or [], progress=progress)
    print(printable(f"The files are in {folder}"))


@app.command()
def reproduce(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[TABLE]...", help="sgc3-1 to sgc3-4, gofmr-1 to gofmr-5, hybrid."),
    ] = None,
    groups: Annotated[
        list[str] | None, Option(metavar="G...", help="Run only these groups, and store nothing.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    out: Annotated[Path, Option("--out", "-o", help="Where the scores are stored.")] = RESULTS,
) -> None:
    """Regenerate the papers' tables, and print them beside the published ones."""
    from coseg_lib.experiments import report, runner

    tables = names or []
    if groups:  # the parser takes only the first word after --groups for a group
        groups = groups + [name for name in tables if name not in runner.TABLES]
        tables = [name for name in tables if name in runner.TABLES]
    with progress_bar() as progress:
        results = runner.run(tables, groups, jobs=jobs, scheduler=scheduler, progress=progress)
    if not groups:
        results.save(out)
    print(report.as_text(results, tables))


@app.command()
def bench(
    rows: Annotated[list[str] | None, Argument(help="Parts to measure. By default, all.")] = None,
    out: Annotated[Path | None, Option("--out", "-o", help="A JSON file for the times.")] = None,
) -> None:
    """Time each method beside its best alternative. Needs iCoseg and PASCAL on disk."""
    from coseg_lib import speed

    speed.run(rows or [], out, print)


def main() -> None:
    """Run the command. Every failure that a user can cause is one line."""
    warnings.simplefilter("always", CosegWarning)
    warnings.filterwarnings("ignore", module="PIL")  # they name no file, and ours follow
    warnings.showwarning = complain
    try:
        status = app(sys.argv[1:] or ["--help"], "coseg", standalone_mode=False)
    except typer.TyperException as error:
        complain(error.format_message())
        status = 2
    except CosegError as error:
        complain(error)
        status = 1
    except ModuleNotFoundError as error:
        complain(f'{error}; in a copy of the repository, run: pip install ".[lab,dask]"')
        status = 1
    except OSError as error:
        complain(f"{error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        status = 1
    if status == 130:
        complain("interrupted")
    sys.exit(status)
