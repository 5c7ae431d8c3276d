from django.utils.html import escape

from campaign.models import Campaign, Character, Condition, Game, Side, Talent
from equipment.models import CatalogueEntry, Item
from tests.quartermaster.routes import ROUTES

MARKUP = "\"'><xmp onclick=x>"


def test_markup_in_names_and_notes_stays_text_on_every_page(world):
    for model in (Campaign, Side, Character, Talent, Condition, Game, Item, CatalogueEntry):
        texts = {"name", "role", "notes", "gm_notes", "reminder", "source"}
        model.objects.update(**{each.name: MARKUP for each in model._meta.fields if each.name in texts})
    # This one writes the names into the log.
    world.table.item(Character.objects.get(id=world.ids["kael"]), MARKUP)
    answers = {}
    for route in (each for each in ROUTES if not each.is_api and "{" in each.path):
        with world.moved_on(route.when) as ids:
            answers[str(route)] = world.send("gm", route, ids, htmx=route.method == "POST").content.decode()

    assert [route for route, html in answers.items() if "<xmp" in html] == []
    assert escape(MARKUP) in answers["GET /characters/{kael}/"]
    assert escape(MARKUP) in answers["POST /items/{pistol}/equip/"]
