from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
@login_not_required
def unknown_route(request: HttpRequest) -> JsonResponse:
    hint = "" if request.path.endswith("/") else " Every route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": f"There is no such route.{hint}"}, status=404)
