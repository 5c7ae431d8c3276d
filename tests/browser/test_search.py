"""The search box that narrows a list in the browser, held to the same cases as those on the server."""

from rules.alphabet import fold
from tests.rules.test_alphabet import FOUND, NOT_FOUND
from tests.servers import CHECKOUT

LATIN_LETTERS = [letter for letter in map(chr, range(0xC0, 0x180)) if letter.isalpha()]
FINDS = """([typed, name]) => {
  const [box, row] = document.querySelectorAll("input, p");
  row.textContent = name;
  box.value = typed;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  return !row.hidden;
}"""


def test_a_list_on_the_page_is_searched_as_the_server_would(page):
    page.set_content('<input type="search" data-filters="p"><p></p>')
    page.add_script_tag(path=CHECKOUT / "static/search.js")
    cases = [*FOUND, *((fold(f"x{letter}x"), f"x{letter}x") for letter in LATIN_LETTERS)]

    assert page.evaluate(f"cases => cases.filter((each) => !({FINDS})(each))", cases) == []
    assert page.evaluate(f"cases => cases.filter({FINDS})", NOT_FOUND) == []
