import asyncio

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.decorators import login_not_required
from django.http import StreamingHttpResponse
from django.urls import path


@login_not_required
async def endless(request):
    async def events():
        yield "data: changed\n\n"
        await asyncio.Event().wait()

    return StreamingHttpResponse(events(), content_type="text/event-stream")


urlpatterns = [path("events/", endless)]


@async_to_sync
async def listen_and_hang_up(application):
    headers = [(b"host", b"localhost"), (b"accept-encoding", b"gzip")]
    browser = ApplicationCommunicator(
        application, {"type": "http", "method": "GET", "path": "/events/", "headers": headers}
    )
    await browser.send_input({"type": "http.request"})
    _start, first = await browser.receive_output(60), await browser.receive_output(60)
    await browser.send_input({"type": "http.disconnect"})
    await browser.wait(60)
    return first["body"]


def test_an_event_arrives_uncompressed_while_its_stream_is_open(transactional_db, settings):
    settings.ROOT_URLCONF = __name__
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    from quartermaster.asgi import application

    assert listen_and_hang_up(application) == b"data: changed\n\n"


@async_to_sync
async def upload(application, header, megabytes):
    """The body is never finished."""
    scope = {"type": "http", "method": "POST", "path": "/api/v1/campaigns/import/"}
    browser = ApplicationCommunicator(application, scope | {"headers": [(b"host", b"localhost"), header]})
    for chunk in [bytes(2**20)] * megabytes:
        await browser.send_input({"type": "http.request", "body": chunk, "more_body": True})
    return await browser.receive_output(60), await browser.receive_output(60)


@pytest.mark.parametrize(
    ("header", "megabytes"),
    [((b"content-length", b"110000000"), 0), ((b"transfer-encoding", b"chunked"), 101)],
)
def test_an_upload_past_the_largest_limit_is_refused_without_waiting_for_its_end(settings, header, megabytes):
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    from quartermaster.asgi import application

    start, body = upload(application, header, megabytes)

    assert start["status"] == 413
    assert b"default-src 'self'" in dict(start["headers"])[b"Content-Security-Policy"]
    assert b"at most 100 MB" in body["body"]
