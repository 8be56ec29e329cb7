"""The pages, in headless Chromium. Every test also checks that no request goes elsewhere."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# The addresses in this text are on loopback, and the page's guard stops any request for them.
HOSTILE = (
    '<img src="http://127.0.0.1:9/a.png"><script>document.title="run"</script> '
    "![x](http://127.0.0.1:9/b.png) CYP2D6*4/*5 costs $5 or $6"
)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="module")
def url(browser, serve, served_kb):
    return serve(PSI_QA_INDEX=str(served_kb.folder))


@pytest.fixture
def visit(browser):
    context, foreign = browser.new_context(viewport={"width": 1200, "height": 1400}), []

    def visit(url, path=""):
        def guard(route):
            foreign.append(route.request.url)
            route.abort()

        context.route(lambda address: not address.startswith(f"{url}/"), guard)
        page = context.new_page()
        page.on("websocket", lambda s: url[4:] in s.url or foreign.append(s.url))
        page.goto(f"{url}/{path}")
        expect(page.get_by_text("not medical advice")).to_have_count(1)
        return page

    yield visit
    broken = [page.url for page in context.pages if page.get_by_text("went wrong").count()]
    context.close()
    assert (foreign, broken) == ([], [])


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def ask(page, question):
    settle(page)
    page.get_by_test_id("stChatInputTextArea").fill(question)
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stChatMessage").nth(-2)).to_contain_text(question)
    settle(page)
    return page.get_by_test_id("stChatMessage").last


def enter(page, label, text):
    settle(page)
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def upload(page, paths, button):
    settle(page)
    page.locator("input[type=file]").set_input_files(paths)
    expect(page.get_by_test_id("stFileChip")).to_have_count(len(paths))
    expect(page.get_by_test_id("stFileChipIconSpinner")).to_have_count(0)
    page.get_by_role("button", name=button).click()


def test_a_conversation_and_a_download_of_its_first_answer(visit, url):
    page = visit(url)
    reply = ask(page, "what treats tuberclosis")
    expect(reply).to_contain_text("“tuberclosis” as “Tuberculosis”")
    reply.locator("summary", has_text="Rifampin").click()
    expect(reply.locator("details[open] mark").first).to_have_text("Rifampin")
    expect(reply.get_by_role("link", name="PMID:9000003")).to_be_visible()
    expect(ask(page, "what causes it")).to_contain_text("Mycobacterium tuberculosis")
    expect(page.get_by_test_id("stChatMessage")).to_have_count(4)

    page.get_by_role("button", name="Download").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "Rifampin" in Path(download.value.path()).read_text(encoding="utf-8")


def test_examples_and_suggestions_ask_in_one_click_and_old_turns_fold_away(visit, url, served_kb):
    page = visit(url)
    page.get_by_role("button", name=served_kb.examples()[0], exact=True).click()
    expect(page.get_by_test_id("stChatMessage")).to_have_count(2)
    page.get_by_role("button", name="tell me about").click()
    expect(page.get_by_test_id("stChatMessage")).to_have_count(4)
    expect(ask(page, "what treats florbitis")).to_contain_text("florbitis")
    ask(page, "what treats leprosy")
    expect(page.get_by_test_id("stChatMessage")).to_have_count(6)
    page.get_by_text("Show earlier questions").click()
    expect(page.get_by_test_id("stChatMessage")).to_have_count(8)


def test_an_uploaded_paper_stays_text_and_can_be_marked_and_removed(visit, url, write):
    text = f"Aspirin is used to treat gout, says {HOSTILE}"
    cells = ",".join('"' + cell.replace('"', '""') + '"' for cell in (HOSTILE, text))
    library = visit(url, "library")
    table = write("odd *name*.csv", f"pmid,title,abstract\n77,{cells}\nshort")
    upload(library, [table], "Add to the")
    expect(library.get_by_text("The index gained 1 document")).to_be_visible()

    chat = visit(url)
    reply = ask(chat, "what treats gout")
    expect(reply.locator(".words").first).to_contain_text(text)
    expect(reply.locator(".passage .soft").first).to_contain_text(HOSTILE)
    ask(chat, HOSTILE)
    assert (chat.title() != "run", chat.locator(".psi img, .psi script").count()) == (True, 0)
    chat.get_by_role("button", name="Mark wrong").click()
    chat.get_by_role("button", name="Mark it wrong").click()
    expect(chat.get_by_text("Marked wrong: Aspirin treats Gout")).to_be_visible()

    library.bring_to_front()
    library.reload()
    library.get_by_role("button", name="Undo").click()
    expect(library.get_by_text("Took the mark off")).to_be_visible()
    library.get_by_role("button", name="Remove a source").click()
    library.get_by_role("combobox").click()
    library.get_by_role("option", name="odd *name*.csv").click()
    library.get_by_role("button", name="Remove odd *name*.csv").click()
    expect(library.get_by_text("Removed odd *name*.csv")).to_be_visible()


def test_a_thin_answer_offers_a_search_that_is_sent_only_on_request(visit, serve, own_kb, pubmed):
    page = visit(serve("--index", own_kb.folder))
    ask(page, "what treats leprosy")
    page.get_by_role("button", name="Get current papers").click()
    search = page.get_by_label("This search will be sent")
    expect(search).to_have_value(re.compile("leprosy"))  # Streamlit draws it empty, then fills it
    shown = search.input_value()
    assert pubmed.requests == []
    page.get_by_role("button", name="Send it").click()
    expect(page.get_by_text("The index gained 450 documents")).to_be_visible()
    assert pubmed.requests[0][1]["term"] == shown


def click_in_network(frame, selector):
    """Click an element of the drawing with the mouse, once it has stopped moving."""
    canvas = frame.locator("#cy")
    point = canvas.evaluate(
        """async (box, selector) => {
            for (let last, tries = 0; tries < 100; tries++) {
                await new Promise(resume => setTimeout(resume, 300));
                const one = box._cyreg?.cy.$(selector)[0];
                if (one) one.cy().center(one);  // away from the toolbars
                const point = one?.isEdge() ? one.renderedMidpoint() : one?.renderedPosition();
                if (point && point.x === last?.x && point.y === last?.y) return point;
                last = point;
            }
        }""",
        selector,
    )
    canvas.click(position=point)


def test_explore_expands_a_node_and_shows_an_edges_evidence(visit, url):
    page = visit(url, "explore")
    enter(page, "Concept", "Leprosy")
    frame = page.frame_locator("[class*=st-key-network][class*=leprosy] iframe")
    click_in_network(frame, "edge")
    expect(page.get_by_text("Rifampin cleared leprosy.")).to_be_visible()
    settle(page)
    expect(frame.locator("#infopanel")).not_to_have_attribute("data-expanded", "true")
    click_in_network(frame, "node[name = 'Rifampin']")
    expect(page.get_by_role("button", name="Start again")).to_be_enabled()
    settle(page)
    page.get_by_label("Expand a concept").click()
    expect(page.get_by_role("option", name="Tuberculosis (disease)", exact=True)).to_be_visible()


def test_discover_draws_a_path_and_plots_a_back_test(visit, url):
    page = visit(url, "discover")
    enter(page, "Concept", "Raynaud disease")
    expect(page.get_by_test_id("stGraphVizChart")).to_contain_text("Platelet aggregation")
    expect(page.get_by_text("Fish oil inhibits platelet aggregation.").first).to_be_visible()
    page.get_by_role("tab", name="Back-test").click()
    enter(page, "Year", "2020")
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()


def test_definitions_looks_up_a_concept_and_reviews_an_ontology(visit, url, write):
    page = visit(url, "definitions")
    enter(page, "Concept", "TB")
    expect(page.get_by_text("A slow infection of the lungs").first).to_be_visible()
    page.get_by_role("tab", name="Review an ontology").click()
    ontology = write("a.obo", "format-version: 1.2\n\n[Term]\nid: A:1\nname: moon fever\n")
    article = write("a.txt", "A report\n\nMoon fever is a rare illness of night workers.")
    upload(page, [ontology, article], "Find passages")
    expect(page.get_by_text("a rare illness of night workers")).to_be_visible()


def test_a_failed_first_download_says_what_to_do(visit, serve, tmp_path):
    folders = {"PSI_QA_HOME": str(tmp_path / "home"), "PSI_QA_CACHE": str(tmp_path / "cache")}
    page = visit(serve(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path), **folders))
    expect(page.get_by_test_id("stAlert")).to_contain_text("again")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
