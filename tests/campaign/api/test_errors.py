import pytest

from tests.campaign.api.client import ROOT, Api


@pytest.fixture
def send(table):
    """Posts raw text as a new character, and checks that none was made."""

    def post(text, content_type="application/json"):
        path = f"{ROOT}campaigns/{table.campaign.id}/characters/"
        response = Api(table.gm).client.post(path, text, content_type=content_type)
        assert not table.campaign.characters.exists()
        return response.status_code, response.json()

    return post


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "null",
        '"Kael"',
        "{",
        b'{"name": "\xff"}',
        r'{"\ud800": 1}',
        pytest.param("[" * 100_000, id="endless nesting"),
        pytest.param('{"experience": ' + "9" * 5_000 + "}", id="endless number"),
    ],
)
def test_a_body_that_is_not_a_readable_object_is_a_400(send, text):
    status, body = send(text)

    assert (status, body["code"], list(body["errors"])) == (400, "invalid", ["non_field_errors"])


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("notes", r'"a\u0000b"'),
        ("notes", r'"\udfff"'),
        ("notes", "[]"),
        ("stats", r'{"\ud800": 1}'),
        ("stats", "[" * 50 + "]" * 50),
        ("stats", "7"),
        ("load_limit", "NaN"),
        ("load_limit", '"NaN"'),
        ("load_limit", '"1e999999999"'),
        ("load_limit", "-1"),
        ("experience", "1e999"),
        ("experience", "9" * 30),
        ("experience", "true"),
        ("side", "{}"),
        ("players", '"player"'),
        ("players", "[null]"),
        ("status", '["dead"]'),
        ("hidden", "{}"),
        ("nmae", '"Kael"'),
    ],
)
def test_a_bad_value_gets_a_list_of_messages_under_its_field(send, field, value):
    status, body = send(f'{{"name": "Kael", "{field}": {value}}}')

    assert (status, list(body["errors"])) == (400, [field])
    assert body["detail"] == f"{field}: {body['errors'][field][0]}"


@pytest.mark.parametrize("value", ["1000", "NaN", "[1]", '"high"'])
def test_a_bad_stat_is_named_under_stats(send, value):
    _, body = send(f'{{"name": "Kael", "stats": {{"ws": {value}}}}}')

    assert body["detail"] == f"stats.ws: {body['errors']['stats']['ws'][0]}"


def test_a_body_over_the_limit_is_refused(send, settings):
    status, body = send(f'{{"notes": "{"x" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE}"}}')

    assert (status, body["code"]) == (413, "too_large")


def test_only_json_is_taken(send):
    status, body = send("name=Kael", "application/x-www-form-urlencoded")

    assert (status, body["code"]) == (415, "unsupported_media_type")


def test_the_wrong_method_is_refused_in_the_usual_shape(table):
    body = Api(table.gm).send("put", "campaigns/", {}, expect=405, key="k")

    assert body == {"code": "method_not_allowed", "detail": 'Method "PUT" not allowed.'}


def test_an_outsider_cannot_tell_a_side_from_a_made_up_id(table):
    outsider = Api(table.outsider)

    assert outsider.get(f"sides/{table.party.id}/", 404) == outsider.get("sides/madeup/", 404)
