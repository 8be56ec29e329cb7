import json
import subprocess
import sys

import pytest

from psi_qa.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["psi-qa", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, code = capsys.readouterr().out, stopped.value.code
        return (1, code) if isinstance(code, str) else (code, out)

    return run


def test_ask_gives_the_reply_that_python_gives(run, kb):
    code, out = run("ask", "what treats TB", "--top", 1, "--index", kb.folder, "--json")
    assert (code, json.loads(out)) == (0, kb.ask("what treats TB", top=1).to_dict())


def test_ask_shows_the_reading_the_passage_and_its_link(run, kb):
    _, out = run("--index", kb.folder, "ask", "what", "treats", "tuberclosis")
    assert 'took "tuberclosis" as' in out
    best = kb.ask("what treats TB").answers[0].evidence[0]
    assert best.passage in " ".join(out.split())
    assert best.url in out


def test_exit_codes(run, kb):
    assert run("ask", "what treats florbitis", "--index", kb.folder)[0] == 0
    code, message = run("ask", "what treats TB", "--index", "nowhere")
    assert (code, "psi-qa new" in message) == (1, True)
    assert run("ask", "x", "--method", "other")[0] == run("add")[0] == run("new")[0] == 2


def test_an_index_from_new_to_remove(run, write):
    table = write("a.csv", "subject,predicate,object\nZed,TREATS,Zoster\n")
    assert run("new", "mine", "--base", "empty", "--dimension", 300)[0] == 0
    assert "1 predication" in run("add", table, "--index", "mine")[1]
    assert "1 mark" in run("mark", "Zed", "TREATS", "Zoster", "--index", "mine")[1]
    assert "1 mark" in run("mark", "Zed", "TREATS", "Zoster", "--undo", "--index", "mine")[1]
    info = json.loads(run("info", "--index", "mine", "--json")[1])
    counts = [
        info[name] for name in ("documents", "concepts", "predications", "rules", "dimension")
    ]
    assert (counts, info["sources"][0]["name"]) == ([0, 2, 1, 0, 300], "a.csv")
    assert run("remove", "a.csv", "--index", "mine") == (0, "Removed a.csv.\n")


def test_extract_takes_a_text_or_a_file(run, kb, write):
    text = "Isoniazid causes neuropathy."
    for given in text, write("a.txt", text):
        (found,) = json.loads(run("extract", given, "--index", kb.folder, "--json")[1])
        assert (found["predicate"], found["object"]["start"]) == ("CAUSES", 17)
    assert run("extract", "missing.txt", "--index", kb.folder)[0] == 1


def test_a_document_cannot_command_the_terminal(run, bare_kb, write):
    row = "Aspirin,TREATS,Gout,Aspirin \x1b]0;x\x07\x9b2J eased gout."
    bare_kb.add(write("a.csv", f"subject,predicate,object,sentence\n{row}"))
    _, out = run("ask", "what treats gout", "--index", bare_kb.folder)
    assert "eased gout" in out
    assert not {*"\x1b\x07\x9b"} & {*out}


def test_a_question_imports_no_heavy_library(kb):
    script = (
        "import sys; from psi_qa.cli import main\n"
        "try: main()\n"
        "finally: print({'pandas', 'duckdb', 'networkx', 'httpx', 'streamlit'} & {*sys.modules})"
    )
    command = [sys.executable, "-c", script, "ask", "what treats TB", "--index", kb.folder]
    assert subprocess.check_output(command, text=True).endswith("set()\n")
