import asyncio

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
