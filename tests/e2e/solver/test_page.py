"""The page, in headless Chromium."""

import csv
import math
from pathlib import Path

import pytest
from playwright.sync_api import expect

from reference import cube

pytestmark = pytest.mark.slow

CROSS_NET = ".A../BCDE/.F.."
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LARGER_PHONE = {**PHONE, "viewport": {"width": 390, "height": 720}}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
parametrize_screens = pytest.mark.parametrize("screen", [DESKTOP, LARGER_PHONE], ids=["desktop", "phone"])
expect.set_options(timeout=20_000)


@pytest.fixture
def open_page(browser):
    """Open a page, and fail if it raises an error or requests another origin."""
    pages, errors = [], []

    def open_url(url, **options):
        page = browser.new_page(**{"reduced_motion": "reduce", **options})
        pages.append(page)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "400" in message.text or errors.append(message.text))
        page.on("request", lambda request: request.url.startswith((url, "blob:")) or errors.append(request.url))
        page.clock.install(time=0)
        page.goto(url)
        page.clock.pause_at(3600)
        return page

    yield open_url
    for page in pages:
        page.close()
    assert errors == []


@pytest.fixture
def save_page(run_golfcheck):
    def save_solution(*arguments):
        assert run_golfcheck("solve", *arguments, "--html", "page.html", "--force").status == 0
        return Path("page.html").resolve().as_uri()

    return save_solution


def get_highlighted_cells(page, container="#flat"):
    return page.locator(f"{container} .tile.highlighted").evaluate_all(
        "tiles => tiles.map(tile => +tile.dataset.cell).sort()"
    )


def get_ant_cells(page):
    return page.locator(".ant[display=inline]").evaluate_all("ants => ants.map(ant => +ant.dataset.antCell)")


def get_cell_centre(page, cell, container="#flat"):
    box = page.locator(f"{container} [data-cell='{cell}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_cell_visible(page, cell):
    """Return whether `cell` is the topmost element at its position in the 3D view."""
    return page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).dataset.cell", get_cell_centre(page, cell, "#scene")
    ) == str(cell)


def submit_word(page, word):
    page.keyboard.type(word + "\n")
    return page.locator("#verdict").inner_text()


def drag_over_cells(page, first, *others):
    page.mouse.move(*get_cell_centre(page, first))
    page.mouse.down()
    for cell in others:
        page.mouse.move(*get_cell_centre(page, cell), steps=8)
    page.mouse.up()


def is_in_viewport(page, selector):
    """Return whether `selector` is fully visible, unclipped by the viewport or a scroll container."""
    return page.locator(selector).evaluate(
        """element => new Promise(resolve =>
            new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.99)).observe(element))"""
    )


def get_timer_and_count(page):
    return [page.locator(selector).inner_text() for selector in ("#clock", "#count")]


def test_selecting_word_highlights_path(open_page, save_page):
    page = open_page(save_page("boggle", "CA/TS", "cat", "sat", "cats", "dog"))
    assert get_highlighted_cells(page) == [0, 1, 2, 3]
    page.get_by_role("button", name="SAT").click()
    assert get_highlighted_cells(page) == [1, 2, 3]
    assert page.locator("#words s").all_inner_texts() == ["DOG"]
    assert page.locator("#score").inner_text() == "3"
    for selector in "#roll", "#download", "#guess", "#board-text", "#scene":
        expect(page.locator(selector)).to_be_hidden()


def test_keyboard_selects_words(open_page, save_page):
    page = open_page(save_page("boggle", "CA/TS", "cat", "sat", "cats"))
    page.get_by_label("Look up a word").focus()
    for key in "Tab", "ArrowRight":
        page.keyboard.press(key)
    assert get_highlighted_cells(page) == [0, 1, 2]
    page.keyboard.press("End")
    assert get_highlighted_cells(page) == [1, 2, 3]


def test_playback_moves_ant_in_both_views(open_page, save_page):
    page = open_page(save_page("ant", CROSS_NET, "bead"))
    page.get_by_role("button", name="Walk").click()
    for cell in 1, 4, 0, 3:
        assert get_ant_cells(page) == [cell, cell]
        assert is_cell_visible(page, cell)
        assert ("cut edge" in page.locator("#step").inner_text()) == (cell != 1)
        page.clock.run_for(950)
    assert get_highlighted_cells(page) == get_highlighted_cells(page, "#scene") == [0, 1, 3, 4]
    page.get_by_role("button", name="Step back").click()
    assert get_ant_cells(page) == [0, 0]


def test_playback_autostarts_without_reduced_motion(open_page, save_page):
    page = open_page(save_page("ant", CROSS_NET, "bead"), reduced_motion="no-preference")
    page.get_by_role("button", name="BEAD").click()
    assert get_ant_cells(page) == [1, 1]
    page.clock.run_for(1000)
    assert get_ant_cells(page) == [4, 4]


@pytest.mark.parametrize("net", [CROSS_NET, "AB../.CD./..EF", "ABC../..DEF", ".AB/.C./DE./F.."])
def test_3d_face_adjacency_matches_reference(open_page, save_page, net):
    page = open_page(save_page("ant", net, "a"))
    centres = page.locator("#scene .face").evaluate_all(
        """faces => Object.fromEntries(faces.map(face => {
            const {m41, m42, m43} = new DOMMatrix(getComputedStyle(face).transform);
            return [face.querySelector('.tile').dataset.cell, [m41, m42, m43].map(v => v / face.offsetWidth)];
        }))"""
    )
    for cell, neighbours in enumerate(cube(net.split("/")).shape.neighbours):
        for neighbour in neighbours:
            assert math.dist(centres[str(cell)], centres[str(neighbour)]) == pytest.approx(0.5**0.5, abs=0.02)


def test_cube_unfolds_and_rotates(open_page, save_page):
    page = open_page(save_page("ant", CROSS_NET, "a"))
    page.get_by_role("button", name="Unfold").click()
    assert all(is_cell_visible(page, cell) for cell in range(6))
    page.get_by_role("button", name="Fold", exact=True).click()
    assert is_cell_visible(page, 0) and not is_cell_visible(page, 5)
    x, y = get_cell_centre(page, 0, "#scene")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 360, y, steps=4)
    page.mouse.up()
    assert is_cell_visible(page, 5) and not is_cell_visible(page, 0)
    for _ in range(6):
        page.locator("#scene").press("ArrowLeft")
    assert is_cell_visible(page, 0) and not is_cell_visible(page, 5)


def test_typed_words_score_until_timeout(open_page, start_play_server):
    page = open_page(start_play_server("boggle", "CA/TS", "--seconds", "60"))
    page.clock.run_for(5000)
    assert (page.locator("#clock").inner_text(), page.locator(".word").count()) == ("1:00", 0)
    assert submit_word(page, "çat") == "CAT: 1 point."
    assert submit_word(page, "CAT") == "You already have CAT."
    assert "too short" in submit_word(page, "at")
    assert "not on the board" in submit_word(page, "dog")
    assert submit_word(page, "<b>x</b>").startswith("<B>X</B> is not")
    # Stop mid-second, so that the result does not depend on when the timer is redrawn.
    page.clock.run_for(45_500)
    assert (page.locator("#clock").inner_text(), page.locator("#score").inner_text()) == ("0:15", "1")
    page.clock.run_for(14_750)
    assert page.locator("#note").inner_text().startswith("Time is up. You missed 5 words.")
    assert page.locator(".found").all_inner_texts() == ["CAT"]
    assert page.locator(".word").count() == 6
    expect(page.locator("#guess")).to_be_hidden()


def test_drag_submits_word(open_page, start_play_server):
    page = open_page(start_play_server("boggle", "QuI/TS"))
    # Dragging back to I removes S.
    drag_over_cells(page, 0, 1, 3, 1, 2)
    assert page.locator("#verdict").inner_text() == "QUIT: 1 point."


def test_placeholder_fits_input_on_phone(open_page, start_play_server):
    box = open_page(start_play_server("CA/TS"), **PHONE).locator("#guess")
    text_width, available_width = box.evaluate(
        """box => {
            // The widest common fallback font, so that the result does not depend on Lato.
            document.body.style.fontFamily = 'DejaVu Sans, sans-serif';
            const {font} = getComputedStyle(box, '::placeholder');
            const context = document.createElement('canvas').getContext('2d');
            context.font = font;
            const padding = parseFloat(getComputedStyle(box).paddingLeft);
            return [context.measureText(box.placeholder).width, box.clientWidth - 2 * padding];
        }"""
    )
    assert text_width <= available_width


def test_taps_cross_cut_edges_on_phone(open_page, start_play_server):
    page = open_page(start_play_server("ant", CROSS_NET), **PHONE)
    for cell in 5, 4, 3:
        page.touchscreen.tap(*get_cell_centre(page, cell))
    page.get_by_role("button", name="Enter").tap()
    assert page.locator("#verdict").inner_text() == "FED: 1 point."
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#finish").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("selector", ["#clear", "#fold", "#fold-amount", "#scene", "#summary"])
def test_keystrokes_reach_input_after_click(open_page, start_play_server, selector):
    page = open_page(start_play_server("ant", CROSS_NET))
    page.locator(selector).click(position={"x": 8, "y": 8})
    assert submit_word(page, "fed") == "FED: 1 point."


def test_keyboard_edits_and_submits_clicked_tiles(open_page, start_play_server):
    page = open_page(start_play_server("CA/TS"))
    for cells, keys, word in [
        ([0, 1, 2], ["Enter"], "CAT"),
        ([3, 1, 2, 0], ["Backspace", "Enter"], "SAT"),
        ([0, 1], ["s", "t", "Enter"], "CAST"),
        ([2, 3], ["Escape", "a", "c", "t", "Enter"], "ACT"),
    ]:
        for cell in cells:
            page.mouse.click(*get_cell_centre(page, cell))
        for key in keys:
            page.keyboard.press(key)
        assert page.locator("#verdict").inner_text() == f"{word}: 1 point."


def test_enter_activates_button_only_with_keyboard_focus(open_page, start_play_server):
    page = open_page(start_play_server("ant", CROSS_NET))
    page.keyboard.type("fed")
    page.locator("#fold").click()
    assert submit_word(page, "") == "FED: 1 point."
    page.locator("#finish").press("Enter")
    assert page.locator("#note").inner_text().startswith("Round over.")


@pytest.mark.parametrize("selected_cell", [3, 0, 1], ids=["adjacent tile", "first tile", "second tile"])
def test_drag_discards_previous_selection(open_page, start_play_server, selected_cell):
    page = open_page(start_play_server("CA/TS"))
    page.mouse.click(*get_cell_centre(page, selected_cell))
    drag_over_cells(page, 0, 1, 2)
    assert page.locator("#verdict").inner_text() == "CAT: 1 point."


def test_round_state_survives_reload(open_page, start_play_server):
    page = open_page(start_play_server("CA/TS"))
    submit_word(page, "cat\nsat\nact")
    page.clock.run_for(30_500)
    page.reload()
    assert get_timer_and_count(page) == ["2:30", "3"]
    assert submit_word(page, "cat") == "You already have CAT."
    page.clock.fast_forward(151_000)
    page.reload()
    assert page.locator("#note").inner_text().startswith("Time is up. You missed 3 words.")


def test_leaving_round_needs_confirmation_and_back_restores_it(open_page, start_play_server):
    page = open_page(start_play_server("CA/TS", "--seed", "4"))
    submit_word(page, "cat")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="New roll").click()
    assert submit_word(page, "sat") == "SAT: 1 point."
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="New roll").click()
    # The cancelled roll consumed no seed.
    assert "Seed 4." in page.locator("#summary").inner_text()
    assert get_timer_and_count(page) == ["3:00", "0"]
    page.clock.run_for(10_500)
    page.go_back()
    assert get_timer_and_count(page) == ["2:50", "2"]


def test_tabs_have_independent_boards(open_page, start_play_server):
    url = start_play_server("CA/TS", "--seed", "4")
    first, second = open_page(url), open_page(url)
    submit_word(first, "cat")
    with second.expect_navigation():
        second.get_by_role("button", name="New roll").click()
    first.reload()
    second.reload()
    assert (first.locator("#flat .letter").all_text_contents(), get_timer_and_count(first)[1]) == (
        list("CATS"),
        "1",
    )
    assert "Seed 4." in second.locator("#summary").inner_text()


def test_custom_board_is_validated_and_editable(open_page, start_play_server):
    page = open_page(start_play_server("--seed", "1"))
    field = page.get_by_label("Your own board")
    field.click()
    page.keyboard.type("CATS\n" * 9 + "<i>")
    assert field.evaluate("box => box.scrollHeight <= box.clientHeight")
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("#error-message")).to_contain_text("row 10 has '<'")
    for _ in "<i>":
        field.press("Backspace")
    field.press("Control+Enter")
    expect(page.locator("#flat .letter")).to_have_text(list("CATS" * 9))


def test_csv_download_marks_found_and_missed_words(open_page, start_play_server):
    page = open_page(start_play_server("CA/TS"))
    submit_word(page, "cat\nscat\ndog")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert [row["text"] for row in rows if row["kind"] == "found"] == ["CAT", "SCAT"]
    assert [row["text"] for row in rows if row["kind"] == "missed"] == ["ACT", "CAST", "CATS", "SAT"]
    assert (rows[-1]["text"], rows[-1]["points"]) == ("2 words", "2")


@parametrize_screens
@pytest.mark.parametrize("puzzle", ["boggle", "ant"])
def test_game_controls_are_in_viewport(open_page, start_play_server, puzzle, screen):
    page = open_page(start_play_server(puzzle, "--seed", "1"), **screen)
    selectors = ["#clock", "#score", "#flat", "#guess", "#guess-form .primary", "#verdict"]
    assert [selector for selector in selectors if not is_in_viewport(page, selector)] == []
    submit_word(page, "cat")
    page.locator("#board-form").scroll_into_view_if_needed()
    page.clock.fast_forward(181_000)
    assert page.locator("#note").inner_text().startswith("Time is up.")
    assert is_in_viewport(page, "#note") and is_in_viewport(page, "#score")


@parametrize_screens
@pytest.mark.parametrize(("puzzle", "size"), [("boggle", "50"), ("ant", "10"), ("ant", "20")])
def test_large_board_zooms_to_current_cell(open_page, save_page, puzzle, size, screen):
    page = open_page(save_page(puzzle, "--roll", "--seed", "1", "--size", size, "--dict", "words.txt"), **screen)
    page.locator("#views").scroll_into_view_if_needed()
    for word in page.locator(".word").all()[:4]:
        word.dispatch_event("click")
        cell = page.evaluate("display.path.at(-1)")
        assert is_in_viewport(page, f"#flat [data-cell='{cell}']")
        for container in ["#flat", "#scene"] if puzzle == "ant" else ["#flat"]:
            assert page.locator(f"{container} [data-cell='{cell}']").bounding_box()["height"] > 30
        assert puzzle != "ant" or is_cell_visible(page, cell)
    page.get_by_role("button", name="Whole board").click()
    tiles = page.locator("#flat .tile")
    assert is_in_viewport(page, "#flat [data-cell='0']") and is_in_viewport(
        page, f"#flat [data-cell='{tiles.count() - 1}']"
    )
    fitted_width = tiles.first.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert tiles.first.bounding_box()["width"] == pytest.approx(1.5 * fitted_width, rel=0.05)


def test_filter_selects_matching_words(open_page, save_page):
    page = open_page(save_page("boggle", "CA/TS", "--dict", "words.txt"))
    field = page.get_by_label("Look up a word")
    field.press_sequentially("çat\n")
    assert page.locator(".word").all_inner_texts() == ["CAT", "CATS", "SCAT"]
    assert get_highlighted_cells(page) == [0, 1, 2]
    field.fill("dog")
    assert page.locator("#words").inner_text() == "No word here contains DOG."
    field.fill("")
    assert page.locator(".word").count() == 6


@pytest.mark.parametrize("by_slider", [False, True])
@pytest.mark.parametrize("word", ["DEF", "EA"])
def test_refolded_cube_shows_selected_word(open_page, save_page, word, by_slider):
    page = open_page(save_page("ant", CROSS_NET, word))
    page.locator("#fold").click()
    assert all(is_cell_visible(page, cell) for cell in range(6))
    if by_slider:
        page.locator("#fold-amount").fill("100")
    else:
        page.locator("#fold").click()
    visible_letters = {letter for cell, letter in enumerate("ABCDEF") if is_cell_visible(page, cell)}
    assert len(visible_letters) == 3 and visible_letters >= set(word)


@pytest.mark.parametrize("net", [CROSS_NET, "AB../.CD./..EF", "ABC../..DEF", ".AB/.C./DE./F.."])
def test_cut_edge_lines_avoid_tiles_and_stay_in_view_box(open_page, save_page, net):
    # A walk along every edge of the cube: to each neighbour of each cell, and back.
    board = cube(net.split("/"))
    path = [0]
    for cell, neighbours in enumerate(board.shape.neighbours):
        path += [
            next(neighbour for neighbour in neighbours if neighbour in board.shape.neighbours[path[-1]]),
            cell,
        ]
        path += [step for neighbour in neighbours for step in (neighbour, cell)]
    page = open_page(save_page("ant", net, "".join(board.tiles[cell] for cell in path)))
    line_count, invalid_point_count = page.locator("#flat svg").evaluate(
        """svg => {
            const line = svg.querySelector('.cut');
            const inside = ({x, y}, box) =>
                x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
            const tiles = [...svg.querySelectorAll('.tile')].map(tile => tile.getBBox());
            const length = line.getTotalLength() / 5;
            const points = Array.from({length}, (_, index) => line.getPointAtLength(5 * index));
            const invalidPoints = points.filter(point =>
                tiles.some(tile => inside(point, tile)) || !inside(point, svg.viewBox.baseVal));
            return [line.getAttribute('d').split('M').length - 1, invalidPoints.length];
        }"""
    )
    assert (line_count, invalid_point_count) == (7, 0)


@pytest.mark.parametrize(
    ("word", "labels"),
    [("ABABA", ["1,3,5", "2,4"]), ("AB" * 20, ["1,3,5…39", "2,4,6…40"])],
    ids=["few", "many"],
)
def test_reused_cell_lists_step_numbers(open_page, save_page, word, labels):
    assert open_page(save_page("hunt", "AB/CD", word)).locator(".number").all_text_contents() == labels


def test_path_lines_avoid_step_numbers(open_page, save_page):
    # The steps cross the board's middle in every direction.
    page = open_page(save_page("boggle", "ABCD/EFGH/IJKL/MNOP", "AFKPLGDCBEJO", "MJGDCFIEAB"))
    for word in page.locator(".word").all():
        word.click()
        crossed_count = page.locator("#flat svg").evaluate(
            """svg => [...svg.querySelectorAll('.number text')].filter(number => {
                const {x, y, width, height} = number.getBBox();
                return svg.querySelector('.path-line').isPointInStroke({x: x + width / 2, y: y + height / 2});
            }).length"""
        )
        assert (page.locator(".number").count(), crossed_count) == (len(word.inner_text()), 0)


@parametrize_screens
@pytest.mark.parametrize("board", [["boggle", "PERS/LATG/SINE/TERS"], ["ant", "--roll", "--seed", "11"]])
def test_selecting_word_keeps_layout_and_shows_path(open_page, save_page, board, screen):
    page = open_page(save_page(*board), **screen)
    word = page.locator(".word").nth(100)
    word.scroll_into_view_if_needed()
    page.locator("#results").scroll_into_view_if_needed()
    initial_box = word.bounding_box()
    word.click()
    assert word.bounding_box() == initial_box
    assert is_in_viewport(page, "#flat") and is_in_viewport(page, "#spelling")


def test_missing_words_show_reason(open_page, save_page):
    page = open_page(save_page("boggle", "CA/TS", "at", "tas", "dog", "--dict", "words.txt"))
    assert page.locator(".missing").all_inner_texts() == [
        "AT shorter than 3 letters",
        "TAS not in the word list",
        "DOG no path",
    ]
