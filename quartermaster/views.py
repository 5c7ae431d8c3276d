"""The health check, and errors that no view answered."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.pages.acting import already_done


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("The database is not answering.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_for_api(request):
        return JsonResponse({"code": "bad_request", "detail": "That request cannot be read."}, status=400)
    response = defaults.bad_request(request, exception)
    if isinstance(exception, RequestDataTooBig):
        response.status_code = 413
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_for_api(request):
        return JsonResponse({"code": "not_found", "detail": "Not found."}, status=404)
    return _repeated(request) or defaults.page_not_found(request, exception)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _repeated(request) or defaults.permission_denied(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_for_api(request):
        return JsonResponse({"code": "server_error", "detail": "The server's log says why."}, status=500)
    return defaults.server_error(request)


def _repeated(request: HttpRequest) -> HttpResponse | None:
    # An address that matches no route has passed no CSRF check, and may have no user.
    return already_done(request) if request.resolver_match else None


def _is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")
