"""The ways in: first-run set-up, logging in, and invitations."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.models import Invitation, Member, User
from campaign.pages.accounts.forms import LoginForm, SetupForm, SignUpForm
from campaign.rates import address_of, seconds_to_wait
from campaign.services import accounts
from campaign.services.members import accept_invitation, find_invitation

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def counts_as_a_sign_up(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, **route: str) -> HttpResponse:
        if request.method == "POST" and (wait := seconds_to_wait("sign_ups", address_of(request))):
            response = render(request, "accounts/too_many.html", status=429)
            response["Retry-After"] = wait
            return response
        return view(request, **route)

    return limited


@login_not_required
@never_cache
@sensitive_post_parameters()
@counts_as_a_sign_up
def setup(request: HttpRequest) -> HttpResponse:
    if not accounts.needs_setup():
        _log_in_after_a_second_tap(request)
        return redirect("home")
    form = SetupForm(request.POST or None, initial={"code": request.GET.get("code")})
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data
            user = accounts.set_up(data["code"], data["username"], data["password"])
            auth.login(request, user, PASSWORD_BACKEND)
            return redirect("home")
        if _log_in_after_a_second_tap(request):
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class Login(LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if accounts.needs_setup() and not accounts.anyone_can_log_in():
            return redirect("setup")
        return super().get(request, *args, **kwargs)


@login_not_required
@never_cache
@sensitive_post_parameters()
@counts_as_a_sign_up
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        invitation = find_invitation(code)
        if isinstance(request.user, User):
            return _join_as(request, request.user, invitation)
        return _join_as_newcomer(request, invitation)
    except Http404:
        # Their own first tap may have used it up.
        if _log_in_after_a_second_tap(request):
            return redirect("home")
        return render(request, "accounts/join_expired.html", status=404)


def _join_as(request: HttpRequest, user: User, invitation: Invitation) -> HttpResponse:
    if request.method == "POST":
        return _welcome(request, accept_invitation(user, invitation.code))
    seat = invitation.campaign.members.filter(user=user).first()
    return render(request, "accounts/join.html", {"invitation": invitation, "seat": seat})


def _join_as_newcomer(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            data = form.cleaned_data
            member = accounts.sign_up(invitation.code, data["username"], data["password"])
            auth.login(request, member.user, PASSWORD_BACKEND)
            return _welcome(request, member)
        if user := _log_in_after_a_second_tap(request):
            return _welcome(request, accept_invitation(user, invitation.code))
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


def _log_in_after_a_second_tap(request: HttpRequest) -> User | None:
    """The first tap made the account, but its answer never came. A wrong password counts as at any login."""
    form = SignUpForm(request.POST)
    if not form.is_valid() or not accounts.just_signed_up(name := form.cleaned_data["username"]):
        return None
    user = auth.authenticate(request, username=name, password=form.cleaned_data["password"])
    if not isinstance(user, User):
        return None
    auth.login(request, user, PASSWORD_BACKEND)
    return user


def _welcome(request: HttpRequest, member: Member) -> HttpResponse:
    messages.success(request, f"Welcome to {member.campaign}.")
    return redirect(member.campaign)
