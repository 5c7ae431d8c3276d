"""Forgotten passwords, with no e-mail: the GM or the admin shows a link."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import DataError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign.addresses import is_local_only, public_url
from campaign.lockouts import unlock
from campaign.models import User
from campaign.pages.accounts.entrance import PASSWORD_BACKEND
from campaign.pages.accounts.forms import ResetForm
from campaign.pages.accounts.own import LoggedInRequest
from campaign.services.accounts import reset_path


@require_POST
@never_cache
def reset_link(request: LoggedInRequest, user_id: str) -> HttpResponse:
    owner = get_object_or_404(User, id=user_id)
    link = public_url(request, reset_path(request.user, owner))
    context = {
        "owner": owner,
        "link": link,
        "local_only": is_local_only(link),
        "minutes": settings.PASSWORD_RESET_TIMEOUT // 60,
    }
    return render(request, "accounts/reset_link.html", context)


class Reset(PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    def get_user(self, uidb64: str) -> User | None:
        try:
            return super().get_user(uidb64)
        except DataError:
            # A mangled link can decode to a NUL, which PostgreSQL refuses to look up.
            return None

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        unlock(form.user)
        messages.success(self.request, "Your password is changed.")
        return super().form_valid(form)
