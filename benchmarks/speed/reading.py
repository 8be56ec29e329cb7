"""A real file of each format, added through Python, the command line and the Library page."""

import time

from benchmarks.speed.building import fresh
from benchmarks.speed.measure import command, seconds, table
from benchmarks.speed.serving import IDLE, browsed, served
from psi_qa import KnowledgeBase
from psi_qa.readers.formats import find_sources

FOLDERS = ("formats", "predications", "ontologies")


def samples(data):
    """The largest source of each format."""
    sources = find_sources([data / name for name in FOLDERS])[0]
    sources.sort(key=lambda source: sum(path.stat().st_size for path in source.paths))
    return {source.format: source.paths for source in sources}


def uploaded(page, paths):
    page.reload()
    page.locator("input[type=file]").set_input_files(paths)
    page.wait_for_timeout(1500)
    page.wait_for_selector(IDLE)
    start = time.perf_counter()
    page.get_by_role("button", name="Add to the index").click()
    page.get_by_text("The index gained").wait_for()
    return time.perf_counter() - start


def readers(data, work):
    """An ontology goes into an empty index: in the starter, every paper would be read anew."""
    rows, files = [], samples(data)
    for base in "starter", "empty":
        kb = KnowledgeBase.open(fresh(work / "i", base))
        held = {source.name for source in kb.info().sources}
        with served(kb.folder) as (client, _), browsed(f"{client.base_url}/library") as page:
            for name, paths in sorted(files.items()):
                if ("ontologies" in paths[0].parts) != (base == "empty"):
                    continue
                size = sum(path.stat().st_size for path in paths) / 1e6
                rows.append([name, base, f"{size:.1f}"])
                for add in (
                    lambda: seconds(kb.add, *paths),  # noqa: B023
                    lambda: seconds(command, "add", *paths, "--index", kb.folder),  # noqa: B023
                    lambda: uploaded(page, paths),  # noqa: B023
                ):
                    rows[-1].append(f"{add():.1f}")
                    for source in {source.name for source in kb.info().sources} - held:
                        kb.remove(source)
    header = ["Format", "Added to", "MB", "Python", "Command line", "Library page"]
    table("Adding one file, in seconds", header, rows)
