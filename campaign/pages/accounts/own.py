"""Someone's own account: their password and their API tokens."""

from functools import partial

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Token, User
from campaign.pages.accounts.forms import ChangePasswordForm, TokenForm
from campaign.pages.acting import SHOWN_ONCE, leading_to, unless_repeated
from rules.alphabet import alphabetical


class LoggedInRequest(HttpRequest):
    """What LoginRequiredMiddleware lets through."""

    user: User


@require_safe
def account(request: LoggedInRequest) -> HttpResponse:
    return _page(request)


@sensitive_post_parameters()
def change_password(request: LoggedInRequest) -> HttpResponse:
    # A refused form leaves this address in the browser's bar.
    if request.method != "POST":
        return redirect("account")
    form = ChangePasswordForm(request.user, request.POST)
    if not form.is_valid():
        return _page(request, password_form=form)
    form.save()
    update_session_auth_hash(request, request.user)
    messages.success(request, "Your password is changed, and your other devices are logged out.")
    return redirect("account")


@never_cache
def create_token(request: LoggedInRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    issue = partial(Token.issue, request.user, **form.cleaned_data)
    if not (issued := unless_repeated(request, issue, leading_to(reverse("account")))):
        messages.success(request, SHOWN_ONCE)
        return redirect("account")
    token, secret = issued
    # No redirect, because the secret would have to be stored somewhere to survive one.
    return render(request, "accounts/token.html", {"token": token, "secret": secret})


@require_POST
def revoke_token(request: LoggedInRequest, token_id: str) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, id=token_id)
    unless_repeated(request, token.delete, leading_to(reverse("account")))
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("account")


def _page(request: LoggedInRequest, **bound_forms: ChangePasswordForm | TokenForm) -> HttpResponse:
    user = request.user
    others = User.objects.exclude(id=user.id) if user.is_admin else []
    context = {
        "password_form": ChangePasswordForm(user),
        "token_form": TokenForm(),
        "tokens": user.tokens.all(),
        "others": sorted(others, key=lambda each: alphabetical(each.username)),
    }
    return render(request, "accounts/account.html", context | bound_forms)
